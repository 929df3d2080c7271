"""What a spreadsheet does to a cell's text, undone on reading and guarded against on writing."""

import re
from collections.abc import Sequence

from server.scenarios.maps.source import Entry
from server.scenarios.problems import quoted
from server.scenarios.scalars import Unfit

_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
_CORNER = re.compile(r"\(\s*([^\s()]+)\s+([^\s()]+)\s*\)")
_MAY_BE_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_WITH_DECIMAL_COMMA = re.compile(r"(?P<whole>[0-9]+),00?")


def guarded(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the text as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def outline_cell(outline: Sequence[tuple[int, int]]) -> str:
    return " ".join(f"({x} {y})" for x, y in outline)


def text_of_cell(field: str, cell: str | Unfit) -> object:
    if isinstance(cell, Unfit):
        return cell
    if field == "outline":
        if _CORNER.sub("", cell).strip():
            return Unfit(
                f"outline {quoted(cell)} is not a list of corners", "write (0 0) (9 0) (5 8)"
            )
        return _CORNER.findall(cell)
    if field in ("name", "region"):
        return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
    return cell.removeprefix("'")


def settle_decimal_marks(entries: Sequence[Entry], *, point_is_usual: bool) -> None:
    """Decides from the whole table what a comma or a point means, where one cell cannot say."""
    _settle_coordinates(entries, point_is_usual=point_is_usual)
    _settle_single_neighbours(entries)


def _settle_coordinates(entries: Sequence[Entry], *, point_is_usual: bool) -> None:
    cells = [cell for entry in entries for axis in "xy" if isinstance(cell := entry.get(axis), str)]
    plain = [cell for cell in cells if not _MAY_BE_THOUSANDS.fullmatch(cell)]
    decimal_marks = {mark for mark in ".," if any(mark in cell for cell in plain)}
    if not decimal_marks and point_is_usual:
        decimal_marks = {"."}
    for entry in entries:
        for axis in "xy":
            cell = entry.get(axis)
            if not isinstance(cell, str) or not _MAY_BE_THOUSANDS.fullmatch(cell):
                continue
            if decimal_marks != {cell[-4]}:
                entry[axis] = Unfit(
                    f"{axis} {quoted(cell)} is ambiguous",
                    f"write {cell[:-4]}{cell[-3:]} for thousands, or {cell}0 for a decimal",
                )


def _settle_single_neighbours(entries: Sequence[Entry]) -> None:
    """`7,0` is Eido 7 written with a decimal comma, unless the board has an Eido 0."""
    numbers = [str(entry.get("number")) for entry in entries]
    has_zero = any(not number.strip("0.,") for number in numbers)
    numbers_have_commas = any("," in number for number in numbers)
    for entry in entries:
        cell = entry.get("neighbours")
        found = _WITH_DECIMAL_COMMA.fullmatch(cell) if isinstance(cell, str) else None
        if found and not has_zero:
            entry["neighbours"] = found["whole"]
        elif found and numbers_have_commas:
            entry["neighbours"] = Unfit(
                f"neighbours {quoted(cell)} is ambiguous",
                f"write '{found['whole']}' for one neighbour, or '{found['whole']} 0' for two",
            )
