"""From the bytes that a client sends to its HTTP request, and then to its whole messages."""

from collections.abc import Iterator

from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.server import ServerProtocol

from server.live.frames import least_size_of

_END_OF_REQUEST = b"\r\n\r\n"


class Inbox:
    """While it `is_empty`, the next bytes start a message, and may be read without it."""

    def __init__(self, protocol: ServerProtocol) -> None:
        self.is_empty = False
        self._protocol = protocol
        self._unparsed = 0
        """Bytes of an unfinished frame that the parser holds. Too high a count costs only speed."""
        self._tail: bytes | None = b""
        """Until the request has ended, its last bytes: that end may lie across two reads."""
        self._fragments: bytearray | None = None
        self._fragments_are_text = True

    def take(self, data: bytes) -> Iterator[Request | tuple[bytes, bool]]:
        """What `data` completes. Each message comes with whether it is text."""
        self._protocol.receive_data(data)
        self._unparsed += len(self._after_request(data))
        for event in self._protocol.events_received():
            if isinstance(event, Request):
                yield event
            elif isinstance(event, Frame):
                self._unparsed -= least_size_of(event)
                if message := self._completed_by(event):
                    yield message
        self.is_empty = self._unparsed == 0 and self._fragments is None and self._tail is None

    def _after_request(self, data: bytes) -> bytes:
        if self._tail is None:
            return data
        request, end, rest = (self._tail + data).partition(_END_OF_REQUEST)
        self._tail = None if end else request[-len(_END_OF_REQUEST) :]
        return rest

    def _completed_by(self, frame: Frame) -> tuple[bytes, bool] | None:
        if frame.opcode in (Opcode.TEXT, Opcode.BINARY):
            self._fragments = bytearray()
            self._fragments_are_text = frame.opcode is Opcode.TEXT
        elif frame.opcode is not Opcode.CONT:
            return None
        assert self._fragments is not None, "the parser refuses a continuation of nothing"
        self._fragments += frame.data
        if not frame.fin:
            return None
        message, self._fragments = bytes(self._fragments), None
        return message, self._fragments_are_text
