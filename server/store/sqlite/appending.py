"""The conditional append of a whole batch. It is safe to run again after a busy lock."""

from collections.abc import Sequence
from functools import cache
from sqlite3 import Connection

from server.store.batching import Append
from server.store.port import NO_HASH
from server.store.sqlite import reading
from server.store.sqlite.layout import transaction
from server.store.sqlite.writing import exists, insert, new_log

INSERT_AFTER_HEADS = """
    INSERT OR IGNORE INTO entries
    SELECT logs.log, batch.seq, batch.hash, batch.record, batch.secrets
    FROM batch CROSS JOIN logs ON logs.name = batch.name
    WHERE (batch.seq - 1, batch.previous) = (
        SELECT seq, hash FROM entries WHERE log = logs.log ORDER BY seq DESC LIMIT 1
    )
"""

FIND_STORED = """
    SELECT json_group_array(batch.place)
    FROM batch CROSS JOIN logs ON logs.name = batch.name
    CROSS JOIN entries ON entries.log = logs.log AND entries.seq = batch.seq
    WHERE (entries.hash, entries.record, entries.secrets)
        = (batch.hash, batch.record, batch.secrets)
"""

BATCH_COLUMNS = ("name", "previous", "seq", "hash", "record", "secrets")


def append(db: Connection, batch: Sequence[Append]) -> list[bool]:
    # One statement is the whole transaction: every call into SQLite has to win back the GIL.
    values = _bind(batch)
    rows = len(values) // len(BATCH_COLUMNS)
    before = db.total_changes
    db.execute(_on_batch(INSERT_AFTER_HEADS, rows), values)
    if db.total_changes - before == len(batch):
        return [True] * len(batch)

    _begin_tables(db, batch)
    # An entry may follow another of this batch, so go on for as long as one more fits.
    while db.total_changes != before:
        before = db.total_changes
        db.execute(_on_batch(INSERT_AFTER_HEADS, rows), values)
    stored = set(reading.gather(db, list[int], _on_batch(FIND_STORED, rows), *values))
    return [place in stored for place in range(len(batch))]


def _begin_tables(db: Connection, batch: Sequence[Append]) -> None:
    firsts = [first for first in batch if first.entry.seq == 1 and first.previous == NO_HASH]
    if not firsts:
        return
    with transaction(db):
        for first in firsts:
            if not exists(db, first.table):
                insert(db, new_log(db, first.table), [first.entry])


def _bind(batch: Sequence[Append]) -> list[str | int | bytes | None]:
    values: list[str | int | bytes | None] = []
    for request in batch:
        entry = request.entry
        values += request.table, request.previous
        values += entry.seq, entry.hash, entry.record, entry.secrets
    # Empty rows pad the batch to a power of two, so that a few prepared statements serve all sizes.
    rows = 1 << (len(batch) - 1).bit_length()
    values += [None] * (len(BATCH_COLUMNS) * (rows - len(batch)))
    return values


@cache
def _on_batch(statement: str, rows: int) -> str:
    gaps = ", ?" * len(BATCH_COLUMNS)
    values = ", ".join(f"({place}{gaps})" for place in range(rows))
    return f"WITH batch (place, {', '.join(BATCH_COLUMNS)}) AS (VALUES {values}) {statement}"
