import csv
import io
import zipfile
from datetime import date

import msgspec
import pytest
from openpyxl import load_workbook

from events.scenario import Eido
from server.scenarios.maps.delimited import write_delimited
from server.scenarios.maps.workbook import MAX_UNPACKED, write_workbook
from tests.scenarios.samples import board_of, eido, first_problem, upload, workbook

HEADER = "number,terrain,neighbours\n"
CLEAN = """\
number,terrain,neighbours,name,x,y
7,cliff,3 10,Peña do Sol,1.5,2
3,land,7,Ría,-4,0.5
10,sea,7,,8,1
"""
BOARD = [
    eido(7, "cliff", [3, 10], name="Peña do Sol", x=15, y=20),
    eido(3, "land", [7], name="Ría", x=-40, y=5),
    eido(10, "sea", [7], x=80, y=10),
]
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
SAVED = {
    "clean": CLEAN,
    "semicolons and decimal commas": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "a title": "My island; drawn in May, by me\n\n" + CLEAN,
    "Excel's sep line": "sep=;\n" + SEMICOLONS,
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "case and spaces": CLEAN.replace("terrain", "TERRAIN")
    .replace("cliff", "Cliff")
    .replace(",", " , "),
    "neighbors": CLEAN.replace("neighbours", "neighbors"),
    "7.0": CLEAN.replace("7,", "7.0,"),
    "7,0": SEMICOLONS.replace("7;", "7,0;"),
    "neighbours with commas": CLEAN.replace("3 10", '"3, 10"'),
    "neighbours with semicolons": CLEAN.replace("3 10", "3;10"),
    "neighbours with commas among semicolons": SEMICOLONS.replace("3 10", "3,10"),
    "Galician": CLEAN.replace("number,terrain,neighbours", "Número,Terreo,Veciños"),
    "decomposed accents": CLEAN.replace("ñ", "n\u0303"),
    "the header again": CLEAN + CLEAN.splitlines()[0],
    "all at once": ("Illa;;\n" + SEMICOLONS).replace("\n", "\r\n\r\n").encode("cp1252"),
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_board(way):
    assert board_of("islet.csv", SAVED[way]) == BOARD


@pytest.mark.parametrize(
    "words",
    [
        "Land, Cliff, Gorse, Sea, Reef",
        "terra, cantil, toxo, mar, costa perigosa",
        "tierra, acantilado, tojo, mar, arrecife",
        "Суша, утес, дрок, МОРЕ, риф",
    ],
)
def test_terrain_words_in_four_languages(words):
    rows = [f"{at},{word},{(at + 1) % 5}\n" for at, word in enumerate(words.split(","))]
    terrains = [one["terrain"] for one in board_of("a.csv", HEADER + "".join(rows))]
    assert terrains == ["land", "cliff", "gorse", "sea", "reef"]


def test_a_code_page_is_never_guessed_in_silence():
    text = "номер;местность;соседи;название\n1;суша;2;Мыс Ветров\n2;море;1;Тихая бухта\n"
    read = upload("a.csv", text.encode("cp1251"))
    assert read.document["eidos"][0]["name"] == "Мыс Ветров"
    assert [notice.message for notice in read.notices] == ["read as Windows-1251"]


def test_neighbours_in_the_last_column_need_no_quotes():
    board = board_of("a.csv", HEADER + "7,cliff,3,10\n3,land\n10,sea,\n")
    assert board[0]["neighbours"] == [3, 10]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (HEADER + "\n1,clif,2\n2,sea,", "row 3: unknown terrain 'clif': did you mean 'cliff'?"),
        (
            HEADER + "1,land,2\n2,sea,\n1,sea,2",
            "row 4: number 1 is used twice, first at a.csv, row 2",
        ),
        (HEADER + "1,land,02/03/2024\n2,sea,1", "row 2: neighbour '02/03/2024' looks like a date"),
        (HEADER + "1,land,2.3\n2,sea,1", "row 2: neighbour must be a whole number, not '2.3'"),
        (HEADER + '1,land,"2\n2,sea,1\n3,sea,1', "row 2: a quoted cell runs on into the next rows"),
        (CLEAN.replace("3 10", "3,10"), "row 2: the cell '2' is under no heading"),
        (CLEAN.replace("1.5", "1,5"), "row 2: the cell '2' is under no heading"),
        (SEMICOLONS.replace("1,5", "1.500"), "row 2: x '1.500' is ambiguous"),
        ("number;terrain;neighbours\n0,0;land;7,0\n7,0;sea;0", "row 2: neighbours '7,0' is ambig"),
        ("number,terrain,nieghbours\n1,land,2", "row 1: the column 'neighbours' is missing: is it"),
        ("number,terrain,neighbours,neighbors\n", "row 1: the column 'neighbours' is there twice"),
        ("1,land,2\n2,sea,1", "no header row was found"),
        (HEADER, "no rows below its header"),
        ("\n", "the file is empty"),
    ],
)
def test_a_doubtful_table_gets_a_message_that_names_the_cause(text, expected):
    assert expected in first_problem("a.csv", text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "number,terrain,neighbours,name\n1,land,2,3\n2,sea,3\n3,sea",
            "'3' is read as the Eido's name",
        ),
        ("number,terrain,neighbours,regoin\n1,land,2\n2,sea", "the column 'regoin' is not used"),
        (
            # A spreadsheet took 3,10 for a decimal, and dropped the zero.
            "number;terrain;neighbours\n1;land;3\n2;land;3,1\n3;land;1 2 10\n10;sea;2 3",
            "Eido 2 lists 1, but 1 does not list 2",
        ),
    ],
)
def test_a_likely_slip_gets_a_notice(text, expected):
    assert upload("a.csv", text).notices[0].message == expected


def test_a_workbook_is_read_from_the_sheet_that_has_the_board():
    rows = [
        ["My island"],
        [],
        [None, "Number", "Terrain", "Neighbors", "Name", "X", "Y"],
        [None, 7.0, "cliff", "3 10", "Peña do Sol", 1.5, 2],
        [None, "3", "land", 7, "Ría", -4, 0.5],
        [],
        [None, 10, "sea", 7.0, None, 8, 1],
    ]
    assert board_of("a.xlsx", workbook(Notes=[["Read me"]], Board=rows)) == BOARD


@pytest.mark.parametrize(("cell", "cause"), [(date(2024, 3, 9), "date"), (3.1, "not '3.1'")])
def test_neighbours_that_excel_converted_are_refused(cell, cause):
    rows = [HEADER.strip().split(","), [1, "land", 3], [3, "land", cell]]
    problem = first_problem("a.xlsx", workbook(Board=rows))
    assert problem.startswith("a.xlsx, row 3")
    assert cause in problem


def repacked(change):
    rows = [HEADER.strip().split(","), [1, "land", 2], [2, "sea", 1]]
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(Board=rows))) as original,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as changed,
    ):
        for name in original.namelist():
            changed.writestr(name, change(name, original.read(name)))
    return packed.getvalue()


def test_a_workbook_that_unpacks_too_far_is_refused():
    bomb = repacked(lambda name, xml: xml + b" " * MAX_UNPACKED if "sheet1" in name else xml)
    assert "unpacks to more than" in first_problem("a.xlsx", bomb)


@pytest.mark.parametrize("part", ["sheet1", "xl/workbook.xml", "Content_Types"])
def test_entities_in_a_workbook_are_refused(part):
    doctype = b'<!DOCTYPE a [<!ENTITY b "c">]>'
    content = repacked(lambda name, xml: doctype + xml if part in name else xml)
    assert "XML entities" in first_problem("a.xlsx", content)


def test_rows_beyond_a_sheets_recorded_size_are_read():
    content = repacked(lambda _, xml: xml.replace(b'ref="A1:C3"', b'ref="A1:A1"'))
    assert len(board_of("a.xlsx", content)) == 2


FORMULAS = (
    Eido(1, "land", (2,), '=HYPERLINK("x");+1', "@home", -5, 0, ((-5, 0), (1, -2), (3, 4))),
    Eido(2, "reef", (1,), "'-1, or so", "Ría", 4, 4),
)


@pytest.mark.parametrize("write", [write_delimited, write_workbook])
def test_a_written_table_reads_back_the_same(write):
    assert msgspec.convert(board_of("a", write(FORMULAS)), tuple[Eido, ...]) == FORMULAS


def test_a_spreadsheet_runs_no_name():
    rows = list(csv.DictReader(io.StringIO(write_delimited(FORMULAS).decode("utf-8-sig"))))
    assert (rows[0]["name"], rows[0]["region"]) == ('\'=HYPERLINK("x");+1', "'@home")
    sheet = load_workbook(io.BytesIO(write_workbook(FORMULAS))).active
    assert {cell.data_type for row in sheet.iter_rows() for cell in row if cell.value} == {"s"}
