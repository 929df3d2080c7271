"""The file and its tables. This is a lasting format: a change needs a new `VERSION`."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection

from server.store.port import Unavailable

FILE_NAME = "errante.sqlite3"
VERSION = 1
APPLICATION_ID = int.from_bytes(b"Erra")

SCHEMA = (
    # A log without a name is being installed or removed, and no reader sees it.
    """CREATE TABLE logs (
        log INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT UNIQUE,
        touched REAL NOT NULL
    )""",
    """CREATE TABLE entries (
        log INTEGER NOT NULL,
        seq INTEGER NOT NULL,
        hash TEXT NOT NULL,
        record BLOB NOT NULL,
        secrets BLOB NOT NULL,
        UNIQUE (log, seq)
    )""",
    "CREATE TABLE pictures (log INTEGER PRIMARY KEY, picture BLOB NOT NULL)",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    """CREATE TABLE notices (
        name TEXT NOT NULL,
        node TEXT NOT NULL,
        notice BLOB NOT NULL,
        lapses REAL NOT NULL,
        PRIMARY KEY (name, node)
    ) WITHOUT ROWID""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)


def find_file(folder: Path, *, create: bool) -> Path:
    """The store's file. What is made here is the user's alone: it holds the tables' secrets."""
    path = folder.absolute() / FILE_NAME
    try:
        if create:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Closing a file that is already open would drop this process's locks on it.
            with suppress(FileExistsError):
                path.touch(mode=0o600, exist_ok=False)
        elif not path.exists():
            raise Unavailable(f"There is no Errante store in {folder}.")
    except FileExistsError:
        raise Unavailable(f"Cannot use the data folder {folder}: it is a file.") from None
    except OSError as error:
        raise Unavailable(f"Cannot use the data folder {folder}: {error.strerror}.") from None
    return path


def connect(path: Path) -> Connection:
    # The short timeout is no limit: `Worker` tries again, more fairly than SQLite's back-off.
    db = sqlite3.connect(
        f"{path.as_uri()}?mode=rw",
        uri=True,
        timeout=0.003,
        isolation_level=None,
        cached_statements=48,  # Each keeps a copy of the values that it last ran with.
    )
    try:
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync stops at the drive's cache.
    except sqlite3.Error:
        db.close()
        raise
    return db


@contextmanager
def transaction(db: Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def prepare(db: Connection, path: Path, create: bool) -> None:
    """Lays out an empty file, and refuses one that this version cannot read."""
    if _is_empty(db):
        if not create:
            raise Unavailable(f"There is no Errante store in {path.parent}.")
        db.execute("PRAGMA journal_mode = WAL")
        with transaction(db):
            if _is_empty(db):  # Another process may have been quicker.
                for statement in SCHEMA:
                    db.execute(statement)

    if _pragma(db, "application_id") != APPLICATION_ID:
        raise Unavailable(f"{path} is not an Errante store.")
    version = _pragma(db, "user_version")
    if version != VERSION:
        raise Unavailable(
            f"{path} has layout {version}, and this Errante reads layout {VERSION}. "
            "Upgrade Errante."
        )
    if create:
        db.execute("PRAGMA journal_mode = WAL")  # A copy made by VACUUM INTO has lost the mode.


def prove_writable(db: Connection) -> None:
    """Commits a page without changing what it says."""
    with transaction(db):
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def _is_empty(db: Connection) -> bool:
    return db.execute("SELECT 1 FROM sqlite_master").fetchone() is None


def _pragma(db: Connection, name: str) -> int:
    (value,) = db.execute(f"PRAGMA {name}").fetchone()
    return int(value)
