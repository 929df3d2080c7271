"""Single values, as people and spreadsheets write them."""

import math
import re
import unicodedata

from msgspec import inspect

from events.values import MAX_TEXT
from server.scenarios.problems import closest, quoted
from server.scenarios.words import TERRAIN_WORDS, folded, terrain_named

# Three zeros are left out: 1.000 is a thousand in half of the world.
_WHOLE = re.compile(r"(?P<digits>[+-]?[0-9]{1,30})(?:[.,](?:0{1,2}|0{4,}))?")
_GROUPED = re.compile(r"[+-]?[0-9]{1,3}(?:[.,'\s][0-9]{3})+")
_LETTERED = re.compile(r"[0-9]+[\s-]?[^\W\d_]{1,3}")
_DATE = re.compile(r"[0-9]{1,4}([-/.])\w{1,4}\1[0-9]{1,4}.*|[0-9]{1,2}[-/]\w{1,4}")
_DECIMAL = re.compile(r"[+-]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?")
_PLAIN_FORMS = str.maketrans("０１２３４５６７８９．，－−", "0123456789.,--", "\u200b\ufeff")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Unfit(Exception):
    """A value is not what its field holds."""

    def __init__(self, message: str, suggestion: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.suggestion = suggestion


def numeral(text: str) -> str:
    """Without stray spaces, and with the plain minus sign and digits."""
    return text.translate(_PLAIN_FORMS).strip()


def whole_number(value: object, label: str) -> int:
    if isinstance(value, int) and not isinstance(value, bool):
        return value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    text = numeral(value) if isinstance(value, str) else ""
    if found := _WHOLE.fullmatch(text):
        return int(found["digits"])
    subject = f"{label} {quoted(value)}"
    if _GROUPED.fullmatch(text):
        raise Unfit(f"{subject} is ambiguous", "write it with no decimals or thousands separator")
    if _LETTERED.fullmatch(text):
        raise Unfit(
            f"{subject} has a letter, and the wind compares numbers",
            "use a whole number that no other Eido has, and keep the old one as its name",
        )
    if _DATE.fullmatch(text):
        raise Unfit(
            f"{subject} looks like a date or a range",
            "write each number out, with spaces between, in a cell formatted as text",
        )
    raise Unfit(f"{label} must be a whole number, not {quoted(value)}")


def read_whole(value: object, kind: inspect.IntType, label: str) -> int:
    number = whole_number(value, label)
    if kind.ge is not None and number < kind.ge:
        raise Unfit(f"{label} {quoted(number)} is below {kind.ge}", f"use {kind.ge} to {kind.le}")
    if kind.le is not None and number > kind.le:
        raise Unfit(f"{label} {quoted(number)} is above {kind.le}", f"use {kind.ge} to {kind.le}")
    return number


def read_decimal(value: object, kind: inspect.FloatType, label: str) -> float:
    if isinstance(value, str) and _DECIMAL.fullmatch(numeral(value)):
        value = float(numeral(value).replace(",", "."))
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise Unfit(f"{label} must be a number, not {quoted(value)}")
    if kind.gt is not None and not value > kind.gt:
        raise Unfit(f"{label} must be above {kind.gt:g}, not {quoted(value)}")
    limit = kind.le or math.inf
    if not -limit <= value <= limit:
        raise Unfit(f"{label} {quoted(value)} is out of range", f"keep within ±{limit:,.0f}")
    return float(value)


def read_switch(value: object, label: str) -> bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and folded(value) in ("true", "false"):
        return folded(value) == "true"
    raise Unfit(f"{label} must be true or false, not {quoted(value)}")


def read_text(value: object, kind: inspect.StrType, label: str) -> str:
    if label == "damage" and type(value) is int:
        value = quoted(value)
    if not isinstance(value, str):
        raise Unfit(f"{label} must be text, not {quoted(value)}", "put it in quotes")
    if len(value) > 4 * MAX_TEXT:  # Normalising a long run of accents takes quadratic time.
        raise Unfit(f"{label} has {len(value)} characters", f"keep it to {kind.max_length}")
    text = unicodedata.normalize("NFC", value.strip().replace("\r\n", "\n").replace("\r", "\n"))
    if _SURROGATE.search(text):
        raise Unfit(f"{label} {quoted(text)} holds half of a character", "type it again")
    if kind.min_length and not text:
        raise Unfit(f"{label} is empty")
    if kind.max_length is not None and len(text) > kind.max_length:
        raise Unfit(f"{label} has {len(text)} characters", f"keep it to {kind.max_length}")
    if kind.pattern is not None and not re.search(kind.pattern, text):
        advice = "leave out colons and control characters" if label == "id" else ""
        raise Unfit(f"{quoted(text)} is not a valid {label}", advice)
    return text


def read_choice(value: object, kind: inspect.LiteralType, label: str) -> object:
    choices = [str(choice) for choice in kind.values]
    listed = "use one of " + ", ".join(choices)
    if not isinstance(value, str):
        raise Unfit(f"{label} must be a word, not {quoted(value)}", listed)
    if value in choices:
        return value
    word = terrain_named(value) if label == "terrain" else folded(value)
    if word in choices:
        return word
    guess = closest(value.strip().casefold(), TERRAIN_WORDS if label == "terrain" else choices)
    raise Unfit(f"unknown {label} {quoted(value)}", f"did you mean {guess!r}?" if guess else listed)
