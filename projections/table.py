"""The table's state, and the fold of one record into it."""

from collections.abc import Callable
from typing import Literal, assert_never, get_args

from msgspec.structs import replace

from events import audience
from events.play import ClueGiven, CoinHidden, PlayEvent, Said
from events.record import GENESIS
from events.table import (
    Bookmarked,
    Chatted,
    Commanded,
    DiceKeyed,
    Disclosure,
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
    TableEvent,
    TableOpened,
)
from events.values import Role, Value
from projections.evolve import evolve
from projections.game import Game, start_game
from projections.reader import GM, SPECTATOR, Reader
from projections.reading import Reading

GameAt = Callable[[int], Game]


class Seat(Value, frozen=True):
    id: str
    role: Role
    name: str
    characters: tuple[str, ...]
    bot: bool
    generation: int = 0


class TableState(Value, frozen=True):
    """The game, and around it all that a rewind leaves alone."""

    game: Game
    rules: int
    seats: dict[str, Seat]
    seq: int = 0
    hash: str = GENESIS
    time: int = 0
    moved_at: int = 0
    """The last record that changed the game for all to see."""
    origin: Literal["fork", "import"] | None = None
    keys_used: int = 0
    commitment: str = ""
    secrets: SecretsMade | None = None
    bookmarks: tuple[Bookmarked, ...] = ()
    unrevealed: tuple[Disclosure, ...] = ()
    revealed: tuple[Disclosure, ...] = ()

    def reader(self, seat_id: str) -> Reader:
        """What the seat may read at this moment. Before it existed, it reads as a spectator."""
        seat = self.seats.get(seat_id)
        if seat is None or seat.role == "spectator":
            return SPECTATOR
        if seat.role == "gm":
            return GM
        audiences = {audience.of_character(character) for character in seat.characters}
        return Reader(audiences=frozenset({audience.of_seat(seat.id), *audiences}))


def start_table(opened: TableOpened) -> TableState:
    """The state into which the first record is folded."""
    return TableState(game=start_game(opened), rules=opened.rules, seats={})


_PLAY_EVENTS = frozenset(get_args(PlayEvent))
_PLAY_MOVES = _PLAY_EVENTS - {Said}


def fold(table: TableState, reading: Reading, game_at: GameAt) -> TableState:
    """The table after one more record. `game_at` gives the earlier game that a rewind names."""
    record = reading.record
    game, moved_at = table.game, table.moved_at
    for event in record.events:
        # Set lookups, because isinstance on so wide a union would be most of the fold's cost.
        if type(event) in _PLAY_MOVES:
            game = evolve(game, event)  # type: ignore[arg-type]
            moved_at = record.seq
            continue

        if isinstance(event, (Hidden, Sealed)):
            if event.digest not in reading.secrets:
                continue
            secret = reading.secrets[event.digest].secret
            event = secret.event
            if isinstance(event, (CoinHidden, ClueGiven)):
                disclosure = Disclosure(secret.audience, secret.salt, event)
                table = replace(table, unrevealed=(*table.unrevealed, disclosure))
        elif isinstance(event, Rewound):
            moved_at = record.seq

        if type(event) in _PLAY_EVENTS:
            game = evolve(game, event)  # type: ignore[arg-type]
        elif isinstance(event, Rewound):
            # A GM who pauses to mend something does not expect the mending to unpause.
            game = replace(game_at(event.to), paused=game.paused)
        else:
            table = _evolve_table(table, event)  # type: ignore[arg-type]

    keys_used, commitment = table.keys_used, table.commitment
    if record.dice is not None and record.dice.next is not None:
        keys_used, commitment = keys_used + 1, record.dice.next
    return replace(
        table,
        game=game,
        seq=record.seq,
        hash=reading.stored.hash,
        time=record.time,
        moved_at=moved_at,
        keys_used=keys_used,
        commitment=commitment,
    )


def _evolve_table(table: TableState, event: TableEvent) -> TableState:
    match event:
        case Chatted() | Narrated() | Noted() | FreelyRolled() | SecretlyDrawn() | Commanded():
            return table
        case TableOpened() | Rewound():
            return table
        case TableContinued():
            return replace(table, origin=event.how)
        case SeatAdded():
            seat = Seat(event.seat, event.role, event.name, event.characters, event.bot)
            return _with_seat(table, seat)
        case SeatAssigned():
            return _with_seat(table, replace(table.seats[event.seat], characters=event.characters))
        case LinkRevoked():
            seat = replace(table.seats[event.seat], name=event.name, generation=event.generation)
            return _with_seat(table, seat)
        case DiceKeyed():
            return replace(table, keys_used=0, commitment=event.commitment)
        case SecretsMade():
            return replace(table, secrets=event)
        case RulesChanged():
            return replace(table, rules=event.rules)
        case Bookmarked():
            return replace(table, bookmarks=(*table.bookmarks, event))
        case Revealed():
            return replace(table, unrevealed=(), revealed=table.revealed + event.secrets)
        case _:
            assert_never(event)


def _with_seat(table: TableState, seat: Seat) -> TableState:
    return replace(table, seats={**table.seats, seat.id: seat})
