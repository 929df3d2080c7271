"""A whole game told as one seat saw it, up to some record."""

from collections.abc import Iterator
from itertools import islice
from typing import get_args

from events.table import Rewound
from events.values import Value
from projections.character import Character
from projections.moments import Rewind, voided_ranges
from projections.narration import Line, TalkKind, tell, templates
from projections.narration_names import Names
from projections.reader import SPECTATOR
from projections.table import TableState
from projections.timeline import Step, Timeline

_TALK = frozenset(get_args(TalkKind))


class Passage(Value, frozen=True):
    """A step, and the record whose rewind has undone it, if one has."""

    step: Step
    voided_by: int | None


class Told(Value, frozen=True):
    """A line in its place. For the line of a rewind, `back_to_round` is where play goes on."""

    seq: int
    round: int
    line: Line
    voided_by: int | None
    back_to_round: int | None


def passages(timeline: Timeline, end: int) -> Iterator[Passage]:
    """Records 1 to `end`. A rewind that comes later voids nothing yet."""
    rewinds = [
        Rewind(seq, event.to)
        for seq in range(1, end + 1)
        for event in timeline.reading(seq).record.events
        if isinstance(event, Rewound)
    ]
    voided_by = {
        seq: voided.by
        for voided in voided_ranges(rewinds)
        for seq in range(voided.first, voided.last + 1)
    }
    for step in islice(timeline.steps(), end):
        yield Passage(step, voided_by.get(step.after.seq))


def recount(passage: Passage, seat: str, language: str) -> Iterator[Told]:
    """The record that ends a round's last turn has lines in both rounds."""
    step = passage.step
    round_now, round_after = step.before.game.turn.round, step.after.game.turn.round
    rewinds = any(isinstance(event, Rewound) for event in step.reading.record.events)
    for line in tell(step, seat, language):
        if line.kind == "turn":
            round_now = round_after
        voided_by = None if line.kind in _TALK else passage.voided_by
        yield Told(step.after.seq, round_now, line, voided_by, round_after if rewinds else None)


def standing(table: TableState, character: Character, language: str) -> list[str]:
    """Where a character is and how it fares, in a few words each."""
    words = templates("recap", language)
    names = Names(templates("story", language), SPECTATOR, table)
    parts = [names.place(character.eido)]
    if character.motion != "ground" and not character.dead:
        parts.append(words[f"motion.{character.motion}"])
    parts += [words[f"condition.{condition}"] for condition in sorted(character.conditions)]
    if character.grappling:
        held = ", ".join(map(names.character, character.grappling))
        parts.append(words["standing.grappling"].format(names=held))
    if character.pinned_by is not None:
        parts.append(words["standing.pinned"].format(name=names.character(character.pinned_by)))
    full = character.sheet.hit_points
    parts.append(words["standing.hit_points"].format(left=character.hit_points, full=full))
    if character.nonlethal:
        parts.append(words["standing.nonlethal"].format(nonlethal=character.nonlethal))
    return parts
