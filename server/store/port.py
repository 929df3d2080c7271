"""What the server needs of a store."""

from collections.abc import AsyncIterable, Awaitable, Callable, Mapping, Sequence
from typing import Protocol

from msgspec import Struct

NO_HASH = "0" * 64
"""The head hash of a table that has no entry."""


class Entry(Struct, frozen=True, gc=False):
    """One record as it is stored. `secrets` is empty when it has none."""

    seq: int
    hash: str
    record: bytes
    secrets: bytes = b""


class Head(Struct, frozen=True, gc=False):
    seq: int
    hash: str


class Unavailable(Exception):
    """The store did not answer, or could not write. What became of a write is unknown.

    The message is one line that names the cause, and holds no password.
    """


class Store(Protocol):
    """Every call ends within a bounded time, with its result or with `Unavailable`."""

    def append(self, table: str, previous: str, entry: Entry) -> Awaitable[bool]:
        """Stores `entry` durably if it comes right after the head, whose hash is `previous`.

        False if the head is another. True, too, if this very entry is already there.
        Appends made in one turn of the event loop share one round trip.
        """

    async def read(self, table: str, after: int, limit: int) -> list[Entry]:
        """Up to `limit` entries that follow seq `after`, in order."""

    async def heads(self, tables: Sequence[str]) -> list[Head]:
        """The head of each table; `Head(0, NO_HASH)` for one that does not exist.

        With no tables it still asks the store, and so tells whether the store is there.
        """

    async def tables(self) -> list[str]:
        """The ids of all tables."""

    async def install(self, table: str, entries: AsyncIterable[Entry], picture: bytes) -> bool:
        """Makes a table appear whole, with its picture if that is not empty, or not at all.

        False, with nothing changed, if the table exists. An error from `entries` passes through.
        The entries must count from 1 with no gap, or it raises `ValueError`.
        """

    async def picture(self, table: str) -> bytes:
        """The table's picture; empty if it has none."""

    async def delete(self, table: str) -> bool:
        """Removes all of a table. False if there was none."""

    async def setting(self, name: str, default: str | None = None) -> str | None:
        """A value that all nodes share. If there is none, `default` is stored and returned."""

    async def set_setting(self, name: str, value: str) -> None:
        """Replaces a shared value."""

    async def exchange(self, node: str, notices: Mapping[str, bytes]) -> dict[str, list[bytes]]:
        """Posts this node's notice at each table, and returns those of the other nodes there.

        A notice lapses a few seconds after it was last posted, and an empty one withdraws it.
        Notices are not durable.
        """

    def watch(self, table: str, ring: Callable[[], None]) -> None:
        """Calls `ring` soon after another node appends. Only a doorbell: it can be missed."""

    def unwatch(self, table: str) -> None: ...

    async def warnings(self) -> list[str]:
        """Each way in which the store is set up to lose what it has confirmed."""

    async def close(self) -> None: ...
