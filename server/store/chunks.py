"""Cuts a table that is being installed into pieces."""

from collections.abc import AsyncIterable, AsyncIterator

from msgspec import Struct

from server.store.limits import CHUNK_BYTES, CHUNK_ENTRIES
from server.store.port import Entry

ABANDONED = "The new table lay unfinished for too long, and the store has dropped it."


class Chunk(Struct, frozen=True):
    entries: list[Entry]
    last: bool

    @property
    def after(self) -> int:
        """How many entries came before this chunk."""
        return self.entries[0].seq - 1


async def in_chunks(entries: AsyncIterable[Entry]) -> AsyncIterator[Chunk]:
    """Raises `ValueError` unless the entries count from 1 with no gap."""
    gathered: list[Entry] = []
    size = 0
    seq = 0
    async for entry in entries:
        seq += 1
        if entry.seq != seq:
            raise ValueError(f"Entry {entry.seq} stands where entry {seq} belongs.")
        if len(gathered) >= CHUNK_ENTRIES or size >= CHUNK_BYTES:
            yield Chunk(gathered, last=False)
            gathered = []
            size = 0
        gathered.append(entry)
        size += len(entry.record) + len(entry.secrets)
    if not gathered:
        raise ValueError("A table needs at least one entry.")
    yield Chunk(gathered, last=True)
