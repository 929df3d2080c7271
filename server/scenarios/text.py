"""A file's bytes as text."""

import chardet

from events.values import Value
from server.scenarios.problems import Problem, unreadable

MAX_FILE = 32 * 1024 * 1024

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_CODE_PAGES = ["cp1252", "cp1251"]


class TextFile(Value, frozen=True):
    """`name` is safe to print, and the lines of `text` end in LF."""

    name: str
    text: str
    notices: tuple[Problem, ...] = ()


def check_size(name: str, size: int) -> None:
    if size > MAX_FILE:
        raise unreadable(name, f"the file is larger than {MAX_FILE // 2**20} MiB")


def read_text_file(name: str, content: bytes) -> TextFile:
    found = chardet.detect(content, include_encodings=_UNICODE + _CODE_PAGES, max_bytes=MAX_FILE)
    encoding = found["encoding"] or "utf-8"
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        message = f"byte {error.start + 1} is not text in {encoding}"
        raise unreadable(name, message, "save the file as UTF-8") from None
    notices = []
    if encoding.startswith("Windows") and not text.isascii():
        # Nothing in a file says which code page it is in, so the guess is never a silent one.
        advice = "if a name looks wrong, save the file as UTF-8"
        notices.append(Problem(name, f"read as {encoding}", advice))
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    lines = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return TextFile(name, lines, tuple(notices))
