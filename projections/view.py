"""What one seat sees of the table: its view, and what each record adds to it."""

from msgspec import Raw

from projections.game_view import (
    game_view,
    has_private_changes,
    private_changes,
    public_changes,
)
from projections.reader import Reader
from projections.table import TableState
from projections.timeline import Step
from projections.view_types import SeatView, View


def view_of(table: TableState, seat: str) -> View:
    parts = game_view(table.game, table.reader(seat)) | _table_parts(table)
    return View(**parts)  # type: ignore[arg-type]


def is_same_for_all(step: Step) -> bool:
    """Whether the step holds nothing for any seat but the game's public changes."""
    before, after = step.before, step.after
    return not (
        step.reading.secrets
        or _has_table_changes(before, after)
        or has_private_changes(before.game, after.game)
    )


def secrets_for(step: Step, seat: str) -> tuple[Raw, ...]:
    """The record's hidden events that the seat may read, as they are stored."""
    if not step.reading.secrets:
        return ()
    reader = step.after.reader(seat)
    bodies = step.reading.secrets.values()
    return tuple(body.encoded for body in bodies if reader.may_read(body.secret.audience))


def changes_for(step: Step, seat: str) -> dict[str, object]:
    """What turns the seat's view before the step into its view after it."""
    before, after = step.before, step.after
    changes = public_changes(before.game, after.game)
    if _has_table_changes(before, after):
        changes |= _differences(_table_parts(before), _table_parts(after))
        changes |= _new_eyes(after, before.reader(seat), after.reader(seat))
    if has_private_changes(before.game, after.game):
        changes |= private_changes(before.game, after.game, after.reader(seat))
    return changes


def _has_table_changes(before: TableState, after: TableState) -> bool:
    return (
        before.seats is not after.seats
        or before.bookmarks is not after.bookmarks
        or before.revealed is not after.revealed
    )


def _new_eyes(table: TableState, old: Reader, new: Reader) -> dict[str, object]:
    """A seat that gains or loses a character gains or loses sight of its clues."""
    if old == new:
        return {}
    return _differences(game_view(table.game, old), game_view(table.game, new))


def _differences(old: dict[str, object], new: dict[str, object]) -> dict[str, object]:
    return {key: part for key, part in new.items() if part != old[key]}


def _table_parts(table: TableState) -> dict[str, object]:
    return {
        "seats": {
            seat.id: SeatView(seat.role, seat.name, seat.characters, seat.bot)
            for seat in table.seats.values()
        },
        "bookmarks": table.bookmarks,
        "revealed": tuple(disclosure.event for disclosure in table.revealed),
    }
