"""What a client can send. Each request gets exactly one reply, with the same `id`."""

from typing import Annotated

from msgspec import Meta, Raw, field

from events.table import Command
from events.values import SeatId, Seq, Tagged

RequestId = Annotated[str, Meta(min_length=1, max_length=64)]
RandomId = Annotated[str, Meta(min_length=16, max_length=64)]
Credential = Annotated[str, Meta(max_length=1000)]
TableId = Annotated[str, Meta(max_length=200)]


class Ping(Tagged, frozen=True, tag="ping"):
    """Is the connection alive? Answered at once, ahead of any request that is waiting."""

    id: RequestId


class Join(Tagged, frozen=True, tag="join"):
    """Take a seat, or resume after record `after`. `presence` asks to hear who is connected."""

    id: RequestId
    table: TableId
    token: Credential
    after: Seq | None = None
    hash: Annotated[str, Meta(max_length=200)] | None = None
    presence: bool = False


class SendCommand(Tagged, frozen=True, tag="command"):
    """Ask for something to happen. Safe to send again with the same id."""

    id: RandomId
    command: Command
    seen: Seq | None = None
    dice: Annotated[tuple[int, ...], Meta(max_length=1000)] | None = None


class AskView(Tagged, frozen=True, tag="view"):
    """The view now, or after record `at`. With `as`, the GM looks through a seat's eyes."""

    id: RequestId
    at: Seq | None = None
    eyes: SeatId | None = field(default=None, name="as")


class AskHistory(Tagged, frozen=True, tag="history"):
    """The commits that follow record `after`. A reply may hold fewer than `limit`."""

    id: RequestId
    after: Seq = 0
    limit: Annotated[int, Meta(ge=0, le=2**53 - 1)] = 100
    eyes: SeatId | None = field(default=None, name="as")


class AskActions(Tagged, frozen=True, tag="actions"):
    """What a character can do now, or could after record `at`."""

    id: RequestId
    character: Annotated[str, Meta(max_length=200)]
    at: Seq | None = None


class AskLinks(Tagged, frozen=True, tag="links"):
    """Every seat's token: of the joined table for its GM, or of `table` with the host key."""

    id: RequestId
    key: Credential | None = None
    table: TableId | None = None


class AskQr(Tagged, frozen=True, tag="qr"):
    """A QR code of `text`, for a joined seat or with the host key."""

    id: RequestId
    text: Annotated[str, Meta(min_length=1, max_length=500)]
    key: Credential | None = None


class HostRequest(Tagged, frozen=True, kw_only=True):
    """Takes the host key."""

    key: Credential


class Create(HostRequest, frozen=True, tag="create"):
    """Open a table on a bundled scenario's name, or on a scenario. Safe to send again.

    A scenario's picture is this connection's upload.
    """

    id: RandomId
    scenario: Raw


class AskTables(HostRequest, frozen=True, tag="tables"):
    """The stored tables, the last played first."""

    id: RequestId


class AskScenarios(HostRequest, frozen=True, tag="scenarios"):
    """The bundled scenarios."""

    id: RequestId


class Upload(HostRequest, frozen=True, tag="upload"):
    """One piece of a file, in base64. Offset 0 starts a new file. A connection holds one."""

    id: RequestId
    offset: Seq
    data: bytes


class Check(HostRequest, frozen=True, tag="check"):
    """Check `scenario` (as in `create`), or read the upload as the map or scenario `filename`."""

    id: RequestId
    scenario: Raw = field(default_factory=Raw)
    filename: Annotated[str, Meta(min_length=1, max_length=255)] | None = None
    sea_tiles: Annotated[tuple[Seq, ...], Meta(max_length=1000)] = ()
