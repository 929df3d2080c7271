"""Queries that take no lock. In WAL mode each sees the last commit."""

import json
from binascii import unhexlify
from collections.abc import Sequence
from operator import attrgetter
from sqlite3 import Connection
from typing import TypeVar

import msgspec

from server.store.port import NO_HASH, Entry, Head

READ = """
    SELECT group_concat(seq || ' ' || hex(hash) || ' ' || hex(record) || ' ' || hex(secrets)) FROM (
        SELECT * FROM entries WHERE log = (SELECT log FROM logs WHERE name = ?) AND seq > ?
        ORDER BY seq LIMIT ?
    )
"""

HEADS = """
    SELECT json_group_object(name, json_object('seq', seq, 'hash', CAST(hash AS TEXT)))
    FROM logs CROSS JOIN entries
    WHERE name IN (SELECT value FROM json_each(?))
    AND entries.rowid = (SELECT rowid FROM entries WHERE log = logs.log ORDER BY seq DESC LIMIT 1)
"""

NO_HEAD = Head(0, NO_HASH)

Shape = TypeVar("Shape")


def gather(db: Connection, shape: type[Shape], query: str, *values: object) -> Shape:
    """Runs a query that folds its rows into one JSON value.

    Python gives up the GIL for every row that it fetches, and a busy loop is slow to hand it back.
    """
    (text,) = db.execute(query, values).fetchone()
    return msgspec.json.decode(text, type=shape)


def read(db: Connection, table: str, after: int, limit: int) -> list[Entry]:
    # One row, for the same reason as in `gather`. JSON would be slow on this much text.
    (text,) = db.execute(READ, (table, after, max(limit, 0))).fetchone()
    rows = text.split(",") if text else []
    return sorted(map(_entry, rows), key=attrgetter("seq"))


def _entry(row: str) -> Entry:
    seq, digest, record, secrets = row.split(" ")
    entry_hash = unhexlify(digest).decode(errors="replace")
    return Entry(int(seq), entry_hash, unhexlify(record), unhexlify(secrets))


def heads(db: Connection, tables: Sequence[str]) -> list[Head]:
    found = gather(db, dict[str, Head], HEADS, json.dumps(list(tables)))
    return [found.get(table, NO_HEAD) for table in tables]


def tables(db: Connection) -> list[str]:
    query = "SELECT json_group_array(name) FROM logs WHERE name IS NOT NULL"
    return sorted(gather(db, list[str], query))


def picture(db: Connection, table: str) -> bytes:
    query = "SELECT picture FROM pictures JOIN logs USING (log) WHERE name = ?"
    row = db.execute(query, (table,)).fetchone()
    return bytes(row[0]) if row else b""


def setting(db: Connection, name: str) -> str | None:
    row = db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    return str(row[0]) if row else None


def others_commits(db: Connection) -> int:
    """A number that changes when any other connection commits."""
    (version,) = db.execute("PRAGMA data_version").fetchone()
    return int(version)
