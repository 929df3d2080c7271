"""Group commit: what is asked while one batch is on its way leaves together in the next."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from server.store.limits import BATCH_SIZE
from server.store.port import Entry

Request = TypeVar("Request")
Answer = TypeVar("Answer")

CLOSED = "The store is closed."


class Append(Struct, frozen=True, gc=False):
    table: str
    previous: str
    entry: Entry


class Batcher(Generic[Request, Answer]):
    """Gives requests to `send` in order, one batch at a time.

    `send` returns an answer or an error for each request. If it raises, so do the requests
    that wait behind that batch: none of them has to sit through a second timeout.
    """

    def __init__(
        self,
        send: Callable[[list[Request]], Awaitable[Sequence[Answer | Exception]]],
        size: int = BATCH_SIZE,
    ) -> None:
        self._size = size
        self._send = send
        self._loop = asyncio.get_running_loop()
        self._requests: list[Request] = []
        self._futures: list[asyncio.Future[Answer]] = []
        self._sender: asyncio.Task[None] | None = None

    def submit(self, request: Request) -> asyncio.Future[Answer]:
        future: asyncio.Future[Answer] = self._loop.create_future()
        self._requests.append(request)
        self._futures.append(future)
        if self._sender is None:
            self._sender = self._loop.create_task(self._send_all())
        return future

    async def finish(self) -> None:
        """Waits until all that was submitted has its answer."""
        if self._sender is not None:
            await asyncio.wait([self._sender])

    async def _send_all(self) -> None:
        try:
            while self._requests:
                self._answer(await self._send(self._requests[: self._size]))
        except Exception as error:
            for future in self._futures:
                if not future.done():
                    future.set_exception(error)
        finally:
            for future in self._futures:
                future.cancel()  # Any still open here belong to a loop that is shutting down.
            self._requests.clear()
            self._futures.clear()
            self._sender = None

    def _answer(self, answers: Sequence[Answer | Exception]) -> None:
        for future, answer in zip(self._futures, answers, strict=False):
            if future.done():
                continue
            if isinstance(answer, Exception):
                future.set_exception(answer)
            else:
                future.set_result(answer)
        del self._requests[: len(answers)]
        del self._futures[: len(answers)]
