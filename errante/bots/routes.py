"""A traveller's rough sense of the board: about how many turns it is from one Eido to another."""

import heapq
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from errante.client.wire import Board

_WATER = ("sea", "reef")
_A_STEP = 1 / 3.5
_A_MOVE_CUT_SHORT = 0.5
_DISLIKE_OF = {"sea": 0.5, "reef": 1.5}
_EIDOS_REMEMBERED = 100_000

Turns = Mapping[int, float]
"""By Eido. One that cannot be reached is left out."""


class Legs(NamedTuple):
    """The rolls that a character needs to leave a cliff, and the water."""

    climb: int
    swim: int | None


class Routes:
    """These are guesses to steer by. Where a roll really leads, the server says."""

    def __init__(self, board: Board) -> None:
        self.terrain = {eido["number"]: eido["terrain"] for eido in board["eidos"]}
        self.neighbours = {eido["number"]: eido["neighbours"] for eido in board["eidos"]}
        self.land = [number for number, kind in self.terrain.items() if kind not in _WATER]
        remembering = lru_cache(maxsize=max(16, _EIDOS_REMEMBERED // len(self.terrain)))
        self._turns = remembering(self._measure)

    def turns_from(self, eido: int, legs: Legs) -> Turns:
        return self._turns(eido, legs, True)

    def turns_to(self, eido: int, legs: Legs) -> Turns:
        return self._turns(eido, legs, False)

    def shore_of(self, eido: int) -> Iterable[int]:
        return [near for near in self.neighbours[eido] if self.terrain[near] not in _WATER]

    def _measure(self, centre: int, legs: Legs, outwards: bool) -> Turns:
        settled: dict[int, float] = {}
        frontier = [(0.0, centre)]
        while frontier:
            turns, here = heapq.heappop(frontier)
            if here in settled:
                continue
            settled[here] = turns
            for near in self.neighbours[here]:
                step = self._step(here, near, legs) if outwards else self._step(near, here, legs)
                if step is not None and near not in settled:
                    heapq.heappush(frontier, (turns + step, near))
        return settled

    def _step(self, origin: int, destination: int, legs: Legs) -> float | None:
        leaving, entering = self.terrain[origin], self.terrain[destination]
        if legs.swim is None and (leaving in _WATER or entering in _WATER):
            return None
        if leaving == "land":
            turns = _A_STEP if entering == "land" else _A_STEP + _A_MOVE_CUT_SHORT
        else:
            needed = legs.swim if leaving in _WATER and legs.swim else legs.climb
            turns = 6 / (7 - needed)
        return turns + _DISLIKE_OF.get(entering, 0)
