"""One TCP connection: HTTP and WebSocket framing, back pressure and keepalive.

This drives the sans-I/O layer of `websockets` directly. An idle connection then costs no task,
and a commit is framed once for all who get it.
"""

import asyncio
import struct
from collections.abc import Callable
from enum import IntEnum
from time import monotonic
from typing import Protocol, cast

import msgspec
from websockets.frames import Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import SEND_EOF, State
from websockets.server import ServerProtocol

from server.ledger.turns import SECONDS_A_TURN
from server.live import limits

_encode = msgspec.json.Encoder().encode

_BYTES_A_BITE = 4096
_WHOLE_TEXT = 0x80 | Opcode.TEXT


class CloseCode(IntEnum):
    RESTARTING = 1012
    REVOKED = 4001
    DIVERGED = 4002
    NOT_JOINED = 4003
    DELETED = 4004


def frame_of(message: object) -> bytes:
    """RFC 6455, 5.2. The two short headers are written here, since every command needs both."""
    payload = _encode(message)
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", _WHOLE_TEXT, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", _WHOLE_TEXT, 126, size) + payload
    return Frame(Opcode.TEXT, payload).serialize(mask=False)


class Listener(Protocol):
    """Hears what happens on an open WebSocket."""

    def received(self, message: bytes, *, text: bool) -> None: ...
    def ended(self) -> None: ...


class Wires(set["Wire"]):
    """A server's connections. What one is sent in a turn of the event loop leaves in one write."""

    def __init__(self) -> None:
        self._due: list[Wire] = []

    def write_soon(self, wire: "Wire") -> None:
        if not self._due:
            asyncio.get_running_loop().call_soon(self._write_all)
        self._due.append(wire)

    def _write_all(self) -> None:
        due, self._due = self._due, []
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
        self._fragments = bytearray()
        self._fragments_are_text = True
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
        if len(data) <= _BYTES_A_BITE:
            self._take_in(data)
        else:
            self.hold_reading()
            self._take_in_by_bites(memoryview(data))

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

    def send(self, frame: bytes) -> None:
        """Never waits and never skips: a client that is too far behind is cut off, and resumes."""
        if self._open:
            if not self._unsent:
                self._everyone.write_soon(self)
            self._unsent.append(frame)

    def write_now(self) -> None:
        if self._unsent:
            data = b"".join(self._unsent)
            self._unsent.clear()
            self._write(data)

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
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Frame):
                self._frame_received(event)
            elif isinstance(event, Request):
                self._requested(self, event)
        self._flush()

    def _frame_received(self, frame: Frame) -> None:
        if not self._open or self.listener is None:
            return
        if frame.opcode is Opcode.TEXT and frame.fin:
            self.listener.received(bytes(frame.data), text=True)
        elif frame.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
            if frame.opcode is not Opcode.CONT:
                self._fragments_are_text = frame.opcode is Opcode.TEXT
            self._fragments += frame.data
            if frame.fin:
                message, self._fragments = bytes(self._fragments), bytearray()
                self.listener.received(message, text=self._fragments_are_text)

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            self.write_now()
            if data != SEND_EOF:
                self._write(data)
            elif not self._transport.is_closing():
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

    def _write(self, data: bytes) -> None:
        if self._transport.is_closing():
            return
        if self._writable is not None:
            if self._unread > limits.MAX_UNREAD:
                self.abort()
                return
            self._unread += len(data)
        self._transport.write(data)

    def _end(self) -> None:
        self._open = False
        listener, self.listener = self.listener, None
        if listener is not None:
            listener.ended()
