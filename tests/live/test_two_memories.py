"""Two nodes remember one table, and neither hears of the other but through the store."""

import pytest

from events.commands import EndTurn, Pause
from events.table_commands import Chat, Rekey
from server.ledger.loading import load
from server.live.follower import Follower
from server.live.requests import SendCommand
from server.live.table import LiveTable
from server.rules.refusal import Refusal
from server.store.opening import StoreSettings, open_store
from server.store.port import Unavailable
from tests.ledger.test_dice import new_timeline, send
from tests.ledger.test_timeline import entries_of
from tests.store.logs import flow


class Node:
    def __init__(self, store):
        self.divergences = []
        self.table = LiveTable(
            "t",
            new_timeline(),
            store,
            changed=lambda table: None,
            diverged=lambda table, head: self.divergences.append(head.seq),
        )
        seat = self.table.now.seats["gm"]
        self._gm = Follower(None, "t", self.table.timeline, seat, after=1, presence=False)

    def send(self, command_id, command, seen=None):
        return self.table.submit(self._gm, SendCommand(command_id, command, seen))


@pytest.fixture
async def store(tmp_path):
    store = await open_store(StoreSettings(data=tmp_path))
    await store.install("t", flow(entries_of(new_timeline())), b"")
    yield store
    await store.close()


@pytest.fixture
def ours(store):
    return Node(store)


@pytest.fixture
def theirs(store):
    return Node(store)


async def test_a_command_that_loses_the_race_is_decided_again(store, ours, theirs):
    await theirs.send("first", Chat("one"))
    assert await ours.send("second", Chat("two")) == 3
    assert (await load(store, "t")).reading(3).command() == Chat("two")


async def test_a_rekey_that_loses_the_race_is_made_again(store, ours, theirs):
    await theirs.send("first", Chat("one"))
    await ours.table.rekey()
    assert (await load(store, "t")).reading(3).command() == Rekey()


async def test_old_memory_refuses_nothing_that_the_log_allows(ours, theirs):
    await theirs.send("first", EndTurn("pip"))
    assert await ours.send("second", EndTurn("ana")) == 3


async def test_a_command_has_seen_the_last_move_and_nothing_past_the_head(ours):
    await ours.send("first", EndTurn("pip"))
    for seen in (1, 3):
        with pytest.raises(Refusal) as refused:
            await ours.send("second", EndTurn("ana"), seen)
        assert refused.value.code == "stale"
    assert await ours.send("second", EndTurn("ana"), seen=2) == 3


async def test_an_id_is_answered_again_only_for_the_same_command(ours):
    assert [await ours.send("first", Chat("one")) for _ in range(2)] == [2, 2]
    with pytest.raises(Refusal) as refused:
        await ours.send("first", Chat("two"))
    assert refused.value.code == "id_reused"


@pytest.mark.parametrize("stored", [0, 1, 2], ids=["shorter", "as long", "longer"])
async def test_a_repeat_is_not_answered_from_a_record_that_the_log_has_lost(ours, theirs, stored):
    send(ours.table.timeline, Pause(), "lost")
    for number in range(stored):
        await theirs.send(f"other-{number}", Chat("hi"))
    with pytest.raises(Unavailable):
        await ours.send("lost", Pause())
    assert ours.divergences == [1 + stored]


async def test_a_table_that_was_let_go_stores_nothing(store, ours):
    ours.table.dropped = True
    with pytest.raises(Unavailable):
        await ours.send("first", Chat("one"))
    assert await store.read("t", 1, 10) == []
