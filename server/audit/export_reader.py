"""Reading an export, however it was saved since. Records get their canonical bytes back."""

import io
import json
from collections.abc import Iterator
from contextlib import closing
from typing import IO, TypeVar

import msgspec

from events.record import FORMAT, canonical, join_secrets
from server.audit.export import KIND, Header, Line
from server.audit.pace import Pace
from server.audit.transcript import Transcript
from server.audit.verdict import Flaw, Unsound
from server.store.port import Entry

LONGEST_LINE = 64 * 1024 * 1024

_Shape = TypeVar("_Shape")
_UNREADABLE = (msgspec.DecodeError, RecursionError)


class _Label(msgspec.Struct):
    """What every format's header will have."""

    kind: object = None
    format: object = None


class _Lines:
    """The lines that are not blank. `number` is that of the last one given."""

    def __init__(self, file: IO[bytes]) -> None:
        file.seek(0)
        encoding = json.detect_encoding(file.read(4))
        file.seek(0)
        self._text = io.TextIOWrapper(file, encoding, errors="replace")
        self.number = 0

    def __iter__(self) -> Iterator[str]:
        while line := self._text.readline(LONGEST_LINE + 1):
            self.number += 1
            if len(line) > LONGEST_LINE:
                raise Flaw("file", f"it is longer than {LONGEST_LINE // 2**20} MiB")
            if not line.isspace():
                yield line

    def close(self) -> None:
        self._text.detach()  # The file stays its owner's to close.


def read_header(file: IO[bytes]) -> Header:
    """Raises `Unsound`."""
    with closing(_Lines(file)) as lines:
        return _header_in(lines)


async def read_export(file: IO[bytes], pace: Pace) -> Transcript:
    """Raises `Unsound` for a bad header. A later fault is the transcript's `problem`.

    That way an audit can still name an earlier record as the first bad one.
    """
    with closing(_Lines(file)) as lines:
        header = _header_in(lines)
        transcript = Transcript(header.audience, header.picture)
        entries = transcript.entries
        try:
            for text in lines:
                if len(entries) == header.count:
                    raise Flaw("file", f"the header says that the last record is {header.count}")
                entries.append(_entry_in(text))
                transcript.lines.append(lines.number)
                await pace.step("Reading", len(entries), header.count)
        except Flaw as flaw:
            transcript.problem = flaw.at(len(entries) + 1, lines.number)
            return transcript
        if len(entries) < header.count:
            cause = f"the file is cut off: it has {len(entries)} of its {header.count} records"
            transcript.problem = Flaw("file", cause).at(len(entries) + 1, lines.number + 1)
        elif entries[-1].hash != header.head:
            cause = "its hash is not the head that the header names"
            transcript.problem = Flaw("file", cause).at(len(entries), transcript.lines[-1])
        return transcript


def _header_in(lines: _Lines) -> Header:
    try:
        text = next(iter(lines), None)
        if text is None:
            raise Flaw("file", "the file is empty")
        _require_our_format(text)
        return _decoded(text, Header, "header")
    except Flaw as flaw:
        raise Unsound(flaw.at(line=max(lines.number, 1))) from None


def _require_our_format(text: str) -> None:
    try:
        label = msgspec.json.decode(text, type=_Label)
    except _UNREADABLE:
        if KIND in text:
            return  # The full decoding says what is wrong.
        label = _Label()
    if label.kind != KIND:
        cause = "this is not an Errante export, whose first line is a header: one whole JSON object"
        raise Flaw("file", f'{cause} with "kind": "{KIND}"')
    if isinstance(label.format, int) and label.format != FORMAT:
        advice = "upgrade Errante" if label.format > FORMAT else "no Errante wrote that"
        cause = f"the file is in format {label.format}, and this Errante reads {FORMAT}: {advice}"
        raise Flaw("file", cause)


def _entry_in(text: str) -> Entry:
    line = _decoded(text, Line, "record")
    return Entry(line.seq, line.hash, bytes(line.record), join_secrets(line.secrets))


def _whole_number(text: str) -> int:
    """Some libraries write 12 as 12.0 or 1.2e1, which RFC 8785 holds to be the same."""
    number = float(text)
    if not number.is_integer():
        raise ValueError("a log has only whole numbers")
    return int(number)


_decode_any = msgspec.json.Decoder(float_hook=_whole_number).decode


def _decoded(text: str, shape: type[_Shape], name: str) -> _Shape:
    try:
        return msgspec.json.decode(canonical(_decode_any(text)), type=shape)
    except msgspec.ValidationError as error:
        raise Flaw("file", f"it is not the line of a {name}: {error}") from None
    except _UNREADABLE as error:
        fate = "edited or broken in two" if text.endswith("\n") else "cut off"
        raise Flaw("file", f"the line is not whole JSON, so it was {fate} ({error})") from None
