"""A hexagonal map from the Tiled editor, as a board."""

from collections import Counter
from collections.abc import Collection, Mapping

from server.scenarios.maps.source import Entry, MapSource, locate_by_entry
from server.scenarios.maps.tiled_file import TiledMap
from server.scenarios.maps.tiled_layers import Hex, topmost_tiles, visible_layers
from server.scenarios.problems import MAX_PROBLEMS, Problem, unreadable

TILES_TO_NAME = 20


def read_tiled(name: str, tiled: TiledMap, sea_tiles: Collection[int]) -> MapSource:
    tiles = topmost_tiles(name, tiled)
    if not tiles:
        raise unreadable(name, "the map has no tiles on a visible layer")
    sea = set(sea_tiles)
    notices = _notice_sea(name, tiles, sea)
    if sum(1 for _ in visible_layers(tiled.layers)) > 1:
        notices.append(Problem(name, "where layers overlap, the topmost tile decides the terrain"))
    numbers = _numbers(tiled, tiles)
    entries: list[Entry] = []
    places: list[str] = []
    for cell in sorted(tiles):
        place = f"column {cell.column}, row {cell.row}"
        neighbours = [numbers[near] for near in _around(tiled, cell) if near in tiles]
        if neighbours:
            terrain = "sea" if tiles[cell] in sea else "land"
            entry = {"number": numbers[cell], "terrain": terrain, "neighbours": neighbours}
            entries.append(entry | _hexagon(tiled, cell))
            places.append(place)
        elif len(notices) < MAX_PROBLEMS:
            message = f"tile {numbers[cell]} has no neighbour, and is left out"
            notices.append(Problem(f"{name}, {place}", message))
    if not entries:
        raise unreadable(name, "no tile on the map has a neighbour")
    return MapSource(entries, locate_by_entry(name, places), notices)


def _notice_sea(name: str, tiles: Mapping[Hex, int], sea: set[int]) -> list[Problem]:
    counts = Counter(tiles.values())
    used = ", ".join(f"{tile} ({count}×)" for tile, count in counts.most_common(TILES_TO_NAME))
    if not sea:
        advice = f"name them with --sea-tiles, or sea_tiles in a scenario. The map uses {used}"
        return [Problem(name, "no sea tiles are named, so all is land", advice)]
    advice = f"a global id is the tile's id plus its tileset's firstgid. The map uses {used}"
    unused = sorted(sea - counts.keys())[:TILES_TO_NAME]
    return [Problem(name, f"the sea tile {tile} is not on the map", advice) for tile in unused]


def _numbers(tiled: TiledMap, tiles: Collection[Hex]) -> dict[Hex, int]:
    """Row × width + column + 1. An infinite map is first widened to take in all its tiles."""
    top = min(0, *(cell.row for cell in tiles))
    left = min(0, *(cell.column for cell in tiles))
    width = max(tiled.width, *(cell.column + 1 for cell in tiles)) - left
    return {cell: (cell.row - top) * width + cell.column - left + 1 for cell in tiles}


def _is_shifted(tiled: TiledMap, cell: Hex) -> bool:
    line = cell.row if tiled.staggeraxis == "y" else cell.column
    return (line % 2 == 1) == (tiled.staggerindex == "odd")


def _around(tiled: TiledMap, cell: Hex) -> list[Hex]:
    row, column = cell
    lean = 1 if _is_shifted(tiled, cell) else -1
    square = [
        Hex(row, column - 1),
        Hex(row, column + 1),
        Hex(row - 1, column),
        Hex(row + 1, column),
    ]
    if tiled.staggeraxis == "y":
        return [*square, Hex(row - 1, column + lean), Hex(row + 1, column + lean)]
    return [*square, Hex(row + lean, column - 1), Hex(row + lean, column + 1)]


def _hexagon(tiled: TiledMap, cell: Hex) -> Entry:
    """In half pixels, so that every corner is whole."""
    width, height, side = tiled.tilewidth, tiled.tileheight, tiled.hexsidelength
    shift = 1 if _is_shifted(tiled, cell) else 0
    if tiled.staggeraxis == "y":
        x = (2 * cell.column + 1 + shift) * width
        y = cell.row * (height + side) + height
        half = [(0, -height), (width, -side), (width, side)]
    else:
        x = cell.column * (width + side) + width
        y = (2 * cell.row + 1 + shift) * height
        half = [(-side, -height), (side, -height), (width, 0)]
    outline = [(x + sign * dx, y + sign * dy) for sign in (1, -1) for dx, dy in half]
    return {"x": x, "y": y, "outline": outline}
