"""A store that comes back with less than it had, or with something else."""

import sqlite3
from contextlib import closing
from dataclasses import astuple, replace
from hashlib import sha256

import pytest

from tests.chaos.stored import logs_in_redis, logs_in_sqlite
from tests.cluster.spread import Spread


def alter(pair, table, change):
    """Replaces a table's entries at one stroke, behind the nodes' backs."""
    if pair.redis is not None:
        key = f"errante:{{{table}}}:log"
        with pair.redis.client() as client, client.pipeline() as stroke:
            stroke.delete(key)
            for entry in change(logs_in_redis(pair.redis.port, None)[table]):
                fields = {"hash": entry.hash, "record": entry.record, "secrets": entry.secrets}
                stroke.xadd(key, fields, id=f"{entry.seq}-0")
            stroke.execute()
        return
    path = pair.folder / "data" / "errante.sqlite3"
    entries = change(logs_in_sqlite(path)[table])
    with closing(sqlite3.connect(path, timeout=30)) as db, db:
        (log,) = db.execute("SELECT log FROM logs WHERE name = ?", [table]).fetchone()
        db.execute("DELETE FROM entries WHERE log = ?", [log])
        rows = [(log, *astuple(entry)) for entry in entries]
        db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", rows)


def without_the_tail(entries):
    return entries[:2]


def with_another_tail(entries):
    """As long as it was, and a sound chain, but record 3 says something else."""
    rewritten = entries[:2]
    for entry in entries[2:]:
        record = entry.record.replace(b"as it was said", b"as it was not")
        digest = sha256(rewritten[-1].hash.encode() + record).hexdigest()
        rewritten.append(replace(entry, record=record, hash=digest))
    return rewritten


async def play_a_little(gm):
    await gm.do("Chat", text="kept")
    await gm.do("Chat", text="as it was said")
    return await gm.do("Roll", formula="1d20")


@pytest.mark.parametrize("change", [without_the_tail, with_another_tail])
async def test_nodes_that_remember_more_than_the_log_start_over_with_new_dice(pair, spread, change):
    gm = await spread.open()
    ana = await spread.on(pair.second).join("ana")
    lost = await play_a_little(gm)
    await ana.reach(lost["seq"])

    alter(pair, spread.table, change)
    assert [await gm.close_code(), await ana.close_code()] == [4002, 4002]

    for node in (pair.first, pair.second):
        resumed = await spread.on(node).knock(spread.tokens["ana"], after=4, hash=lost["hash"])
        assert resumed["code"] == "diverged"
    ana = await spread.join("ana", after=2, hash=gm.commits[0]["hash"])
    dice = (await ana.do("Roll", formula="1d20"))["record"]["dice"]
    records = [commit["record"] for commit in ana.commits]
    assert ("server", "Rekey") in [(each["seat"], each["command"]["type"]) for each in records]
    assert dice["key"] != lost["record"]["dice"]["key"]
    assert sha256(bytes.fromhex(dice["key"])).hexdigest() != lost["record"]["dice"]["next"]


def edited(entries):
    return [replace(each, record=each.record.replace(b"was said", b"was not")) for each in entries]


def with_a_hole(entries):
    return entries[:2] + entries[3:]


def garbled(entries):
    return [*entries[:2], replace(entries[2], record=b"\xff\x00"), *entries[3:]]


@pytest.mark.parametrize("change", [edited, with_a_hole, garbled])
async def test_a_damaged_table_is_refused_by_its_record_and_the_others_go_on(pair, spread, change):
    await play_a_little(await spread.open())
    async with Spread(pair.second) as elsewhere:
        other_gm = await elsewhere.open()
        alter(pair, spread.table, change)

        refusal = await spread.on(pair.second).knock(spread.tokens["ana"])
        assert refusal["code"] == "damaged"
        assert "record 3" in refusal["message"]
        assert (await spread.knock("0" * 32))["code"] == "unauthorized"
        assert (await other_gm.do("Chat", text="still here"))["seq"] == 2
        assert pair.second.get("/healthz")[0] == 200
