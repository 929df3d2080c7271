"""The record: one command and all that came of it, with its bytes and its hash."""

from collections.abc import Iterable
from hashlib import sha256

import msgspec

from events.play import PlayEvent
from events.table import Command, Die, Hidden, Sealed, TableEvent
from events.values import Value

FORMAT = 1
GENESIS = "0" * 64
"""The hash before the first record."""

Event = PlayEvent | TableEvent


class Throw(Value, frozen=True, omit_defaults=True):
    """A record's open dice. Physical dice have no `key`, and no commitment to a `next` one."""

    rolls: tuple[Die, ...]
    key: str | None = None
    next: str | None = None


class Record(Value, frozen=True, omit_defaults=True):
    """`time` is in milliseconds since 1970, UTC. The host's records have no command."""

    seq: int
    time: int
    seat: str
    id: str
    events: tuple[Event | Hidden | Sealed, ...]
    command: Command | Hidden | None = None
    dice: Throw | None = None


class Secret(Value, frozen=True):
    """The body of a hidden event, stored beside its record."""

    audience: str
    salt: str
    event: Event


# RFC 8785 for what a record can hold: its keys are ASCII, and its numbers are safe integers.
canonical = msgspec.json.Encoder(order="sorted").encode
decode_record = msgspec.json.Decoder(Record).decode
decode_secret = msgspec.json.Decoder(Secret).decode
split_secrets = msgspec.json.Decoder(list[msgspec.Raw]).decode
"""The stored secrets of a record are a JSON array. Each one's digest is over its own bytes."""


def join_secrets(secrets: Iterable[bytes | msgspec.Raw]) -> bytes:
    """As they are stored: no bytes at all if there are none."""
    joined = b",".join(secrets)
    return b"[" + joined + b"]" if joined else b""


def chain_hash(previous: str, record: bytes) -> str:
    return sha256(previous.encode() + record).hexdigest()


def digest_of(secret: bytes | msgspec.Raw) -> str:
    return sha256(secret).hexdigest()
