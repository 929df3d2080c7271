"""The store goes away, or the node does."""

import asyncio
import signal
from contextlib import asynccontextmanager, contextmanager

import pytest

from tests.cluster.spread import Spread, chat, metric, until, until_healthy
from tests.support.peer import new_id
from tests.support.proxy import Proxy
from tests.support.redis_server import RedisServer, free_port
from tests.support.server_process import ServerProcess, run_errante

ROLL = {"type": "Roll", "formula": "1d20"}


@contextmanager
def killed(redis):
    redis.kill()
    try:
        yield
    finally:
        redis.start()


@contextmanager
def silent(redis):
    redis.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        redis.process.send_signal(signal.SIGCONT)


@contextmanager
def out_of_memory(redis):
    redis.call("CONFIG", "SET", "maxmemory", 1)
    try:
        yield
    finally:
        redis.call("CONFIG", "SET", "maxmemory", 0)


@pytest.mark.parametrize("away", [killed, silent])
async def test_while_the_store_is_away_commands_are_answered_and_connections_stay(redis_pair, away):
    nodes = (redis_pair.first, redis_pair.second)
    async with Spread(redis_pair.first) as spread:
        gm = await spread.open()
        ana = await spread.on(redis_pair.second).join("ana")
        roll_id = new_id()
        with away(redis_pair.redis):
            assert (await gm.attempt(ROLL, id=roll_id))["code"] == "unavailable"
            assert (await ana.ask("view"))["code"] == "unavailable"
            assert (await spread.knock(spread.tokens["pip"]))["code"] == "unavailable"
            for node in nodes:
                assert node.get("/healthz") == (503, b"The store is unavailable.\n")
                assert node.get("/")[0] == 200
            await until(lambda: metric(redis_pair.first, "errante_store_up") == 0)
            assert (await ana.ask("ping"))["type"] == "pong"
            assert gm.commits == ana.commits == []

        await until_healthy(*nodes)
        # A silent Redis stores the first sending when it wakes. Either way there is one record.
        assert (await gm.attempt(ROLL, id=roll_id))["seq"] == 2
        assert await ana.head() == 2
        assert len(gm.commits) == 1
        assert gm.commits == ana.commits


async def test_when_the_append_fails_nobody_has_seen_the_roll(redis_pair):
    async with Spread(redis_pair.first) as spread:
        gm = await spread.open()
        pip = await spread.join("pip")
        with out_of_memory(redis_pair.redis):
            refusal = await pip.attempt({"type": "RollMovement", "character": "pip"})
            assert refusal["code"] == "unavailable"
            assert (await pip.ask("view"))["view"] == pip.joined["view"]
            assert (await gm.ask("history", after=1))["commits"] == []
        unseen = pip.frames + gm.frames + [redis_pair.first.output()]

        # The failed record's key is that of the next roll, and would have told what it will be.
        key = (await pip.do("RollMovement", "pip"))["record"]["dice"]["key"]
        assert [commit["seq"] for commit in pip.commits] == [2]
        assert not any(key in text for text in unseen)


async def test_sigterm_finishes_what_is_in_flight_and_tells_clients_to_reconnect(redis, tmp_path):
    async with Proxy(redis.port) as line:
        node = ServerProcess(tmp_path, redis=f"redis://127.0.0.1:{line.port}")
        async with Spread(node) as spread, running(node):
            gm = await spread.open()
            ana = await spread.join("ana")
            line.stall()
            await gm.post("command", command=chat("last words"))
            await gm.ask("ping")
            node.process.terminate()
            await until(lambda: node.get("/nothing")[0] == 0)
            line.mend()

            assert (await gm.reply())["type"] == "accepted"
            await ana.reach(2)
            assert [await gm.close_code(), await ana.close_code()] == [1012, 1012]
            await until(lambda: node.process.poll() is not None)
            assert node.process.returncode == 0
            assert "Traceback" not in node.output()
    assert redis.call("XLEN", f"errante:{{{spread.table}}}:log") == 2


@asynccontextmanager
async def running(node):
    """Starts it from a thread, since its way to Redis runs through this loop."""
    try:
        await asyncio.to_thread(node.start)
        yield
    finally:
        node.kill()


@pytest.mark.parametrize("workers", [1, 2])
def test_a_redis_that_cannot_be_reached_is_one_line_without_the_password(workers):
    port = free_port()
    url = f"redis://:hunter2@127.0.0.1:{port}"
    result = run_errante("serve", "--port", 0, "--workers", workers, ERRANTE_REDIS=url)
    (line,) = (result.stdout + result.stderr).splitlines()
    assert result.returncode == 1
    assert f"127.0.0.1:{port}" in line
    assert "hunter2" not in line


def test_a_wrong_password_is_one_line_without_it(tmp_path):
    with RedisServer(tmp_path, password="right") as redis:
        url = redis.url.replace("right", "hunter2")
        result = run_errante("serve", "--port", 0, "--redis", url)
    (line,) = (result.stdout + result.stderr).splitlines()
    assert result.returncode == 1
    assert "password" in line
    assert "hunter2" not in line
