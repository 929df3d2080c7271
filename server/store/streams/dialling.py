"""Finds the Redis that an address means, and connects to it."""

import ssl
from typing import Any

from redis.asyncio import Connection, Sentinel, SSLConnection
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import MasterNotFoundError
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError, RedisError

from server.store.limits import PATIENCE_SECONDS
from server.store.port import Unavailable
from server.store.streams.address import Address, Endpoint, Login, Tls

SENTINEL_SECONDS = 0.5

FAILURES = (RedisError, OSError)
"""All that a connection raises. `TimeoutError` is an `OSError`."""


class Dialler:
    def __init__(self, address: Address) -> None:
        self.address = address
        if address.tls is not None:
            _check_files(address.tls)
        self._sentinels: Sentinel | None = None
        if address.service is not None:
            options = self._options(address.sentinel_login) | {
                "ssl": address.tls is not None,
                "socket_timeout": SENTINEL_SECONDS,
                "socket_connect_timeout": SENTINEL_SECONDS,
            }
            places = [(endpoint.host, endpoint.port) for endpoint in address.endpoints]
            self._sentinels = Sentinel(places, sentinel_kwargs=options)

    async def locate(self) -> Endpoint:
        if self._sentinels is None or self.address.service is None:
            return self.address.endpoints[0]
        try:
            host, port = await self._sentinels.discover_master(self.address.service)
        except MasterNotFoundError:
            raise ConnectionError("no Sentinel that lets us in knows a working master") from None
        return Endpoint(host, port)

    async def connect(self, endpoint: Endpoint) -> Connection:
        kind = Connection if self.address.tls is None else SSLConnection
        connection = kind(
            host=endpoint.host,
            port=endpoint.port,
            db=self.address.db,
            socket_timeout=None,  # It costs a task for each write. The caller keeps the time.
            **self._options(self.address.login),
        )
        try:
            await connection.connect()  # type: ignore[no-untyped-call]
            if self._sentinels is not None:
                await connection.send_command("ROLE")
                role, *_ = await connection.read_response()
                if role != b"master":
                    raise ConnectionError(f"{endpoint} is no longer the master")
        except BaseException:
            await connection.disconnect(nowait=True)
            raise
        return connection

    def explain(self, error: BaseException | str) -> str:
        """One line for the operator. The arguments that Redis quotes may be secret, and go."""
        cause = " ".join(str(error).split()) or f"no answer within {PATIENCE_SECONDS:g} s"
        cause = cause.partition(", with args beginning with")[0]
        return f"Cannot use {self.address}: {cause.rstrip('.')}."

    async def close(self) -> None:
        if self._sentinels is not None:
            for sentinel in self._sentinels.sentinels:
                await sentinel.aclose()

    def _options(self, login: Login) -> dict[str, Any]:
        options: dict[str, Any] = {
            "username": login.username,
            "password": login.password,
            "protocol": 2,
            "driver_info": None,
            "retry": Retry(NoBackoff(), 0),
        }
        if tls := self.address.tls:
            options["ssl_ca_certs"] = tls.authorities
            options["ssl_certfile"] = tls.certificate
            options["ssl_keyfile"] = tls.key
        return options


def _check_files(tls: Tls) -> None:
    """redis-py would report a missing file as a failure to connect, without its name."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        if tls.authorities:
            context.load_verify_locations(tls.authorities)
    except OSError as error:
        raise Unavailable(f"Cannot read the file of ssl_ca_certs: {error.strerror}.") from None
    try:
        if tls.certificate or tls.key:
            context.load_cert_chain(tls.certificate or "", tls.key)
    except OSError as error:
        cause = error.strerror
        raise Unavailable(f"Cannot read ssl_certfile and ssl_keyfile: {cause}.") from None
