"""TOML and JSON files: their content, and the line of any value in it."""

import json
import re
import tomllib
from functools import cached_property

from server.scenarios.lines import index_lines
from server.scenarios.problems import Path, dotted, quoted, unreadable
from server.scenarios.text import TextFile
from server.scenarios.words import field_named

_TOML_PLACE = re.compile(r" \(at line (?P<line>[0-9]+), column [0-9]+\)")
_MOST_DOTS = 100


class Document:
    def __init__(self, file: TextFile, *, toml: bool) -> None:
        self.file = file
        self._toml = toml
        try:
            content = _parse_toml(file) if toml else _parse_json(file)
        except RecursionError:
            raise unreadable(file.name, "the file is nested too deeply") from None
        except ValueError:
            raise unreadable(file.name, "a number in the file is far too long") from None
        if not isinstance(content, dict):
            raise unreadable(file.name, f"the file holds {quoted(content)}, not a table of fields")
        self.content: dict[str, object] = content

    def key_for(self, field: str) -> str | None:
        """How a top-level field is spelled here, if it is given."""
        return next((key for key in self.content if field_named(key) == field), None)

    def get(self, field: str) -> object:
        key = self.key_for(field)
        return None if key is None else self.content[key]

    def locate(self, path: Path) -> str:
        """A value that is missing is placed at the entry that lacks it."""
        for length in range(len(path), 0, -1):
            if line := self._lines.get(path[:length]):
                return f"{self.file.name}, line {line} ({dotted(path)})"
        return self.file.name

    @cached_property
    def _lines(self) -> dict[Path, int]:
        return index_lines(self.file.text, toml=self._toml)


def _parse_toml(file: TextFile) -> object:
    # tomllib's time and memory grow with the square of a dotted key's length.
    if re.search(
        rf"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){{{_MOST_DOTS}}}""", file.text
    ):
        raise RecursionError
    try:
        return tomllib.loads(file.text)
    except tomllib.TOMLDecodeError as error:
        found = _TOML_PLACE.search(str(error))
        line = int(found["line"]) if found else file.text.count("\n") + 1
        cause = _TOML_PLACE.sub("", str(error))
        raise _syntax_error(file, line, f"not valid TOML ({cause})") from None


def _parse_json(file: TextFile) -> object:
    def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
        fields = dict(pairs)
        if len(fields) < len(pairs):
            seen: set[str] = set()
            for key, value in pairs:
                if key in seen:
                    message = f"{quoted(key)} is given twice in one object, once as {quoted(value)}"
                    raise unreadable(file.name, message, "keep one of them")
                seen.add(key)
        return fields

    try:
        return json.loads(file.text, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        raise _syntax_error(file, error.lineno, f"not valid JSON ({error.msg})") from None


_SLIPS = {
    r"^\s*```": "remove the lines of backticks that came along with the text",
    r"[“”‘’«»]": 'use straight quotes, as in "cliff"',
    "[\u00a0\u200b\u202f]": "replace the line's non-breaking or invisible spaces",
    r"^\s*(//|/\*)": "JSON has no comments, and in TOML they start with #",
    r"[=:]\s*-?[0-9]+,[0-9]": "write a decimal with a point, and a list in [brackets]",
    r"[=:,\[]\s*[0-9]+[a-z]\b": "an Eido's number must be a whole number, with no letter",
    r"[=:]\s*(True|False|TRUE|FALSE)": "write true and false in small letters",
    r"\[[0-9 ]*[0-9][ ;]+[0-9]": "put commas between the numbers of a list",
    r"\\": "write a path with forward slashes",
    r"=\s*(?!true|false)[^\W\d]": 'put text in quotes, as in "cliff"',
    r"^\s*[\]}]|,\s*[\]}]": "JSON allows no comma after the last entry",
}


def _syntax_error(file: TextFile, line: int, message: str) -> Exception:
    text = file.text.split("\n", line)[line - 1][:300]
    advice = next((advice for slip, advice in _SLIPS.items() if re.search(slip, text)), "")
    advice = advice or f"look at {quoted(text.strip())} and the line before it"
    return unreadable(f"{file.name}, line {line}", message[:300], advice)
