"""Seats: who sits at the table, and which characters each one plays."""

from events.overrules import CharacterAdded
from events.scenario import Scenario
from events.table import LinkRevoked, SeatAdded, SeatAssigned
from events.table_commands import Assign, GiveToBot, Invite, Revoke
from projections.table import Seat, TableState
from server.rules.outcome import Outcome
from server.rules.refusal import Refusal

GM_SEAT = "gm"
SPECTATOR_SEAT = "spectator"
HOST = "host"
"""Signs the records that open a table. It has no seat."""
SERVER = "server"
"""Signs what the server does unasked. It has no seat."""

MAX_SEATS = 300


def first_seats(scenario: Scenario) -> list[Outcome]:
    """The GM, the spectators, and a seat for each character that is not the GM's."""
    seats: list[Outcome] = [
        SeatAdded(GM_SEAT, "gm", name="", characters=(), bot=False),
        SeatAdded(SPECTATOR_SEAT, "spectator", name="", characters=(), bot=False),
    ]
    for sheet in scenario.characters:
        if not (sheet.npc or sheet.reserve):
            taken = sheet.id in (GM_SEAT, SPECTATOR_SEAT, HOST, SERVER)
            seat_id = f"player:{sheet.id}" if taken else sheet.id
            seats.append(SeatAdded(seat_id, "player", sheet.name, (sheet.id,), bot=False))
    return seats


def invite(table: TableState, command: Invite) -> list[Outcome]:
    characters = _require_characters(table, command.characters)
    if command.role == "spectator" and characters:
        raise Refusal("illegal", "table_not_a_player")
    _require_room(table)
    guests = sum(seat_id.startswith("guest:") for seat_id in table.seats)
    seat_id = f"guest:{guests + 1}"
    added = SeatAdded(seat_id, command.role, command.name, characters, bot=False)
    return [*_take_from_others(table, seat_id, characters), added]


def assign(table: TableState, command: Assign) -> list[Outcome]:
    seat = require_seat(table, command.seat)
    if seat.role != "player" or seat.bot:
        raise Refusal("illegal", "table_not_a_player")
    characters = _require_characters(table, command.characters)
    return [*_take_from_others(table, seat.id, characters), SeatAssigned(seat.id, characters)]


def revoke(table: TableState, command: Revoke) -> list[Outcome]:
    seat = require_seat(table, command.seat)
    if seat.bot:
        raise Refusal("illegal", "table_bot_has_no_link")
    name = seat.name if command.name is None else command.name
    return [LinkRevoked(seat.id, name, seat.generation + 1)]


def give_to_bot(table: TableState, command: GiveToBot) -> list[Outcome]:
    """A bot has a seat of its own, so it sees what a player would. The player keeps theirs."""
    seat = table.seats.get(f"bot:{command.character}")
    if not command.on:
        if seat is None or not seat.characters:
            raise Refusal("illegal", "table_no_bot", character=command.character)
        return [SeatAssigned(seat.id, ())]
    characters = _require_characters(table, (command.character,))
    if seat is not None:
        return [SeatAssigned(seat.id, characters)]
    _require_room(table)
    name = table.game.characters[command.character].sheet.name
    return [SeatAdded(f"bot:{command.character}", "player", name, characters, bot=True)]


def keep_npcs_from_old_seats(table: TableState, outcomes: list[Outcome]) -> list[Outcome]:
    """A seat keeps a removed character's id, in case it returns. An NPC of that id is the GM's."""
    npcs = {
        added.character
        for added in outcomes
        if isinstance(added, CharacterAdded) and added.sheet.npc
    }
    return [
        SeatAssigned(seat.id, tuple(kept for kept in seat.characters if kept not in npcs))
        for seat in table.seats.values()
        if not npcs.isdisjoint(seat.characters)
    ]


def require_seat(table: TableState, seat_id: str) -> Seat:
    if seat_id not in table.seats:
        raise Refusal("illegal", "table_no_such_seat", seat=seat_id)
    return table.seats[seat_id]


def _require_characters(table: TableState, characters: tuple[str, ...]) -> tuple[str, ...]:
    for character in characters:
        if character not in table.game.characters:
            raise Refusal("illegal", "table_no_such_character", character=character)
    return tuple(dict.fromkeys(characters))


def _require_room(table: TableState) -> None:
    if len(table.seats) >= MAX_SEATS:
        raise Refusal("too_large", "table_too_many_seats", limit=MAX_SEATS)


def _take_from_others(
    table: TableState, receiver: str, characters: tuple[str, ...]
) -> list[Outcome]:
    taken: list[Outcome] = []
    for seat in table.seats.values():
        kept = tuple(character for character in seat.characters if character not in characters)
        if kept != seat.characters and seat.id != receiver and not seat.bot:
            taken.append(SeatAssigned(seat.id, kept))
    return taken
