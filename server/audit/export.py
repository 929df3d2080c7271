"""Writing a table as JSON Lines: a header, and then one line a record."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Raw

from events.record import FORMAT
from events.values import Digest, SeatId, Value
from projections.timeline import Timeline
from projections.view import secrets_for

KIND: Literal["errante-export"] = "errante-export"
_encode = msgspec.json.Encoder().encode
# Legal in a JSON string, but some editors and libraries take them for the end of a line.
_BREAKS = {mark.encode(): b"\\u%04x" % ord(mark) for mark in "\x85\u2028\u2029"}


class Header(Value, frozen=True, omit_defaults=True):
    """`audience` is a seat's id, and `head` the last record's hash. `picture` is in base64."""

    kind: Literal["errante-export"]
    format: int
    audience: SeatId
    count: Annotated[int, Meta(ge=1, le=2**53 - 1)]
    head: Digest
    picture: bytes = b""


class Line(Value, frozen=True, omit_defaults=True):
    """A commit message without its `changes`."""

    seq: Annotated[int, Meta(ge=1, le=2**53 - 1)]
    hash: Digest
    record: Raw
    secrets: tuple[Raw, ...] = ()


def header_line(timeline: Timeline, seat: str, end: int, picture: bytes) -> bytes:
    return _line(Header(KIND, FORMAT, seat, end, timeline.hash_at(end), picture))


def record_lines(timeline: Timeline, seat: str, after: int, end: int) -> Iterator[bytes]:
    for step in islice(timeline.steps(after), end - after):
        stored = step.reading.stored
        yield _line(Line(stored.seq, stored.hash, Raw(stored.record), secrets_for(step, seat)))


def _line(value: Header | Line) -> bytes:
    encoded = _encode(value)
    if not encoded.isascii():
        for mark, escape in _BREAKS.items():
            encoded = encoded.replace(mark, escape)
    return encoded + b"\n"
