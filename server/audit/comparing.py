"""Deciding with a record's own dice, and holding what comes of it against the record."""

from collections.abc import Sequence
from itertools import zip_longest

import msgspec

from events import audience
from events.record import Record, canonical
from events.table import Die, Hidden, Sealed, SecretlyDrawn
from projections.reader import Reader
from projections.reading import Reading
from server.audit.structure import own_events
from server.audit.verdict import Flaw
from server.rules.outcome import Outcome, Secretly

UNREAD = object()
"""Among the expected outcomes, stands for a hidden event that cannot be worked out from here."""


class RecordedDice:
    """The record's open dice, and `faces` for the secret draws. Any further draw is a 1."""

    def __init__(self, record: Record, faces: Sequence[int]) -> None:
        self.draws: list[Die] = []
        self._rolls = record.dice.rolls if record.dice else ()
        self._used = 0
        self._faces = faces

    def roll(self, sides: int, purpose: str, character: str | None = None) -> int:
        wanted = f"the rules roll a d{sides} for {purpose} as die {self._used + 1}"
        if self._used == len(self._rolls):
            raise Flaw("rules", f"{wanted}, and the record has no such die")
        die = self._rolls[self._used]
        if die != Die(sides, die.face, purpose, character):
            raise Flaw("rules", f"{wanted}, and the record has {_shown(die)}")
        self._used += 1
        return die.face

    def draw(self, sides: int, purpose: str) -> int:
        number = len(self.draws)
        face = self._faces[number] if number < len(self._faces) else 1
        if not 1 <= face <= sides:
            raise Flaw("rules", f"a secret draw from 1 to {sides} cannot give {face}")
        self.draws.append(Die(sides, face, purpose))
        return face

    def require_all_used(self) -> None:
        if self._used < len(self._rolls):
            raise Flaw("rules", f"it has {len(self._rolls)} dice, and the rules roll {self._used}")

    def note_of_draws(self) -> list[Outcome]:
        return [Secretly(SecretlyDrawn(tuple(self.draws)), audience.GM)] if self.draws else []

    def next_guess(self) -> tuple[int, ...] | None:
        """The draws to try after these, as an odometer counts; None once all have been tried."""
        for place, die in reversed(list(enumerate(self.draws))):
            if die.face < die.sides:
                return (*(earlier.face for earlier in self.draws[:place]), die.face + 1)
        return None


def require_same_events(expected: Sequence[object], reading: Reading, reader: Reader) -> None:
    for outcome, found in zip_longest(expected, own_events(reading.record)):
        if outcome is UNREAD and isinstance(found, Hidden) and found.digest not in reading.secrets:
            continue
        if isinstance(outcome, Secretly) and isinstance(found, Hidden):
            require_same_secret(outcome, found, reading, reader)
        elif outcome != found:
            raise Flaw("rules", _difference(outcome, found))


def require_same_secret(outcome: Secretly, found: Hidden, reading: Reading, reader: Reader) -> None:
    body = reading.secrets.get(found.digest)
    if body is None:
        if reader.may_read(outcome.audience):
            raise Flaw("secret", "a secret that this seat may read has been left out")
    elif body.secret.event != outcome.event:
        raise Flaw("rules", _difference(outcome.event, body.secret.event))
    elif body.secret.audience != outcome.audience:
        told = f"{outcome.audience!r}, and the record to {body.secret.audience!r}"
        raise Flaw("rules", f"the rules tell a secret to {told}")


def _difference(expected: object, found: object) -> str:
    if type(expected) is type(found) and isinstance(found, msgspec.Struct):
        for name in found.__struct_fields__:
            ours, theirs = getattr(expected, name), getattr(found, name)
            if ours != theirs:
                has = f"{type(found).__name__} has {name} {canonical(theirs).decode()}"
                return f"its {has}, but the rules give {canonical(ours).decode()}"
    return f"it has {_shown(found)} where the rules give {_shown(expected)}"


def _shown(part: object) -> str:
    if part is None:
        return "nothing"
    if part is UNREAD or isinstance(part, (Secretly, Hidden, Sealed)):
        return "a hidden event"
    return canonical(part).decode()
