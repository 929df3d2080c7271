"""What the GM's hand does to a game (T5), and what the GM keeps behind the screen."""

from events.checks import Rolled
from events.scenario import CoinPlace, Item, Region, Sheet
from events.values import Motion, Tagged


class Ruling(Tagged, frozen=True, kw_only=True):
    """An event that names the GM."""

    by: str = "gm"


class Gusted(Ruling, frozen=True):
    """`Lifted` follows."""

    character: str


class Placed(Ruling, frozen=True):
    character: str
    eido: int
    motion: Motion


class Healed(Ruling, frozen=True):
    character: str
    amount: int
    hit_points: int
    nonlethal: int


class Harmed(Ruling, frozen=True):
    character: str
    amount: int
    hit_points: int
    nonlethal: int


class CharacterAdded(Ruling, frozen=True):
    """It comes last in the order of turns, and is no longer in reserve if it was."""

    character: str
    eido: int
    sheet: Sheet


class CharacterRemoved(Ruling, frozen=True):
    character: str


class ReserveAdded(Ruling, frozen=True):
    """Always hidden."""

    character: str
    sheet: Sheet


class ReserveRemoved(Ruling, frozen=True):
    """Always hidden."""

    character: str


class ItemGiven(Ruling, frozen=True):
    character: str
    item: str
    details: Item


class Parted(Ruling, frozen=True):
    """The hold between the two is over."""

    character: str
    target: str


class OrderSet(Ruling, frozen=True):
    order: tuple[str, ...]


class InitiativeRolled(Ruling, frozen=True):
    order: tuple[str, ...]
    rolls: tuple[Rolled, ...]


class TurnSkipped(Ruling, frozen=True):
    character: str


class MarkedAway(Ruling, frozen=True):
    character: str


class MarkedBack(Ruling, frozen=True):
    character: str


class Paused(Ruling, frozen=True):
    pass


class Resumed(Ruling, frozen=True):
    pass


class Prepared(Tagged, frozen=True):
    """The parts of the scenario that are the GM's alone. Always hidden, and always there."""

    coins: tuple[CoinPlace, ...]
    reserves: tuple[Sheet, ...]
    regions: tuple[Region, ...]


GmEvent = (
    Gusted
    | Placed
    | Healed
    | Harmed
    | CharacterAdded
    | CharacterRemoved
    | ReserveAdded
    | ReserveRemoved
    | ItemGiven
    | Parted
    | OrderSet
    | InitiativeRolled
    | TurnSkipped
    | MarkedAway
    | MarkedBack
    | Paused
    | Resumed
    | Prepared
)
