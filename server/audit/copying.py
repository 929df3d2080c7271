"""Copying a table from one store to another as it is, so that its links go on working."""

import asyncio
from collections.abc import AsyncIterator
from typing import Literal

from events.values import Value
from server.audit.pace import Pace
from server.audit.transcript import Folding, stored_entries
from server.audit.verdict import Flaw, Unsound
from server.store.port import Entry, Head, Store

APPENDS_AT_ONCE = 8
"""Few, since a store may sync its disk for each, and must answer for all in its usual time."""


class Copied(Value, frozen=True):
    """`added` of the table's `count` records were new to the target."""

    count: int
    added: int


class Clash(Exception):
    """The target has a table of this id that is not an earlier state of the source's."""

    def __init__(self, how: Literal["ahead", "different"]) -> None:
        super().__init__(how)
        self.how = how


async def copy_table(source: Store, target: Store, table_id: str, pace: Pace) -> Copied:
    """An earlier copy is brought up to date. Raises `Unsound` or `Clash`, with nothing changed."""
    folding = Folding(partial=False)

    async def sound_entries() -> AsyncIterator[Entry]:
        seq = 0
        async for entry in stored_entries(source, table_id, pace, "Copying"):
            seq += 1
            try:
                folding.take(entry)
            except Flaw as flaw:
                raise Unsound(flaw.at(seq)) from None
            yield entry

    (held,) = await target.heads([table_id])
    if held.seq > 0:
        entries = [entry async for entry in sound_entries()]
        return await _bring_up_to_date(target, table_id, held, entries, pace)
    if not await target.install(table_id, sound_entries(), await source.picture(table_id)):
        raise Clash("different")
    assert folding.timeline is not None
    return Copied(folding.timeline.now.seq, added=folding.timeline.now.seq)


async def _bring_up_to_date(
    target: Store, table_id: str, held: Head, entries: list[Entry], pace: Pace
) -> Copied:
    """By appending, as play does, so the target holds a whole earlier state at every moment."""
    if held.seq > len(entries):
        (common,) = await target.read(table_id, len(entries) - 1, 1)
        raise Clash("ahead" if common.hash == entries[-1].hash else "different")
    if entries[held.seq - 1].hash != held.hash:
        raise Clash("different")
    for start in range(held.seq, len(entries), APPENDS_AT_ONCE):
        batch = entries[start : start + APPENDS_AT_ONCE]
        appends = [target.append(table_id, entries[each.seq - 2].hash, each) for each in batch]
        if not all(await asyncio.gather(*appends)):
            raise Clash("different")
        await pace.step("Adding", start - held.seq, len(entries) - held.seq)
    return Copied(len(entries), added=len(entries) - held.seq)
