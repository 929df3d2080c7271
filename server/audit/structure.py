"""What holds of a record under any version of the rules: who may sign it, and what goes where."""

from events import audience
from events.overrules import Prepared, ReserveAdded, ReserveRemoved, Ruling
from events.play import ClueGiven, CoinHidden
from events.record import Record
from events.table import (
    Commanded,
    DiceKeyed,
    FreelyRolled,
    Hidden,
    LinkRevoked,
    Narrated,
    Noted,
    Revealed,
    Rewound,
    RulesChanged,
    Sealed,
    SeatAdded,
    SeatAssigned,
    SecretlyDrawn,
    SecretsMade,
    TableContinued,
    TableOpened,
)
from events.table_commands import Rekey, Reveal, Rewind
from projections.reading import Reading
from projections.timeline import Step
from server.audit.verdict import Flaw
from server.rules.referee import require_permission
from server.rules.refusal import Refusal
from server.rules.seating import GM_SEAT, HOST, SERVER

_LATEST_TIME = 2**47
_ALWAYS_HIDDEN = (Prepared, CoinHidden, ReserveAdded, ReserveRemoved, Noted, SecretlyDrawn)
_NEVER_OPEN = (*_ALWAYS_HIDDEN, Commanded, SecretsMade)
_MAY_BE_HIDDEN = (*_ALWAYS_HIDDEN, Commanded, ClueGiven, Narrated, FreelyRolled)
_NOT_BY_COMMAND = (TableOpened, TableContinued, RulesChanged, DiceKeyed, Sealed)
_ONLY_BY_THE_GM = (Ruling, SeatAdded, SeatAssigned, LinkRevoked)


def starts_new_keys(record: Record) -> bool:
    """A rekey, or the record that carries on a fork or an import. No rule decides these."""
    return record.seq > 1 and (record.command is None or isinstance(record.command, Rekey))


def own_events(record: Record) -> tuple[object, ...]:
    """Without the note that the rules have changed, which only a command's record starts with."""
    noted = record.command is not None and record.events[:1] and record.events[0]
    return record.events[1:] if isinstance(noted, RulesChanged) else record.events


def check_structure(step: Step) -> None:
    record = step.reading.record
    if not 0 <= record.time < _LATEST_TIME:
        raise Flaw("structure", "its time is not a date")
    if len(own_events(record)) < len(record.events) and step.before.rules == step.after.rules:
        raise Flaw("structure", "it changes the rules to the version that they already had")
    _check_hiding(step.reading)
    if record.seq == 1:
        _check_opening(record)
    elif starts_new_keys(record):
        _check_keying(record)
    else:
        _check_command(step)


def _check_hiding(reading: Reading) -> None:
    record = reading.record
    for event in record.events:
        if isinstance(event, _NEVER_OPEN):
            raise Flaw("structure", f"{_name(event)} stands in the open, and is always hidden")
    for part in (record.command, *record.events):
        if isinstance(part, (Hidden, Sealed)) and part.digest in reading.secrets:
            secret = reading.secrets[part.digest].secret
            sealed = isinstance(part, Sealed)
            if (
                not isinstance(secret.event, SecretsMade if sealed else _MAY_BE_HIDDEN)
                or sealed != (secret.audience == audience.SERVER)
                or isinstance(secret.event, Commanded) != (part is record.command)
            ):
                raise Flaw("structure", f"{_name(secret.event)} is hidden where it cannot be")


def _check_opening(record: Record) -> None:
    if record.seat != HOST or record.command is not None or record.dice is not None:
        raise Flaw("structure", "a first record is the host's, and has no command and no open dice")
    marks = [type(each) for each in record.events if isinstance(each, (*_NOT_BY_COMMAND, Rewound))]
    if marks != [TableOpened, DiceKeyed, Sealed]:
        raise Flaw("structure", "a first record opens the table once, and keys the dice once")


def _check_keying(record: Record) -> None:
    kinds = [type(event) for event in own_events(record)]
    if record.command is None:
        if kinds != [TableContinued, DiceKeyed, Sealed] or record.dice is not None:
            raise Flaw("structure", "it has no command, and does not start a fork or an import")
        signers = (GM_SEAT, HOST)
    else:
        if kinds != [DiceKeyed, Sealed] or record.dice is not None:
            raise Flaw("structure", "a Rekey starts a new secret, and does nothing else")
        signers = (GM_SEAT, SERVER)
    if record.seat not in signers:
        raise Flaw("structure", f"seat {record.seat!r} may not start a new secret for the dice")


def _check_command(step: Step) -> None:
    record, command = step.reading.record, step.reading.command()
    seat = step.before.seats.get(record.seat)
    if seat is None or seat.role == "spectator":
        raise Flaw("structure", f"there was no seat {record.seat!r} that could send a command")
    events = own_events(record)
    for event in events:
        if (
            isinstance(event, _NOT_BY_COMMAND)
            or (isinstance(event, _ONLY_BY_THE_GM) and seat.role != "gm")
            or (isinstance(event, Rewound) and command != Rewind(event.to))
            or (isinstance(event, Revealed) and command != Reveal())
        ):
            raise Flaw("structure", f"{_name(event)} cannot come of this seat's command")
        if isinstance(event, Revealed) and not set(event.secrets) <= set(step.before.unrevealed):
            raise Flaw("secret", "it reveals what matches no digest of an earlier record")
    if isinstance(record.command, Hidden) and (
        record.dice is not None or {type(event) for event in events} != {Hidden}
    ):
        raise Flaw("structure", "its command is hidden, so all that comes of it must be too")
    if command is not None:
        try:
            require_permission(seat, command)
        except Refusal as refusal:
            raise Flaw("structure", f"seat {seat.id!r} may not send this: {refusal}") from None


def _name(event: object) -> str:
    return type(event).__name__
