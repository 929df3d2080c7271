"""Turning a decision into the entry that is stored. Nothing here touches the store."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from events import audience
from events.record import (
    GENESIS,
    Event,
    Record,
    Secret,
    Throw,
    canonical,
    chain_hash,
    digest_of,
    join_secrets,
)
from events.scenario import Scenario
from events.table import (
    Command,
    Commanded,
    DiceKeyed,
    Hidden,
    RulesChanged,
    Sealed,
    SecretlyDrawn,
    SecretsMade,
    TableContinued,
)
from events.table_commands import Rekey
from events.values import Value
from projections.table import Seat, TableState
from server.ledger.dice import PhysicalDice, RecordDice
from server.ledger.keys import commitment_to, derive, dice_key, new_secrets, secrets_of
from server.rules.opening import opening_events
from server.rules.outcome import RULES_VERSION, Outcome, Secretly
from server.rules.referee import referee
from server.rules.seating import HOST, SERVER, first_seats
from server.store.port import Entry


class Heading(Value, frozen=True):
    """Where a record goes in the chain, and who asked for it when."""

    seq: int
    previous_hash: str
    time: int
    seat: str
    id: str


def opening_entry(scenario: Scenario, request_id: str, time: int, secrets: SecretsMade) -> Entry:
    """A table's first record. The same arguments give the same bytes."""
    dice = RecordDice(secrets.dice, keys_used=0, seq=1, command_id=request_id)
    outcomes = [*opening_events(scenario, dice), *first_seats(scenario), *_keying(secrets)]
    outcomes += _secret_draws(dice)
    return _entry(Heading(1, GENESIS, time, HOST, request_id), secrets, outcomes)


def command_entry(
    table: TableState,
    seat: Seat,
    command_id: str,
    command: Command,
    time: int,
    faces: Sequence[int] = (),
) -> Entry:
    """The record of a permitted command, or a `Refusal`. `faces` are its physical dice."""
    secrets, seq = secrets_of(table), table.seq + 1
    if table.game.options.dice == "physical":
        dice: RecordDice = PhysicalDice(secrets.dice, seq, command_id, faces)
    else:
        dice = RecordDice(secrets.dice, table.keys_used, seq, command_id)
    outcomes = referee(table, seat, command, dice)
    if isinstance(command, Rekey):
        outcomes = _rekeying(secrets)
    recorded = _as_recorded(command, outcomes)
    outcomes += _secret_draws(dice)
    if table.rules != RULES_VERSION:
        outcomes.insert(0, RulesChanged(RULES_VERSION))
    heading = Heading(seq, table.hash, time, seat.id, command_id)
    return _entry(heading, secrets, outcomes, recorded, dice.throw())


def server_rekey_entry(table: TableState, request_id: str, time: int) -> Entry:
    """For a log that has lost records, whose keys players have therefore seen."""
    secrets = secrets_of(table)
    heading = Heading(table.seq + 1, table.hash, time, SERVER, request_id)
    return _entry(heading, secrets, _rekeying(secrets), Rekey())


def continuing_entry(
    table: TableState, how: Literal["fork", "import"], seat: str, request_id: str, time: int
) -> Entry:
    """What follows the copied records of a fork or an import: new tokens and new dice."""
    secrets = new_secrets()
    heading = Heading(table.seq + 1, table.hash, time, seat, request_id)
    return _entry(heading, secrets, [TableContinued(how), *_keying(secrets)])


def _keying(secrets: SecretsMade) -> list[Outcome]:
    first_key = dice_key(secrets.dice, 0)
    return [DiceKeyed(commitment_to(first_key)), Secretly(secrets, audience.SERVER)]


def _rekeying(old: SecretsMade) -> list[Outcome]:
    return _keying(replace(old, dice=new_secrets().dice))


def _secret_draws(dice: RecordDice) -> list[Outcome]:
    return [Secretly(SecretlyDrawn(tuple(dice.draws)), audience.GM)] if dice.draws else []


def _as_recorded(command: Command, outcomes: list[Outcome]) -> Command | Secretly:
    """A command of which nothing public comes is itself a secret."""
    first = outcomes[0] if outcomes else None
    if isinstance(first, Secretly) and all(isinstance(each, Secretly) for each in outcomes):
        return Secretly(Commanded(command), first.audience)
    return command


def _entry(
    heading: Heading,
    secrets: SecretsMade,
    outcomes: list[Outcome],
    command: Command | Secretly | None = None,
    throw: Throw | None = None,
) -> Entry:
    bodies: list[bytes] = []

    def hide(hidden: Secretly) -> str:
        salt = derive(secrets.dice, f"salt:{heading.seq}:{len(bodies)}:{heading.id}")[:16].hex()
        bodies.append(canonical(Secret(hidden.audience, salt, hidden.event)))
        return digest_of(bodies[-1])

    events: list[Event | Hidden | Sealed] = []
    for outcome in outcomes:
        if not isinstance(outcome, Secretly):
            events.append(outcome)
        elif outcome.audience == audience.SERVER:
            events.append(Sealed(hide(outcome)))
        else:
            events.append(Hidden(hide(outcome)))
    shown = Hidden(hide(command)) if isinstance(command, Secretly) else command
    record = Record(
        heading.seq, heading.time, heading.seat, heading.id, tuple(events), shown, throw
    )
    encoded = canonical(record)
    return Entry(
        seq=heading.seq,
        hash=chain_hash(heading.previous_hash, encoded),
        record=encoded,
        secrets=join_secrets(bodies),
    )
