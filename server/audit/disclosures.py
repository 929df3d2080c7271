"""What a `Reveal` opens is put back beside the digests that stand for it, for any seat's audit."""

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from events.record import digest_of, join_secrets, split_secrets
from server.store.port import Entry

_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class _Part(msgspec.Struct):
    type: str
    digest: str = ""
    secrets: tuple[Raw, ...] = ()


class _Parts(msgspec.Struct):
    events: tuple[_Part, ...]


class Disclosures:
    """A disclosure has a secret's very bytes, so only a true one finds a digest to stand beside."""

    def __init__(self) -> None:
        self._bodies: dict[str, bytes] = {}

    def __contains__(self, digest: str) -> bool:
        return digest in self._bodies

    def gather(self, entry: Entry) -> None:
        if b'"Revealed"' in entry.record:
            for part in _parts_of(entry):
                self._bodies |= {digest_of(body): bytes(body) for body in part.secrets}

    def added_to(self, entry: Entry) -> Entry:
        if not self._bodies or b'"Hidden"' not in entry.record:
            return entry
        opened = [self._bodies[part.digest] for part in _parts_of(entry) if part.digest in self]
        try:
            held = split_secrets(entry.secrets) if entry.secrets else []
        except _UNREADABLE:
            return entry
        return replace(entry, secrets=join_secrets([*held, *opened]))


def _parts_of(entry: Entry) -> tuple[_Part, ...]:
    try:
        return msgspec.json.decode(entry.record, type=_Parts).events
    except _UNREADABLE:
        return ()  # The audit says what is wrong when it gets to this record.
