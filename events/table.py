"""What happens at the table, around the game. A rewind undoes none of it."""

from typing import Annotated, Literal

from msgspec import Meta

from events.commands import GameCommand
from events.play import ClueGiven, CoinHidden
from events.scenario import Scenario
from events.table_commands import TableCommand
from events.values import MAX_COINS, Role, Tagged, Value

Command = GameCommand | TableCommand


class TableOpened(Tagged, frozen=True):
    """The first event. Its scenario has no coins, reserves or regions: those are the GM's."""

    format: int
    rules: int
    scenario: Scenario
    coins: Annotated[int, Meta(ge=0, le=MAX_COINS)]


class TableContinued(Tagged, frozen=True):
    """The records before this one were copied from another table."""

    how: Literal["fork", "import"]


class RulesChanged(Tagged, frozen=True):
    """This record and those after it were decided under another version of the rules."""

    rules: int


class DiceKeyed(Tagged, frozen=True):
    """A new secret is behind the dice. `commitment` is the hash of its first key."""

    commitment: str


class SecretsMade(Tagged, frozen=True):
    """The secrets behind the dice and the tokens. Always sealed."""

    dice: str
    tokens: str


class SeatAdded(Tagged, frozen=True):
    seat: str
    role: Role
    name: str
    characters: tuple[str, ...]
    bot: bool


class SeatAssigned(Tagged, frozen=True):
    seat: str
    characters: tuple[str, ...]


class LinkRevoked(Tagged, frozen=True):
    seat: str
    name: str
    generation: int


class Chatted(Tagged, frozen=True):
    seat: str
    text: str


class Narrated(Tagged, frozen=True):
    text: str
    seat: str | None


class Noted(Tagged, frozen=True):
    text: str


class Bookmarked(Tagged, frozen=True):
    at: int
    text: str


class FreelyRolled(Tagged, frozen=True):
    seat: str
    formula: str
    faces: tuple[int, ...]
    total: int


class Rewound(Tagged, frozen=True):
    to: int


class Disclosure(Value, frozen=True):
    """All that it takes to work a hidden event's digest out again."""

    audience: str
    salt: str
    event: CoinHidden | ClueGiven


class Revealed(Tagged, frozen=True):
    secrets: tuple[Disclosure, ...]


class Die(Value, frozen=True, omit_defaults=True):
    """One die, as it fell."""

    sides: int
    face: int
    purpose: str
    character: str | None = None


class SecretlyDrawn(Tagged, frozen=True):
    """The secret draws of this record, so that an audit can decide it again. Always hidden."""

    rolls: tuple[Die, ...]


class Commanded(Tagged, frozen=True):
    """A command that would give a secret away. Always hidden."""

    command: Command


class Hidden(Tagged, frozen=True):
    """Stands for an event that only some seats may read."""

    digest: str


class Sealed(Tagged, frozen=True):
    """Stands for an event that no seat may read, and that never leaves its table."""

    digest: str


TableEvent = (
    TableOpened
    | TableContinued
    | RulesChanged
    | DiceKeyed
    | SecretsMade
    | SeatAdded
    | SeatAssigned
    | LinkRevoked
    | Chatted
    | Narrated
    | Noted
    | Bookmarked
    | FreelyRolled
    | Rewound
    | Revealed
    | SecretlyDrawn
    | Commanded
)
