"""A socket that comes back by itself, and sends again whatever was not answered."""

import asyncio
import json
import random
import secrets
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Protocol
from urllib.parse import urlsplit

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from errante.client.errors import ErranteError, Refused, Unreachable
from errante.client.links import socket_url
from errante.client.wire import Message

_WORTH_REPEATING = ("unavailable", "rate_limited")
_FRAME_TOO_BIG = 1009
_LONGEST_PAUSE = 1.0
_LONGEST_ID = 64
_SECONDS_TO_COUNT_AS_BACK = 2.0


class Socket(Protocol):
    """What the client needs of a transport. `recv` raises `OSError` once it is closed."""

    async def send(self, message: str, /) -> None: ...
    async def recv(self) -> str | bytes: ...
    async def close(self) -> None: ...


class Dial(Protocol):
    async def __call__(self, address: str, /) -> Socket:
        """Opens the socket at a `ws://` or `wss://` address."""


async def dial_websocket(address: str) -> Socket:
    on_this_machine = urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1")
    return await connect(
        address,
        proxy=None if on_this_machine else True,
        compression=None,
        max_size=None,
        ping_interval=10,
        ping_timeout=10,
        close_timeout=1,
    )


def random_id() -> str:
    return secrets.token_hex(12)


def _readable_text_of(request: Message) -> str:
    """The server refuses what it cannot read without an id, which would end the connection."""
    if not isinstance(request["id"], str) or len(request["id"]) > _LONGEST_ID:
        raise ValueError(f"an id is a string of up to {_LONGEST_ID} characters")
    text = json.dumps(request, ensure_ascii=False, allow_nan=False)
    text.encode()  # Raises on half a surrogate pair.
    return text


class Connection:
    """Each new socket is first sent `greeting()`, if that gives a request.

    `hear` gets the reply to that, and then every pushed message. `patience` is how many seconds
    to go on trying without an answer; None is for ever.
    """

    def __init__(
        self,
        url: str,
        *,
        patience: float | None,
        dial: Dial = dial_websocket,
        greeting: Callable[[], Message | None] = lambda: None,
        hear: Callable[[Message], None] = lambda _: None,
        ended: Callable[[], None] = lambda: None,
    ) -> None:
        self.failure: ErranteError | None = Unreachable("not connected: use `async with`")
        self._url = url.partition("#")[0]  # Errors name it, and a fragment holds a secret.
        self._patience = patience
        self._dial = dial
        self._greeting = greeting
        self._hear = hear
        self._ended = ended
        self._socket: Socket | None = None
        self._unanswered: dict[str, tuple[str, asyncio.Future[Message]]] = {}
        self._has_heard = False
        self._reader: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """Fails at once if nothing answers, since a wrong address is the likely cause."""
        socket = self._socket = await self._connect()
        self.failure = None
        self._reader = asyncio.create_task(self._stay_connected(socket))

    async def close(self) -> None:
        self._fail(Unreachable("the client is closed"))
        if self._reader is not None:
            self._reader.cancel()
            await asyncio.wait([self._reader])
        if self._socket is not None:
            await self._socket.close()

    async def request(self, request: Message) -> Message:
        request = {**request, "id": request.get("id") or random_id()}
        text = _readable_text_of(request)
        if request["id"] in self._unanswered:
            raise ValueError(f"a request with the id {request['id']!r} is still waiting")
        pacing = _Pacing(self._patience)
        while True:
            reply = await self._exchange(request["id"], text)
            if reply["type"] != "refused":
                return reply
            if reply["code"] not in _WORTH_REPEATING:
                raise Refused(reply)
            await pacing.wait_or_raise(Unreachable(reply["message"]))

    async def _exchange(self, request_id: str, text: str) -> Message:
        if self.failure is not None:
            raise self.failure
        reply: asyncio.Future[Message] = asyncio.get_running_loop().create_future()
        self._unanswered[request_id] = (text, reply)
        try:
            if self._socket is not None:
                with suppress(OSError, WebSocketException):  # The next socket sends it again.
                    await self._socket.send(text)
            return await reply
        finally:
            del self._unanswered[request_id]

    async def _connect(self) -> Socket:
        try:
            socket = await self._dial(socket_url(self._url))
            try:
                await self._greet(socket)
            except BaseException:
                await socket.close()
                raise
        except (OSError, WebSocketException) as error:
            raise Unreachable(f"cannot reach {self._url}: {str(error) or 'no answer'}") from error
        return socket

    async def _greet(self, socket: Socket) -> None:
        greeting = self._greeting()
        if greeting is None:
            return
        await socket.send(json.dumps({**greeting, "id": random_id()}))
        reply = json.loads(await socket.recv())
        if reply["type"] != "refused":
            self._hear(reply)
        elif reply["code"] in _WORTH_REPEATING:
            raise Unreachable(reply["message"])
        else:
            raise Refused(reply)

    async def _stay_connected(self, socket: Socket) -> None:
        pacing = None
        try:
            while True:
                opened_at, self._has_heard = monotonic(), False
                await self._listen(socket)
                was_back = self._has_heard or monotonic() - opened_at > _SECONDS_TO_COUNT_AS_BACK
                self._socket = None
                await socket.close()
                if pacing is None or was_back:
                    pacing = _Pacing(self._patience)
                else:
                    await pacing.wait_or_raise(Unreachable(f"{self._url} keeps dropping the line"))
                socket = self._socket = await self._reconnect(pacing)
                with suppress(OSError, WebSocketException):
                    for text, _ in list(self._unanswered.values()):
                        await socket.send(text)
        except ErranteError as error:
            self._fail(error)
        finally:
            self._fail(Unreachable("the connection has ended"))

    async def _listen(self, socket: Socket) -> None:
        try:
            while True:
                message = json.loads(await socket.recv())
                self._has_heard = True
                if "id" not in message:
                    self._hear(message)
                elif message["id"] in self._unanswered:
                    _, reply = self._unanswered[message["id"]]
                    if not reply.done():
                        reply.set_result(message)
                elif message["id"] is None:
                    raise Refused(message)  # Which request it was for cannot be told.
        except ConnectionClosed as closed:
            if closed.rcvd is not None and closed.rcvd.code == _FRAME_TOO_BIG:
                raise Refused({"code": "too_large", "message": closed.rcvd.reason}) from None
        except OSError:
            pass

    async def _reconnect(self, pacing: "_Pacing") -> Socket:
        while True:
            try:
                return await self._connect()
            except Unreachable as unreachable:
                await pacing.wait_or_raise(unreachable)

    def _fail(self, error: ErranteError) -> None:
        self.failure = self.failure or error
        for _, reply in self._unanswered.values():
            if not reply.done():
                reply.set_exception(self.failure)
        self._ended()


class _Pacing:
    """Growing pauses between tries, spread so that clients do not all return at once."""

    def __init__(self, patience: float | None) -> None:
        self._deadline = None if patience is None else monotonic() + patience
        self._pause = 0.05

    async def wait_or_raise(self, error: Unreachable) -> None:
        if self._deadline is not None and monotonic() >= self._deadline:
            raise error
        await asyncio.sleep(self._pause * random.uniform(0.5, 1))
        self._pause = min(self._pause * 2, _LONGEST_PAUSE)
