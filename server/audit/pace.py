"""Long work on the event loop: it lets other tables through, and says how far it has come."""

import asyncio
from collections.abc import Callable
from time import perf_counter

SLICE_SECONDS = 0.002

Progress = Callable[[str, int, int], None]
"""Hears what is being done, how much of it is done, and the total. It may raise, to stop it."""


class Pace:
    def __init__(self, progress: Progress = lambda task, done, total: None) -> None:
        self._progress = progress
        self._pause_at = perf_counter() + SLICE_SECONDS

    async def step(self, task: str, done: int, total: int) -> None:
        if perf_counter() >= self._pause_at:
            self._progress(task, done, total)
            await asyncio.sleep(0)
            self._pause_at = perf_counter() + SLICE_SECONDS
