"""Reading a table back from the store."""

import asyncio
import base64
import re
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from hashlib import sha256

from projections.reading import Damaged
from projections.table import TableState
from projections.timeline import Timeline
from server.ledger.turns import Turns
from server.store.port import Entry, Store

PAGE = 1000

_TABLE_ID = re.compile(r"[a-z0-9]{1,64}")


class DamagedTable(Exception):
    """`sound` is the table as far as it could be read."""

    def __init__(self, damage: Damaged, sound: TableState | None) -> None:
        super().__init__(str(damage))
        self.damage = damage
        self.sound = sound


def table_id_for(*request: str) -> str:
    """A new table's id follows from the request that makes it, so a repeat finds that table."""
    digest = sha256("\n".join(request).encode()).digest()
    return base64.b32encode(digest[:10]).decode().lower()


def is_table_id(text: str) -> bool:
    return _TABLE_ID.fullmatch(text) is not None


async def entries_of(store: Store, table_id: str, after: int = 0) -> AsyncIterator[Entry]:
    """The entries that follow `after`, a page at a time, without holding up the event loop."""
    turns = Turns()
    while True:
        page = await store.read(table_id, after, PAGE)
        for entry in page:
            yield entry
            if turns.is_over():
                await turns.give_way()
        if len(page) < PAGE:
            return
        after = page[-1].seq


async def load(store: Store, table_id: str) -> Timeline | None:
    """None if there is no such table. Every link of the chain is checked on the way."""
    if not is_table_id(table_id):
        return None
    timeline = None
    turns = Turns()
    try:
        async with aclosing(_pages_read_ahead(store, table_id)) as pages:
            async for page in pages:
                for entry in page:
                    if timeline is None:
                        timeline = Timeline(entry)
                    else:
                        timeline.extend(entry)
                    if turns.is_over():
                        await turns.give_way()
        if timeline is not None and timeline.now.secrets is None:
            raise Damaged(1, "the secret behind its dice and tokens is missing")
    except Damaged as damage:
        raise DamagedTable(damage, timeline.now if timeline else None) from damage
    return timeline


async def _pages_read_ahead(store: Store, table_id: str) -> AsyncGenerator[list[Entry], None]:
    """The store finds the next page while this one is being folded."""
    page = await store.read(table_id, 0, PAGE)
    while len(page) == PAGE:
        following = asyncio.create_task(store.read(table_id, page[-1].seq, PAGE))
        try:
            yield page
            page = await following
        finally:
            following.cancel()
            await asyncio.gather(following, return_exceptions=True)
    yield page
