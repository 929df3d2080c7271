"""One pub/sub connection that tells a node when another has appended."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress

from redis.asyncio import Connection
from redis.exceptions import ConnectionError

from server.store.limits import PATIENCE_SECONDS
from server.store.streams.dialling import FAILURES
from server.store.streams.layout import log_key, table_of
from server.store.streams.link import Link

PING_SECONDS = 1.0
RECONNECT_SECONDS = 0.25


class Doorbell:
    def __init__(self, link: Link) -> None:
        self.name = secrets.token_hex(8).encode()
        """What this node publishes, so that it can ignore its own ring."""
        self.subscribed: set[str] = set()
        """The tables at which Redis counts this node as a subscriber."""
        self._link = link
        self._rings: dict[str, Callable[[], None]] = {}
        self._changed = asyncio.Event()
        self._listener: asyncio.Task[None] | None = None

    def watch(self, table: str, ring: Callable[[], None]) -> None:
        self._rings[table] = ring
        self._changed.set()
        if self._listener is None:
            self._listener = asyncio.create_task(self._keep_listening())

    def unwatch(self, table: str) -> None:
        self._rings.pop(table, None)
        self.subscribed.discard(table)
        self._changed.set()

    async def close(self) -> None:
        self._rings.clear()
        if self._listener is not None:
            self._listener.cancel()
            await asyncio.wait([self._listener])

    async def _keep_listening(self) -> None:
        while self._rings:
            with suppress(*FAILURES):
                await self._listen()
            await asyncio.sleep(RECONNECT_SECONDS)
        self._listener = None

    async def _listen(self) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            master = await self._link.locate()
            era = self._link.era
            connection = await self._link.dialler.connect(master)
        halves = [
            asyncio.create_task(self._keep_subscribed(connection, era)),
            asyncio.create_task(self._hear(connection)),
        ]
        try:
            ended, _ = await asyncio.wait(halves, return_when=asyncio.FIRST_COMPLETED)
            await ended.pop()
        finally:
            for half in halves:
                half.cancel()
            await asyncio.gather(*halves, return_exceptions=True)
            self.subscribed.clear()
            await connection.disconnect(nowait=True)

    async def _keep_subscribed(self, connection: Connection, era: int) -> None:
        asked: set[str] = set()
        while era == self._link.era and connection.is_connected:
            self._changed.clear()
            wanted = set(self._rings)
            commands = [("SUBSCRIBE", log_key(table)) for table in wanted - asked]
            commands += [("UNSUBSCRIBE", log_key(table)) for table in asked - wanted]
            # The pings give `_hear` something to miss if the connection dies without a word.
            await connection.send_packed_command(connection.pack_commands([*commands, ("PING",)]))
            self.subscribed |= wanted & asked & self._rings.keys()
            asked = wanted
            with suppress(TimeoutError):
                async with asyncio.timeout(PING_SECONDS):
                    await self._changed.wait()

    async def _hear(self, connection: Connection) -> None:
        loop = asyncio.get_running_loop()
        while True:
            match await connection.read_response(timeout=PING_SECONDS + PATIENCE_SECONDS):
                case [b"message", channel, sender] if sender != self.name:
                    loop.call_soon(self._ring, table_of(channel))
                case [b"subscribe", channel, _] if table_of(channel) in self._rings:
                    self.subscribed.add(table_of(channel))
                case None:
                    raise ConnectionError("the subscription has gone silent")

    def _ring(self, table: str) -> None:
        if ring := self._rings.get(table):
            ring()
