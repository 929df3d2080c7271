"""The borders between patches of cells: who touches whom, and each one's outline."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from events.scenario import Point
from server.scenarios.island.grid import Cell, around, point_of

_UNITS_IN_A_CELL = 24
_ROUGHNESS = 0.3
_ROUNDS_OF_SMOOTHING = 2

Corner = Cell
"""The sum of the three cells that meet there, which no other corner has."""


@dataclass(frozen=True)
class Drawing:
    origin: complex
    outlines: dict[int, tuple[Point, ...]]

    def place(self, point: complex) -> Point:
        moved = (point - self.origin) * _UNITS_IN_A_CELL
        return round(moved.real), round(moved.imag)


def neighbours_of(owner: Mapping[Cell, int]) -> dict[int, set[int]]:
    neighbours: dict[int, set[int]] = defaultdict(set)
    for cell, number in owner.items():
        neighbours[number] |= {owner.get(near, number) for near in around(cell)} - {number}
    return neighbours


def outlines_of(owner: Mapping[Cell, int], chance: Random) -> Drawing:
    """A corner is moved once for all who share it, so the outlines tile with no gap."""
    following: dict[int, dict[Corner, Corner]] = defaultdict(dict)
    for cell, number in owner.items():
        ring = around(cell)
        for side, near in enumerate(ring):
            if owner.get(near) != number:
                start = _corner(cell, ring[side - 1], near)
                following[number][start] = _corner(cell, near, ring[(side + 1) % 6])
    points = _smoothed(following, chance)
    left = min(point.real for point in points.values())
    top = min(point.imag for point in points.values())
    drawing = Drawing(complex(left, top), {})
    for number, steps in following.items():
        drawing.outlines[number] = tuple(drawing.place(points[at]) for at in _outer_loop(steps))
    return drawing


def _corner(one: Cell, two: Cell, three: Cell) -> Corner:
    return Cell(one.q + two.q + three.q, one.r + two.r + three.r)


def _smoothed(
    following: Mapping[int, Mapping[Corner, Corner]], chance: Random
) -> dict[Corner, complex]:
    joined: dict[Corner, set[Corner]] = defaultdict(set)
    for steps in following.values():
        for start, end in steps.items():
            joined[start].add(end)
            joined[end].add(start)
    points = {
        corner: point_of(corner) / 3
        + complex(chance.uniform(-1, 1), chance.uniform(-1, 1)) * _ROUGHNESS
        for corner in sorted(joined)
    }
    for _ in range(_ROUNDS_OF_SMOOTHING):
        points = {
            corner: (points[corner] + sum(points[near] for near in sorted(ends)) / len(ends)) / 2
            for corner, ends in joined.items()
        }
    return points


def _outer_loop(steps: Mapping[Corner, Corner]) -> list[Corner]:
    loop = [min(steps)]  # The least corner is on the outside.
    while steps[loop[-1]] != loop[0]:
        loop.append(steps[loop[-1]])
    return loop
