"""Short messages pass the parser of `websockets` by. That must never change what is heard."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from server.live.frames import frame_of, least_size_of, short_text_in
from server.live.inbox import Inbox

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
    """Reads as a `Wire` does, and counts what it read the short way."""

    def __init__(self, *handshake):
        self.protocol = ServerProtocol()
        self.inbox = Inbox(self.protocol)
        self.heard = []
        self.short = 0
        self.read(*handshake or [HANDSHAKE])

    def read(self, *pieces):
        for piece in pieces:
            if self.inbox.is_empty and (message := short_text_in(piece)) is not None:
                self.short += 1
                self.heard.append((message, True))
                continue
            for taken in self.inbox.take(piece):
                if isinstance(taken, Request):
                    self.protocol.send_response(self.protocol.accept(taken))
                else:
                    self.heard.append(taken)
        return self.heard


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
def test_however_the_bytes_are_cut_the_messages_are_heard_whole_and_in_order(said, data):
    pieces = [b""]
    for frame in [frame for _, frames in said for frame in frames]:
        cut = data.draw(st.just(0) | st.integers(0, len(frame)))
        pieces[-1] += frame[:cut]
        pieces.append(frame[cut:])
    reader = Reader()
    assert reader.read(*filter(None, pieces)) == [message for message, _ in said]
    before = reader.short
    reader.read(sent(Opcode.TEXT, b"last"))
    assert reader.short == before + 1


def test_the_rest_of_a_frame_is_not_taken_for_a_frame():
    inner = in_the_clear(Opcode.TEXT, b"inner")
    outer = in_the_clear(Opcode.BINARY, inner)
    header = outer.removesuffix(inner)
    assert Reader().read(header, inner) == [(inner, False)]
    assert Reader(HANDSHAKE + header).read(inner) == [(inner, False)]
    assert Reader(HANDSHAKE[:-2], HANDSHAKE[-2:] + header).read(inner) == [(inner, False)]


def test_a_size_written_at_needless_length_is_read_and_so_is_what_follows():
    padded = b"\x82\xfe\x00\x02" + bytes(4) + b"hi"
    assert Reader().read(padded, sent(Opcode.TEXT, b"next")) == [(b"hi", False), (b"next", True)]


def test_a_new_text_in_the_middle_of_a_message_fails_the_connection():
    reader = Reader()
    assert reader.read(sent(Opcode.TEXT, b"", fin=False), sent(Opcode.TEXT, b"other")) == []
    assert reader.protocol.state is not State.OPEN


async def test_short_and_fragmented_requests_are_answered_in_order(one_room):
    peer = await one_room.connect()
    ids = [str(number) for number in range(200)]
    for each in ids:
        ping = json.dumps({"type": "ping", "id": each})
        await peer.socket.send([ping[:9], ping[9:]] if int(each) % 3 == 0 else ping)
    assert [(await peer.reply())["id"] for _ in ids] == ids
