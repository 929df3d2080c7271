"""Reading a table back from the store."""

import asyncio
import base64
import re
from collections.abc import AsyncIterator
from hashlib import sha256

from projections.reading import Damaged
from projections.table import TableState
from projections.timeline import Timeline
from server.store.port import Entry, Store

PAGE = 1000
RECORDS_A_TURN = 50
"""How many records are folded before other tables get a turn of the event loop."""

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
    while True:
        page = await store.read(table_id, after, PAGE)
        for count, entry in enumerate(page, start=1):
            yield entry
            if count % RECORDS_A_TURN == 0:
                await asyncio.sleep(0)
        if len(page) < PAGE:
            return
        after = page[-1].seq


async def load(store: Store, table_id: str) -> Timeline | None:
    """None if there is no such table. Every link of the chain is checked on the way."""
    if not is_table_id(table_id):
        return None
    timeline = None
    try:
        async for entry in entries_of(store, table_id):
            if timeline is None:
                timeline = Timeline(entry)
            else:
                timeline.extend(entry)
        if timeline is not None and timeline.now.secrets is None:
            raise Damaged(1, "the secret behind its dice and tokens is missing")
    except Damaged as damage:
        raise DamagedTable(damage, timeline.now if timeline else None) from damage
    return timeline
