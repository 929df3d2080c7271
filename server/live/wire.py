"""One TCP connection: HTTP and WebSocket framing, back pressure and keepalive.

This drives the sans-I/O layer of `websockets` directly. An idle connection then costs no task,
and a commit is framed once for all who get it.
"""

import asyncio
from collections.abc import Callable
from enum import IntEnum
from time import monotonic
from typing import Protocol, cast

import structlog
from websockets.http11 import Request, Response
from websockets.protocol import SEND_EOF, State
from websockets.server import ServerProtocol

from server.ledger.turns import SECONDS_A_TURN
from server.live import limits
from server.live.frames import short_text_in
from server.live.gathering import Gathering
from server.live.inbox import Inbox

log = structlog.get_logger()

_BYTES_A_BITE = 4096


class CloseCode(IntEnum):
    RESTARTING = 1012
    REVOKED = 4001
    DIVERGED = 4002
    NOT_JOINED = 4003
    DELETED = 4004


class Listener(Protocol):
    """Hears what happens on an open WebSocket."""

    def received(self, message: bytes, *, text: bool) -> None: ...
    def ended(self) -> None: ...


class Wires(set["Wire"]):
    """A server's connections. What one is sent in a turn of the event loop leaves in one write."""

    def __init__(self) -> None:
        self.arrived = Gathering(_hear_each)
        self.due = Gathering(_write_each)


def _hear_each(arrived: list[tuple["Wire", bytes]]) -> None:
    for wire, message in arrived:
        wire.hear(message, text=True)


def _write_each(due: list["Wire"]) -> None:
    for wire in due:
        wire.write_now()


class Wire(asyncio.Protocol):
    """`requested` gets the HTTP request, and answers it with `respond` or `upgrade`."""

    def __init__(self, everyone: Wires, requested: Callable[["Wire", Request], None]) -> None:
        self.address = ""
        self.listener: Listener | None = None
        self._everyone = everyone
        self._requested = requested
        self._protocol = ServerProtocol(max_size=limits.MAX_FRAME)
        self._inbox = Inbox(self._protocol)
        self._heard_at = monotonic()
        self._close_by: float | None = self._heard_at + limits.SECONDS_TO_JOIN
        self._writable: asyncio.Future[None] | None = None
        self._unread = 0
        self._unsent: list[bytes] = []
        self._holds = 0
        self._open = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        peer = transport.get_extra_info("peername")
        self.address = peer[0] if peer else ""
        self._everyone.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._everyone.discard(self)
        self._end()
        self.resume_writing()

    def data_received(self, data: bytes) -> None:
        self._heard_at = monotonic()
        if self._inbox.is_empty and (message := short_text_in(data)) is not None:
            self._everyone.arrived.add((self, message))
            return
        self._everyone.arrived.hand_over()  # An earlier message of this client may be waiting.
        if len(data) <= _BYTES_A_BITE:
            self._take_in(data)
        else:
            self.hold_reading()
            self._take_in_by_bites(memoryview(data))

    def eof_received(self) -> None:
        """The transport closes after this. What can be answered at once still is."""
        self._everyone.arrived.hand_over()
        self.write_now()

    def pause_writing(self) -> None:
        self._writable = asyncio.get_running_loop().create_future()

    def resume_writing(self) -> None:
        if self._writable is not None:
            self._writable.set_result(None)
        self._writable = None
        self._unread = 0

    def respond(self, response: Response) -> None:
        if not (self._protocol.eof_sent or self._transport.is_closing()):
            self._protocol.send_response(response)
            self._flush()

    def upgrade(self, request: Request, listener: Listener) -> None:
        self.respond(self._protocol.accept(request))
        if self._protocol.state is State.OPEN:
            self.listener = listener
            self._open = True
            self._close_by = None
            request.headers.clear()  # The parser holds the request for as long as it lives.

    @property
    def is_open(self) -> bool:
        return self._open

    def hear(self, message: bytes, text: bool) -> None:
        if self._open and self.listener is not None:
            try:
                self.listener.received(message, text=text)
            except Exception:  # It must not cost other connections their messages.
                log.exception("reading a request failed")
                self.abort()

    def send(self, frame: bytes) -> None:
        """Never waits and never skips: a client that is too far behind is cut off, and resumes."""
        if self._open:
            if not self._unsent:
                self._everyone.due.add(self)
            self._unsent.append(frame)

    def write_now(self) -> None:
        data = b"".join(self._unsent)
        self._unsent.clear()
        if not data or self._transport.is_closing():
            return
        if self._writable is not None:
            if self._unread > limits.MAX_UNREAD:
                self.abort()
                return
            self._unread += len(data)
        self._transport.write(data)

    @property
    def is_drained(self) -> bool:
        return not self._unsent and self._writable is None

    async def drained(self) -> None:
        """Waits until the client has caught up with what was sent, or is gone."""
        self.write_now()
        if self._writable is not None:
            await asyncio.shield(self._writable)

    def hold_reading(self) -> None:
        """Reads no more from the socket until each hold has been released."""
        self._holds += 1
        if self._holds == 1 and not self._transport.is_closing():
            self._transport.pause_reading()

    def release_reading(self) -> None:
        self._holds -= 1
        if self._holds == 0 and not self._transport.is_closing():
            self._transport.resume_reading()

    def close(self, code: CloseCode, reason: str) -> None:
        if self._open:
            self._protocol.send_close(code, reason)
            self._flush()

    def abort(self) -> None:
        self._open = False
        self._transport.abort()

    def keep_alive(self, now: float) -> None:
        """Called every few seconds, in place of timers of its own."""
        silent_for = now - self._heard_at
        if self._close_by is not None:
            if now > self._close_by:
                self.abort()
        elif silent_for > limits.DEAD_AFTER_SECONDS:
            self.abort()
        elif silent_for > limits.PING_AFTER_SECONDS and self._open:
            self._protocol.send_ping(b"")
            self._flush()

    def _take_in_by_bites(self, data: memoryview) -> None:
        """One read can hold thousands of tiny frames, and others must not wait for them all."""
        deadline = monotonic() + SECONDS_A_TURN
        while data and monotonic() < deadline:
            self._take_in(bytes(data[:_BYTES_A_BITE]))
            data = data[_BYTES_A_BITE:]
        if data:
            asyncio.get_running_loop().call_soon(self._take_in_by_bites, data)
        else:
            self.release_reading()

    def _take_in(self, data: bytes) -> None:
        for taken in self._inbox.take(data):
            if isinstance(taken, Request):
                self._requested(self, taken)
            else:
                self.hear(*taken)
        self._flush()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            self._unsent.append(data)
            self.write_now()
            if data == SEND_EOF and not self._transport.is_closing():
                self._half_close()
        if self._open and self._protocol.state is not State.OPEN:
            self._close_by = monotonic() + limits.SECONDS_TO_CLOSE
            self._end()

    def _half_close(self) -> None:
        # Closing outright, with the client's bytes unread, would reset away our last words.
        try:
            self._transport.write_eof()
        except OSError:
            self.abort()

    def _end(self) -> None:
        self._open = False
        listener, self.listener = self.listener, None
        if listener is not None:
            listener.ended()
