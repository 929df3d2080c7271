"""Readable logs on a terminal, and a JSON object a line anywhere else."""

import logging
import select
import sys
from contextlib import suppress
from datetime import UTC, datetime
from io import TextIOWrapper
from typing import IO, Any, AnyStr, Generic

import msgspec
import structlog
from structlog.typing import EventDict, Processor, WrappedLogger

from server.live.gathering import Gathering

_encode = msgspec.json.Encoder(enc_hook=repr).encode

_BYTES_A_WRITE = getattr(select, "PIPE_BUF", 512)
"""A pipe keeps a write of this size whole, so the lines of several workers never mix."""


def configure_logging(level: str = "info") -> None:
    processors: list[Processor]
    if sys.stdout.isatty():
        if isinstance(sys.stdout, TextIOWrapper):  # Its encoding may lack a letter of a name.
            sys.stdout.reconfigure(errors="backslashreplace")
        # Users' text is quoted, and tracebacks are plain: a rich one prints local variables.
        renderer = structlog.dev.ConsoleRenderer(
            colors=sys.platform != "win32",
            repr_native_str=True,
            exception_formatter=structlog.dev.plain_traceback,
        )
        stamper = structlog.processors.TimeStamper("%H:%M:%S", utc=False)
        processors = [structlog.processors.add_log_level, stamper, renderer]
        output: _Output[Any] = _Output(sys.stdout, "\n")
    else:
        processors = [_as_json]
        output = _GatheredOutput(sys.stdout.buffer, b"\n")
    structlog.configure(
        processors=processors,
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: output,
        cache_logger_on_first_use=True,
    )
    logging.basicConfig(level=logging.WARNING, handlers=[_ToStructlog()], force=True)


def _as_json(logger: WrappedLogger, method: str, event: EventDict) -> bytes:
    """Every command is logged, and msgspec writes a time far quicker than `TimeStamper`."""
    structlog.processors.add_log_level(logger, method, event)
    event["timestamp"] = datetime.now(UTC)
    if "exc_info" in event:
        event = structlog.processors.format_exc_info(logger, method, event)
    return _encode(event)


class _Output(Generic[AnyStr]):
    """Loses a line that cannot be written: a full disk or a closed pipe must not stop play."""

    def __init__(self, file: IO[AnyStr], newline: AnyStr) -> None:
        self._file: IO[AnyStr] = file
        self._newline: AnyStr = newline

    def write_line(self, line: AnyStr) -> None:
        with suppress(OSError):
            self._file.write(line + self._newline)
            self._file.flush()

    debug = info = warning = error = critical = write_line


class _GatheredOutput(_Output[bytes]):
    """The routine lines of one turn of the event loop share a write. Trouble is written at once."""

    def __init__(self, file: IO[bytes], newline: bytes) -> None:
        super().__init__(file, newline)
        self._lines = Gathering(self._write_lines)

    def write_soon(self, line: bytes) -> None:
        try:
            self._lines.add(line)
        except RuntimeError:  # No event loop is running.
            self.write_line(line)

    def write_at_once(self, line: bytes) -> None:
        self._lines.hand_over()
        self.write_line(line)

    debug = info = write_soon
    warning = error = critical = write_at_once

    def _write_lines(self, lines: list[bytes]) -> None:
        together = max(1, _BYTES_A_WRITE // (max(map(len, lines)) + 1))
        for start in range(0, len(lines), together):
            self.write_line(self._newline.join(lines[start : start + together]))


class _ToStructlog(logging.Handler):
    """Gives the warnings of asyncio and of the libraries the same form as the server's own."""

    def emit(self, record: logging.LogRecord) -> None:
        structlog.get_logger().log(
            record.levelno, record.getMessage(), source=record.name, exc_info=record.exc_info
        )
