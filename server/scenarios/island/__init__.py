"""An island from a seed number. The same seed and sizes always give the same island."""

import math
from collections.abc import Mapping, Sequence
from random import Random

from events.scenario import Eido
from events.values import Terrain
from server.scenarios.island.borders import neighbours_of, outlines_of
from server.scenarios.island.grid import Cell, bearing, middle_of, point_of, split
from server.scenarios.island.names import PlaceNames, waters_at
from server.scenarios.island.shore import raise_land, surround_with_sea

LAND_RANGE = range(4, 2001)
SEA_RANGE = range(4, 2001)

# An Eido is a patch of small cells, whose borders give it its outline.
_CELLS_IN_LAND = 22
_CELLS_IN_SEA = 38


def generate_island(seed: int, land: int = 60, sea: int = 40) -> tuple[Eido, ...]:
    """Land is numbered first, from north to south, and then the sea, clockwise from the north."""
    if land not in LAND_RANGE or sea not in SEA_RANGE:
        raise ValueError("An island has 4 to 2,000 Eidos of land, and as many of sea.")
    chance = Random(f"island {seed}")
    ground = raise_land(land * _CELLS_IN_LAND, chance)
    water = surround_with_sea(ground, sea * _CELLS_IN_SEA)
    fields = _in_reading_order(split(ground, land, chance))
    waters = sorted(split(water, sea, chance), key=lambda patch: bearing(middle_of(patch)))
    patches = dict(enumerate([*fields, *waters], start=1))
    owner = {cell: number for number, patch in patches.items() for cell in patch}
    middles = {number: middle_of(patch) for number, patch in patches.items()}
    neighbours = neighbours_of(owner)
    terrains = _terrains(middles, neighbours, owner, land, chance)
    drawing = outlines_of(owner, chance)
    names = PlaceNames(chance)
    region_at: dict[Cell, str] = {}
    for patch in split(ground, max(1, round(math.sqrt(land) * 0.7)), chance):
        region_at |= dict.fromkeys(patch, names.region())
    eidos = []
    for number, middle in middles.items():
        x, y = drawing.place(point_of(middle))
        eidos.append(
            Eido(
                number=number,
                terrain=terrains[number],
                neighbours=tuple(sorted(neighbours[number])),
                name=names.place(terrains[number]),
                region=region_at.get(middle) or waters_at(bearing(middle)),
                x=x,
                y=y,
                outline=drawing.outlines[number],
            )
        )
    return tuple(eidos)


def _in_reading_order(patches: Sequence[list[Cell]]) -> list[list[Cell]]:
    line_height = math.sqrt(_CELLS_IN_LAND)

    def position(patch: list[Cell]) -> tuple[int, float]:
        point = point_of(middle_of(patch))
        return round(point.imag / line_height), point.real

    return sorted(patches, key=position)


def _terrains(
    middles: Mapping[int, Cell],
    neighbours: Mapping[int, set[int]],
    owner: Mapping[Cell, int],
    land: int,
    chance: Random,
) -> dict[int, Terrain]:
    """Cliffs face the weather, with gorse beside them, reefs below and a ridge running inland."""
    weather = chance.random()

    def turn_from_weather(cell: Cell) -> float:
        return abs((bearing(cell) - weather + 0.5) % 1 - 0.5)

    terrains: dict[int, Terrain] = {n: "land" if n <= land else "sea" for n in middles}
    coast = [n for n in middles if n <= land and max(neighbours[n]) > land]
    coast.sort(key=lambda number: turn_from_weather(middles[number]))
    cliffs = max(1, len(coast) // 4)
    terrains |= dict.fromkeys(coast[:cliffs], "cliff")
    terrains |= dict.fromkeys(coast[cliffs : cliffs + len(coast) // 6], "gorse")
    for cell, number in owner.items():
        distance = abs(point_of(cell))
        on_ridge = distance > 4 and turn_from_weather(cell) * math.tau * distance < 0.5
        if on_ridge and terrains[number] == "land" and number not in coast:
            terrains[number] = "cliff"
    for number in coast[:cliffs]:
        for near in sorted(neighbours[number]):
            if near > land and chance.random() < 0.4:
                terrains[near] = "reef"
    return terrains
