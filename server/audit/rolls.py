"""Checking a record's dice against their key, and the key against its commitment."""

import re
from collections import Counter
from collections.abc import Iterator

from events import hunt, overrules, play
from events.record import Event, Record, Throw
from events.table import DiceKeyed, Die, FreelyRolled, SecretlyDrawn, SecretsMade
from projections.reading import Reading
from projections.timeline import Step
from server.audit.verdict import DiceCounts, Flaw
from server.ledger.dice import Faces, RecordDice
from server.ledger.keys import commitment_to, dice_key

_HEX = re.compile(r"[0-9a-f]{64}")
_MOST_SIDES = 2**31


def secret_draws(reading: Reading) -> tuple[Die, ...] | None:
    """None if the record has none, or if they are not here."""
    for body in reading.secrets.values():
        if isinstance(body.secret.event, SecretlyDrawn):
            return body.secret.event.rolls
    return None


def secret_free_faces(reading: Reading) -> tuple[int, ...]:
    """A player reads the faces of their own secret roll, though not the GM's note of the draws."""
    for body in reading.secrets.values():
        if isinstance(body.secret.event, FreelyRolled):
            return body.secret.event.faces
    return ()


class RollCheck:
    """Takes a log's steps in order. `secret` is what is behind the dice now, if the log has it."""

    def __init__(self, counts: DiceCounts) -> None:
        self.secret: str | None = None
        self._counts = counts
        self._commitments: set[str] = set()

    def check(self, step: Step) -> None:
        record = step.reading.record
        self._take_keying(step.reading)
        if record.dice is not None:
            _require_real_dice(record.dice.rolls)
            if step.before.game.options.dice == "physical":
                self._check_physical(record.dice)
            else:
                self._check_keyed(record, record.dice, step.before.commitment)
        _require_faces_rolled(record)
        self._check_draws(step.reading)

    def _take_keying(self, reading: Reading) -> None:
        keyed = next((each for each in reading.record.events if isinstance(each, DiceKeyed)), None)
        if keyed is None:
            return
        self._commit_to(keyed.commitment)
        made = next((each for each in reading.events() if isinstance(each, SecretsMade)), None)
        self.secret = None if made is None else made.dice
        if made is not None and not (
            _HEX.fullmatch(made.dice) and commitment_to(dice_key(made.dice, 0)) == keyed.commitment
        ):
            raise Flaw("dice", "its commitment does not follow from its sealed secret")

    def _check_physical(self, throw: Throw) -> None:
        if throw.key is not None or throw.next is not None:
            raise Flaw("dice", "it has a key, but this table's dice are physical")
        self._counts.physical += len(throw.rolls)

    def _check_keyed(self, record: Record, throw: Throw, commitment: str) -> None:
        if throw.key is None or throw.next is None:
            raise Flaw("dice", "its dice have no key, but this table's dice are the server's")
        if not _HEX.fullmatch(throw.key) or commitment_to(bytes.fromhex(throw.key)) != commitment:
            raise Flaw("dice", "its key is not the one that the log had committed to")
        self._commit_to(throw.next)
        faces = Faces(bytes.fromhex(throw.key), record.id)
        for number, die in enumerate(throw.rolls, start=1):
            if die.face != (face := faces.next(die.sides)):
                shown = f"die {number}, a d{die.sides}, shows {die.face}"
                raise Flaw("dice", f"{shown}, but its key gives {face}")
        self._counts.verified += len(throw.rolls)

    def _commit_to(self, commitment: str) -> None:
        if not _HEX.fullmatch(commitment):
            raise Flaw("dice", "its commitment is not a SHA-256 hash")
        if commitment in self._commitments:
            raise Flaw("dice", "it commits to a key that the log has committed to before")
        self._commitments.add(commitment)

    def _check_draws(self, reading: Reading) -> None:
        draws = secret_draws(reading)
        if draws is None:
            self._counts.secret += len(secret_free_faces(reading))
            return
        _require_real_dice(draws)
        self._counts.secret += len(draws)
        if self.secret is not None:
            dice = RecordDice(self.secret, 0, reading.record.seq, reading.record.id)
            if any(die.face != dice.draw(die.sides, die.purpose) for die in draws):
                raise Flaw("dice", "its secret draws do not follow from the table's secret")
            self._counts.secret_verified += len(draws)


def _require_real_dice(dice: tuple[Die, ...]) -> None:
    if not dice:
        raise Flaw("dice", "it has a throw of no dice")
    for die in dice:
        if not 1 <= die.face <= die.sides <= _MOST_SIDES:
            raise Flaw("dice", f"a d{die.sides} cannot show {die.face}")


def _require_faces_rolled(record: Record) -> None:
    """Whatever the rules, an event can only tell of a face that one of the record's dice shows."""
    told = [face for event in record.events for face in _faces_in(event)]
    if told:
        rolled = Counter(die.face for die in record.dice.rolls) if record.dice else Counter()
        if unrolled := Counter(told) - rolled:
            raise Flaw("dice", f"its events tell of a {min(unrolled)} that was not rolled")


def _faces_in(event: Event | object) -> Iterator[int]:
    match event:
        case play.MovementRolled() | hunt.EventRolled():
            yield event.face
        case play.Struck() | FreelyRolled():
            yield from event.faces
        case play.Checked():
            yield from (rolled.face for rolled in (*event.rolls, *event.rerolls))
        case overrules.InitiativeRolled():
            yield from (rolled.face for rolled in event.rolls)
