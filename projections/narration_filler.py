"""Fills the {gaps} of a template as the grammar says. Its twin is `server/web/story/filler.js`."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from events.values import Value

Named = Literal["character", "place", "item", "seat"]
Namer = Callable[[Named, str], str]

_GAP = re.compile(r"\{(\w+)\}")


class Gap(Value, frozen=True):
    """How a gap is filled. Without a `field`, its values are those of the field of its own name.

    Of these, it takes those from `start` to `end`. Each is an id that `names` something, or is
    told by a `phrase` whose variant goes `by` its fields, or is a `signed` number, or stands as
    it is. They are put together with `join`, and a leading `trim` is cut off.
    """

    field: str | None = None
    start: int | None = None
    end: int | None = None
    names: Named | None = None
    phrase: str | None = None
    by: tuple[str, ...] = ()
    signed: bool = False
    join: str = ", "
    trim: str = ""


_PLAIN = Gap()


class Filler:
    def __init__(self, gaps: Mapping[str, Gap], templates: Mapping[str, str], name: Namer) -> None:
        self._gaps = gaps
        self._templates = templates
        self._name = name

    def phrase(self, stem: str, by: Sequence[str], subject: object) -> str | None:
        """Fills the most exact template: `Landed.gentle.adrift`, or else `Landed.gentle`."""
        key = [stem, subject] if isinstance(subject, str) else [stem, *_variant(subject, by)]
        while key:
            template = self._templates.get(".".join(key))
            if template is not None:
                return self.fill(template, subject)
            key.pop()
        return None

    def fill(self, template: str, subject: object) -> str:
        """One pass, so that braces in what a user wrote stay as they are."""

        def filling(found: re.Match[str]) -> str:
            gap = self._gaps.get(found[1], _PLAIN)
            return gap.join.join(self.parts(found[1], subject)).removeprefix(gap.trim)

        return _GAP.sub(filling, template)

    def parts(self, name: str, subject: object) -> list[str]:
        """The words for each of a gap's values."""
        gap = self._gaps.get(name, _PLAIN)
        values = values_at(subject, name if gap.field is None else gap.field)
        words = (self._words(gap, value) for value in values[gap.start : gap.end])
        return [part for part in words if part is not None]

    def _words(self, gap: Gap, value: object) -> str | None:
        if gap.names:
            return self._name(gap.names, str(value))
        if gap.phrase:
            return self.phrase(gap.phrase, gap.by, value)
        if not isinstance(value, int):
            return str(value)
        if gap.signed:
            return f"{'−' if value < 0 else '+'} {abs(value)}"
        return str(value).replace("-", "−")


def values_at(subject: object, path: str) -> list[object]:
    """All that a dotted path leads to, through lists too. The empty path leads to the subject."""
    values = [subject]
    for field in filter(None, path.split(".")):
        found = [value.get(field) for value in values if isinstance(value, dict)]
        values = []
        for value in found:
            if isinstance(value, (list, tuple)):
                values += value
            elif value is not None:
                values.append(value)
    return values


def _variant(subject: object, by: Sequence[str]) -> list[str]:
    """`how` gives that field's value.

    `?item` gives its own name if it is there and not false, and `!nonlethal` if not zero either.
    """
    words: list[str] = []
    for choice in by:
        field = choice.lstrip("?!")
        values = values_at(subject, field)
        if choice.startswith("?"):
            words += [field] if any(value is not False for value in values) else []
        elif choice.startswith("!"):
            words += [field] if any(values) else []
        else:
            words += map(str, values)
    return words
