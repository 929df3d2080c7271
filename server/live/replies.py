"""What the server sends: one reply to each request, and the messages that it pushes."""

from typing import Literal

from msgspec import Raw

from events.values import Role, Tagged, Value
from projections.view_types import View
from server.rules.action_types import Forecast, Offer, Reach, RuledOut
from server.rules.refusal import Code

PROTOCOL = 1


class Commit(Tagged, frozen=True, tag="commit", omit_defaults=True):
    """One record, the hidden events of it that this seat may read, and how its view changes."""

    seq: int
    hash: str
    record: Raw
    changes: dict[str, object]
    secrets: tuple[Raw, ...] = ()


class Presence(Tagged, frozen=True, tag="presence"):
    """The seats that are connected, on any node. Pushed to those who asked when joining."""

    seats: tuple[str, ...]


class Refused(Tagged, frozen=True, tag="refused", omit_defaults=True):
    """Nothing changed. `reason` and `values` let a client say `message` in another language.

    `need_die` comes with the die's `sides` and `purpose`, and with whose it is if it is anyone's.
    """

    id: str | None
    code: Code
    message: str
    reason: str
    values: dict[str, str | int]
    rule: str | None = None
    sides: int | None = None
    purpose: str | None = None
    character: str | None = None


class Reply(Tagged, frozen=True):
    id: str


class Pong(Reply, frozen=True, tag="pong"):
    pass


class Joined(Reply, frozen=True, tag="joined"):
    """`seq`, `hash` and `view` are as of one record. `head` is how far the log went by then."""

    protocol: int
    seat: str
    role: Role
    seq: int
    hash: str
    head: int
    view: View


class Accepted(Reply, frozen=True, tag="accepted"):
    seq: int


class ViewReply(Reply, frozen=True, tag="view"):
    seq: int
    view: View


class HistoryReply(Reply, frozen=True, tag="history"):
    commits: tuple[Commit, ...]
    head: int


class ActionsReply(Reply, frozen=True, tag="actions"):
    seq: int
    character: str
    offers: tuple[Offer, ...]
    ruled_out: tuple[RuledOut, ...]
    reach: tuple[Reach, ...]
    forecast: Forecast | None


class Tokens(Value, frozen=True):
    """`players` has the token of the seat that plays each character."""

    gm: str
    spectator: str
    players: dict[str, str]


class Created(Reply, frozen=True, tag="created"):
    table: str
    tokens: Tokens


class SeatLink(Value, frozen=True):
    seat: str
    role: Role
    name: str
    characters: tuple[str, ...]
    token: str


class LinksReply(Reply, frozen=True, tag="links"):
    """`public_url` is where friends reach the server, if the host has said."""

    table: str
    seats: tuple[SeatLink, ...]
    public_url: str | None


class QrReply(Reply, frozen=True, tag="qr"):
    """A row of `0` and `1` for each row of modules, without the quiet border."""

    rows: tuple[str, ...]


class TableSummary(Value, frozen=True):
    """`time` is the last record's. `turn` and `players` are names. `problem` is why not to open."""

    table: str
    state: Literal["playing", "paused", "ended", "damaged"]
    name: str = ""
    seq: int = 0
    time: int = 0
    round: int = 0
    turn: str | None = None
    players: tuple[str, ...] = ()
    problem: str | None = None
    origin: Literal["fork", "import"] | None = None


class TablesReply(Reply, frozen=True, tag="tables"):
    tables: tuple[TableSummary, ...]


class ScenarioSummary(Value, frozen=True):
    """`scenario` is what `create` takes. `players` are the names of the players' characters."""

    scenario: str
    name: str
    description: str
    goal: str
    eidos: int
    players: tuple[str, ...]


class ScenariosReply(Reply, frozen=True, tag="scenarios"):
    scenarios: tuple[ScenarioSummary, ...]


class Uploaded(Reply, frozen=True, tag="uploaded"):
    """The size and SHA-256 of all the pieces so far."""

    size: int
    digest: str


class Finding(Value, frozen=True):
    """A problem or a notice, in the words of `errante check`. `path` is like `eidos[3].terrain`."""

    place: str
    message: str
    path: str


class Wind(Value, frozen=True):
    eido: int
    highest: int
    lowest: int


class CheckReply(Reply, frozen=True, tag="check"):
    """`scenario` is the document as far as it could be read, and `picture` a file's picture.

    `winds` is given for each Eido that has a neighbour, whatever the problems.
    """

    scenario: object
    picture: bytes | None
    problems: tuple[Finding, ...]
    notices: tuple[Finding, ...]
    winds: tuple[Wind, ...]
