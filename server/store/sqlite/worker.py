"""One connection on a thread of its own, so that the event loop never waits for the disk."""

import asyncio
import sqlite3
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Concatenate, ParamSpec, TypeVar

from server.store.batching import CLOSED, Batcher
from server.store.limits import PATIENCE_SECONDS
from server.store.port import Unavailable
from server.store.sqlite.layout import connect

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

LOCK_SECONDS = PATIENCE_SECONDS * 0.75
SWITCH_SECONDS = 0.0002


class Stalled(Unavailable):
    """A failure that the jobs next in line would meet too, after a wait of their own."""


class Worker:
    """A job is called again while another process holds the lock, so it must be repeatable."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sqlite")
        self._line: Batcher[Callable[[Connection], Any], Any] = Batcher(self._take_turn, size=1)
        self._db: Connection | None = None
        self._overdue: Future[None] | None = None
        self._closed = False
        # A thread can claim the GIL only from one that has held it for a whole interval. A busy
        # loop that polls more often than the default 5 ms would starve this thread for seconds.
        sys.setswitchinterval(min(sys.getswitchinterval(), SWITCH_SECONDS))

    async def run(
        self,
        job: Callable[Concatenate[Connection, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """Runs a job in its turn. A long line that keeps moving is no failure."""
        result: Result = await self._line.submit(lambda db: job(db, *args, **kwargs))
        return result

    async def run_next(self, job: Callable[[Connection], Result]) -> Result:
        """Runs a job ahead of the line."""
        if self._closed:
            raise Unavailable(CLOSED)
        if self._overdue is not None and not self._overdue.done():
            raise Stalled(self._explain("the disk does not answer"))

        loop = asyncio.get_running_loop()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await loop.run_in_executor(self._thread, self._persist, job)
        except TimeoutError:
            if not self._closed:
                # This runs when the thread is free again. Until then, calls fail at once.
                self._overdue = self._thread.submit(lambda: None)
            raise Stalled(self._explain("the disk does not answer")) from None
        except sqlite3.DatabaseError as error:
            raise Unavailable(self._explain(str(error))) from error

    async def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        closing = asyncio.wrap_future(self._thread.submit(self._disconnect))
        self._thread.shutdown(wait=False)
        await asyncio.wait([closing], timeout=PATIENCE_SECONDS)
        await self._line.finish()

    async def _take_turn(self, jobs: list[Callable[[Connection], Any]]) -> list[Any]:
        try:
            return [await self.run_next(jobs[0])]
        except Stalled:
            raise
        except Exception as error:
            return [error]

    def _persist(self, job: Callable[[Connection], Result]) -> Result:
        deadline = time.monotonic() + LOCK_SECONDS
        while True:
            try:
                if self._db is None:
                    self._db = connect(self._path)
                return job(self._db)
            except sqlite3.OperationalError as error:
                if not getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                    raise
                if time.monotonic() > deadline:
                    raise Stalled(self._explain("another program keeps it locked")) from error
                time.sleep(0.001)

    def _disconnect(self) -> None:
        if self._db is not None:
            self._db.close()

    def _explain(self, cause: str) -> str:
        return f"Cannot use {self._path}: {cause}."
