"""Changes to the file. Each is short, atomic, and safe to run again after a busy lock."""

import json
import time
from collections.abc import Mapping, Sequence
from sqlite3 import Connection

from server.store.chunks import ABANDONED, Chunk
from server.store.limits import CHUNK_ENTRIES, NOTICE_SECONDS, STAGING_SECONDS
from server.store.port import Entry, Unavailable
from server.store.sqlite import reading
from server.store.sqlite.layout import transaction


def stage(db: Connection, table: str, log: int | None, chunk: Chunk, picture: bytes) -> int | None:
    """Adds a chunk to a nameless log, and names it with the last. None if the name is taken."""
    with transaction(db):
        if exists(db, table):
            return None
        now = time.time()
        if log is None:
            log = new_log(db, None)
        else:
            touch = "UPDATE logs SET touched = ? WHERE log = ? AND touched > 0"
            if not db.execute(touch, (now, log)).rowcount:
                raise Unavailable(ABANDONED)
        insert(db, log, chunk.entries)
        if chunk.last:
            db.execute("UPDATE logs SET name = ? WHERE log = ?", (table, log))
            if picture:
                db.execute("INSERT INTO pictures VALUES (?, ?)", (log, picture))
        return log


def abandon(db: Connection, log: int) -> None:
    db.execute("UPDATE logs SET touched = 0 WHERE log = ? AND name IS NULL", (log,))


def delete(db: Connection, table: str) -> bool:
    """Takes the table's name away, which leaves its rows to `sweep`."""
    with transaction(db):
        db.execute("DELETE FROM notices WHERE name = ?", (table,))
        unname = "UPDATE logs SET name = NULL, touched = 0 WHERE name = ?"
        return db.execute(unname, (table,)).rowcount > 0


def sweep(db: Connection) -> bool:
    """Removes a piece of a deleted or abandoned log. False when there is none left."""
    find = "SELECT log FROM logs WHERE name IS NULL AND touched < ? LIMIT 1"
    stale = (time.time() - STAGING_SECONDS,)
    if db.execute(find, stale).fetchone() is None:
        return False
    with transaction(db):
        for (log,) in db.execute(find, stale).fetchall():
            db.execute("UPDATE logs SET touched = 0 WHERE log = ?", (log,))
            piece = "SELECT rowid FROM entries WHERE log = ? LIMIT ?"
            removal = f"DELETE FROM entries WHERE rowid IN ({piece})"
            if db.execute(removal, (log, CHUNK_ENTRIES)).rowcount < CHUNK_ENTRIES:
                db.execute("DELETE FROM pictures WHERE log = ?", (log,))
                db.execute("DELETE FROM logs WHERE log = ?", (log,))
    return True


def settle(db: Connection, name: str, default: str) -> str | None:
    db.execute("INSERT OR IGNORE INTO settings VALUES (?, ?)", (name, default))
    return reading.setting(db, name)


def set_setting(db: Connection, name: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))


def exchange(db: Connection, node: str, notices: Mapping[str, bytes]) -> dict[str, list[bytes]]:
    now = time.time()
    tables = json.dumps(list(notices))
    named = "name IN (SELECT value FROM json_each(?))"
    # The notices travel as one blob, cut up again in SQL, for the same reason as in `append`.
    spans: dict[str, dict[str, int]] = {}
    start = 1
    for table, notice in notices.items():
        if notice:
            spans[table] = {"start": start, "size": len(notice)}
            start += len(notice)
    post = """
        INSERT INTO notices SELECT
            key, ?, substr(?, json_extract(value, '$.start'), json_extract(value, '$.size')), ?
        FROM json_each(?)
    """
    with transaction(db):
        clear = f"DELETE FROM notices WHERE lapses < ? OR (node = ? AND {named})"
        db.execute(clear, (now, node, tables))
        joined = b"".join(notices.values())
        db.execute(post, (node, joined, now + NOTICE_SECONDS, json.dumps(spans)))

    others: dict[str, list[bytes]] = {table: [] for table in notices}
    query = f"""
        SELECT json_group_array(json_array(name, hex(notice))) FROM notices
        WHERE node != ? AND {named}
    """
    for table, posted in reading.gather(db, list[tuple[str, str]], query, node, tables):
        others[table].append(bytes.fromhex(posted))
    return others


def exists(db: Connection, table: str) -> bool:
    return db.execute("SELECT 1 FROM logs WHERE name = ?", (table,)).fetchone() is not None


def new_log(db: Connection, table: str | None) -> int:
    cursor = db.execute("INSERT INTO logs (name, touched) VALUES (?, ?)", (table, time.time()))
    assert cursor.lastrowid is not None
    return cursor.lastrowid


def insert(db: Connection, log: int, entries: Sequence[Entry]) -> None:
    values: list[str | int | bytes] = []
    for entry in entries:
        values += log, entry.seq, entry.hash, entry.record, entry.secrets
    rows = ", ".join(["(?, ?, ?, ?, ?)"] * len(entries))
    db.execute(f"INSERT INTO entries VALUES {rows}", values)
