"""The GM's commands on the log itself: bookmarks, rewinding and revealing."""

from events.table import Bookmarked, Revealed, Rewound
from events.table_commands import Bookmark, Rewind
from projections.table import TableState
from server.rules.outcome import Outcome, SecretsLacking
from server.rules.refusal import Refusal

MAX_BOOKMARKS = 500


def bookmark(table: TableState, command: Bookmark) -> list[Outcome]:
    _require_record(table, command.at)
    if len(table.bookmarks) >= MAX_BOOKMARKS:
        raise Refusal("too_large", "table_too_many_bookmarks", limit=MAX_BOOKMARKS)
    return [Bookmarked(command.at, command.text)]


def rewind(table: TableState, command: Rewind) -> list[Outcome]:
    _require_record(table, command.to)
    return [Rewound(command.to)]


def reveal(table: TableState) -> list[Outcome]:
    if table.unrevealed:
        return [Revealed(table.unrevealed)]
    if table.game.coins and not table.revealed:
        raise SecretsLacking
    raise Refusal("illegal", "table_nothing_to_reveal")


def _require_record(table: TableState, seq: int) -> None:
    if not 1 <= seq <= table.seq:
        raise Refusal("illegal", "table_no_such_record", seq=seq, head=table.seq)
