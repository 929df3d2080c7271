"""One connection on a thread of its own, so that the event loop never waits for the disk."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from server.store.batching import CLOSED
from server.store.limits import PATIENCE_SECONDS
from server.store.port import Unavailable
from server.store.sqlite.layout import connect

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

LOCK_SECONDS = PATIENCE_SECONDS * 0.75


class Worker:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sqlite")
        self._db: sqlite3.Connection | None = None
        self._overdue: Future[None] | None = None
        self._closed = False

    async def run(
        self,
        job: Callable[Concatenate[sqlite3.Connection, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """Calls `job`, and again while another process holds the lock: it must be repeatable."""
        if self._closed:
            raise Unavailable(CLOSED)
        if self._overdue is not None and not self._overdue.done():
            raise self._failure("the disk does not answer")

        loop = asyncio.get_running_loop()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await loop.run_in_executor(
                    self._thread, self._persist, lambda db: job(db, *args, **kwargs)
                )
        except TimeoutError:
            if not self._closed:
                # This runs when the thread is free again. Until then, calls fail at once.
                self._overdue = self._thread.submit(lambda: None)
            raise self._failure("the disk does not answer") from None
        except sqlite3.DatabaseError as error:
            raise self._failure(str(error)) from error

    async def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        closing = asyncio.wrap_future(self._thread.submit(self._disconnect))
        self._thread.shutdown(wait=False)
        await asyncio.wait([closing], timeout=PATIENCE_SECONDS)

    def _persist(self, job: Callable[[sqlite3.Connection], Result]) -> Result:
        deadline = time.monotonic() + LOCK_SECONDS
        while True:
            try:
                if self._db is None:
                    self._db = connect(self._path)
                return job(self._db)
            except sqlite3.OperationalError as error:
                busy = getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
                if not busy or time.monotonic() > deadline:
                    raise
                time.sleep(0.001)

    def _disconnect(self) -> None:
        if self._db is not None:
            self._db.close()

    def _failure(self, cause: str) -> Unavailable:
        return Unavailable(f"Cannot use {self._path}: {cause}.")
