"""One Redis: its layout, its settings, and what goes wrong with it."""

import asyncio

import pytest

from server.store.limits import CHUNK_ENTRIES
from server.store.port import Entry, Unavailable
from tests.store.logs import PausedLog, append, begin, entries, entry, head_at, until
from tests.support.proxy import Proxy
from tests.support.redis_server import RedisServer

LOG = b"errante:{t}:log"
LONG = 3 * CHUNK_ENTRIES


@pytest.fixture
async def store(own_redis, opened):
    store = await opened(redis=own_redis.url)
    await begin(store)
    return store


@pytest.fixture
async def proxy(own_redis):
    async with Proxy(own_redis.port) as proxy:
        yield proxy


@pytest.fixture
async def distant(proxy, store, opened):
    """A node behind the proxy, with its connections made."""
    distant = await opened(redis=f"redis://127.0.0.1:{proxy.port}")
    assert await append(distant, 1)
    assert await distant.read("t", 0, 1)
    return distant


def calls(server, command):
    with server.client() as client:
        return client.info("commandstats").get(f"cmdstat_{command}", {}).get("calls", 0)


def listeners(server):
    return server.call("PUBSUB", "NUMSUB", LOG)[1]


def staged(server):
    return server.call("KEYS", "*staging*")


async def test_the_layout_is_the_documented_one(store, own_redis):
    first = entry(1)
    fields = {b"hash": first.hash.encode(), b"record": first.record, b"secrets": first.secrets}
    assert own_redis.call("XRANGE", LOG, "-", "+") == [(b"1-0", fields)]
    assert sorted(own_redis.call("KEYS", "*")) == [b"errante:layout", LOG]
    assert own_redis.call("GET", "errante:layout") == b"1"


async def test_a_newer_layout_is_refused(own_redis, opened):
    own_redis.call("SET", "errante:layout", 2)
    with pytest.raises(Unavailable, match=r"has layout 2.*Upgrade Errante"):
        await opened(redis=own_redis.url)


async def test_databases_are_apart(store, own_redis, opened):
    assert await (await opened(redis=own_redis.url + "/3")).tables() == []


async def test_appends_of_one_turn_are_one_script_call(store, own_redis):
    before = calls(own_redis, "eval")
    assert all(await asyncio.gather(*(append(store, 1, f"u{number}") for number in range(50))))
    assert calls(own_redis, "eval") == before + 1


async def test_a_flush_of_scripts_goes_unnoticed(store, own_redis):
    assert await append(store, 2)
    own_redis.call("SCRIPT", "FLUSH")
    assert await append(store, 3)
    assert await store.heads(["t"]) == [head_at(3)]


async def test_a_connection_closed_while_idle_goes_unnoticed(distant, proxy, own_redis):
    proxy.cut()
    await until(lambda: own_redis.call("INFO", "clients")["connected_clients"] <= 3)
    await asyncio.to_thread(own_redis.call, "PING")
    assert await append(distant, 2)


async def test_an_append_whose_reply_is_lost_is_stored_once(distant, store, proxy):
    proxy.drop_replies()
    with pytest.raises(Unavailable):
        await append(distant, 2)
    assert await append(store, 3)
    proxy.mend()
    await until(lambda: append(distant, 2))
    assert await distant.read("t", 0, 10) == entries(3)


async def test_a_stall_ends_every_call_and_later_ones_fail_at_once(distant, proxy):
    proxy.stall()
    waiting = [append(distant, 2), distant.heads([]), distant.read("t", 0, 1), distant.tables()]
    for outcome in await asyncio.gather(*waiting, return_exceptions=True):
        assert isinstance(outcome, Unavailable)
        assert "no answer within 2 s" in str(outcome)

    refused = append(distant, 2)
    await asyncio.sleep(0)
    assert isinstance(refused.exception(), Unavailable)

    proxy.mend()
    await until(lambda: append(distant, 2))
    assert await distant.read("t", 0, 10) == entries(2)


async def test_a_killed_redis_comes_back_with_its_entries_and_doorbell(store, own_redis, opened):
    rung = asyncio.Event()
    store.watch("t", rung.set)
    await until(lambda: listeners(own_redis) == 1)
    assert await append(store, 2)
    await store.exchange("a", {"t": b"not durable"})
    own_redis.kill()
    with pytest.raises(Unavailable, match=f"Redis at 127.0.0.1:{own_redis.port}"):
        await append(store, 3)

    own_redis.start()
    await until(lambda: store.heads(["t"]))
    assert await store.read("t", 0, 10) == entries(2)
    assert await store.exchange("b", {"t": b""}) == {"t": []}
    await until(lambda: listeners(own_redis) == 1)
    assert await append(await opened(redis=own_redis.url), 3)
    await until(rung.is_set)


async def test_a_lone_node_rings_no_doorbell_and_unsubscribes(store, own_redis, opened):
    rings = []
    store.watch("t", lambda: rings.append("own"))
    await until(lambda: "t" in store._doorbell.subscribed)
    assert await append(store, 2)
    assert calls(own_redis, "publish") == 0

    other = await opened(redis=own_redis.url)
    other.watch("t", lambda: rings.append("other"))
    await until(lambda: listeners(own_redis) == 2)
    assert await append(store, 3)
    await until(lambda: rings)
    await store.heads([])
    assert rings == ["other"]

    store.unwatch("t")
    other.unwatch("t")
    await until(lambda: listeners(own_redis) == 0)


async def test_one_damaged_table_does_not_fail_its_batch(store, own_redis):
    own_redis.call("SET", "errante:{bad}:log", "no stream")
    bad, good = await asyncio.gather(
        append(store, 1, "bad"), append(store, 2), return_exceptions=True
    )
    assert "WRONGTYPE" in str(bad)
    assert good is True
    assert await store.heads(["bad", "t"]) == [head_at(0), head_at(2)]


async def test_an_entry_of_another_shape_is_read_as_one_that_breaks_the_chain(store, own_redis):
    own_redis.call("XADD", LOG, "2-0", "other", "field")
    assert await store.read("t", 0, 5) == [entry(1), Entry(2, "", b"")]


async def test_full_memory_refuses_writes_but_not_reads(store, own_redis):
    own_redis.call("CONFIG", "SET", "maxmemory", 1)
    with pytest.raises(Unavailable, match="maxmemory"):
        await append(store, 2)
    with pytest.raises(Unavailable, match="maxmemory"):
        await begin(store, "u", picture=b"picture")
    assert await store.read("t", 0, 5) == entries(1)
    own_redis.call("CONFIG", "SET", "maxmemory", 0)
    assert await append(store, 2)
    assert await store.tables() == ["t"]


@pytest.mark.parametrize("ending", ["finished", "cancelled", "expired"])
async def test_a_half_installed_table_expires_and_a_whole_one_does_not(store, own_redis, ending):
    log = PausedLog(LONG, pause_after=LONG - 1)
    installing = asyncio.create_task(store.install("u", log, b""))
    await log.paused.wait()
    (staging,) = staged(own_redis)
    assert own_redis.call("TTL", staging) > 0

    if ending == "cancelled":
        installing.cancel()
    if ending == "expired":
        own_redis.call("PEXPIRE", staging, 0)
    log.resume.set()
    (outcome,) = await asyncio.gather(installing, return_exceptions=True)

    outcomes = {"finished": bool, "cancelled": asyncio.CancelledError, "expired": Unavailable}
    assert isinstance(outcome, outcomes[ending])
    assert staged(own_redis) == []
    for_good, missing = -1, -2
    expected = for_good if ending == "finished" else missing
    assert own_redis.call("TTL", "errante:{u}:log") == expected


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("appendonly", "no"),
        ("appendfsync", "everysec"),
        ("no-appendfsync-on-rewrite", "yes"),
        ("maxmemory-policy", "allkeys-lru"),
    ],
)
async def test_a_weak_setting_is_warned_of(store, own_redis, name, value):
    own_redis.call("CONFIG", "SET", name, value)
    (warning,) = await store.warnings()
    assert warning.startswith(f"Redis has {name} {value}, so")


async def test_hidden_settings_are_warned_of(opened, tmp_path):
    with RedisServer(tmp_path, "--rename-command", "CONFIG", "") as server:
        (warning,) = await (await opened(redis=server.url)).warnings()
    assert "does not show its settings" in warning
