"""A log's entries as someone holds them, not yet trusted: from a file, a store or a live table."""

from collections.abc import AsyncIterator
from itertools import islice

from msgspec import Struct, field

from events.record import join_secrets
from projections.reading import Damaged
from projections.timeline import Step, Timeline
from projections.view import secrets_for
from server.audit.pace import Pace
from server.audit.verdict import UNFIT, Flaw, Problem, Unsound
from server.ledger.loading import entries_of, is_table_id
from server.rules.seating import GM_SEAT
from server.store.port import Entry, Store


class NoSuchTable(Exception):
    pass


class Transcript(Struct):
    """`audience` is the seat whose secrets it should hold. A store's is also `sealed`.

    `lines` has each entry's line in its file. `problem` is why no more entries could be read.
    """

    audience: str
    picture: bytes
    sealed: bool = False
    entries: list[Entry] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    problem: Problem | None = None

    def line_of(self, seq: int) -> int | None:
        return self.lines[seq - 1] if self.lines else None


class Folding:
    """Builds a timeline from entries that may be anything. Raises `Flaw`."""

    def __init__(self, *, partial: bool) -> None:
        self.timeline: Timeline | None = None
        self._partial = partial

    def take(self, entry: Entry) -> Step:
        try:
            if self.timeline is not None:
                return self.timeline.extend(entry)
            self.timeline = Timeline(entry, partial=self._partial)
            return next(self.timeline.steps())
        except Damaged as damage:
            raise Flaw("chain", damage.cause) from None
        except UNFIT as error:
            raise Flaw("structure", f"its events make no game ({error!r})") from None


async def stored_entries(
    store: Store, table_id: str, pace: Pace, task: str = "Reading", end: int | None = None
) -> AsyncIterator[Entry]:
    """Up to record `end`, or to the head as it is at the start, since play may go on."""
    count = (await store.heads([table_id]))[0].seq if is_table_id(table_id) else 0
    if count == 0:
        raise NoSuchTable(table_id)
    count = min(count, end or count)
    async for entry in entries_of(store, table_id):
        yield entry
        if entry.seq >= count:
            return
        await pace.step(task, entry.seq, count)
    raise NoSuchTable(table_id)  # It was deleted meanwhile.


async def stored_transcript(
    store: Store, table_id: str, pace: Pace, end: int | None = None
) -> Transcript:
    entries = [entry async for entry in stored_entries(store, table_id, pace, end=end)]
    return Transcript(GM_SEAT, await store.picture(table_id), sealed=True, entries=entries)


async def seat_transcript(timeline: Timeline, seat: str, picture: bytes, pace: Pace) -> Transcript:
    """What the seat's export would hold."""
    transcript = Transcript(seat, picture)
    count = timeline.now.seq
    for step in islice(timeline.steps(), count):
        stored = step.reading.stored
        secrets = join_secrets(secrets_for(step, seat))
        transcript.entries.append(Entry(stored.seq, stored.hash, stored.record, secrets))
        await pace.step("Reading", stored.seq, count)
    return transcript


async def timeline_of(transcript: Transcript, pace: Pace) -> Timeline:
    """Checks the chain and the digests, and asks no rule. Raises `Unsound`."""
    folding = Folding(partial=not transcript.sealed)
    for seq, entry in enumerate(transcript.entries, start=1):
        try:
            folding.take(entry)
        except Flaw as flaw:
            raise Unsound(flaw.at(seq, transcript.line_of(seq))) from None
        await pace.step("Replaying", seq, len(transcript.entries))
    if transcript.problem is not None:
        raise Unsound(transcript.problem)
    assert folding.timeline is not None
    return folding.timeline
