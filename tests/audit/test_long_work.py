"""Work on a whole log lets the event loop turn, takes turns itself, and stops when unwanted."""

import asyncio
import io
from types import SimpleNamespace

import pytest

from events import table_commands as ask
from server.audit import pace
from server.audit.continuing import Sequel, continue_from
from server.audit.export_reader import read_export
from server.audit.transcript import seat_transcript
from server.audit.verify import audit
from server.ledger import turns
from server.live.long_work import AT_ONCE, long_work
from server.live.node import Node
from server.store.opening import StoreSettings, open_store
from server.store.port import Unavailable
from tests.audit.tables import Table

RECORDS = 40


@pytest.fixture(autouse=True)
def shortest_slices(monkeypatch):
    monkeypatch.setattr(turns, "SECONDS_A_TURN", -1)


@pytest.fixture
async def store(tmp_path):
    store = await open_store(StoreSettings(data=tmp_path))
    yield store
    await store.close()


@pytest.fixture
def table():
    table = Table()
    while table.now.seq < RECORDS:
        table.send(ask.Roll("d6"))
    return table


@pytest.fixture
def caller(store):
    node = Node(store, "key", run_bot=None)
    return SimpleNamespace(node=node, wire=SimpleNamespace(is_open=True))


async def test_the_loop_turns_between_any_two_slices(table, store):
    tasks, waiting = [], []

    def between_slices(task, done, total):
        assert not waiting
        waiting.append(task)
        asyncio.get_running_loop().call_soon(lambda: tasks.append(waiting.pop()))

    paced = pace.Pace(between_slices)
    await seat_transcript(table.timeline, "pip", b"", paced)
    await audit(await read_export(io.BytesIO(table.export()), paced), paced)
    await continue_from(store, table.timeline, RECORDS, b"", Sequel("a", "fork", "gm", "id"), paced)
    counts = [tasks.count(task) for task in ("Reading", "Verifying", "Storing")]
    assert counts == [2 * RECORDS, RECORDS, RECORDS]


async def test_a_crowd_at_one_table_does_not_keep_the_others_waiting(caller):
    started, running = [], set()

    async def work(queue, number):
        async with long_work(caller, queue):
            started.append(queue)
            running.add((queue, number))
            assert len(running) <= AT_ONCE
            await asyncio.sleep(0)
            running.remove((queue, number))

    crowd = [work("crowded", number) for number in range(20)]
    await asyncio.gather(*crowd, work("second", 0), work("third", 0))
    assert set(started[:3]) == {"crowded", "second", "third"}


async def test_a_fork_that_nobody_waits_for_leaves_nothing(caller, table, store):
    with pytest.raises(Unavailable):
        async with long_work(caller, "forks") as paced:
            caller.wire.is_open = False
            sequel = Sequel("a", "fork", "gm", "id")
            await continue_from(store, table.timeline, RECORDS, b"", sequel, paced)
    assert await store.tables() == []
