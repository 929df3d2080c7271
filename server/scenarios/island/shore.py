"""The shape of the land, and of the sea around it."""

import heapq
import math
from collections.abc import Callable
from random import Random

from server.scenarios.island.grid import Cell, around, bearing, point_of

_WIDER_THAN_TALL = 1.3
_NARROWEST_SEA = 4


def raise_land(size: int, chance: Random) -> set[Cell]:
    """Waves of several lengths run round the shore, and make its capes and bays."""
    heights = {count: chance.uniform(0.4, 1) * 0.36 / count**0.75 for count in range(2, 10)}
    phases = {count: chance.random() for count in heights}

    def remoteness(cell: Cell) -> float:
        turn = bearing(cell)
        swell = sum(
            height * math.sin(math.tau * (count * turn + phases[count]))
            for count, height in heights.items()
        )
        return _from_centre(cell) / math.exp(swell)

    return _without_holes(_grown({Cell(0, 0)}, size, remoteness))


def surround_with_sea(land: set[Cell], size: int) -> set[Cell]:
    area = set(land)
    for _ in range(_NARROWEST_SEA):
        area |= {near for cell in area for near in around(cell)}
    return _without_holes(_grown(area, len(land) + size, _from_centre)) - land


def _from_centre(cell: Cell) -> float:
    point = point_of(cell)
    return math.hypot(point.real / _WIDER_THAN_TALL, point.imag)


def _grown(start: set[Cell], size: int, cost: Callable[[Cell], float]) -> set[Cell]:
    area = set(start)
    edge = {near for cell in area for near in around(cell)} - area
    frontier = sorted((cost(cell), cell) for cell in edge)
    while len(area) < size:
        _, cell = heapq.heappop(frontier)
        area.add(cell)
        for near in around(cell):
            if near not in area and near not in edge:
                edge.add(near)
                heapq.heappush(frontier, (cost(near), near))
    return area


def _without_holes(area: set[Cell]) -> set[Cell]:
    reach = max(max(abs(cell.q), abs(cell.r)) for cell in area) + 1
    span = range(-reach, reach + 1)
    inside = {Cell(q, r) for q in span for r in span}
    frontier = [Cell(reach, reach)]
    while frontier:
        cell = frontier.pop()
        if cell in inside and cell not in area:
            inside.remove(cell)
            frontier += around(cell)
    return inside
