"""The cells that Azgaar's Fantasy Map Generator exports as GeoJSON."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from events.values import MAX_EIDOS
from server.scenarios.documents import Document
from server.scenarios.draft import Position
from server.scenarios.maps.source import Entry, MapSource
from server.scenarios.problems import Path, quoted, unreadable
from server.scenarios.scalars import Unfit

EXPORT_CELLS = "in Azgaar's generator, export the cells as GeoJSON"
# `height` is in whatever unit the author displayed, so only `type` tells land from water.
_TERRAINS = {"island": "land", "ocean": "sea", "lake": "sea"}


class _Polygon(Struct):
    coordinates: list[list[Annotated[list[Position], Meta(min_length=2)]]]


class _Properties(Struct):
    id: object
    type: str
    neighbors: object


class _Cell(Struct):
    properties: _Properties
    geometry: _Polygon | None = None


class _Cells(Struct):
    features: Annotated[list[_Cell], Meta(max_length=MAX_EIDOS)]


def read_azgaar(document: Document) -> MapSource:
    name = document.file.name
    try:
        cells = msgspec.convert(document.content, _Cells).features
    except (msgspec.ValidationError, UnicodeError) as error:
        raise unreadable(name, f"not a map of cells ({error})", EXPORT_CELLS) from None

    def locate(path: Path) -> str:
        return document.locate(("features", *path[1:2])) if len(path) > 1 else name

    return MapSource([_entry(cell) for cell in cells], locate)


def _entry(cell: _Cell) -> Entry:
    kind = cell.properties.type
    unknown = Unfit(f"unknown type of cell {quoted(kind)}", "use island, ocean or lake")
    entry: Entry = {
        "number": cell.properties.id,
        "terrain": _TERRAINS.get(kind.strip().casefold(), unknown),
        "neighbours": cell.properties.neighbors,
    }
    rings = cell.geometry.coordinates if cell.geometry else []
    # Latitude runs north, and a board's y runs south.
    outline = [(corner[0], -corner[1]) for corner in rings[0]] if rings else []
    if len(outline) > 1 and outline[0] == outline[-1]:
        outline.pop()
    if outline:
        entry["x"] = round(sum(x for x, _ in outline) / len(outline), 4)
        entry["y"] = round(sum(y for _, y in outline) / len(outline), 4)
        entry["outline"] = outline
    return entry
