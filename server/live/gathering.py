"""Doing one thing for many connections in a row, once a turn of the event loop.

The same work costs far less in a run than between system calls, which leave the CPU's caches cold.
"""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Gathering(Generic[Item]):
    """Gives `handle` all that was added, in order, before the event loop next waits."""

    def __init__(self, handle: Callable[[list[Item]], None]) -> None:
        self._handle = handle
        self._items: list[Item] = []

    def add(self, item: Item) -> None:
        if not self._items:
            asyncio.get_running_loop().call_soon(self.hand_over)
        self._items.append(item)

    def hand_over(self) -> None:
        items, self._items = self._items, []
        if items:
            self._handle(items)
