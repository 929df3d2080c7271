"""A scenario as it is written, before its coordinates are whole and its defaults are filled."""

from typing import Annotated, Literal

from msgspec import Meta

from events.scenario import DAMAGE_TABLE, CoinPlace, DamageRow, Options, Region, SeaTable, Sheet
from events.values import (
    MAX_CHARACTERS,
    MAX_COINS,
    MAX_COORDINATE,
    MAX_EIDOS,
    Digest,
    EidoNumber,
    Name,
    Prose,
    Terrain,
    Value,
)

MAX_CORNERS = 1000
UNTITLED = "Untitled"
UNREAD = -1
"""Stands in for an Eido's number that could not be read, so that the checks can go on."""

Position = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Length = Annotated[float, Meta(gt=0, le=MAX_COORDINATE)]


class DraftEido(Value, frozen=True):
    """One place on the board. `x` runs east and `y` south, in any unit."""

    number: EidoNumber
    terrain: Terrain
    neighbours: Annotated[tuple[EidoNumber, ...], Meta(max_length=MAX_EIDOS)] = ()
    name: Name = ""
    region: Name = ""
    x: Position | None = None
    y: Position | None = None
    outline: Annotated[tuple[tuple[Position, Position], ...], Meta(max_length=MAX_CORNERS)] = ()


class DraftPicture(Value, frozen=True):
    """The board's background, and the box that it fills in the Eidos' coordinates."""

    digest: Digest
    media_type: Literal["image/png", "image/jpeg", "image/webp"]
    width: Length
    height: Length
    x: Position = 0
    y: Position = 0


class DraftBoard(Value, frozen=True):
    eidos: Annotated[tuple[DraftEido, ...], Meta(min_length=1, max_length=MAX_EIDOS)]


class Draft(DraftBoard, frozen=True):
    """The board, the characters and the options that a table starts from."""

    characters: Annotated[tuple[Sheet, ...], Meta(min_length=1, max_length=MAX_CHARACTERS)]
    name: Name = UNTITLED
    description: Prose = ""
    options: Options = Options()
    coins: Annotated[tuple[CoinPlace, ...], Meta(max_length=MAX_COINS)] = ()
    damage_table: Annotated[tuple[DamageRow, ...], Meta(min_length=1, max_length=50)] = DAMAGE_TABLE
    sea_table: SeaTable = SeaTable()
    regions: Annotated[tuple[Region, ...], Meta(max_length=1000)] = ()
    picture: DraftPicture | None = None
