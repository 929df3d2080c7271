"""The fine hexagonal grid that an island is grown on. Points are complex numbers, with y south."""

import heapq
import math
from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple

_STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
_ROUNDS_OF_EVENING_OUT = 5


class Cell(NamedTuple):
    q: int
    r: int


def around(cell: Cell) -> list[Cell]:
    """Clockwise from the east."""
    return [Cell(cell.q + q, cell.r + r) for q, r in _STEPS]


def point_of(cell: Cell) -> complex:
    return complex(cell.q + cell.r / 2, cell.r * math.sqrt(3) / 2)


def bearing(cell: Cell) -> float:
    """From the grid's centre, as a part of a whole turn clockwise from the north."""
    point = point_of(cell)
    return math.atan2(point.real, -point.imag) / math.tau % 1


def middle_of(patch: Sequence[Cell]) -> Cell:
    centre = sum(map(point_of, patch)) / len(patch)
    return min(patch, key=lambda cell: abs(point_of(cell) - centre))


def split(cells: Collection[Cell], count: int, chance: Random) -> list[list[Cell]]:
    """Divides a connected area into `count` connected patches of about one size."""
    patches = _halves(sorted(cells), count, chance)
    for _ in range(_ROUNDS_OF_EVENING_OUT):
        patches = _grown_from([middle_of(patch) for patch in patches], cells)
    return patches


def _halves(cells: list[Cell], count: int, chance: Random) -> list[list[Cell]]:
    """Cuts across the longer side, a little askew, again and again."""
    if count == 1:
        return [cells]
    points = [point_of(cell) for cell in cells]
    xs, ys = [point.real for point in points], [point.imag for point in points]
    skew = chance.uniform(-0.5, 0.5)
    along = complex(1, skew) if max(xs) - min(xs) > max(ys) - min(ys) else complex(skew, 1)
    ordered = sorted(cells, key=lambda cell: (point_of(cell) / along).real)
    first = count // 2
    cut = len(cells) * first // count
    return _halves(ordered[:cut], first, chance) + _halves(ordered[cut:], count - first, chance)


def _grown_from(seeds: Sequence[Cell], cells: Collection[Cell]) -> list[list[Cell]]:
    patches: list[list[Cell]] = [[] for _ in seeds]
    origins = [point_of(seed) for seed in seeds]
    free = set(cells)
    frontier = [(0.0, index, seed) for index, seed in enumerate(seeds)]
    while frontier:
        _, index, cell = heapq.heappop(frontier)
        if cell not in free:
            continue
        free.remove(cell)
        patches[index].append(cell)
        for near in around(cell):
            if near in free:
                heapq.heappush(frontier, (abs(point_of(near) - origins[index]), index, near))
    return patches
