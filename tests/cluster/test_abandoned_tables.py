import asyncio
import gc
import socket
import tracemalloc

from projections.timeline import Timeline
from server.live.caller import Caller
from server.live.node import Node
from server.live.serving import Server
from server.live.table import LiveTable
from server.store.opening import StoreSettings, open_store
from tests.cluster.spread import SECONDS, Spread
from tests.support.islet import islet
from tests.support.server_process import HOST_KEY

TABLES = 200
DOORBELL_TASKS = 3
"""They keep the one subscribing connection, from the first table on."""
OWN_CODE = [tracemalloc.Filter(True, f"*/{name}/*") for name in ("server", "projections", "events")]
BYTES_LEFT_BY_A_TABLE = 500
"""Room for the dicts and sets that have grown. One table in memory takes over ten times that."""


class Address:
    def __init__(self, listening):
        self.port = listening.getsockname()[1]


async def idle_bot(_table, _token):
    await asyncio.Event().wait()


def subscriptions(redis):
    return len(redis.call("PUBSUB", "CHANNELS"))


def objects():
    gc.collect()
    return sum(type(each) in (LiveTable, Timeline, Caller) for each in gc.get_objects())


def bytes_held():
    return sum(trace.size for trace in tracemalloc.take_snapshot().filter_traces(OWN_CODE).traces)


async def abandon(address, redis, count):
    """Half are never joined. The others' GMs start a bot, and then vanish without a close."""
    async with Spread(address) as spread:
        for _ in range(count // 2):
            await (await spread.open()).do("GiveToBot", "pip")
            await spread.peers[-2].create(islet())
        await settle(lambda: subscriptions(redis) >= count // 2)
        return bytes_held()


async def settle(condition):
    async with asyncio.timeout(SECONDS):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.25)


async def test_abandoned_tables_leave_no_task_memory_or_subscription(redis):
    store = await open_store(StoreSettings(redis=redis.url))
    listening = socket.create_server(("127.0.0.1", 0))
    address, stop = Address(listening), asyncio.Event()
    node = Node(store, HOST_KEY, idle_bot, rate_limit=0, idle_seconds=0.2)
    serving = asyncio.create_task(Server(node).run(listening, stop))
    await settle(lambda: len(node.chores) > 0)
    baseline, tasks = objects(), len(asyncio.all_tasks())
    tracemalloc.start()
    try:
        await abandon(address, redis, 2)  # Fills the caches that any first table fills.
        await settle(lambda: subscriptions(redis) == 0 and objects() <= baseline)
        before = bytes_held()

        peak = await abandon(address, redis, TABLES)
        await settle(lambda: subscriptions(redis) == 0 and objects() <= baseline)
        await settle(lambda: len(asyncio.all_tasks()) <= tasks + DOORBELL_TASKS)
        assert bytes_held() - before < TABLES * BYTES_LEFT_BY_A_TABLE < (peak - before) / 5
    finally:
        tracemalloc.stop()
        stop.set()
        await serving
        await store.close()
