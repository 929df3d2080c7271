"""Every die that a seat may know of, and the same as CSV."""

import csv
import io
import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Literal

from events import audience
from events.formula import parse_formula
from events.table import Die, FreelyRolled
from events.values import Value
from projections.narration import readable_secrets, templates
from projections.narration_names import Names
from projections.narration_recount import Passage, passages
from projections.reader import SPECTATOR
from projections.table import TableState
from projections.timeline import Step, Timeline

Origin = Literal["server", "physical", "secret"]

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel does not read the file as UTF-8.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# A spreadsheet set up for Spanish or Russian also starts a new cell at each semicolon.
_NOT_READ_AS_TEXT = re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+\-@＝＋－＠\d.])')


class Roll(Value, frozen=True):
    """`seat` is whose die it is: a defender's is the defender's, whoever sent the command."""

    seq: int
    time: str
    round: int
    seat: str
    seat_name: str
    sent_by: str
    character: str
    character_name: str
    purpose: str
    sides: int
    face: int
    origin: Origin
    voided_by: int | None


def rolls_csv(timeline: Timeline, seat: str, *, end: int | None = None) -> str:
    """One row a die, up to record `end`, with the voided ones."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(Roll.__struct_fields__)
    for passage in passages(timeline, timeline.now.seq if end is None else end):
        for roll in rolls_in(passage, seat, "en"):
            writer.writerow(_cell(roll, column) for column in Roll.__struct_fields__)
    return _BYTE_ORDER_MARK + text.getvalue()


def rolls_in(passage: Passage, seat: str, language: str) -> Iterator[Roll]:
    step = passage.step
    record = step.reading.record
    dice: dict[Origin, list[Die]] = {"secret": _secret_dice(step, seat)}
    if record.dice is not None:
        dice["physical" if record.dice.key is None else "server"] = list(record.dice.rolls)
    names = Names(templates("story", language), SPECTATOR, step.after, step.before)
    for origin, thrown in dice.items():
        for die in thrown:
            owner = _owner(step.before, die, record.seat)
            yield Roll(
                seq=record.seq,
                time=moment(record.time).isoformat(timespec="seconds"),
                round=step.before.game.turn.round,
                seat=owner,
                seat_name=names.seat(owner),
                sent_by=record.seat,
                character=die.character or "",
                character_name=names.character(die.character or ""),
                purpose=die.purpose,
                sides=die.sides,
                face=die.face,
                origin=origin,
                voided_by=passage.voided_by,
            )


def moment(milliseconds: int) -> datetime:
    """An edited export may hold any number as a time."""
    try:
        return _EPOCH + timedelta(milliseconds=milliseconds)
    except OverflowError:
        return _EPOCH


def _secret_dice(step: Step, seat: str) -> list[Die]:
    """Secret free rolls. The draws that hide coins and choose clues are nobody's dice."""
    dice: list[Die] = []
    for event in readable_secrets(step.reading, step.after.reader(seat)):
        if isinstance(event, FreelyRolled) and (formula := parse_formula(event.formula)):
            dice += [Die(formula.sides, face, "free") for face in event.faces]
    return dice


def _owner(table: TableState, die: Die, sender: str) -> str:
    if die.character is None:
        return sender
    playing = [seat for seat in table.seats.values() if die.character in seat.characters]
    if any(seat.id == sender for seat in playing):
        return sender
    bots_first = sorted(playing, key=lambda seat: not seat.bot)
    return bots_first[0].id if bots_first else audience.GM


def _cell(roll: Roll, column: str) -> object:
    """An apostrophe keeps what a user wrote from being read as a formula, number or date."""
    value = getattr(roll, column)
    if column == "time" or not isinstance(value, str):
        return value
    return _NOT_READ_AS_TEXT.sub("'", _CONTROLS.sub(" ", value))
