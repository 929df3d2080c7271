"""The event roll, the coins and the clues (E)."""

from typing import Literal

from events.values import Tagged, Terrain, Value

EventKind = Literal["coin", "clue", "object", "plant", "animal", "being", "accident", "nothing"]


class EventRolled(Tagged, frozen=True):
    """`region` is the Eido's, or empty. The GM's prompt for it is in the GM's view."""

    character: str
    face: int
    kind: EventKind
    eido: int
    region: str


class Searched(Tagged, frozen=True):
    character: str
    eido: int
    result: Literal["coin", "nothing"]


class CoinHidden(Tagged, frozen=True):
    """Always hidden."""

    coin: str
    eido: int


class CoinFound(Tagged, frozen=True):
    """The finder now carries the coin, secured, as an item with the coin's id."""

    character: str
    coin: str
    eido: int


class CoinBroughtHome(Tagged, frozen=True):
    """The coin is safe, and no longer carried."""

    character: str
    coin: str
    eido: int


class Clue(Value, frozen=True):
    """A true statement about a coin's Eido. A `coast` touches the sea.

    `at_most`, `above` and `exactly` compare the Eido's number with `number`.
    """

    kind: Literal[
        "coast",
        "inland",
        "terrain",
        "not_terrain",
        "region",
        "not_region",
        "at_most",
        "above",
        "exactly",
    ]
    terrain: Terrain | None = None
    region: str | None = None
    number: int | None = None


class ClueGiven(Tagged, frozen=True):
    """Hidden in a race."""

    character: str
    coin: str
    clue: Clue


HuntEvent = EventRolled | Searched | CoinHidden | CoinFound | CoinBroughtHome | ClueGiven
