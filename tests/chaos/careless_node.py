"""`errante` with the head check taken out of both stores, to show that the checker can fail."""

import sys
from unittest.mock import patch

from errante.cli.app import main
from server.store.sqlite import appending
from server.store.streams import scripts


def careless_nodes():
    """While this lasts, a `ServerProcess` runs this file."""
    return patch("tests.support.server_process.ERRANTE", [sys.executable, __file__])


def _replaced(text, old, new):
    assert old in text, "The store has changed: take its head check out in another way."
    return text.replace(old, new)


if __name__ == "__main__":
    # Redis puts the record after whatever is last.
    check = b"if head_hash ~= previous or head_id ~= (seq - 1) .. '-0' then"
    no_check = b"id = (string.match(head_id, '%d+') + 1) .. '-0' if false then"
    scripts.APPEND = _replaced(scripts.APPEND, check, no_check)
    # In SQLite, the last writer wins.
    unconditional, _ = appending.INSERT_AFTER_HEADS.split("WHERE", 1)
    appending.INSERT_AFTER_HEADS = _replaced(unconditional, "OR IGNORE", "OR REPLACE")
    main()
