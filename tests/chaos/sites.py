"""The three ways to run Errante, each with the faults that can befall it.

A fault returns once all that it broke is back.
"""

import asyncio
import resource
import signal
import sys
from contextlib import AsyncExitStack, suppress

import redis

from tests.chaos import stored
from tests.support.proxy import Proxy
from tests.support.redis_server import RedisServer, SentinelServer
from tests.support.server_process import ServerProcess

PASSWORD = "the-password-of-redis"


class Site:
    """Nodes that share a store, each behind a proxy. `longest` bounds a fault's length."""

    node_faults = (
        *("kill_a_node", "kill_a_node", "kill_every_node", "stop_a_node", "freeze_a_node"),
        *("lose_replies_to_clients", "stall_clients"),
    )
    store_faults = ()

    def __init__(self, folder, chance, longest):
        self.folder = folder
        self.chance = chance
        self.nodes = []
        self.doors = []
        self._longest = longest
        self._stack = AsyncExitStack()

    async def __aenter__(self):
        async with self._stack:
            self.nodes = await self.set_up()
            await self._start(self.nodes, first=True)
            self.doors = [await self._proxy(node.port) for node in self.nodes]
            self._stack = self._stack.pop_all()
        return self

    async def __aexit__(self, *_):
        await self._stack.aclose()

    async def kill_a_node(self):
        await self._kill([self.chance.choice(self.nodes)])

    async def kill_every_node(self):
        await self._kill(self.nodes)

    async def stop_a_node(self):
        node = self.chance.choice(self.nodes)
        assert await asyncio.to_thread(node.stop) == 0, node.output()
        await self._start([node])

    async def freeze_a_node(self):
        """It wakes with old tables in memory, and perhaps halfway through an append."""
        process = self.chance.choice(self.nodes).process
        process.send_signal(signal.SIGSTOP)
        await self._a_while()
        process.send_signal(signal.SIGCONT)

    async def lose_replies_to_clients(self):
        await self._lose_replies(self.chance.choice(self.doors))

    async def stall_clients(self):
        await self._stall(self.chance.choice(self.doors))

    async def _kill(self, nodes):
        await self._until_a_record_is_stored()
        for node in nodes:
            node.kill()
        await self._start(nodes)

    async def _until_a_record_is_stored(self):
        """So that a kill comes while commands are in flight, and not between two beats."""
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                before = self.written()
                while self.written() == before:  # noqa: ASYNC110
                    await asyncio.sleep(0.001)

    async def _lose_replies(self, proxy):
        proxy.drop_replies()
        await proxy.dropped.wait()
        await self._a_while(0.2)
        proxy.mend()

    async def _stall(self, proxy):
        proxy.stall()
        await self._a_while()
        proxy.mend()

    async def _a_while(self, share=1):
        await asyncio.sleep(self.chance.uniform(0.1, 1) * self._longest * share)

    async def _start(self, nodes, *, first=False):
        if first:
            for node in nodes:
                self._stack.callback(lambda node=node: node.process and node.kill())
        await asyncio.gather(*(asyncio.to_thread(node.start) for node in nodes))

    async def _proxy(self, port):
        return await self._stack.enter_async_context(Proxy(port))


class Embedded(Site):
    """Two processes on one file."""

    store_faults = ("fill_the_disk", "fill_the_disk", "fill_the_disk_and_kill")

    async def set_up(self):
        return [ServerProcess(self.folder) for _ in range(2)]

    def logs(self):
        return stored.logs_in_sqlite(self.folder / "data" / "errante.sqlite3")

    def written(self):
        """Where the next write to the write-ahead log begins, by the header of its index."""
        with (self.folder / "data" / "errante.sqlite3-shm").open("rb") as index:
            frames = int.from_bytes(index.read(20)[16:], sys.byteorder)
        return 32 + frames * (24 + 4096)

    async def fill_the_disk(self):
        await self._run_out_of_room()
        self._limit_files(resource.RLIM_INFINITY)

    async def fill_the_disk_and_kill(self):
        await self._run_out_of_room()
        await self._kill(self.nodes)

    async def _run_out_of_room(self):
        """A limit on the size of files first tears a write, then stops all, the nodes' logs too."""
        self._limit_files(self.written() + self.chance.randrange(50_000))
        await self._a_while(0.2)
        self._limit_files(0)
        await self._a_while()

    def _limit_files(self, size):
        for node in self.nodes:
            limits = (size, resource.RLIM_INFINITY)
            resource.prlimit(node.process.pid, resource.RLIMIT_FSIZE, limits)


class OnRedis(Site):
    """`self.master` is the Redis that takes the writes."""

    def logs(self):
        return stored.logs_in_redis(self.master.port, PASSWORD)

    def written(self):
        return self.master.call("INFO", "persistence")["aof_current_size"]

    async def flush_scripts(self):
        self.master.call("SCRIPT", "FLUSH")

    def _redis(self, name):
        return self._stack.enter_context(RedisServer(self.folder / name, password=PASSWORD))


class OneRedis(OnRedis):
    """Three nodes, each with a proxy of its own before one Redis."""

    store_faults = (
        *("kill_redis", "kill_redis", "kill_redis", "flush_scripts"),
        *("lose_replies_from_redis", "lose_replies_from_redis", "stall_redis", "stall_redis"),
    )

    async def set_up(self):
        self.master = self._redis("redis")
        self.lines = [await self._proxy(self.master.port) for _ in range(3)]
        urls = [f"redis://:{PASSWORD}@127.0.0.1:{line.port}" for line in self.lines]
        return [ServerProcess(self.folder, redis=url) for url in urls]

    async def kill_redis(self):
        await self._until_a_record_is_stored()
        self.master.kill()
        await self._a_while()
        await asyncio.to_thread(self.master.start)

    async def lose_replies_from_redis(self):
        await self._lose_replies(self.chance.choice(self.lines))

    async def stall_redis(self):
        """An append that its node has given up on may reach Redis after all."""
        await self._stall(self.chance.choice(self.lines))


class Failover(OnRedis):
    """Two nodes that wait for the one replica, and a Sentinel."""

    store_faults = ("fail_over", "fail_over_to_a_lagging_replica", "flush_scripts")
    wait_replicas = 1

    async def set_up(self):
        self.master, self.replica = self._redis("redis-a"), self._redis("redis-b")
        self.replica.call("REPLICAOF", "127.0.0.1", self.master.port)
        await self._until(self._is_replicating)
        self.sentinel = self._stack.enter_context(
            SentinelServer(self.folder / "sentinel", self.master, down_after_ms=1500)
        )
        url = f"redis+sentinel://:{PASSWORD}@127.0.0.1:{self.sentinel.port}/{self.sentinel.SERVICE}"
        waiting = ("--wait-replicas", self.wait_replicas)
        return [ServerProcess(self.folder, *waiting, redis=url) for _ in range(2)]

    def logs(self):
        return stored.logs_in_redis(self.sentinel.master_port(), PASSWORD)

    async def fail_over(self):
        await self._until(self._can_fail_over)
        await self._until_a_record_is_stored()
        self.master.kill()
        await self._rejoin()

    async def fail_over_to_a_lagging_replica(self):
        """What the master takes in its last moments is lost, so none of it may have been shown."""
        await self._until(self._can_fail_over)
        self.replica.process.send_signal(signal.SIGSTOP)
        self.master.call("CLIENT", "KILL", "TYPE", "replica")
        await asyncio.sleep(0.5)
        self.master.kill()
        self.replica.process.send_signal(signal.SIGCONT)
        await self._rejoin()

    async def _rejoin(self):
        await self._until(lambda: self.sentinel.master_port() == self.replica.port)
        self.master, self.replica = self.replica, self.master
        self.replica.arguments = ["--replicaof", "127.0.0.1", str(self.master.port)]
        await asyncio.to_thread(self.replica.start)
        await self._until(self._is_replicating)

    def _can_fail_over(self):
        if self.sentinel.master_port() != self.master.port:  # A starved master was taken for dead.
            self.master, self.replica = self.replica, self.master
        with self.sentinel.client() as client:
            known = client.sentinel_slaves(self.sentinel.SERVICE)
        return [replica["flags"] for replica in known] == ["slave"] and self._is_replicating()

    def _is_replicating(self):
        with self.master.client(single_connection_client=True) as client:
            client.publish("a write to wait for", "")
            return client.wait(1, 20) == 1

    async def _until(self, condition):
        while True:
            with suppress(redis.RedisError):
                if await asyncio.to_thread(condition):
                    return
            await asyncio.sleep(0.02)


SITES = {"embedded": Embedded, "redis": OneRedis, "sentinel": Failover}
