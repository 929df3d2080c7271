"""Reads the logs straight from a store, by the layout in the manual. It imports no Errante."""

import sqlite3
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass

import redis


@dataclass(frozen=True)
class Entry:
    seq: int
    hash: str
    record: bytes
    secrets: bytes


def logs_in_sqlite(path):
    query = "SELECT name, seq, hash, record, secrets FROM logs JOIN entries USING (log)"
    logs = defaultdict(list)
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        for table, *fields in db.execute(f"{query} WHERE name IS NOT NULL ORDER BY seq"):
            logs[table].append(Entry(*fields))
    return dict(logs)


def logs_in_redis(port, password):
    logs = {}
    with redis.Redis("127.0.0.1", port, password=password, protocol=2) as client:
        for key in client.scan_iter("errante:{*}:log"):
            table = key.decode().removeprefix("errante:{").removesuffix("}:log")
            logs[table] = [_entry(entry_id, fields) for entry_id, fields in client.xrange(key)]
    return logs


def _entry(entry_id, fields):
    seq = int(entry_id.partition(b"-")[0])
    return Entry(seq, fields[b"hash"].decode(), fields[b"record"], fields[b"secrets"])
