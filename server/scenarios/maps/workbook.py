"""Excel workbooks (.xlsx): reading a board, and writing one."""

import io
import warnings
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, time, timedelta
from itertools import islice

from defusedxml import DefusedXmlException
from openpyxl import Workbook, load_workbook
from openpyxl.cell import Cell, WriteOnlyCell

from events.scenario import Eido
from server.scenarios.maps.delimited import table_rows
from server.scenarios.maps.source import MapSource
from server.scenarios.maps.table import MAX_COLUMNS, Row, find_header, read_table
from server.scenarios.problems import Problem, ScenarioError, printable, quoted, unreadable
from server.scenarios.scalars import Unfit

MAX_UNPACKED = 64 * 1024 * 1024
MAX_ROWS = 100_000
"""Rows with anything in them, over all the sheets."""

MAX_SHEETS = 20
LAST_ROW = 1_048_576

# It warns of the styles and extensions that it leaves out, none of which a board needs.
warnings.filterwarnings("ignore", module="openpyxl")


def read_workbook(name: str, content: bytes) -> MapSource:
    sheets = _sheets(name, content)
    if not sheets:
        raise unreadable(name, "the workbook has no visible sheet")
    headers = {title: find_header(rows) for title, rows in sheets.items()}
    title = max(headers, key=lambda one: headers[one].score)
    place = name if len(sheets) == 1 else f"{name}, sheet {quoted(title)}"
    source = read_table(place, headers[title], sheets[title], point_is_usual=True)
    passed_over = [
        Problem(name, f"the sheet {quoted(other)} is not read", "keep a board on one sheet")
        for other, header in headers.items()
        if header.complete and other != title
    ]
    return replace(source, notices=[*source.notices, *passed_over])


def write_workbook(eidos: Sequence[Eido]) -> bytes:
    """Every cell is text, so that Excel runs no name and takes no neighbours for a date."""
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Board")

    def text_cell(text: str) -> Cell:
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"
        cell.number_format = "@"
        return cell

    for row in table_rows(eidos):
        sheet.append([text_cell(text) for text in row])
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()


def _sheets(name: str, content: bytes) -> dict[str, list[Row]]:
    try:
        _check_unpacked_size(name, content)
        return _read_sheets(name, content)
    except ScenarioError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file.
        if isinstance(error.__cause__ or error, DefusedXmlException):
            raise unreadable(
                name, "the workbook declares XML entities, which are refused"
            ) from None
        message = f"not a readable xlsx workbook ({printable(str(error)[:100])})"
        raise unreadable(name, message, "save it again as .xlsx or CSV") from None


def _check_unpacked_size(name: str, content: bytes) -> None:
    """zipfile inflates no more than a member declares, so the declared sizes are a true bound."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > MAX_UNPACKED:
            message = f"the workbook unpacks to more than {MAX_UNPACKED // 2**20} MiB"
            raise unreadable(name, message, "save the board alone, or as CSV")
        for member in members:
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise unreadable(name, "the workbook is not compressed as an xlsx file is")
            # Read in pieces, a member that declares less than it holds fails at little cost.
            with archive.open(member) as part:
                while part.read(2**20):
                    pass


def _read_sheets(name: str, content: bytes) -> dict[str, list[Row]]:
    workbook = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    sheets: dict[str, list[Row]] = {}
    filled = 0
    for sheet in workbook.worksheets[:MAX_SHEETS]:
        if sheet.sheet_state != "visible":
            continue
        # Some programs record a wrong size for the sheet, and rows would be lost by it.
        sheet.reset_dimensions()
        rows = sheets[sheet.title] = []
        for cells in islice(sheet.iter_rows(values_only=True), LAST_ROW):
            rows.append([_text(cell) for cell in cells[:MAX_COLUMNS]] if cells else ())
            filled += bool(cells)
            if filled > MAX_ROWS:
                message = f"the workbook has more than {MAX_ROWS:,} rows"
                raise unreadable(name, message, "save the board alone, or as CSV")
    return sheets


def _text(cell: object) -> str | Unfit:
    match cell:
        case None:
            return ""
        case date() | time() | timedelta():
            return Unfit(
                f"the spreadsheet turned a cell into the date or time {cell}",
                "format the column as text, and type it again",
            )
        case float() if cell.is_integer():
            return str(int(cell))
        case float() if len(str(cell).partition(".")[2]) == 3:
            return f"{cell}0"  # It is known to be a decimal, and must not look like thousands.
        case _:
            return str(cell)
