"""Showing how far a long command has come, on standard error. A quick one shows nothing."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from server.audit.pace import Pace, Progress

QUIET_SECONDS = 1.0
_REDRAW_SECONDS = 0.1
_LOG_SECONDS = 5.0


@contextmanager
def progress_line() -> Iterator[Progress]:
    """On a terminal, one line that is redrawn and then wiped. Elsewhere, a line now and then."""
    on_terminal = sys.stderr.isatty()
    due = monotonic() + QUIET_SECONDS
    width = 0

    def show(task: str, done: int, total: int) -> None:
        nonlocal due, width
        if monotonic() < due:
            return
        text = f"{task}: {done:,} of {total:,} ({done * 100 // max(total, 1)}%)"
        if on_terminal:
            width = max(width, len(text))
            print(f"\r{text:<{width}}", end="", file=sys.stderr, flush=True)
        else:
            print(text, file=sys.stderr, flush=True)
        due = monotonic() + (_REDRAW_SECONDS if on_terminal else _LOG_SECONDS)

    try:
        yield show
    finally:
        if width:
            print(f"\r{'':<{width}}\r", end="", file=sys.stderr, flush=True)


@contextmanager
def shown_pace() -> Iterator[Pace]:
    with progress_line() as progress:
        yield Pace(progress)
