"""A board as a spreadsheet's rows, whichever kind of file they came from."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from events.values import MAX_EIDOS
from server.scenarios.maps.cells import settle_decimal_marks, text_of_cell
from server.scenarios.maps.source import Entry, MapSource, locate_by_entry
from server.scenarios.problems import (
    MAX_PROBLEMS,
    Problem,
    ScenarioError,
    closest,
    quoted,
    unreadable,
)
from server.scenarios.scalars import Unfit
from server.scenarios.words import field_named

REQUIRED = ("number", "terrain", "neighbours")
COLUMNS = (*REQUIRED, "name", "region", "x", "y", "outline")
ROWS_ABOVE_HEADER = 50
MAX_COLUMNS = 200

_OTHER_WORDS_FOR_NUMBER = ("eido", "eido_number", "id", "no", "no.", "#")
_NUMBERS = re.compile(r"[0-9]+(?:\.0)?(?:[\s;]+[0-9]+)*")

Row = Sequence[str | Unfit]


@dataclass(frozen=True)
class Header:
    row: int
    headings: Sequence[str]
    fields: Sequence[str]

    @property
    def score(self) -> int:
        return sum(field in self.fields for field in REQUIRED)

    @property
    def complete(self) -> bool:
        return self.score == len(REQUIRED)


def find_header(rows: Iterable[Row]) -> Header:
    """The first row to name the most columns: a title or notes may stand above it."""
    best = Header(0, (), ())
    for number, row in enumerate(islice(rows, ROWS_ABOVE_HEADER), start=1):
        headings = [
            cell.strip()[:100] if isinstance(cell, str) else "" for cell in row[:MAX_COLUMNS]
        ]
        fields = [field_named(heading).rstrip(":*") for heading in headings]
        if "number" not in fields:
            other = next((word for word in _OTHER_WORDS_FOR_NUMBER if word in fields), None)
            fields = ["number" if field == other else field for field in fields]
        header = Header(number, headings, fields)
        if header.complete:
            return header
        best = max(best, header, key=lambda one: one.score)
    return best


def read_table(
    name: str, header: Header, rows: Iterable[Row], *, point_is_usual: bool
) -> MapSource:
    """`point_is_usual` says that this kind of file writes a decimal with a point."""
    notices = _check_header(name, header)
    entries: list[Entry] = []
    places: list[str] = []
    for number, row in _body(header, rows):
        if len(entries) == MAX_EIDOS:
            raise unreadable(name, f"the table has more than {MAX_EIDOS:,} Eidos")
        entry = _entry(header, row)
        if len(notices) < MAX_PROBLEMS:
            notices += _notice_spilled_neighbour(entry, header, f"{name}, row {number}")
        entries.append(entry)
        places.append(f"row {number}")
    if not entries:
        raise unreadable(name, "the table has no rows below its header", "add one for each Eido")
    settle_decimal_marks(entries, point_is_usual=point_is_usual)
    return MapSource(entries, locate_by_entry(name, places), notices)


def _check_header(name: str, header: Header) -> list[Problem]:
    if header.score == 0:
        advice = "start the table with the headings " + ", ".join(REQUIRED)
        raise unreadable(name, "no header row was found", advice)
    place = f"{name}, row {header.row}"
    unknown = {
        field: heading
        for field, heading in zip(header.fields, header.headings, strict=True)
        if heading and field not in COLUMNS
    }
    problems = []
    for field in COLUMNS:
        if header.fields.count(field) > 1:
            problems.append(Problem(place, f"the column {field!r} is there twice", "keep one"))
        elif field in REQUIRED and field not in header.fields:
            guess = closest(field, unknown)
            advice = f"is it {quoted(unknown[guess])}?" if guess else "add it to the header"
            problems.append(Problem(place, f"the column {field!r} is missing", advice))
    if problems:
        raise ScenarioError(problems)
    notices = []
    for field, heading in unknown.items():
        guess = closest(field, COLUMNS)
        advice = f"did you mean {guess!r}?" if guess else ""
        notices.append(Problem(place, f"the column {quoted(heading)} is not used", advice))
    return notices


def _body(header: Header, rows: Iterable[Row]) -> Iterator[tuple[int, Row]]:
    for number, row in enumerate(rows, start=1):
        if number > header.row and any(row):
            cells = [cell.strip() if isinstance(cell, str) else cell for cell in row]
            repeats_header = cells[:MAX_COLUMNS] == header.headings
            if any(cells) and not repeats_header and cells != ["```"]:
                yield number, cells


def _entry(header: Header, row: Row) -> Entry:
    entry: Entry = {}
    last_field = ""
    for column, cell in enumerate(row):
        field = header.fields[column] if column < len(header.fields) else ""
        last_field = field or last_field
        if not cell:
            continue
        if field in COLUMNS:
            entry[field] = text_of_cell(field, cell)
        elif not field and last_field:
            _take_stray_cell(entry, cell, follows_neighbours=last_field == "neighbours")
    return entry


def _take_stray_cell(entry: Entry, cell: str | Unfit, *, follows_neighbours: bool) -> None:
    """Numbers under no heading, straight after the neighbours, are more neighbours."""
    so_far = entry.get("neighbours", "")
    if isinstance(so_far, Unfit):
        return
    spills = follows_neighbours and isinstance(cell, str) and _NUMBERS.fullmatch(cell)
    if spills and isinstance(so_far, str) and len(so_far) < 10_000:
        entry["neighbours"] = f"{so_far} {cell}"
    else:
        entry["neighbours"] = Unfit(
            f"the cell {quoted(cell)} is under no heading, so the row's cells may have shifted",
            "put spaces between neighbours, quote a cell that holds a comma, or add a heading",
        )


def _notice_spilled_neighbour(entry: Entry, header: Header, place: str) -> list[Problem]:
    """`7,cliff,3,9` under number, terrain, neighbours, name: is 9 a name?"""
    after = header.fields.index("neighbours") + 1
    field = header.fields[after] if after < len(header.fields) else ""
    cell, neighbours = entry.get(field), entry.get("neighbours")
    if field not in ("name", "region") or not isinstance(cell, str) or not cell.isdecimal():
        return []
    if not isinstance(neighbours, str) or not neighbours.isdecimal():
        return []
    advice = "if it is a neighbour, put a space before it and not a separator"
    return [Problem(place, f"{quoted(cell)} is read as the Eido's {field}", advice)]
