"""URLs, passwords and TLS."""

import subprocess
import sys

import pytest

from server.store.opening import StoreSettings
from server.store.port import Unavailable
from server.store.streams.address import Address, Endpoint, Login, Tls, read_address
from tests.store.logs import append, begin
from tests.support.redis_server import RedisServer, free_port


def test_every_part_of_a_url_is_read():
    url = "rediss+sentinel://me:p%40%2F@a,[::1]:7/games/2?sentinel_password=s&ssl_ca_certs=/ca.pem"
    assert read_address(url) == Address(
        endpoints=[Endpoint("a", 26379), Endpoint("::1", 7)],
        service="games",
        db=2,
        login=Login("me", "p@/"),
        sentinel_login=Login(None, "s"),
        tls=Tls("/ca.pem", None, None),
    )
    assert read_address("redis://a/").endpoints == [Endpoint("a", 6379)]


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("", "must start with"),
        (":hunter2@host", "must start with"),
        ("http://:hunter2@host", "must start with"),
        ("redis://:hunter2@", "names no host"),
        ("redis://me:hunter2", "port cannot be read"),
        ("redis://:hunter2@host:99999", "port cannot be read"),
        ("redis://:hunter2@[::1", "port cannot be read"),
        ("redis://:hunter2/x@host", "%2F"),
        ("redis://hunter2:1#x@host", "%23"),
        ("redis://hunter2:1?x@host", "%3F"),
        ("redis://:x@hunter2/x@host", "%40"),
        ("redis://host/hunter2", "must be a number"),
        ("redis://host?hunter2", "options of a redis:// URL are: none"),
        ("redis://host?ssl_ca_certs=hunter2", "options of a redis:// URL are: none"),
        ("redis://:hunter2@a,b", "several hosts"),
        ("redis+sentinel://:hunter2@a,b", "name the service"),
    ],
)
def test_a_bad_url_is_explained_and_never_quoted(url, cause):
    with pytest.raises(Unavailable, match=cause) as refusal:
        read_address(url)
    assert "hunter2" not in str(refusal.value)


async def test_an_unreachable_redis_is_one_line_and_no_fallback(opened, tmp_path):
    port = free_port()
    settings = {"data": tmp_path / "data", "redis": f"redis://:hunter2@127.0.0.1:{port}"}
    with pytest.raises(Unavailable, match=f"^Cannot use Redis at 127.0.0.1:{port}: .*$") as refusal:
        await opened(**settings)
    assert "hunter2" not in str(refusal.value) + repr(StoreSettings(**settings))
    assert not settings["data"].exists()


async def test_passwords_and_a_user_confined_to_errantes_keys(opened, tmp_path):
    with RedisServer(tmp_path, password="right") as server:
        place = f"127.0.0.1:{server.port}"
        await begin(await opened(redis=server.url))
        with pytest.raises(Unavailable, match="Authentication required"):
            await opened(redis=f"redis://{place}")
        with pytest.raises(Unavailable, match="invalid username-password"):
            await opened(redis=f"redis://:wrong@{place}")

        rules = ("on", ">p@ss", "~errante:*", "&errante:*", "+@all", "-@dangerous")
        server.call("ACL", "SETUSER", "games", *rules)
        assert await append(await opened(redis=f"redis://games:p%40ss@{place}"), 2)


async def test_a_password_that_redis_quotes_is_not_passed_on(opened, tmp_path):
    server = RedisServer(tmp_path, "--rename-command", "AUTH", "")
    with server, pytest.raises(Unavailable, match="unknown command") as refusal:
        await opened(redis=f"redis://:hunter2@127.0.0.1:{server.port}")
    assert "hunter2" not in str(refusal.value)


@pytest.fixture
def tls_redis(own_redis, tmp_path):
    """The URL of a Redis that asks for a client certificate, less its query."""
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
    names = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(f"{request} {names}".split(), cwd=tmp_path, check=True, capture_output=True)
    port = free_port()
    certificate, key = str(tmp_path / "cert.pem"), str(tmp_path / "key.pem")
    files = ("tls-cert-file", certificate, "tls-key-file", key, "tls-ca-cert-file", certificate)
    own_redis.call("CONFIG", "SET", *files, "tls-port", port)
    return f"rediss://127.0.0.1:{port}"


async def test_tls_checks_both_sides(tls_redis, opened, tmp_path):
    trust = f"ssl_ca_certs={tmp_path}/cert.pem"
    identity = f"ssl_certfile={tmp_path}/cert.pem&ssl_keyfile={tmp_path}/key.pem"
    store = await opened(redis=f"{tls_redis}?{trust}&{identity}")
    await begin(store)
    assert await append(store, 2)

    refusals = {
        f"{tls_redis}?{identity}": "certificate verify failed",
        f"{tls_redis.replace('127.0.0.1', 'localhost')}?{trust}&{identity}": "mismatch",
        f"{tls_redis}?{trust}": "Cannot use Redis",
        f"{tls_redis}?ssl_ca_certs={tmp_path}/missing": "ssl_ca_certs: No such file",
        f"{tls_redis}?ssl_certfile={tmp_path}/missing": "ssl_keyfile: No such file",
    }
    for url, cause in refusals.items():
        with pytest.raises(Unavailable, match=cause):
            await opened(redis=url)


def test_redis_is_not_imported_until_it_is_needed():
    code = "import sys, server.store.opening; sys.exit('redis' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
