"""The board, indexed once. What takes a walk over all of it is worked out on first use."""

from collections import deque
from collections.abc import Iterable
from functools import cached_property
from weakref import WeakValueDictionary

from events.hunt import Clue
from events.scenario import Eido
from events.values import SEA_TERRAINS, Terrain, Value


class _Nearest(Value, frozen=True):
    steps: int
    eido: int


class Board:
    def __init__(self, eidos: Iterable[Eido]) -> None:
        self.listed = tuple(eidos)
        self.eidos = {eido.number: eido for eido in self.listed}

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Board) and self.eidos == other.eidos)

    def __hash__(self) -> int:
        return len(self.eidos)

    def neighbours(self, number: int) -> tuple[int, ...]:
        """In rising order."""
        return self.eidos[number].neighbours

    def is_sea(self, number: int) -> bool:
        return self.eidos[number].terrain in SEA_TERRAINS

    @cached_property
    def terrain_at(self) -> dict[int, Terrain]:
        return {number: eido.terrain for number, eido in self.eidos.items()}

    @cached_property
    def land(self) -> tuple[int, ...]:
        return tuple(sorted(number for number in self.eidos if not self.is_sea(number)))

    def seawards(self, number: int) -> int:
        """The neighbour fewest steps from the sea, the lowest of equals."""
        return self._towards(self._nearest_sea, number)

    def landwards(self, number: int) -> int:
        """The neighbour fewest steps from land, the lowest of equals."""
        return self._towards(self._nearest_land, number)

    def nearest_land(self, number: int) -> int:
        """The lowest of equals; the Eido itself if it is land, or if no land can be reached."""
        if not self.is_sea(number) or number not in self._nearest_land:
            return number
        return self._nearest_land[number].eido

    def fits(self, clue: Clue, number: int) -> bool:
        """Whether the clue would be true of a coin in this Eido."""
        eido = self.eidos[number]
        match clue.kind:
            case "coast" | "inland":
                return any(map(self.is_sea, eido.neighbours)) == (clue.kind == "coast")
            case "terrain" | "not_terrain":
                return (eido.terrain == clue.terrain) == (clue.kind == "terrain")
            case "region" | "not_region":
                return (eido.region == clue.region) == (clue.kind == "region")
            case "at_most" | "above":
                return (number <= (clue.number or 0)) == (clue.kind == "at_most")
            case "exactly":
                return number == clue.number

    def _towards(self, nearest: dict[int, _Nearest], number: int) -> int:
        neighbours = self.neighbours(number)
        if number not in nearest:
            return neighbours[0]
        return min(neighbours, key=lambda neighbour: nearest[neighbour].steps)

    @cached_property
    def _nearest_sea(self) -> dict[int, _Nearest]:
        return self._spread_from(sorted(filter(self.is_sea, self.eidos)))

    @cached_property
    def _nearest_land(self) -> dict[int, _Nearest]:
        return self._spread_from(self.land)

    def _spread_from(self, sources: Iterable[int]) -> dict[int, _Nearest]:
        """Breadth first from sources in rising order, so that the lowest of equals comes first."""
        nearest = {source: _Nearest(0, source) for source in sources}
        frontier = deque(nearest)
        while frontier:
            number = frontier.popleft()
            onward = _Nearest(nearest[number].steps + 1, nearest[number].eido)
            for neighbour in self.neighbours(number):
                if neighbour not in nearest:
                    nearest[neighbour] = onward
                    frontier.append(neighbour)
        return nearest


_boards: WeakValueDictionary[tuple[Eido, ...], Board] = WeakValueDictionary()


def shared_board(eidos: tuple[Eido, ...]) -> Board:
    """The board is most of a table's memory, and many tables play on the same one."""
    return _boards.setdefault(eidos, Board(eidos))
