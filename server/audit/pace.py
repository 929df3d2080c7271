"""Long work on the event loop: it lets other tables through, and says how far it has come."""

from collections.abc import Callable

from server.ledger.turns import Turns

Progress = Callable[[str, int, int], None]
"""Hears what is being done, how much of it is done, and the total. It may raise, to stop it."""


class Pace:
    def __init__(self, progress: Progress = lambda task, done, total: None) -> None:
        self._progress = progress
        self._turns = Turns()

    async def step(self, task: str, done: int, total: int) -> None:
        if self._turns.is_over():
            self._progress(task, done, total)
            await self._turns.give_way()
