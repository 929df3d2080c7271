"""CSV and TSV: reading a board, and writing one."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from events.scenario import Eido
from server.scenarios.maps.cells import guarded, outline_cell
from server.scenarios.maps.source import MapSource
from server.scenarios.maps.table import COLUMNS, REQUIRED, Row, find_header, read_table
from server.scenarios.problems import printable, unreadable
from server.scenarios.text import TextFile

DELIMITERS = ",;\t|"


def read_delimited(file: TextFile) -> MapSource:
    """The delimiter is the one under which the header can be read."""
    headers = {delimiter: find_header(_rows(file, delimiter)) for delimiter in DELIMITERS}
    delimiter = max(headers, key=lambda one: headers[one].score)
    rows = _whole_rows(file, delimiter)
    return read_table(file.name, headers[delimiter], rows, point_is_usual=delimiter == ",")


def write_delimited(eidos: Sequence[Eido], delimiter: str = ",") -> bytes:
    """UTF-8 with a byte-order mark, without which Excel misreads the names."""
    header, *rows = table_rows(eidos)
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerow(header)
    # Quoting every cell keeps a name whole, whichever delimiter a spreadsheet then assumes.
    csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def table_rows(eidos: Sequence[Eido]) -> list[list[str]]:
    """The header, and then a row for each Eido."""
    rows = [_row(eido) for eido in eidos]
    always = (*REQUIRED, "name", "region")
    columns = [name for name in COLUMNS if name in always or any(row[name] for row in rows)]
    return [columns, *([row[name] for name in columns] for row in rows)]


def _row(eido: Eido) -> dict[str, str]:
    return {
        "number": str(eido.number),
        "terrain": eido.terrain,
        "neighbours": " ".join(map(str, eido.neighbours)),
        "name": guarded(printable(eido.name)),
        "region": guarded(printable(eido.region)),
        "x": "" if eido.x is None else str(eido.x),
        "y": "" if eido.y is None else str(eido.y),
        "outline": outline_cell(eido.outline),
    }


def _rows(file: TextFile, delimiter: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(file.text), delimiter=delimiter, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error as error:
        place = f"{file.name}, line {reader.line_num}"
        raise unreadable(place, f"not a table ({error})", "look for an unclosed quote") from None


def _whole_rows(file: TextFile, delimiter: str) -> Iterator[Row]:
    """An unclosed quote would swallow the rows after it without a word."""
    parting = re.escape(delimiter)
    swallowed_row = re.compile(rf"\n[^\n{parting}]*{parting}[^\n{parting}]*{parting}")
    for number, row in enumerate(_rows(file, delimiter), start=1):
        for cell in row:
            if "\n" in cell and swallowed_row.search(cell) and re.search(r"[^\W\d]", cell):
                message = "a quoted cell runs on into the next rows"
                raise unreadable(f"{file.name}, row {number}", message, "close its quote")
        yield row
