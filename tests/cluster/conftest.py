from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.cluster.spread import Spread
from tests.support.redis_server import RedisServer
from tests.support.server_process import ServerProcess

QUICK_BOTS = ("--bot-pause", 0)


@dataclass
class Pair:
    """Two nodes on one store. `redis` is None if that is the embedded one, in `folder`."""

    first: ServerProcess
    second: ServerProcess
    folder: Path
    redis: RedisServer | None = None


@pytest.fixture(scope="session")
def embedded_pair(tmp_path_factory):
    folder = tmp_path_factory.mktemp("embedded-pair")
    with ServerProcess(folder, *QUICK_BOTS) as first, ServerProcess(folder, *QUICK_BOTS) as second:
        yield Pair(first, second, folder)


@pytest.fixture(scope="session")
def redis_pair(tmp_path_factory):
    folder = tmp_path_factory.mktemp("redis-pair")
    with (
        RedisServer(folder) as redis,
        ServerProcess(folder, *QUICK_BOTS, redis=redis.url) as first,
        ServerProcess(folder, *QUICK_BOTS, redis=redis.url) as second,
    ):
        yield Pair(first, second, folder, redis)


@pytest.fixture(params=["embedded_pair", "redis_pair"])
def pair(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
async def spread(pair):
    async with Spread(pair.first) as spread:
        yield spread


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path / "redis") as server:
        yield server
