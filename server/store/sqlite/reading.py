"""Queries that take no lock. In WAL mode each sees the last commit."""

import json
from collections.abc import Sequence
from itertools import starmap
from sqlite3 import Connection

from server.store.port import NO_HASH, Entry, Head

# The casts keep a row that was edited by hand readable, so that the chain can name the damage.
READ = """
    SELECT seq, CAST(hash AS TEXT), CAST(record AS BLOB), CAST(secrets AS BLOB) FROM entries
    WHERE log = (SELECT log FROM logs WHERE name = ?) AND seq > ?
    ORDER BY seq LIMIT ?
"""

HEADS = """
    SELECT name, seq, CAST(hash AS TEXT) FROM logs CROSS JOIN entries
    WHERE name IN (SELECT value FROM json_each(?))
    AND entries.rowid = (SELECT rowid FROM entries WHERE log = logs.log ORDER BY seq DESC LIMIT 1)
"""

NO_HEAD = Head(0, NO_HASH)


def read(db: Connection, table: str, after: int, limit: int) -> list[Entry]:
    return list(starmap(Entry, db.execute(READ, (table, after, max(limit, 0)))))


def heads(db: Connection, tables: Sequence[str]) -> list[Head]:
    rows = db.execute(HEADS, (json.dumps(list(tables)),))
    found = {table: Head(seq, head_hash) for table, seq, head_hash in rows}
    return [found.get(table, NO_HEAD) for table in tables]


def tables(db: Connection) -> list[str]:
    rows = db.execute("SELECT name FROM logs WHERE name IS NOT NULL ORDER BY name")
    return [table for (table,) in rows]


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
