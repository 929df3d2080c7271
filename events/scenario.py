"""A scenario: the board, the characters and the options that a table starts from."""

from typing import Annotated, Literal

from msgspec import Meta

from events.values import (
    MAX_CHARACTERS,
    MAX_COINS,
    MAX_EIDOS,
    MAX_ITEMS,
    Amount,
    Bonus,
    Carried,
    CharacterId,
    Coordinate,
    Digest,
    EidoNumber,
    Face,
    Feat,
    Formula,
    Grip,
    ItemId,
    ItemKind,
    Motion,
    Name,
    Prose,
    SeaResult,
    Size,
    Terrain,
    Value,
    Wound,
)

Score = Annotated[int, Meta(ge=0, le=100)]
Point = tuple[Coordinate, Coordinate]
SeaResults = Annotated[tuple[SeaResult, ...], Meta(min_length=6, max_length=6)]


class Options(Value, frozen=True):
    dice: Literal["server", "physical"] = "server"
    event_roll: bool = True
    goal: Literal["open", "together", "race"] = "open"
    drowning: Literal["final", "rescue"] = "final"
    pin_ends: Literal["turn_end", "turn_start"] = "turn_end"
    pinned_dexterity_zero: bool = False
    start_paused: bool = False
    round_limit: Amount | None = None


class Eido(Value, frozen=True, omit_defaults=True):
    """One place on the board. `x` runs east and `y` south, in any unit."""

    number: EidoNumber
    terrain: Terrain
    neighbours: Annotated[tuple[EidoNumber, ...], Meta(max_length=MAX_EIDOS)] = ()
    name: Name = ""
    region: Name = ""
    x: Coordinate | None = None
    y: Coordinate | None = None
    outline: Annotated[tuple[Point, ...], Meta(max_length=1000)] = ()


class Item(Value, frozen=True):
    id: ItemId
    name: Name = ""
    kind: ItemKind = "gear"
    carried: Carried = "loose"
    grip: Grip | None = None
    damage: Formula | None = None
    critical_from: Annotated[int, Meta(ge=2, le=20)] = 20
    critical_times: Annotated[int, Meta(ge=1, le=10)] = 2


class Sheet(Value, frozen=True):
    """A character as it enters the game. Only one in reserve may be without an Eido."""

    id: CharacterId
    eido: EidoNumber | None = None
    name: Name = ""
    size: Size = "medium"
    windborne: bool = False
    motion: Motion | None = None
    home: EidoNumber | None = None
    strength: Score = 10
    dexterity: Score = 10
    base_attack: Score = 0
    hit_points: Amount = 9
    armour: Bonus = 0
    grapple_bonus: Bonus = 0
    escape_artist: Bonus | None = None
    concentration: Bonus = 0
    feats: Annotated[tuple[Feat, ...], Meta(max_length=20)] = ()
    climb: Face = 4
    swim: Face | None = None
    npc: bool = False
    reserve: bool = False
    items: Annotated[tuple[Item, ...], Meta(max_length=MAX_ITEMS)] = ()


class CoinPlace(Value, frozen=True):
    """Where a coin is hidden: in `eido`, or else at random on one of the terrains (any land)."""

    eido: EidoNumber | None = None
    terrain: Annotated[tuple[Terrain, ...], Meta(max_length=5)] = ()


class DamageRow(Value, frozen=True):
    """D2: figures up to `up_to` give this wound. The last row has no `up_to`."""

    wound: Wound
    up_to: Bonus | None = None
    damage: Annotated[int, Meta(ge=0, le=10_000)] | None = None


DAMAGE_TABLE = (
    DamageRow("none", up_to=0, damage=0),
    DamageRow("shock", up_to=2, damage=0),
    DamageRow("light", up_to=4, damage=1),
    DamageRow("serious", up_to=7, damage=3),
    DamageRow("mortal", up_to=8, damage=12),
    DamageRow("fatal", damage=0),
)
SEA_RESULTS: SeaResults = ("swim", "stay", "stay", "lowest", "highest", "drown")


class SeaTable(Value, frozen=True):
    """S2: what each face of the drift die does, from 1 to 6."""

    sea: SeaResults = SEA_RESULTS
    reef: SeaResults = SEA_RESULTS


class Region(Value, frozen=True):
    """E2: the GM's prompts for what an event roll turns up in a region."""

    name: Name
    object: Prose = ""
    plant: Prose = ""
    animal: Prose = ""
    being: Prose = ""


class Picture(Value, frozen=True):
    """The board's background. Its bytes are stored beside the log; `digest` is their SHA-256."""

    digest: Digest
    media_type: Literal["image/png", "image/jpeg", "image/webp"]
    width: Annotated[int, Meta(ge=1, le=10**9)]
    height: Annotated[int, Meta(ge=1, le=10**9)]
    x: Coordinate = 0
    y: Coordinate = 0


class Scenario(Value, frozen=True):
    """In the log, links are listed on both sides in rising order, and every default is filled."""

    name: Name
    eidos: Annotated[tuple[Eido, ...], Meta(max_length=MAX_EIDOS)]
    characters: Annotated[tuple[Sheet, ...], Meta(max_length=MAX_CHARACTERS)]
    description: Prose = ""
    options: Options = Options()
    coins: Annotated[tuple[CoinPlace, ...], Meta(max_length=MAX_COINS)] = ()
    damage_table: Annotated[tuple[DamageRow, ...], Meta(max_length=50)] = DAMAGE_TABLE
    sea_table: SeaTable = SeaTable()
    regions: Annotated[tuple[Region, ...], Meta(max_length=1000)] = ()
    picture: Picture | None = None
