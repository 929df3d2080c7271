"""What both stores promise."""

import asyncio

import pytest
from msgspec.structs import replace

from server.store.limits import BATCH_SIZE, CHUNK_ENTRIES
from server.store.port import NO_HASH, Entry, Unavailable
from tests.store.logs import PausedLog, append, begin, entries, entry, flow, hash_at, head_at, until

LONG = 2 * CHUNK_ENTRIES + 200


@pytest.fixture(params=["sqlite", "redis"])
def place(request, tmp_path):
    if request.param == "sqlite":
        return {"data": tmp_path / "data"}
    return {"redis": request.getfixturevalue("own_redis").url}


@pytest.fixture
async def store(place, opened):
    return await opened(**place)


@pytest.fixture
async def other(place, opened):
    """A second node."""
    return await opened(**place)


async def test_an_empty_store_has_nothing(store):
    assert await store.tables() == []
    assert await store.heads([]) == []
    assert await store.heads(["t"]) == [head_at(0)]
    assert await store.read("t", 0, 10) == []
    assert await store.picture("t") == b""
    assert await store.setting("key") is None
    assert await store.delete("t") is False
    assert await store.warnings() == []


async def test_appended_entries_are_read_back_in_pages(store):
    for seq in range(1, 13):
        assert await append(store, seq) is True
    assert await store.read("t", 0, 100) == entries(12)
    assert await store.read("t", 8, 3) == entries(11)[8:]
    assert await store.read("t", 12, 3) == []
    assert await store.read("t", 0, 0) == []
    assert await store.heads(["x", "t", "t"]) == [head_at(0), head_at(12), head_at(12)]
    assert await store.tables() == ["t"]


@pytest.mark.parametrize(
    ("table", "previous", "offered"),
    [
        pytest.param("t", "f" * 64, entry(4), id="another hash"),
        pytest.param("t", hash_at(3), entry(5), id="a gap"),
        pytest.param("t", hash_at(3), entry(3, "rival"), id="the head's own seq"),
        pytest.param("t", hash_at(2), entry(3, "rival"), id="behind the head"),
        pytest.param("t", hash_at(2), replace(entry(3), secrets=b"x"), id="other secrets"),
        pytest.param("t", hash_at(2), replace(entry(3), record=b"x"), id="other bytes"),
        pytest.param("t", hash_at(2), replace(entry(3), hash="f" * 64), id="another own hash"),
        pytest.param("t", NO_HASH, entry(1, "rival"), id="a second beginning"),
        pytest.param("gone", hash_at(3), entry(4), id="no such table"),
        pytest.param("gone", hash_at(3), entry(1), id="a beginning with a past"),
    ],
)
async def test_an_entry_that_does_not_follow_the_head_is_refused(store, table, previous, offered):
    await begin(store, count=3)
    assert await store.append(table, previous, offered) is False
    assert await store.read("t", 0, 10) == entries(3)
    assert await store.tables() == ["t"]


async def test_an_entry_sent_again_is_recognised_however_far_back(store):
    await begin(store, count=5)
    assert [await append(store, seq) for seq in (1, 2, 5)] == [True, True, True]
    assert await store.read("t", 0, 10) == entries(5)


async def test_each_append_of_a_batch_has_its_own_outcome(store):
    await begin(store, "t")
    await begin(store, "u")
    outcomes = await asyncio.gather(
        append(store, 2),
        append(store, 2, author="rival"),
        append(store, 3, "u"),
        append(store, 3),
        append(store, 2),
    )
    assert outcomes == [True, False, False, True, True]
    assert await store.heads(["t", "u"]) == [head_at(3), head_at(1)]


async def test_more_tables_than_one_batch_holds_append_at_once(store):
    tables = [f"t{number:03}" for number in range(BATCH_SIZE + 45)]
    for seq in (1, 2):
        assert all(await asyncio.gather(*(append(store, seq, table) for table in tables)))
    assert await store.heads(tables) == [head_at(2)] * len(tables)
    assert await store.tables() == tables


async def test_a_caller_that_gives_up_does_not_disturb_its_batch(store):
    impatient, patient = append(store, 1, "t"), append(store, 1, "u")
    impatient.cancel()
    assert await patient is True


async def test_of_two_nodes_that_race_exactly_one_wins(store, other):
    await begin(store)
    previous = hash_at(1)
    for seq in range(2, 30):
        ours, theirs = entry(seq, "ours"), entry(seq, "theirs")
        won = await asyncio.gather(
            store.append("t", previous, ours), other.append("t", previous, theirs)
        )
        assert sorted(won) == [False, True]
        winner = ours if won[0] else theirs
        assert await store.read("t", seq - 1, 5) == [winner]
        previous = winner.hash


async def test_odd_names_and_large_values_are_kept_exactly(store):
    table = "*}{'\" é"
    first = Entry(1, hash_at(1), bytes(range(256)) * 4096, b"\x00")
    picture = bytes(range(256)) * 16384
    assert await store.install(table, flow([first]), picture)
    assert await store.tables() == [table]
    assert await store.heads([table]) == [head_at(1)]
    assert await store.read(table, 0, 1) == [first]
    assert await store.picture(table) == picture


async def test_a_table_appears_only_when_whole_and_holds_nobody_up(store, other):
    log = PausedLog(LONG, pause_after=LONG - 1)
    installing = asyncio.create_task(store.install("long", log, b"picture"))
    await log.paused.wait()
    assert await other.tables() == []
    assert await other.read("long", 0, 1) == []
    assert await other.picture("long") == b""
    assert await append(store, 1) and await append(other, 2)

    log.resume.set()
    assert await installing is True
    assert await other.read("long", 0, LONG + 1) == entries(LONG)
    assert await other.picture("long") == b"picture"
    assert await append(other, LONG + 1, "long")


@pytest.mark.parametrize("count", [1, LONG])
async def test_installing_over_a_table_changes_nothing(store, count):
    await begin(store, count=2, picture=b"first")
    assert await store.install("t", flow(entries(count)), b"second") is False
    assert await store.read("t", 0, 10) == entries(2)
    assert await store.picture("t") == b"first"


async def test_an_install_that_is_overtaken_gives_way(store, other):
    log = PausedLog(LONG, pause_after=LONG - 1)
    installing = asyncio.create_task(store.install("t", log, b"slow"))
    await log.paused.wait()
    await begin(other)
    log.resume.set()
    assert await installing is False
    assert await store.heads(["t"]) == [head_at(1)]
    assert await store.picture("t") == b""


async def test_an_error_from_the_entries_passes_through_and_leaves_no_table(store):
    async def failing():
        for item in entries(LONG):
            yield item
        raise KeyError("a bad line")

    with pytest.raises(KeyError, match="a bad line"):
        await store.install("t", failing(), b"picture")
    assert await store.tables() == []
    await begin(store)


@pytest.mark.parametrize("seqs", [[], [2], [1, 3], [1, 1]])
async def test_an_install_must_count_from_one(store, seqs):
    with pytest.raises(ValueError, match="entry"):
        await store.install("t", flow(map(entry, seqs)), b"")
    assert await store.tables() == []


async def test_delete_removes_all_of_one_table(store):
    await begin(store, "t", LONG, b"picture")
    await begin(store, "u", 2, b"kept")
    await store.exchange("a", {"t": b"here"})
    assert await store.delete("t") is True
    assert await append(store, LONG + 1) is False
    assert await store.tables() == ["u"]
    assert await store.exchange("b", {"t": b""}) == {"t": []}
    await begin(store, "t")
    assert await store.read("t", 0, 10) == entries(1)
    assert [await store.picture(table) for table in "tu"] == [b"", b"kept"]


async def test_nodes_agree_on_the_first_default_of_a_setting(store, other):
    first, second = await asyncio.gather(store.setting("key", "á"), other.setting("key", "b"))
    assert first == second == await store.setting("key")
    assert first in ("á", "b")
    await other.set_setting("key", "new")
    assert await store.setting("key", "default") == "new"


async def test_a_node_gets_the_notices_of_the_others_until_they_are_withdrawn(store, other):
    assert await store.exchange("a", {"t": b"old", "u": b"u"}) == {"t": [], "u": []}
    await store.exchange("a", {"v": b"", "t": b"1 \x00\xff\n", "w": b"w"})
    seen = await other.exchange("b", {"t": b"b", "u": b"", "w": b""})
    assert seen == {"t": [b"1 \x00\xff\n"], "u": [b"u"], "w": [b"w"]}
    assert await store.exchange("a", {"t": b""}) == {"t": [b"b"]}
    assert await other.exchange("b", {"t": b"b"}) == {"t": []}
    assert await other.exchange("b", {}) == {}


async def test_a_notice_lapses_though_other_nodes_go_on_posting(store, monkeypatch):
    with monkeypatch.context() as brief:
        brief.setattr("server.store.sqlite.writing.NOTICE_SECONDS", 0.2)
        brief.setattr("server.store.streams.store.NOTICE_SECONDS", 1)
        await store.exchange("dead", {"t": b"dead"})

    async def lapsed():
        return await store.exchange("alive", {"t": b"alive"}) == {"t": []}

    await until(lapsed)


async def test_another_nodes_append_rings_until_unwatch(store, other):
    rings = []
    heads = {"t": 0, "u": 0}

    async def append_until_rung(table):
        heads[table] += 1
        await append(other, heads[table], table)
        return table in rings

    store.watch("t", lambda: rings.append("t"))
    store.watch("u", lambda: rings.append("u"))
    await until(lambda: append_until_rung("t"))
    await until(lambda: append_until_rung("u"))
    store.unwatch("t")
    store.unwatch("never watched")
    rings.clear()
    await append_until_rung("t")
    await until(lambda: append_until_rung("u"))
    assert "t" not in rings


async def test_all_is_there_after_closing_and_opening_only_to_read(place, store, opened):
    await begin(store, picture=b"picture")
    await store.set_setting("key", "value")
    in_flight = append(store, 2)
    await store.close()
    assert await in_flight is True
    with pytest.raises(Unavailable, match="closed"):
        await append(store, 3)

    reader = await opened(**place, create=False)
    assert await reader.read("t", 0, 10) == entries(2)
    assert await reader.picture("t") == b"picture"
    assert await reader.setting("key") == "value"


async def test_a_store_that_is_not_there_is_not_made_by_reading(place, opened, tmp_path):
    for _ in range(2):
        with pytest.raises(Unavailable, match="There is no Errante store in"):
            await opened(**place, create=False)
    assert not (tmp_path / "data").exists()


async def test_closing_leaves_no_task_behind(place, opened):
    before = asyncio.all_tasks()
    store = await opened(**place)
    store.watch("t", lambda: None)
    await begin(store)
    await store.close()
    assert asyncio.all_tasks() == before
