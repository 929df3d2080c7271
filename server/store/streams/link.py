"""A node's few connections to Redis, and what it does while Redis is away."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeAlias, cast

import hiredis
from redis.asyncio import Connection
from redis.exceptions import ConnectionError, ResponseError

from server.store.batching import CLOSED
from server.store.limits import PATIENCE_SECONDS
from server.store.port import Unavailable
from server.store.streams.address import Endpoint
from server.store.streams.dialling import FAILURES, Dialler
from server.store.streams.layout import FENCE_CHANNEL

Command: TypeAlias = tuple[str | int | bytes, ...]
Reply: TypeAlias = Any
"""What Redis answered, as hiredis read it; an `Unavailable` where it answered with an error."""

# Its stub admits only commands of one word.
pack_command = cast(Callable[[Command], bytes], hiredis.pack_command)

PROBE_SECONDS = 0.1
FOLLOW_SECONDS = 0.5
REPLICA_MILLISECONDS = 1500


class Link:
    """Knows whether Redis is there. Once it is not, calls fail at once until a probe gets through.

    A connection belongs to an era. A failure or a failover starts a new one, and so retires
    all connections, even those that still look open.
    """

    def __init__(self, dialler: Dialler, wait_replicas: int) -> None:
        self.dialler = dialler
        self.wait_replicas = wait_replicas
        self.era = 0
        self.absence: str | None = None
        self._master: Endpoint | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        if dialler.address.service is not None:
            self._tasks.add(asyncio.create_task(self._follow_failovers()))

    async def locate(self) -> Endpoint:
        try:
            master = await self.dialler.locate()
        except ConnectionError:
            if self._master is None:
                raise
            return self._master  # Losing the Sentinels need not stop play. ROLE checks the guess.
        if self._master is not None and master != self._master:
            self.era += 1
        self._master = master
        return master

    def lose(self, era: int, cause: str) -> None:
        if era == self.era and self.absence is None:
            self.era += 1
            self.absence = cause
            probe = asyncio.create_task(self._probe())
            self._tasks.add(probe)
            probe.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        self.absence = CLOSED
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.dialler.close()

    async def _probe(self) -> None:
        line = Line(self)
        try:
            while self.absence not in (None, CLOSED):
                try:
                    (reply,) = await line.round_trip([("PING",)])
                    absence = str(reply) if isinstance(reply, Unavailable) else None
                except FAILURES as error:
                    absence = self.dialler.explain(error)
                if self.absence != CLOSED:
                    self.absence = absence
                if self.absence is not None:
                    await asyncio.sleep(PROBE_SECONDS)
        finally:
            await line.hang_up()

    async def _follow_failovers(self) -> None:
        """A deposed master goes on taking writes until Sentinel gets round to telling it."""
        while self.absence != CLOSED:
            await asyncio.sleep(FOLLOW_SECONDS)
            with suppress(*FAILURES):
                await self.locate()


class Line:
    """One connection, used by one caller at a time. It never sends a command twice."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._connection: Connection | None = None
        self._era = link.era
        # WAIT covers what came before this connection's last write, and PUBLISH is a write that
        # costs no fsync. So whatever a reply has shown, whoever wrote it, is on the replicas.
        publish = pack_command(("PUBLISH", FENCE_CHANNEL, ""))
        wait = pack_command(("WAIT", link.wait_replicas, REPLICA_MILLISECONDS))
        self._fence = publish + wait if link.wait_replicas else b""

    async def send(self, commands: Sequence[Command]) -> list[Reply]:
        link = self._link
        if link.absence is not None:
            raise Unavailable(link.absence)
        try:
            return await self.round_trip(commands)
        except FAILURES as error:
            cause = link.dialler.explain(error)
            link.lose(self._era, cause)
            raise Unavailable(cause) from None

    async def round_trip(self, commands: Sequence[Command]) -> list[Reply]:
        packed = b"".join(map(pack_command, commands)) + self._fence
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                connection = await self._connected()
                await connection.send_packed_command(packed, check_health=False)
                replies = [await self._read_reply(connection) for _ in commands]
                if self._fence:
                    await self._await_replicas(connection)
                return replies
        except BaseException:
            await self.hang_up()  # A late reply must never be taken for the next command's.
            raise

    async def hang_up(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            with suppress(*FAILURES):
                await connection.disconnect(nowait=True)

    async def _connected(self) -> Connection:
        if self._connection is not None and self._era == self._link.era:
            with suppress(*FAILURES):  # Redis closed it while it was idle: nothing was lost.
                if not await self._connection.can_read():
                    return self._connection
        await self.hang_up()
        self._era = self._link.era
        master = await self._link.locate()
        self._era = self._link.era
        self._connection = await self._link.dialler.connect(master)
        return self._connection

    async def _read_reply(self, connection: Connection) -> Reply:
        try:
            return await connection.read_response()
        except ResponseError as error:
            if error.status_code == "READONLY":
                raise  # The master is elsewhere now.
            return Unavailable(self._link.dialler.explain(error))

    async def _await_replicas(self, connection: Connection) -> None:
        await connection.read_response()
        confirmed = await connection.read_response()
        wanted = self._link.wait_replicas
        if confirmed < wanted:
            raise ConnectionError(f"only {confirmed} of {wanted} replicas answered")
