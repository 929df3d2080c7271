import pytest

from tests.support.redis_server import RedisServer
from tests.support.server_process import ServerProcess


@pytest.fixture(scope="package")
def redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture(scope="package")
def embedded_server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("embedded")) as server:
        yield server


@pytest.fixture(scope="package")
def redis_backed_server(tmp_path_factory, redis):
    with ServerProcess(tmp_path_factory.mktemp("node"), redis=redis.url) as server:
        yield server
