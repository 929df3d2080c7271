"""The line on which each value of a TOML or JSON text stands, which their parsers do not tell.

The text has been parsed already, so it is known to be well formed. JSON is then near enough to one
inline value of TOML for a single scanner to serve both.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from server.scenarios.problems import Path
from server.scenarios.words import field_named

DEEPEST = 6
"""No problem is placed deeper than `characters[0].items[0].damage`."""

_TOKEN = re.compile(
    r'''
      [ \t]+ | \#[^\n]*
    | (?P<token>
          """(?:[^"\\]|\\.|""?(?!"))*+"{3,5} | \'\'\'.*?\'{3,5}
        | "(?:[^"\\]|\\.)*+" | '[^']*'
        | [^\s"'\[\]{},=:.\#]+ | .
      )
    ''',
    re.VERBOSE | re.DOTALL,
)


class _Token(NamedTuple):
    text: str
    line: int


_END = _Token("", 0)


def index_lines(text: str, *, toml: bool) -> dict[Path, int]:
    scanner = _Scanner(text)
    if toml:
        scanner.statements()
    else:
        scanner.skip_newlines()
        scanner.value(())
    return scanner.lines


def _tokens(text: str) -> Iterator[_Token]:
    line = 1
    for found in _TOKEN.finditer(text):
        if token := found["token"]:
            yield _Token(token, line)
            line += token.count("\n")


class _Scanner:
    def __init__(self, text: str) -> None:
        self.lines: dict[Path, int] = {}
        self._last_entry: dict[Path, int] = {}
        self._field_named = lru_cache(maxsize=1000)(field_named)
        self._tokens = _tokens(text)
        self._next = next(self._tokens, _END)

    def statements(self) -> None:
        table: Path = ()
        while self.skip_newlines():
            if self._next.text == "[":
                table = self._header()
            else:
                self._pair(table)

    def value(self, path: Path) -> None:
        if path:
            self.lines.setdefault(path, self._next.line)
        if self._next.text not in ("[", "{") or len(path) >= DEEPEST or "outline" in path:
            self._skip_value()
            return
        is_list = self._take().text == "["
        index = 0
        while self.skip_newlines() and self._next.text not in ("]", "}"):
            if self._next.text == ",":
                self._take()
            elif is_list:
                self.value((*path, index))
                index += 1
            else:
                self._pair(path)
        self._take()

    def skip_newlines(self) -> bool:
        """False at the end of the text."""
        while self._next.text == "\n":
            self._take()
        return self._next is not _END

    def _take(self) -> _Token:
        taken, self._next = self._next, next(self._tokens, _END)
        return taken

    def _skip_value(self) -> None:
        depth = 0
        while self._next is not _END and (depth or self._next.text not in (",", "]", "}", "\n")):
            text = self._take().text
            depth += (text in ("[", "{")) - (text in ("]", "}"))

    def _key(self, path: Path) -> Path:
        """Reads a dotted key up to its `=`, `:` or `]`."""
        while self.skip_newlines() and self._next.text not in ("=", ":", "]"):
            token = self._take()
            if token.text != "." and len(path) <= DEEPEST:
                if path in self._last_entry:
                    path = (*path, self._last_entry[path])
                path = (*path, self._field_named(token.text.strip("\"'")))
                self.lines.setdefault(path, token.line)
        self._take()
        return path

    def _pair(self, table: Path) -> None:
        path = self._key(table)
        self.skip_newlines()
        self.value(path)

    def _header(self) -> Path:
        line = self._take().line
        if self._next.text != "[":
            return self._key(())
        self._take()
        path = self._key(())
        self._take()
        self._last_entry[path] = self._last_entry.get(path, -1) + 1
        entry = (*path, self._last_entry[path])
        self.lines[entry] = line
        return entry
