"""The requests for replay and audit. With `as`, the GM looks through a seat's eyes."""

from typing import Literal

from msgspec import field

from events.values import Digest, SeatId, Seq, Tagged
from server.live.requests import Credential, HostRequest, RandomId, RequestId, TableId


class AskTimeline(Tagged, frozen=True, tag="timeline"):
    """The rounds, turns and key moments of the records that follow `after`, up to `end`."""

    id: RequestId
    after: Seq = 0
    end: Seq | None = None
    eyes: SeatId | None = field(default=None, name="as")


class AskRewindPreview(Tagged, frozen=True, tag="rewind_preview"):
    """For the GM: what undoing the last command, restarting the turn or a rewind `to` would do."""

    id: RequestId
    to: Seq | None = None


class Fork(Tagged, frozen=True, tag="fork"):
    """Open a new table from record `at`, by default the last. Safe to send again.

    It is of the joined table for its GM, or of `table` with the host key.
    """

    id: RandomId
    at: Seq | None = None
    key: Credential | None = None
    table: TableId | None = None


class AskExport(Tagged, frozen=True, tag="export"):
    """One piece of an export. For the next, send the reply's `next` as `after`, and `end`."""

    id: RequestId
    after: Seq = 0
    end: Seq | None = None
    eyes: SeatId | None = field(default=None, name="as")


class Import(HostRequest, frozen=True, tag="import"):
    """Open a new table from this connection's upload, a GM's export. Safe to send again."""

    id: RandomId


class AskVerdict(Tagged, frozen=True, tag="verify"):
    """Have the server audit what this seat's export would hold. Some record must have `head`."""

    id: RequestId
    head: Digest | None = None
    eyes: SeatId | None = field(default=None, name="as")


class AskReport(Tagged, frozen=True, tag="report"):
    """The recap, or the rolls. Being for sharing, they are a spectator's unless `as` is given."""

    id: RequestId
    format: Literal["html", "csv"] = "html"
    language: Literal["en", "gl", "es", "ru"] = "en"
    eyes: SeatId | None = field(default=None, name="as")
