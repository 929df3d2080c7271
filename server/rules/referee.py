"""The referee's front door: whose command it is to send, and which rules decide it."""

from typing import assert_never

from events.commands import Action
from events.table import Command
from events.table_commands import (
    Assign,
    Bookmark,
    Chat,
    GiveToBot,
    Housekeeping,
    Invite,
    Narrate,
    Note,
    Rekey,
    Reveal,
    Revoke,
    Rewind,
    Roll,
    TableCommand,
    Talk,
)
from projections.table import Seat, TableState
from server.rules import housekeeping, seating, talk
from server.rules.decide import decide
from server.rules.dice import Dice
from server.rules.outcome import Outcome
from server.rules.refusal import Refusal


def require_permission(seat: Seat, command: Command) -> None:
    """T5: the GM may send anything. A player may talk, and act for the seat's own characters."""
    if seat.role == "gm":
        return
    if seat.role == "spectator":
        raise Refusal("forbidden", "table_only_watching")
    if isinstance(command, Action):
        if command.character not in seat.characters:
            raise Refusal("forbidden", "table_not_your_character", character=command.character)
    elif not isinstance(command, Talk):
        raise Refusal("forbidden", "table_gm_only", command=type(command).__name__)


def referee(table: TableState, seat: Seat, command: Command, dice: Dice) -> list[Outcome]:
    """What comes of a command that the seat is permitted to send."""
    if isinstance(command, (Talk, Housekeeping)):
        return _at_the_table(table, seat, command, dice)
    outcomes = decide(table.game, command, dice)
    if isinstance(command, Action):
        return outcomes
    return outcomes + seating.keep_npcs_from_old_seats(table, outcomes)


def _at_the_table(
    table: TableState, seat: Seat, command: TableCommand, dice: Dice
) -> list[Outcome]:
    match command:
        case Chat():
            return talk.chat(seat, command)
        case Roll():
            return talk.roll(seat, command, dice)
        case Narrate():
            return talk.narrate(table, command)
        case Note():
            return talk.note(command)
        case Invite():
            return seating.invite(table, command)
        case Assign():
            return seating.assign(table, command)
        case Revoke():
            return seating.revoke(table, command)
        case GiveToBot():
            return seating.give_to_bot(table, command)
        case Bookmark():
            return housekeeping.bookmark(table, command)
        case Rewind():
            return housekeeping.rewind(table, command)
        case Reveal():
            return housekeeping.reveal(table)
        case Rekey():
            return []  # A new secret takes randomness, so the ledger adds its events.
        case _:
            assert_never(command)
