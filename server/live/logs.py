"""Readable logs on a terminal, and a JSON object a line anywhere else."""

import logging
import sys
from datetime import UTC, datetime
from io import TextIOWrapper
from typing import IO, Any, AnyStr, Generic

import msgspec
import structlog
from structlog.typing import EventDict, Processor, WrappedLogger

_encode = msgspec.json.Encoder(enc_hook=repr).encode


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
        output = _Output(sys.stdout.buffer, b"\n")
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
        try:  # Not `suppress`, which would be paid for on every command.
            self._file.write(line + self._newline)
            self._file.flush()
        except OSError:
            pass

    debug = info = warning = error = critical = write_line


class _ToStructlog(logging.Handler):
    """Gives the warnings of asyncio and of the libraries the same form as the server's own."""

    def emit(self, record: logging.LogRecord) -> None:
        structlog.get_logger().log(
            record.levelno, record.getMessage(), source=record.name, exc_info=record.exc_info
        )
