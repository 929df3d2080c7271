"""The store's port on Redis Streams. Any number of nodes may share it."""

import secrets
from collections.abc import AsyncIterable, Awaitable, Callable, Mapping, Sequence
from contextlib import suppress

from server.store.batching import Append, Batcher
from server.store.chunks import ABANDONED, Chunk, in_chunks
from server.store.limits import NOTICE_SECONDS, STAGING_SECONDS
from server.store.port import Entry, Head, Store, Unavailable
from server.store.streams import layout, scripts
from server.store.streams.address import read_address
from server.store.streams.dialling import Dialler
from server.store.streams.doorbell import Doorbell
from server.store.streams.layout import log_key, notices_key, picture_key
from server.store.streams.link import Command, Line, Link, Reply
from server.store.streams.safety import SETTINGS, weaknesses

BULK_BATCH_SIZE = 8
"""Few enough pages or pictures to cross the network well within the store's patience."""


async def open_redis(url: str, wait_replicas: int, *, create: bool) -> Store:
    store = RedisStore(Link(Dialler(read_address(url)), wait_replicas))
    try:
        await store.check_layout(create=create)
    except BaseException:
        await store.close()
        raise
    return store


class RedisStore:
    """Appends, small questions and bulk each have a line, so that none waits behind another."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._doorbell = Doorbell(link)
        self._append_line = Line(link)
        self._quick_line = Line(link)
        self._bulk_line = Line(link)
        self._appends: Batcher[Append, bool] = Batcher(self._append_batch)
        self._quick: Batcher[Command, Reply] = Batcher(self._quick_line.send)
        self._bulk: Batcher[Command, Reply] = Batcher(self._bulk_line.send, size=BULK_BATCH_SIZE)

    async def check_layout(self, *, create: bool) -> None:
        address = self._link.dialler.address
        found = await self._quick.submit(("GET", layout.VERSION_KEY))
        if found is None:
            if not create:
                raise Unavailable(f"There is no Errante store in {address}, database {address.db}.")
            await self._quick.submit(("SET", layout.VERSION_KEY, layout.VERSION, "NX"))
        elif found != b"%d" % layout.VERSION:
            raise Unavailable(
                f"The store in {address} has layout {found.decode(errors='replace')}, "
                f"and this Errante reads layout {layout.VERSION}. Upgrade Errante."
            )

    def append(self, table: str, previous: str, entry: Entry) -> Awaitable[bool]:
        return self._appends.submit(Append(table, previous, entry))

    async def read(self, table: str, after: int, limit: int) -> list[Entry]:
        command = ("XRANGE", log_key(table), max(after, 0) + 1, "+", "COUNT", max(limit, 0))
        rows = await self._bulk.submit(command)
        return [_entry(entry_id, fields) for entry_id, fields in rows or ()]

    async def heads(self, tables: Sequence[str]) -> list[Head]:
        if not tables:
            await self._quick.submit(("PING",))  # Unlike a read, it fails if the disk is full.
            return []
        rows = await self._quick.submit(_script(scripts.HEADS, [*map(log_key, tables)]))
        return [Head(_seq(entry_id), found.decode(errors="replace")) for entry_id, found in rows]

    async def tables(self) -> list[str]:
        found: set[str] = set()
        cursor = b"0"
        while True:
            scan = ("SCAN", cursor, "MATCH", log_key("*"), "COUNT", 1000)
            cursor, keys = await self._bulk.submit(scan)
            found.update(map(layout.table_of, keys))
            if cursor == b"0":
                return sorted(found)

    async def install(self, table: str, entries: AsyncIterable[Entry], picture: bytes) -> bool:
        staging = layout.staging_key(table, secrets.token_hex(8))
        try:
            async for chunk in in_chunks(entries):
                outcome = await self._bulk.submit(_stage(table, staging, chunk, picture))
                if outcome == b"taken":
                    return False
                if outcome == b"abandoned":
                    raise Unavailable(ABANDONED)
        except BaseException:
            with suppress(Unavailable):  # Then it expires.
                await self._bulk.submit(("UNLINK", staging))
            raise
        return True

    async def picture(self, table: str) -> bytes:
        return await self._bulk.submit(("GET", picture_key(table))) or b""

    async def delete(self, table: str) -> bool:
        keys = [log_key(table), picture_key(table), notices_key(table)]
        return bool(await self._bulk.submit(_script(scripts.DELETE, keys, self._doorbell.name)))

    async def setting(self, name: str, default: str | None = None) -> str | None:
        command: Command = ("HGET", layout.SETTINGS_KEY, name)
        if default is not None:
            command = _script(scripts.SETTLE, [layout.SETTINGS_KEY], name, default)
        value: bytes | None = await self._quick.submit(command)
        return None if value is None else value.decode()

    async def set_setting(self, name: str, value: str) -> None:
        await self._quick.submit(("HSET", layout.SETTINGS_KEY, name, value))

    async def exchange(self, node: str, notices: Mapping[str, bytes]) -> dict[str, list[bytes]]:
        tables = list(notices)
        if not tables:
            return {}
        keys = [*map(notices_key, tables)]
        command = _script(scripts.EXCHANGE, keys, node, NOTICE_SECONDS, *notices.values())
        return dict(zip(tables, await self._quick.submit(command), strict=True))

    def watch(self, table: str, ring: Callable[[], None]) -> None:
        self._doorbell.watch(table, ring)

    def unwatch(self, table: str) -> None:
        self._doorbell.unwatch(table)

    async def warnings(self) -> list[str]:
        settings: dict[str, str] = {}
        for name in SETTINGS:
            with suppress(Unavailable):  # Hosted services often hide CONFIG.
                match await self._quick.submit(("CONFIG", "GET", name)):
                    case [_, value]:
                        settings[name] = value.decode()
        fails_over = self._link.dialler.address.service is not None
        return weaknesses(settings, unguarded_failover=fails_over and not self._link.wait_replicas)

    async def close(self) -> None:
        await self._doorbell.close()
        await self._appends.finish()
        await self._link.close()
        await self._quick.finish()
        await self._bulk.finish()
        for line in (self._append_line, self._quick_line, self._bulk_line):
            await line.hang_up()

    async def _append_batch(self, batch: list[Append]) -> list[bool | Unavailable]:
        subscribed = self._doorbell.subscribed
        keys = [log_key(request.table) for request in batch]
        values: list[str | int | bytes] = [self._doorbell.name]
        for request in batch:
            entry = request.entry
            values += b"1" if request.table in subscribed else b"0", request.previous
            values += entry.seq, entry.hash, entry.record, entry.secrets
        (outcomes,) = await self._append_line.send([_script(scripts.APPEND, keys, *values)])
        if isinstance(outcomes, Unavailable):
            raise outcomes
        return [
            self._failure(outcome) if isinstance(outcome, bytes) else outcome == 1
            for outcome in outcomes
        ]

    def _failure(self, error: bytes) -> Unavailable:
        cause = self._link.dialler.explain(error.decode(errors="replace"))
        if b"READONLY" in error:
            self._link.lose(self._link.era, cause)  # The master is elsewhere now.
        return Unavailable(cause)


def _script(source: bytes, keys: Sequence[str], *values: str | int | bytes) -> Command:
    return ("EVAL", source, len(keys), *keys, *values)


def _stage(table: str, staging: str, chunk: Chunk, picture: bytes) -> Command:
    keys = [log_key(table), staging, picture_key(table), layout.VERSION_KEY]
    values: list[str | int | bytes] = [chunk.after, int(chunk.last), STAGING_SECONDS]
    values += picture if chunk.last else b"", layout.VERSION
    for entry in chunk.entries:
        values += entry.hash, entry.record, entry.secrets
    return _script(scripts.INSTALL, keys, *values)


def _entry(entry_id: bytes, fields: list[bytes]) -> Entry:
    match fields:
        case [b"hash", entry_hash, b"record", record, b"secrets", hidden]:
            return Entry(_seq(entry_id), entry_hash.decode(errors="replace"), record, hidden)
        case _:
            return Entry(_seq(entry_id), "", b"")  # It breaks the chain, which then names it.


def _seq(entry_id: bytes) -> int:
    return int(entry_id.partition(b"-")[0])
