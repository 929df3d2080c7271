"""Tells a record in sentences.

What to say is all in `languages/story/`, which the page fills in too: `server/web/story/story.js`
is this file's twin, and a test holds them together.
"""

from collections.abc import Iterator
from functools import cache
from typing import Literal

import msgspec

from events.record import Event
from events.table import Die, Hidden, Sealed
from events.values import Value
from projections.catalogue import catalogue_bytes
from projections.narration_filler import Filler, Gap, values_at
from projections.narration_names import Names
from projections.reader import Reader
from projections.reading import Reading
from projections.timeline import Step

TalkKind = Literal["chat", "say", "narration", "note", "table"]
"""Lines of these kinds stand when the game around them is rewound."""
PlayKind = Literal[
    "turn", "roll", "check", "move", "wind", "sea", "harm", "fight", "item", "hunt", "gm", "ending"
]


class Telling(Value, frozen=True):
    """How one type of event is told.

    Its sentence goes `by` these fields. It takes the `face` of the record's next `die` of that
    purpose, and each value of each gap in `details` is a line of its arithmetic.
    """

    kind: TalkKind | PlayKind
    by: tuple[str, ...] = ()
    die: str | None = None
    details: tuple[str, ...] = ()
    not_at_opening: bool = False


class Grammar(Value, frozen=True):
    """What all languages share. `cast` holds the fields that say whom an event is about."""

    cast: tuple[str, ...]
    silent: tuple[str, ...]
    events: dict[str, Telling]
    gaps: dict[str, Gap]


class Line(Value, frozen=True):
    """`characters` has whoever acts first."""

    kind: TalkKind | PlayKind
    text: str
    characters: tuple[str, ...]
    secret: bool
    details: tuple[str, ...]


class _Readable(Value, frozen=True):
    event: Event
    secret: bool


@cache
def grammar() -> Grammar:
    return msgspec.json.decode(catalogue_bytes("story", "grammar"), type=Grammar)


@cache
def templates(subject: str, language: str) -> dict[str, str]:
    return msgspec.json.decode(catalogue_bytes(subject, language), type=dict[str, str])


def tell(step: Step, seat: str, language: str = "en") -> list[Line]:
    """What this seat may read of the record. Bookkeeping gets no line."""
    record, reader = step.reading.record, step.after.reader(seat)
    sentences = templates("story", language)
    names = Names(sentences, reader, step.after, step.before)
    filler = Filler(grammar().gaps, sentences, names.of)
    untold = list(record.dice.rolls if record.dice else ())
    lines = []
    for readable in _in_order(step.reading, reader):
        event_type = type(readable.event).__name__
        telling = grammar().events.get(event_type)
        if telling is None or (telling.not_at_opening and record.seq == 1):
            continue
        subject = msgspec.to_builtins(readable.event) | _take_face(untold, telling.die)
        text = filler.phrase(event_type, telling.by, subject)
        if text is None:
            continue
        cast = dict.fromkeys(
            str(one) for path in grammar().cast for one in values_at(subject, path)
        )
        details = tuple(part for gap in telling.details for part in filler.parts(gap, subject))
        lines.append(Line(telling.kind, text, tuple(cast), readable.secret, details))
    return lines


def readable_secrets(reading: Reading, reader: Reader) -> list[Event]:
    secrets = (body.secret for body in reading.secrets.values())
    return [secret.event for secret in secrets if reader.may_read(secret.audience)]


def _in_order(reading: Reading, reader: Reader) -> Iterator[_Readable]:
    """The secrets go where the first hidden event stands, as they do in the page."""
    secrets = [_Readable(event, secret=True) for event in readable_secrets(reading, reader)]
    for event in reading.record.events:
        if isinstance(event, Hidden):
            yield from secrets
            secrets = []
        elif not isinstance(event, Sealed):
            yield _Readable(event, secret=False)


def _take_face(untold: list[Die], purpose: str | None) -> dict[str, int]:
    for index, die in enumerate(untold):
        if die.purpose == purpose:
            return {"face": untold.pop(index).face}
    return {}
