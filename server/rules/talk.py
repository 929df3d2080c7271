"""Talk and free rolls. They need no turn (T1) and never change the game."""

from events import audience
from events.formula import MAX_DICE, MAX_SIDES, parse_formula
from events.table import Chatted, FreelyRolled, Narrated, Noted
from events.table_commands import Chat, Narrate, Note, Roll
from projections.table import Seat, TableState
from server.rules.dice import Dice
from server.rules.outcome import Outcome, Secretly
from server.rules.refusal import Refusal
from server.rules.seating import require_seat


def chat(seat: Seat, command: Chat) -> list[Outcome]:
    return [Chatted(seat.id, command.text)]


def narrate(table: TableState, command: Narrate) -> list[Outcome]:
    narrated = Narrated(command.text, command.seat)
    if command.seat is None:
        return [narrated]
    listener = require_seat(table, command.seat)
    if listener.role == "spectator":
        raise Refusal("illegal", "table_no_secrets_for_spectators")
    return [Secretly(narrated, audience.of_seat(listener.id))]


def note(command: Note) -> list[Outcome]:
    return [Secretly(Noted(command.text), audience.GM)]


def roll(seat: Seat, command: Roll, dice: Dice) -> list[Outcome]:
    formula = parse_formula(command.formula)
    if formula is None or formula.count == 0:
        raise Refusal(
            "invalid", "table_bad_formula", formula=command.formula, dice=MAX_DICE, sides=MAX_SIDES
        )
    throw = dice.draw if command.secret else dice.roll
    faces = tuple(throw(formula.sides, "free") for _ in range(formula.count))
    rolled = FreelyRolled(seat.id, command.formula, faces, sum(faces) + formula.bonus)
    return [Secretly(rolled, audience.of_seat(seat.id)) if command.secret else rolled]
