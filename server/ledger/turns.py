"""Long work on the event loop goes in short turns, and the other tables play between them."""

import asyncio
from time import perf_counter

SECONDS_A_TURN = 0.001


class Turns:
    """Goes by the clock and not by a count, since one record can cost a hundred times another."""

    def __init__(self) -> None:
        self._ends_at = perf_counter() + SECONDS_A_TURN

    def is_over(self) -> bool:
        return perf_counter() > self._ends_at

    async def give_way(self) -> None:
        await asyncio.sleep(0)
        self._ends_at = perf_counter() + SECONDS_A_TURN
