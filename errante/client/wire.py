"""The shapes of what the server sends. They are plain dicts, and may hold more than is listed."""

from typing import Any, NotRequired, TypedDict

Message = dict[str, Any]
"""A JSON object whose fields depend on its `type`: a request, a reply, a command or an event."""


class Turn(TypedDict):
    round: int
    character: str | None
    standard: bool
    move: bool
    attacks: int
    movement: int | None
    must_drift: bool


class Item(TypedDict):
    name: str
    kind: str
    carried: str
    grip: str | None
    damage: str | None
    coin: bool


class LyingItem(TypedDict):
    id: str
    name: str
    kind: str
    coin: bool
    eido: int


class Character(TypedDict):
    eido: int
    motion: str
    hit_points: int
    nonlethal: int
    conditions: list[str]
    grappling: list[str]
    pinned_by: str | None
    items: dict[str, Item]
    grapple_modifier: int
    ac: int
    touch_ac: int
    away: bool
    orders: dict[str, bool]


class Sheet(TypedDict):
    name: str
    size: str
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
    feats: list[str]
    climb: int
    swim: int | None


class Eido(TypedDict):
    number: int
    terrain: str
    neighbours: list[int]
    name: NotRequired[str]
    region: NotRequired[str]


class Board(TypedDict):
    eidos: list[Eido]


class Coin(TypedDict):
    id: str
    state: str
    eido: int | None


class Clue(TypedDict):
    coin: str
    character: str
    clue: Message
    eidos: list[int]


class Ending(TypedDict):
    reason: str
    winners: list[str]


class Seat(TypedDict):
    role: str
    name: str
    characters: list[str]
    bot: bool


class View(TypedDict):
    name: str
    description: str
    options: dict[str, str | int | bool | None]
    board: Board
    turn: Turn
    order: list[str]
    paused: bool
    ending: Ending | None
    characters: dict[str, Character]
    sheets: dict[str, Sheet]
    lying: list[LyingItem]
    coins: list[Coin]
    clues: list[Clue]
    searched: list[int]
    seats: dict[str, Seat]


class Record(TypedDict):
    seq: int
    time: int
    seat: str
    id: str
    events: list[Message]
    command: NotRequired[Message]
    dice: NotRequired[Message]


class Secret(TypedDict):
    audience: str
    salt: str
    event: Message


class Commit(TypedDict):
    seq: int
    hash: str
    record: Record
    changes: Message
    secrets: NotRequired[list[Secret]]


class Chance(TypedDict):
    value: float
    exact: str


class Offer(TypedDict):
    command: Message
    rule: str
    cost: str
    chance: Chance | None


class RuledOut(TypedDict):
    command: Message
    code: str
    rule: str | None
    message: str


class Reach(TypedDict):
    eido: int
    path: list[int]


class Actions(TypedDict):
    seq: int
    character: str
    offers: list[Offer]
    ruled_out: list[RuledOut]
    reach: list[Reach]
    forecast: Message | None


def apply_changes(view: View, changes: Message) -> View:
    """The view after a commit. The old one is left as it was."""
    characters = view["characters"] | changes.get("characters", {})
    present = {key: character for key, character in characters.items() if character is not None}
    return {**view, **changes, "characters": present}  # type: ignore[typeddict-item]
