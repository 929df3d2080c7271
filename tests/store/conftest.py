import pytest

from server.store.opening import StoreSettings, open_store
from tests.support.redis_server import RedisServer


@pytest.fixture
async def opened():
    """Opens stores, and closes them after the test."""
    stores = []

    async def open_one(**settings):
        stores.append(await open_store(StoreSettings(**settings)))
        return stores[-1]

    yield open_one
    for store in stores:
        await store.close()


@pytest.fixture
def own_redis(tmp_path):
    with RedisServer(tmp_path / "redis") as server:
        yield server
