"""Puts a scenario's file together with the board and the picture that it names."""

import base64
import hashlib
import io
import struct
from collections.abc import Callable

import imagesize  # type: ignore[import-untyped]

from events.scenario import Scenario
from events.values import Value
from server.scenarios.documents import Document
from server.scenarios.formats import as_map, read_file
from server.scenarios.maps.source import MapSource
from server.scenarios.picture import picture_type
from server.scenarios.problems import Findings, Path, Problem, ScenarioError, quoted
from server.scenarios.reader import draft_scenario
from server.scenarios.scalars import Unfit, whole_number
from server.scenarios.shape import split_list
from server.scenarios.words import field_named

Fetch = Callable[[str], bytes]
"""Gives the file that a scenario names, or raises `Unfit`."""


class Assembled(Value, frozen=True):
    """The scenario is playable only if there are no problems."""

    scenario: Scenario
    picture: bytes
    problems: tuple[Problem, ...]
    notices: tuple[Problem, ...]


def assemble(document: Document, fetch: Fetch) -> Assembled:
    findings = Findings(document.locate)
    findings.notices += document.file.notices
    file_only = (document.key_for("board"), document.key_for("sea_tiles"))
    content = {key: value for key, value in document.content.items() if key not in file_only}
    if document.key_for("board") is not None:
        _put_in_board(content, document, fetch, findings)
    picture = b""
    if key := document.key_for("picture"):
        picture = _put_in_picture(content, key, fetch, findings)
    scenario = draft_scenario(content, findings)
    return Assembled(scenario, picture, findings.in_order(), tuple(findings.notices))


def _put_in_board(
    content: dict[str, object], document: Document, fetch: Fetch, findings: Findings
) -> None:
    if document.key_for("eidos") is not None:
        findings.problem(("board",), "both 'board' and 'eidos' are given", "keep one of them")
        return
    source = _read_board(document, fetch, findings)
    if source is None:
        findings.mark_faulty(("eidos",))
        return

    def locate(path: Path) -> str:
        return source.locate(path) if path[:1] == ("eidos",) else document.locate(path)

    content["eidos"] = source.entries
    findings.locate = locate
    findings.notices += source.notices


def _read_board(document: Document, fetch: Fetch, findings: Findings) -> MapSource | None:
    sea_tiles = _sea_tiles(document.get("sea_tiles"), findings)
    try:
        name = _file_name(document.get("board"), "board")
        return as_map(read_file(name, fetch(name), sea_tiles))
    except Unfit as unfit:
        findings.problem(("board",), unfit.message, unfit.suggestion)
    except ScenarioError as error:
        findings.problems += error.problems
    return None


def _sea_tiles(given: object, findings: Findings) -> list[int]:
    if given is None:
        return []
    listed = split_list(given) if isinstance(given, str) else given
    try:
        return [
            whole_number(tile, "a sea tile")
            for tile in (listed if isinstance(listed, list) else [listed])
        ]
    except Unfit as unfit:
        findings.problem(("sea_tiles",), unfit.message, "list the tiles' global ids: [13, 14]")
        return []


def _file_name(given: object, label: str) -> str:
    if not isinstance(given, str) or not given.strip():
        raise Unfit(f"{label} must name a file, not {quoted(given)}")
    return given.strip().replace("\\", "/")


def _put_in_picture(
    content: dict[str, object], key: str, fetch: Fetch, findings: Findings
) -> bytes:
    given = content.pop(key)
    if given is None:
        return b""
    written = given if isinstance(given, dict) else {"file": given}
    fields = {field_named(name): value for name, value in written.items()}
    try:
        picture = _picture_bytes(fields.pop("file", None), fields.pop("data", None), fetch)
        fields["media_type"] = picture_type(picture)
        fields["digest"] = hashlib.sha256(picture).hexdigest()
        content[key] = fields | _missing_sides(fields, picture)
    except Unfit as unfit:
        findings.problem(("picture",), unfit.message, unfit.suggestion)
        return b""
    except ScenarioError as error:
        findings.problem(("picture",), error.problems[0].message, error.problems[0].suggestion)
        return b""
    return picture


def _picture_bytes(file: object, data: object, fetch: Fetch) -> bytes:
    if (file is None) == (data is None):
        raise Unfit("a picture needs either 'file' or 'data'", 'write picture = {file = "map.png"}')
    if data is None:
        return fetch(_file_name(file, "picture"))
    if isinstance(data, str):
        encoded = data.rpartition("base64,")[2]  # It may be a data URL.
        try:
            return base64.b64decode("".join(encoded.split()), validate=True)
        except ValueError:
            pass
    raise Unfit("the picture's data is not base64", "save the scenario again from the editor")


def _missing_sides(fields: dict[str, object], picture: bytes) -> dict[str, int]:
    """With no box given, a pixel of the picture is a unit of the board."""
    if "width" in fields or "height" in fields:
        return {}
    try:
        width, height = imagesize.get(io.BytesIO(picture))
    except (ValueError, struct.error):
        width = height = 0
    if width <= 0 or height <= 0:
        raise Unfit("the picture's size cannot be read", "give its width and height")
    return {"width": width, "height": height}
