"""Small scenarios, maps and pictures to vary."""

import io
import struct
import zlib

import pytest
from openpyxl import Workbook

from server.scenarios.reader import ScenarioError, read_scenario
from server.scenarios.upload import read_upload


def eido(number, terrain="land", neighbours=(), **more):
    return {"number": number, "terrain": terrain, "neighbours": list(neighbours), **more}


def scenario(**changes):
    return {
        "eidos": [eido(7, "cliff", [10, 9, 3]), eido(3), eido(9), eido(10, "sea")],
        "characters": [{"id": "pip", "eido": 7}],
    } | changes


def with_pip(**fields):
    return scenario(characters=[{"id": "pip", "eido": 7} | fields])


def problems_of(document):
    with pytest.raises(ScenarioError) as caught:
        read_scenario(document)
    return [str(problem) for problem in caught.value.problems]


def upload(name, content, sea_tiles=()):
    return read_upload(name, content.encode() if isinstance(content, str) else content, sea_tiles)


def board_of(name, content, sea_tiles=()):
    read = upload(name, content, sea_tiles)
    assert read.problems == ()
    return read.document["eidos"]


def first_problem(name, content):
    return str(upload(name, content).problems[0])


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def png(width=3, height=2):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(bytes((width + 1) * height)))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")
