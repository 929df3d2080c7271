"""The store's port on SQLite. Several processes may share the file."""

import asyncio
from collections.abc import AsyncIterable, Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from server.store.batching import Append, Batcher
from server.store.chunks import in_chunks
from server.store.limits import STAGING_SECONDS
from server.store.port import Entry, Head, Store, Unavailable
from server.store.sqlite import appending, layout, reading, writing
from server.store.sqlite.worker import Worker

POLL_SECONDS = 0.05


async def open_sqlite(folder: Path, *, create: bool) -> Store:
    path = layout.find_file(folder, create=create)
    writer = Worker(path)
    try:
        await writer.run(layout.prepare, path, create)
    except BaseException:
        await writer.close()
        raise
    return SqliteStore(writer, Worker(path), tidy=create)


class SqliteStore:
    def __init__(self, writer: Worker, reader: Worker, *, tidy: bool) -> None:
        self._writer = writer
        self._reader = reader
        self._appends: Batcher[Append, bool] = Batcher(self._append_batch)
        self._append_failed = False
        self._rings: dict[str, Callable[[], None]] = {}
        self._known_hashes: dict[str, str] = {}
        self._poller: asyncio.Task[None] | None = None
        self._tidier = asyncio.create_task(self._keep_tidy()) if tidy else None

    def append(self, table: str, previous: str, entry: Entry) -> Awaitable[bool]:
        return self._appends.submit(Append(table, previous, entry))

    async def read(self, table: str, after: int, limit: int) -> list[Entry]:
        return await self._reader.run(reading.read, table, after, limit)

    async def heads(self, tables: Sequence[str]) -> list[Head]:
        if not tables and self._append_failed:
            # A full disk still reads well, but is not a store to call healthy.
            await self._writer.run(layout.prove_writable)
            self._append_failed = False
        return await self._reader.run(reading.heads, list(tables))

    async def tables(self) -> list[str]:
        return await self._reader.run(reading.tables)

    async def install(self, table: str, entries: AsyncIterable[Entry], picture: bytes) -> bool:
        staged: int | None = None
        try:
            async for chunk in in_chunks(entries):
                log = await self._writer.run(writing.stage, table, staged, chunk, picture)
                if log is None:
                    return False
                staged = None if chunk.last else log
            return True
        finally:
            if staged is not None:
                with suppress(Unavailable):  # Then it is swept once it is stale.
                    await self._writer.run(writing.abandon, staged)
                    await self._sweep()

    async def picture(self, table: str) -> bytes:
        return await self._reader.run(reading.picture, table)

    async def delete(self, table: str) -> bool:
        existed = await self._writer.run(writing.delete, table)
        await self._sweep()
        return existed

    async def setting(self, name: str, default: str | None = None) -> str | None:
        value = await self._reader.run(reading.setting, name)
        if value is None and default is not None:
            return await self._writer.run(writing.settle, name, default)
        return value

    async def set_setting(self, name: str, value: str) -> None:
        await self._writer.run(writing.set_setting, name, value)

    async def exchange(self, node: str, notices: Mapping[str, bytes]) -> dict[str, list[bytes]]:
        if not notices:
            return {}
        return await self._writer.run(writing.exchange, node, dict(notices))

    def watch(self, table: str, ring: Callable[[], None]) -> None:
        self._rings[table] = ring
        if self._poller is None or self._poller.done():
            self._poller = asyncio.create_task(self._poll())

    def unwatch(self, table: str) -> None:
        self._rings.pop(table, None)
        self._known_hashes.pop(table, None)

    async def warnings(self) -> list[str]:
        return []

    async def close(self) -> None:
        for task in (self._poller, self._tidier):
            if task is not None:
                task.cancel()
                await asyncio.wait([task])
        await self._appends.finish()
        await self._reader.close()
        await self._writer.close()

    async def _append_batch(self, batch: list[Append]) -> list[bool]:
        try:
            stored = await self._writer.run_next(lambda db: appending.append(db, batch))
        except Unavailable:
            self._append_failed = True
            raise
        for request, is_stored in zip(batch, stored, strict=True):
            if is_stored and request.table in self._rings:
                self._known_hashes[request.table] = request.entry.hash
        return stored

    async def _poll(self) -> None:
        """SQLite has no doorbell, but it can tell cheaply whether another process has written."""
        seen: int | None = None
        while self._rings:
            with suppress(Unavailable):
                commits = await self._writer.run(reading.others_commits)
                if commits != seen:
                    await self._ring_moved_tables()
                    seen = commits
            await asyncio.sleep(POLL_SECONDS)

    async def _ring_moved_tables(self) -> None:
        tables = list(self._rings)
        # The writer's thread answers in order with this process's own appends.
        heads = await self._writer.run(reading.heads, tables)
        for table, head in zip(tables, heads, strict=True):
            if table in self._rings and self._known_hashes.get(table) != head.hash:
                self._known_hashes[table] = head.hash
                asyncio.get_running_loop().call_soon(self._ring, table)

    def _ring(self, table: str) -> None:
        if ring := self._rings.get(table):
            ring()

    async def _keep_tidy(self) -> None:
        """Clears away what a crash left of an install or a delete."""
        while True:
            with suppress(Unavailable):
                await self._sweep()
            await asyncio.sleep(STAGING_SECONDS)

    async def _sweep(self) -> None:
        while await self._writer.run(writing.sweep):
            pass
