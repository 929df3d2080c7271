"""The shape of a view: all that one seat knows of the table at one moment."""

from typing import Literal

from events.play import Clue, ClueGiven, CoinHidden
from events.scenario import Eido, Options, Picture, Region, Sheet
from events.table import Bookmarked
from events.values import Carried, Condition, Feat, Grip, ItemKind, Motion, Role, Size, Value


class BoardView(Value, frozen=True):
    eidos: tuple[Eido, ...]
    picture: Picture | None


class TurnView(Value, frozen=True):
    """`character` is null while nobody can take a turn. `movement` is a roll not yet used."""

    round: int
    character: str | None
    standard: bool
    move: bool
    attacks: int
    movement: int | None
    must_drift: bool


class ItemView(Value, frozen=True):
    name: str
    kind: ItemKind
    carried: Carried
    grip: Grip | None
    damage: str | None
    coin: bool


class LyingItemView(Value, frozen=True):
    id: str
    name: str
    kind: ItemKind
    coin: bool
    eido: int


class OrdersView(Value, frozen=True):
    opportunities: bool
    resist: bool


class CharacterView(Value, frozen=True):
    """What changes in play. The rest of a character is in the view's `sheets`."""

    eido: int
    motion: Motion
    hit_points: int
    nonlethal: int
    conditions: tuple[Condition, ...]
    grappling: tuple[str, ...]
    pinned_by: str | None
    items: dict[str, ItemView]
    grapple_modifier: int
    ac: int
    touch_ac: int
    away: bool
    orders: OrdersView


class SheetView(Value, frozen=True):
    """What does not change in play. `hit_points` is what the character started with."""

    name: str
    size: Size
    windborne: bool
    npc: bool
    home: int | None
    strength: int
    dexterity: int
    base_attack: int
    hit_points: int
    armour: int
    escape_artist: int
    concentration: int
    feats: tuple[Feat, ...]
    climb: int
    swim: int | None


class CoinView(Value, frozen=True):
    """`eido` is where a hidden coin is, and is null for all but the GM."""

    id: str
    state: Literal["hidden", "found", "home"]
    eido: int | None


class ClueView(Value, frozen=True):
    """`eidos` is where the coin can still be, by this clue and the receiver's earlier ones."""

    coin: str
    character: str
    clue: Clue
    eidos: tuple[int, ...]


class EndingView(Value, frozen=True):
    reason: Literal["together", "race", "all_dead", "round_limit", "gm"]
    winners: tuple[str, ...]


class SeatView(Value, frozen=True):
    role: Role
    name: str
    characters: tuple[str, ...]
    bot: bool


class View(Value, frozen=True):
    """`reserves` and `regions` are empty for all but the GM. `searched` Eidos hide no coin."""

    name: str
    description: str
    options: Options
    board: BoardView
    turn: TurnView
    order: tuple[str, ...]
    paused: bool
    ending: EndingView | None
    characters: dict[str, CharacterView]
    sheets: dict[str, SheetView]
    lying: tuple[LyingItemView, ...]
    searched: tuple[int, ...]
    coins: tuple[CoinView, ...]
    clues: tuple[ClueView, ...]
    reserves: tuple[Sheet, ...]
    regions: tuple[Region, ...]
    seats: dict[str, SeatView]
    bookmarks: tuple[Bookmarked, ...]
    revealed: tuple[CoinHidden | ClueGiven, ...]
