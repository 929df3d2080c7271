"""Short messages pass the parser of `websockets` by. That must never change what is heard."""

import asyncio
import socket

import pytest
from hypothesis import given
from hypothesis import strategies as st
from structlog.testing import capture_logs
from websockets.frames import Frame, Opcode

from server.live.frames import frame_of, least_size_of, short_text_in
from server.live.wire import Wire, Wires

HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: here\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
SIZES = [0, 2, 125, 126, 127, 65_535, 65_536]


def sent(opcode, payload, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


def in_the_clear(opcode, payload):
    """Masked with zeros, so that the payload can pass for a frame of its own."""
    return bytes([0x80 | opcode, 0x80 | len(payload), 0, 0, 0, 0]) + payload


class Reader:
    """A real `Wire` on a real socket, handed its reads so that a test can say where they end."""

    def __init__(self, wires=None):
        self.heard = []
        self.wire = Wire(Wires() if wires is None else wires, self.upgrade)

    def upgrade(self, wire, request):
        wire.upgrade(request, self)

    def received(self, message, *, text):
        self.heard.append((message, text))

    def ended(self):
        pass

    async def __aenter__(self):
        ours, self.client = socket.socketpair()
        await asyncio.get_running_loop().connect_accepted_socket(lambda: self.wire, ours)
        return self

    async def __aexit__(self, *_):
        self.wire.abort()
        self.client.close()
        await asyncio.sleep(0)

    async def read(self, *pieces):
        for piece in pieces:
            self.wire.data_received(piece)
        await asyncio.sleep(0)
        return self.heard

    def reads_the_short_way(self):
        """Only such a message waits for the end of the turn."""
        before = len(self.heard)
        self.wire.data_received(sent(Opcode.TEXT, b"last"))
        return len(self.heard) == before


@pytest.mark.parametrize("size", SIZES[1:])
def test_a_frame_is_the_one_that_the_library_would_write(size):
    text = "x" * (size - len('""'))
    assert frame_of(text) == Frame(Opcode.TEXT, f'"{text}"'.encode()).serialize(mask=False)


@pytest.mark.parametrize("size", SIZES)
def test_a_whole_text_frame_is_read_the_short_way_if_it_is_under_64_kib(size):
    payload = bytes(number % 128 for number in range(size))
    frame = sent(Opcode.TEXT, payload)
    assert least_size_of(Frame(Opcode.TEXT, payload)) == len(frame)
    assert short_text_in(frame) == (payload if size < 65_536 else None)
    assert short_text_in(frame[:-1]) is None
    assert short_text_in(frame + b"\x81") is None


@pytest.mark.parametrize(
    "frame",
    [
        Frame(Opcode.TEXT, b"not masked").serialize(mask=False),
        sent(Opcode.TEXT, b"a first part", fin=False),
        sent(Opcode.BINARY, b"bytes"),
        sent(Opcode.PING, b"ping"),
        b"\xc1" + sent(Opcode.TEXT, b"compressed")[1:],
        b"\x81\xff" + bytes(4 + 127),
    ],
    ids=["unmasked", "fragment", "binary", "ping", "reserved bit", "eight bytes of size"],
)
def test_every_other_frame_is_left_to_the_library(frame):
    assert short_text_in(frame) is None


@st.composite
def messages(draw):
    payload = draw(st.binary(max_size=20) | st.binary(min_size=120, max_size=130))
    text = draw(st.booleans())
    cuts = sorted(draw(st.lists(st.integers(0, len(payload)), max_size=2)))
    parts = [payload[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    frames = []
    for place, part in enumerate(parts):
        opcode = Opcode.CONT if place else Opcode.TEXT if text else Opcode.BINARY
        frames.append(sent(opcode, part, fin=place == len(cuts)))
        frames += [sent(Opcode.PING, b"")] * draw(st.integers(0, 1))
    return (payload, text), frames


@given(st.lists(messages(), max_size=5), st.data())
async def test_however_the_bytes_are_cut_the_messages_are_heard_whole_and_in_order(said, data):
    pieces = [b""]
    for frame in [HANDSHAKE, *(frame for _, frames in said for frame in frames)]:
        cut = data.draw(st.just(0) | st.integers(0, len(frame)))
        pieces[-1] += frame[:cut]
        pieces.append(frame[cut:])
    async with Reader() as reader:
        assert await reader.read(*filter(None, pieces)) == [message for message, _ in said]
        assert reader.reads_the_short_way()


async def test_a_short_message_is_not_overtaken_by_the_next():
    async with Reader() as reader:
        heard = await reader.read(HANDSHAKE, sent(Opcode.TEXT, b"1"), sent(Opcode.BINARY, b"2"))
        assert heard == [(b"1", True), (b"2", False)]


@pytest.mark.parametrize("left_of_handshake", range(6))
async def test_the_rest_of_a_frame_is_not_taken_for_a_frame(left_of_handshake):
    inner = in_the_clear(Opcode.TEXT, b"inner")
    start = in_the_clear(Opcode.BINARY, b"\r\n\r\n" + inner).removesuffix(inner)
    cut = len(HANDSHAKE) - left_of_handshake
    async with Reader() as reader:
        heard = await reader.read(HANDSHAKE[:cut], HANDSHAKE[cut:] + start, inner)
        assert heard == [(b"\r\n\r\n" + inner, False)]
        assert reader.reads_the_short_way()


async def test_a_size_written_at_needless_length_is_read_and_so_is_what_follows():
    padded = b"\x82\xfe\x00\x02" + bytes(4) + b"hi"
    async with Reader() as reader:
        heard = await reader.read(HANDSHAKE, padded, sent(Opcode.TEXT, b"next"))
        assert heard == [(b"hi", False), (b"next", True)]


async def test_a_new_text_in_the_middle_of_a_message_fails_the_connection():
    pieces = HANDSHAKE, sent(Opcode.TEXT, b"", fin=False), sent(Opcode.TEXT, b"other")
    async with Reader() as reader:
        assert await reader.read(*pieces) == []
        assert not reader.wire.is_open


async def test_a_bug_in_hearing_one_connection_costs_no_other_its_message():
    wires = Wires()
    async with Reader(wires) as unlucky, Reader(wires) as other:
        await unlucky.read(HANDSHAKE)
        await other.read(HANDSHAKE)
        unlucky.heard = None
        with capture_logs() as lines:
            unlucky.wire.data_received(sent(Opcode.TEXT, b"1"))
            assert await other.read(sent(Opcode.TEXT, b"2")) == [(b"2", True)]
        assert not unlucky.wire.is_open
        assert [line["event"] for line in lines] == ["reading a request failed"]


async def test_a_client_that_has_stopped_sending_still_gets_its_pong(embedded_server):
    incoming, outgoing = await asyncio.open_connection("127.0.0.1", embedded_server.port)
    outgoing.write(HANDSHAKE)
    await incoming.readuntil(b"\r\n\r\n")
    outgoing.write(sent(Opcode.TEXT, b'{"type":"ping","id":"last"}'))
    outgoing.write_eof()
    assert await incoming.read() == frame_of({"type": "pong", "id": "last"})
    outgoing.close()
