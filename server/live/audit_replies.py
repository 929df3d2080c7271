"""The replies to the requests for replay and audit."""

from projections.moments import Moment, RoundStart, TurnStart, Voided
from projections.undoing import Preview
from server.audit.verdict import Verdict
from server.live.replies import Reply, Tokens


class TimelineReply(Reply, frozen=True, tag="timeline"):
    """`voided` is of the whole log. Unless `complete`, a list was thinned: ask for less."""

    head: int
    rounds: tuple[RoundStart, ...]
    turns: tuple[TurnStart, ...]
    moments: tuple[Moment, ...]
    voided: tuple[Voided, ...]
    complete: bool


class RewindPreviewReply(Reply, frozen=True, tag="rewind_preview"):
    """Each is null if there is nothing to undo, the turn is still whole, or no `to` was named."""

    head: int
    undo: Preview | None
    restart_turn: Preview | None
    chosen: Preview | None


class ExportReply(Reply, frozen=True, tag="export"):
    """The pieces' texts make up the file `name`. `next` is null in the last."""

    name: str
    text: str
    end: int
    next: int | None


class Imported(Reply, frozen=True, tag="imported"):
    """`verdict` is null in the reply to a repeat."""

    table: str
    tokens: Tokens
    verdict: Verdict | None


class VerdictReply(Reply, frozen=True, tag="verdict"):
    verdict: Verdict


class ReportReply(Reply, frozen=True, tag="report"):
    name: str
    media_type: str
    text: str
