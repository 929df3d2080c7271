"""Printing what came from a user's file, and writing files."""

import sys
from pathlib import Path
from typing import TextIO

from errante.cli.failure import Failure


def write_file(file: Path, content: bytes, *, replace: bool) -> None:
    try:
        with file.open("wb" if replace else "xb") as output:
            output.write(content)
    except FileExistsError:
        raise Failure(f"{file} exists already. Add --force to replace it.") from None
    except OSError as error:
        raise Failure(f"{file} cannot be written: {error.strerror}.") from None
    say(f"Wrote {file}.", sys.stderr)


def say(line: str, stream: TextIO | None = None) -> None:
    """A file's text can neither steer the terminal nor fail in its encoding."""
    from server.scenarios.problems import printable

    stream = stream or sys.stdout
    encoding = stream.encoding or "utf-8"
    safe = line if line.isprintable() else printable(line)
    print(safe.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)
