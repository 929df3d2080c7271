"""Tells what kind of file some bytes are, by their content first, and reads it."""

from collections.abc import Collection
from dataclasses import replace

from server.scenarios.documents import Document
from server.scenarios.maps.azgaar import read_azgaar
from server.scenarios.maps.delimited import read_delimited
from server.scenarios.maps.source import MapSource
from server.scenarios.maps.tiled import read_tiled
from server.scenarios.maps.tiled_file import map_from_json, map_from_xml
from server.scenarios.problems import Problem, printable, unreadable
from server.scenarios.text import TextFile, check_size, read_text_file

_TABLE_ENDINGS = (".csv", ".tsv", ".tab", ".txt")
_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected workbook",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"RIFF": "a picture",
    b"%PDF": "a PDF",
}


def read_file(
    filename: str, content: bytes, sea_tiles: Collection[int] = ()
) -> Document | MapSource:
    """A `Document` is a scenario, or a board in a scenario's own form."""
    name = printable(filename[:300])
    check_size(name, len(content))
    for start, kind in _OTHER_FILES.items():
        if content.startswith(start):
            advice = "use TOML, JSON, CSV, TSV, xlsx, Azgaar's GeoJSON or a Tiled map"
            raise unreadable(name, f"the file is {kind}, not a scenario or a map", advice)
    if content.startswith(b"PK\x03\x04"):
        from server.scenarios.maps.workbook import read_workbook  # openpyxl is slow to import.

        return read_workbook(name, content)
    file = read_text_file(name, content)
    if not file.text.strip():
        raise unreadable(
            name, "the file is empty", "`errante init` writes a scenario to start from"
        )
    read = _read_text(file, sea_tiles)
    if isinstance(read, Document):
        return read
    return replace(read, notices=[*file.notices, *read.notices])


def as_map(read: Document | MapSource) -> MapSource:
    if isinstance(read, MapSource):
        return read
    if read.key_for("eidos") is None:
        raise unreadable(read.file.name, "the file lists no 'eidos', and is no map of a known kind")
    notices: list[Problem] = list(read.file.notices)
    return MapSource(read.get("eidos"), read.locate, notices)


def _read_text(file: TextFile, sea_tiles: Collection[int]) -> Document | MapSource:
    name = file.name.casefold()
    start = file.text.lstrip()[:1]
    if start == "<":
        return read_tiled(file.name, map_from_xml(file), sea_tiles)
    if start == "{" or name.endswith((".json", ".geojson", ".tmj")):
        document = Document(file, toml=False)
        if "features" in document.content and document.key_for("eidos") is None:
            return read_azgaar(document)
        if "orientation" in document.content and document.key_for("eidos") is None:
            return read_tiled(file.name, map_from_json(file.name, document.content), sea_tiles)
        return document
    if name.endswith(".toml") or (not name.endswith(_TABLE_ENDINGS) and " = " in file.text):
        return Document(file, toml=True)
    return read_delimited(file)
