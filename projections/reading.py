"""Reading one stored record: its link in the chain, its events and its secrets."""

from collections.abc import Iterator
from typing import Protocol

import msgspec

from events.record import (
    FORMAT,
    Event,
    Record,
    Secret,
    chain_hash,
    decode_record,
    decode_secret,
    digest_of,
    split_secrets,
)
from events.table import Command, Commanded, Hidden, Sealed
from events.values import Value


class Stored(Protocol):
    """A record's bytes and hash, and its secrets as a JSON array (empty if there are none)."""

    @property
    def seq(self) -> int: ...
    @property
    def hash(self) -> str: ...
    @property
    def record(self) -> bytes: ...
    @property
    def secrets(self) -> bytes: ...


class Damaged(Exception):
    """The log cannot be trusted, or understood, from record `seq` on."""

    def __init__(self, seq: int, cause: str) -> None:
        super().__init__(f"record {seq}: {cause}")
        self.seq = seq
        self.cause = cause


class OpenSecret(Value, frozen=True):
    secret: Secret
    encoded: msgspec.Raw


class Reading(Value, frozen=True):
    """A stored record, decoded. `secrets` holds those that came with it, by digest."""

    stored: Stored
    record: Record
    secrets: dict[str, OpenSecret]

    def events(self) -> Iterator[Event]:
        """Its events in order, with the hidden ones whose bodies are here."""
        for event in self.record.events:
            if not isinstance(event, (Hidden, Sealed)):
                yield event
            elif event.digest in self.secrets:
                yield self.secrets[event.digest].secret.event

    def command(self) -> Command | None:
        """None if it has none, or if the command is hidden and its body is not here."""
        command = self.record.command
        if not isinstance(command, Hidden):
            return command
        body = self.secrets.get(command.digest)
        if body is not None and isinstance(body.secret.event, Commanded):
            return body.secret.event.command
        return None

    def lacks_secrets(self) -> bool:
        """Whether a hidden event or command is without its body. Sealed ones do not count."""
        for event in self.record.events:
            if type(event) is Hidden and event.digest not in self.secrets:
                return True
        command = self.record.command
        return type(command) is Hidden and command.digest not in self.secrets


def read(stored: Stored, seq: int, previous_hash: str) -> Reading:
    """Decodes what should be record `seq`, and checks that it follows `previous_hash`."""
    if stored.seq != seq:
        raise Damaged(seq, f"it is missing, and record {stored.seq} stands in its place")
    if chain_hash(previous_hash, stored.record) != stored.hash:
        raise Damaged(seq, "its hash does not follow from its bytes and the hash before it")
    if seq == 1:
        _require_known_format(stored.record)
    try:
        record = decode_record(stored.record)
        secrets = _open_secrets(stored.secrets, record) if stored.secrets else {}
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        cause = f"this version of Errante cannot read it, perhaps a newer one can ({error})"
        raise Damaged(seq, cause) from None
    if record.seq != seq:
        raise Damaged(seq, f"it calls itself record {record.seq}")
    return Reading(stored, record, secrets)


def _open_secrets(encoded: bytes, record: Record) -> dict[str, OpenSecret]:
    parts = (record.command, *record.events)
    digests = {part.digest for part in parts if isinstance(part, (Hidden, Sealed))}
    secrets = {}
    for body in split_secrets(encoded):
        digest = digest_of(body)
        if digest not in digests:
            raise Damaged(record.seq, "one of its secrets matches none of its digests")
        secrets[digest] = OpenSecret(decode_secret(body), body)
    return secrets


class _AnyEvent(msgspec.Struct):
    format: int = FORMAT


class _AnyRecord(msgspec.Struct):
    events: list[_AnyEvent]


def _require_known_format(first_record: bytes) -> None:
    try:
        events = msgspec.json.decode(first_record, type=_AnyRecord).events
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return  # The full decoding says what is wrong.
    if events and events[0].format != FORMAT:
        found = events[0].format
        raise Damaged(1, f"it is in format {found}, and this Errante reads {FORMAT}: upgrade it")
