import pytest

from tests.live.room import Room
from tests.support.redis_server import RedisServer
from tests.support.server_process import ServerProcess


@pytest.fixture(scope="session")
def embedded_server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("embedded")) as server:
        yield server


@pytest.fixture(scope="session")
def redis_backed_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("redis")
    with RedisServer(folder) as redis, ServerProcess(folder, redis=redis.url) as server:
        yield server


@pytest.fixture(params=["embedded_server", "redis_backed_server"])
def server(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
async def room(server):
    async with Room(server) as room:
        yield room


@pytest.fixture
async def one_room(embedded_server):
    """For what does not depend on the store."""
    async with Room(embedded_server) as room:
        yield room
