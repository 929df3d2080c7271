"""Waiting for replicas, and following a failover."""

import asyncio

import pytest

from server.store.port import Unavailable
from tests.store.logs import append, begin, entries, flow, head_at, until
from tests.support.proxy import Proxy
from tests.support.redis_server import RedisServer, SentinelServer, free_port

PASSWORD = "hunter2"


@pytest.fixture
def master(tmp_path):
    with RedisServer(tmp_path / "master", password=PASSWORD) as server:
        yield server


@pytest.fixture
def replica(tmp_path):
    with RedisServer(tmp_path / "replica", password=PASSWORD) as server:
        yield server


async def replicate(replica, port, master):
    replica.call("REPLICAOF", "127.0.0.1", port)
    with master.client(single_connection_client=True) as client:
        client.publish("a write to wait for", "")
        await until(lambda: client.wait(1, 1))


@pytest.fixture
async def sentinel(master, replica, tmp_path):
    await replicate(replica, master.port, master)
    with SentinelServer(tmp_path / "sentinel", master, down_after_ms=1500, password="s") as server:

        def knows_the_replica():
            with server.client() as client:
                known = client.sentinel_slaves(server.SERVICE)
            return [found["master-link-status"] for found in known] == ["ok"]

        await until(knows_the_replica)
        yield server


def sentinel_url(sentinel, service=SentinelServer.SERVICE):
    hosts = f"127.0.0.1:{free_port()},127.0.0.1:{sentinel.port}"  # The first one is down.
    return f"redis+sentinel://:{PASSWORD}@{hosts}/{service}/1?sentinel_password=s"


async def test_nothing_is_confirmed_or_shown_that_a_replica_lacks(master, replica, opened):
    async with Proxy(master.port) as replication:
        await replicate(replica, replication.port, master)
        # Each is a node of its own, which has not yet learnt that the replica lags.
        nodes = [await opened(redis=master.url, wait_replicas=1) for _ in range(6)]
        await begin(nodes[0])
        assert replica.call("XLEN", "errante:{t}:log") == 1

        replication.stall()
        hasty = await opened(redis=master.url)
        assert await append(hasty, 2)
        outcomes = await asyncio.gather(
            append(nodes[0], 1, "u"),
            append(nodes[1], 2),
            nodes[2].read("t", 0, 10),
            nodes[3].heads(["t"]),
            nodes[4].install("v", flow(entries(1)), b""),
            nodes[5].install("t", flow(entries(1)), b""),
            return_exceptions=True,
        )
        assert [type(outcome) for outcome in outcomes] == [Unavailable] * 6

        replication.mend()
        await until(lambda: append(nodes[1], 2))
        assert replica.call("XLEN", "errante:{t}:log") == 2


async def test_too_few_replicas_are_named_at_the_start(master, opened):
    with pytest.raises(Unavailable, match="only 0 of 1 replicas answered"):
        await opened(redis=master.url, wait_replicas=1)


async def test_a_replica_can_be_read_but_takes_no_append(master, replica, opened):
    await replicate(replica, master.port, master)
    await begin(await opened(redis=master.url, wait_replicas=1))
    store = await opened(redis=replica.url, create=False)
    assert await store.read("t", 0, 5) == entries(1)
    with pytest.raises(Unavailable, match="read only replica"):
        await append(store, 2)


async def test_a_killed_master_loses_nothing_confirmed(master, replica, sentinel, opened):
    with pytest.raises(Unavailable, match="no Sentinel") as refusal:
        await opened(redis=sentinel_url(sentinel, "unknown"))
    assert PASSWORD not in str(refusal.value)

    store = await opened(redis=sentinel_url(sentinel), wait_replicas=1)
    assert await store.warnings() == []
    await begin(store)
    assert await append(store, 2)
    master.kill()
    await until(lambda: sentinel.master_port() == replica.port)

    master.arguments += ["--replicaof", "127.0.0.1", str(replica.port)]
    master.start()
    await until(lambda: append(store, 3))
    assert await store.read("t", 0, 10) == entries(3)
    assert await (await opened(redis=replica.url + "/1")).heads(["t"]) == [head_at(3)]


async def test_play_goes_on_without_the_sentinels(sentinel, opened):
    store = await opened(redis=sentinel_url(sentinel), wait_replicas=1)
    sentinel.kill()
    await begin(store)
    assert await append(store, 2)


async def test_a_node_leaves_a_deposed_master_that_still_answers(master, replica, sentinel, opened):
    store = await opened(redis=sentinel_url(sentinel))
    (warning,) = await store.warnings()
    assert "--wait-replicas" in warning
    rung = asyncio.Event()
    store.watch("t", rung.set)
    await begin(store)
    with replica.client(db=1) as client:
        await until(lambda: client.exists("errante:{t}:log"))
    direct = await opened(redis=replica.url + "/1")

    master.call("ACL", "SETUSER", "default", "-replicaof", "-slaveof")  # So it is never told.
    sentinel.call("SENTINEL", "FAILOVER", sentinel.SERVICE)
    await until(lambda: replica.call("PUBSUB", "NUMSUB", "errante:{t}:log")[1] == 1)
    await until(lambda: append(direct, 2))
    await until(rung.is_set)
    assert await store.heads(["t"]) == [head_at(2)]
