"""Finding one's way in a table's history: the timeline, and what a rewind would do."""

import asyncio
from collections.abc import Sequence
from math import ceil
from typing import TypeVar
from weakref import WeakKeyDictionary

from projections.moments import Outline, within
from projections.timeline import Timeline
from projections.undoing import Preview, before_last_command, preview, start_of_turn
from server.audit.pace import Pace
from server.live.audit_replies import RewindPreviewReply, TimelineReply
from server.live.audit_requests import AskRewindPreview, AskTimeline
from server.live.caller import Caller
from server.live.playing import eyes_of, moment_in
from server.live.table import LiveTable
from server.rules.refusal import Refusal

MOST_MARKS = 2000

_Mark = TypeVar("_Mark")


class _Kept:
    def __init__(self) -> None:
        self.outline = Outline()
        self.catching_up = asyncio.Lock()


_outlines: WeakKeyDictionary[Timeline, _Kept] = WeakKeyDictionary()
"""Made when first asked for, and gone with the table."""


async def timeline(caller: Caller, request: AskTimeline) -> TimelineReply:
    table, seat = await caller.confirmed_seat()
    eyes = eyes_of(table, seat, request.eyes)
    outline = await _outline_of(table.timeline)
    seqs = range(moment_in(table, request.after) + 1, moment_in(table, request.end) + 1)
    rounds, turns = within(outline.rounds, seqs), within(outline.turns, seqs)
    moments = outline.moments(seqs, table.now.reader(eyes))
    voided = outline.voided()
    complete = max(len(rounds), len(turns), len(moments), len(voided)) <= MOST_MARKS
    if len(voided) > MOST_MARKS:
        voided = tuple(each for each in voided if each.first < seqs.stop)[-MOST_MARKS:]
    return TimelineReply(
        id=request.id,
        head=outline.seq,
        rounds=_thinned(rounds),
        turns=_thinned(turns),
        moments=_thinned(moments),
        voided=voided,
        complete=complete,
    )


async def rewind_preview(caller: Caller, request: AskRewindPreview) -> RewindPreviewReply:
    table = await caller.table_for(None, None)
    outline = await _outline_of(table.timeline)

    def of(to: int | None) -> Preview | None:
        return None if to is None else preview(table.timeline, outline, to)

    return RewindPreviewReply(
        id=request.id,
        head=outline.seq,
        undo=of(before_last_command(outline)),
        restart_turn=of(start_of_turn(outline)),
        chosen=of(None if request.to is None else record_in(table, request.to)),
    )


def record_in(table: LiveTable, seq: int | None) -> int:
    """The record that a request names; by default the last."""
    if seq == 0:
        raise Refusal("invalid", "table_no_such_record", seq=seq, head=table.now.seq)
    return moment_in(table, seq)


async def _outline_of(history: Timeline) -> Outline:
    """Up to the timeline's head, at the moment when it is returned."""
    kept = _outlines.setdefault(history, _Kept())
    async with kept.catching_up:
        pace = Pace()
        for step in history.steps(kept.outline.seq):
            kept.outline.take(step)
            await pace.step("Outlining", step.after.seq, history.now.seq)
    return kept.outline


def _thinned(marks: Sequence[_Mark]) -> tuple[_Mark, ...]:
    """Evenly, and so that the last one stays."""
    stride = max(ceil(len(marks) / MOST_MARKS), 1)
    return tuple(marks[(len(marks) - 1) % stride :: stride])
