"""Reads a Redis URL. No message here quotes it, because any part may be a mistyped password."""

import re
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

from msgspec import Struct

from server.store.port import Unavailable

SCHEMES = ("redis", "rediss", "redis+sentinel", "rediss+sentinel")
TLS_OPTIONS = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
SENTINEL_OPTIONS = ("sentinel_username", "sentinel_password")
REDIS_PORT = 6379
SENTINEL_PORT = 26379


class Endpoint(Struct, frozen=True):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class Login(Struct, frozen=True):
    username: str | None
    password: str | None

    def __repr__(self) -> str:
        return f"Login({self.username!r}, ...)"


class Tls(Struct, frozen=True):
    authorities: str | None
    certificate: str | None
    key: str | None


class Address(Struct, frozen=True):
    """One Redis; or, with a `service`, the Sentinels that know where its master is."""

    endpoints: list[Endpoint]
    service: str | None
    db: int
    login: Login
    sentinel_login: Login
    tls: Tls | None

    def __str__(self) -> str:
        places = ",".join(map(str, self.endpoints))
        if self.service is None:
            return f"Redis at {places}"
        return f"the Redis {self.service!r} of the Sentinels at {places}"


def read_address(url: str) -> Address:
    scheme, _, rest = url.partition("://")
    scheme = scheme.lower()
    if scheme not in SCHEMES:
        raise _bad("it must start with " + ", ".join(f"{known}://" for known in SCHEMES))
    uses_tls = scheme.startswith("rediss")
    uses_sentinel = scheme.endswith("+sentinel")

    # urlsplit takes one host at a time, and a Sentinel URL has several.
    place, _, query = rest.partition("?")
    authority, _, path = place.partition("/")
    if "@" in path or "#" in rest or ("@" in query and "@" not in authority):
        raise _bad("write /, ?, # and @ in a password as %2F, %3F, %23 and %40")
    credentials, _, hosts = authority.rpartition("@")
    username, _, password = credentials.partition(":")

    port = SENTINEL_PORT if uses_sentinel else REDIS_PORT
    endpoints = [_read_endpoint(host, port) for host in hosts.split(",")]
    service = None
    if uses_sentinel:
        service, _, path = path.partition("/")
        if not service:
            raise _bad("name the service, as in redis+sentinel://host:26379/service")
    elif len(endpoints) > 1:
        raise _bad("only a redis+sentinel:// URL takes several hosts")
    if not re.fullmatch(r"[0-9]{0,9}", path):
        raise _bad("the database must be a number")

    allowed = (TLS_OPTIONS if uses_tls else ()) + (SENTINEL_OPTIONS if uses_sentinel else ())
    options = dict(parse_qsl(query, keep_blank_values=True))
    if not options.keys() <= set(allowed):
        raise _bad(f"the options of a {scheme}:// URL are: {', '.join(allowed) or 'none'}")

    return Address(
        endpoints=endpoints,
        service=service and unquote(service),
        db=int(path or 0),
        login=Login(unquote(username) or None, unquote(password) or None),
        sentinel_login=Login(*(options.get(name) for name in SENTINEL_OPTIONS)),
        tls=Tls(*(options.get(name) for name in TLS_OPTIONS)) if uses_tls else None,
    )


def _read_endpoint(text: str, default_port: int) -> Endpoint:
    try:
        parts: SplitResult = urlsplit(f"//{text}")
        port = parts.port
    except ValueError:
        raise _bad("a host or its port cannot be read") from None
    if not parts.hostname:
        raise _bad("it names no host")
    return Endpoint(parts.hostname, default_port if port is None else port)


def _bad(cause: str) -> Unavailable:
    return Unavailable(f"The Redis URL is not valid: {cause}.")
