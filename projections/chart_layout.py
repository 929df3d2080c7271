"""Where to draw each Eido, on a board that may give no coordinates. Points are complex numbers."""

import cmath
import math
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from statistics import median

from events.scenario import Eido

Links = Mapping[int, Sequence[int]]

_PIVOTS = 12
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_MOST_ROUNDS = 120
_MOVES_TO_SPEND = 40_000
_MOST_IN_A_CROWD = 12


def lay_out(eidos: Sequence[Eido]) -> dict[int, complex]:
    """Given coordinates are kept. The same board always gets the same layout."""
    links = _joined_up(eidos)
    placed = {eido.number: point for eido in eidos if (point := _given(eido)) is not None}
    if len(set(placed.values())) >= 2:
        return _beside_neighbours(placed, links, spacing_of(eidos, placed))
    rough = _by_distances(links)
    step = spacing_of(eidos, rough)
    # The nudge parts Eidos that have the same neighbours, and so would share a point.
    nudged = {
        number: point / step + cmath.rect(0.1, index * _GOLDEN_ANGLE)
        for index, (number, point) in enumerate(rough.items())
    }
    return _relaxed(nudged, links)


def spacing_of(eidos: Sequence[Eido], points: Mapping[int, complex]) -> float:
    """The usual distance between neighbours."""
    lengths = [
        length
        for eido in eidos
        for near in eido.neighbours
        if eido.number in points
        and near in points
        and (length := abs(points[eido.number] - points[near])) > 1e-9
    ]
    if lengths:
        return median(lengths)
    first = next(iter(points.values()), 0j)
    reach = max((abs(point - first) for point in points.values()), default=0)
    return reach / math.sqrt(len(eidos)) if reach else 1


def _given(eido: Eido) -> complex | None:
    if eido.x is not None and eido.y is not None:
        return complex(eido.x, eido.y)
    if eido.outline:
        return sum(complex(x, y) for x, y in eido.outline) / len(eido.outline)
    return None


def _joined_up(eidos: Sequence[Eido]) -> Links:
    """The links, and one more for each separate part, so that the parts lie side by side."""
    links = {eido.number: list(eido.neighbours) for eido in eidos}
    seen: set[int] = set()
    last = None
    for number in links:
        if number not in seen:
            part = _steps_from(number, links)
            seen.update(part)
            if last is not None:
                links[last].append(number)
                links[number].append(last)
            last = next(reversed(part))
    return links


def _steps_from(start: int, links: Links) -> dict[int, int]:
    steps = {start: 0}
    queue = deque([start])
    while queue:
        number = queue.popleft()
        for near in links[number]:
            if near not in steps:
                steps[near] = steps[number] + 1
                queue.append(near)
    return steps


def _beside_neighbours(
    placed: dict[int, complex], links: Links, spacing: float
) -> dict[int, complex]:
    queue = deque(placed)
    while queue:
        for number in links[queue.popleft()]:
            if number not in placed:
                known = [placed[near] for near in links[number] if near in placed]
                aside = cmath.rect(spacing / len(known), len(placed) * _GOLDEN_ANGLE)
                placed[number] = sum(known) / len(known) + aside
                queue.append(number)
    return placed


def _by_distances(links: Links) -> dict[int, complex]:
    """Pivot MDS (Brandes and Pich): the two main axes of the distances to a few far-flung Eidos."""
    numbers = list(links)
    columns: list[list[float]] = []
    nearest = dict.fromkeys(numbers, len(numbers))
    for _ in range(min(_PIVOTS, len(numbers))):
        steps = _steps_from(max(numbers, key=nearest.__getitem__), links)
        nearest = {number: min(nearest[number], steps[number]) for number in numbers}
        squares = [steps[number] ** 2 for number in numbers]
        mean = sum(squares) / len(squares)
        columns.append([square - mean for square in squares])
    rows = [[value - sum(row) / len(row) for value in row] for row in zip(*columns, strict=True)]
    centred = list(zip(*rows, strict=True))
    products = [[_dot(one, other) for other in centred] for one in centred]
    east = _main_axis(products, across=[0.0] * len(products))
    south = _main_axis(products, across=east)
    return {
        number: complex(_dot(row, east), _dot(row, south))
        for number, row in zip(numbers, rows, strict=True)
    }


def _main_axis(matrix: Sequence[Sequence[float]], across: Sequence[float]) -> list[float]:
    axis = [math.sin(index * index + 1) for index in range(len(matrix))]
    for _ in range(100):
        axis = [_dot(row, axis) for row in matrix]
        overlap = _dot(axis, across)
        axis = [value - overlap * other for value, other in zip(axis, across, strict=True)]
        length = math.hypot(*axis) or 1
        axis = [value / length for value in axis]
    return axis


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return sum(a * b for a, b in zip(one, other, strict=True))


def _relaxed(points: dict[int, complex], links: Links) -> dict[int, complex]:
    """Links pull towards a length of 1, and Eidos that are too close push each other away."""
    for _ in range(min(_MOST_ROUNDS, _MOVES_TO_SPEND // len(points))):
        squares: dict[complex, list[int]] = defaultdict(list)
        for number, point in points.items():
            squares[_square(point)].append(number)
        for number, point in points.items():
            pull = sum(_towards(points[near] - point, 1) for near in links[number])
            push = sum(
                _towards(gap, 1.3)
                for other in _crowd(squares, _square(point))
                if 0 < abs(gap := points[other] - point) < 1.3
            )
            points[number] = point + pull / max(1, len(links[number])) * 0.5 + push * 0.25
    return points


def _square(point: complex) -> complex:
    return complex(point.real // 1.3, point.imag // 1.3)


def _crowd(squares: Mapping[complex, list[int]], middle: complex) -> list[int]:
    nearby = (middle + complex(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1))
    return [number for at in nearby for number in squares.get(at, [])[:_MOST_IN_A_CROWD]]


def _towards(gap: complex, length: float) -> complex:
    """The move that would make this gap as long as `length`."""
    return gap - gap / abs(gap) * length if gap else 0j
