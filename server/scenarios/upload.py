"""A scenario or a map that the page sent, read from its bytes alone: no file is ever opened."""

from collections.abc import Collection, Sequence
from itertools import count
from pathlib import PurePosixPath
from typing import Literal

import msgspec
from msgspec.structs import replace

from events.scenario import Eido, Scenario
from events.values import MAX_NAME, Value
from server.scenarios.assembly import assemble
from server.scenarios.documents import Document
from server.scenarios.formats import as_map, read_file
from server.scenarios.maps.source import MapSource
from server.scenarios.problems import Findings, Problem, ScenarioError, printable, quoted
from server.scenarios.reader import draft_board
from server.scenarios.scalars import Unfit


class Upload(Value, frozen=True):
    """`document` is a scenario as plain JSON values, or None if nothing could be read.

    Where there are problems, it holds as much as could be read, for the editor to mend. A map
    comes with no characters, which is not counted among its problems.
    """

    kind: Literal["scenario", "map", "unreadable"]
    document: dict[str, object] | None
    picture: bytes = b""
    problems: tuple[Problem, ...] = ()
    notices: tuple[Problem, ...] = ()


def read_upload(filename: str, content: bytes, sea_tiles: Collection[int] = ()) -> Upload:
    """Never raises for a bad file: what is wrong is in the result's `problems`."""
    try:
        read = read_file(filename, content, sea_tiles)
        if isinstance(read, Document) and list(read.content) != ["eidos"]:
            assembled = assemble(read, _refuse_file)
            document = _as_document(assembled.scenario)
            return Upload(
                "scenario", document, assembled.picture, assembled.problems, assembled.notices
            )
        return _read_map(filename, as_map(read))
    except ScenarioError as error:
        return Upload("unreadable", None, problems=error.problems, notices=error.notices)


def _refuse_file(name: str) -> bytes:
    raise Unfit(
        f"the file {quoted(name)} did not come with the scenario",
        "open that file here as well, or open the scenario with `errante new`",
    )


def _read_map(filename: str, source: MapSource) -> Upload:
    findings = Findings(source.locate)
    findings.notices += source.notices
    eidos = draft_board(source.entries, findings)
    name = printable(PurePosixPath(filename).stem)[:MAX_NAME]
    document = _as_document(Scenario(name=name, eidos=eidos, characters=()))
    return Upload("map", document, b"", findings.in_order(), tuple(findings.notices))


def _as_document(scenario: Scenario) -> dict[str, object]:
    numbered = replace(scenario, eidos=_all_numbered(scenario.eidos))
    return msgspec.json.decode(msgspec.json.encode(numbered), type=dict[str, object])


def _all_numbered(eidos: Sequence[Eido]) -> tuple[Eido, ...]:
    """An Eido whose number could not be read takes a free one, so that it is not lost."""
    unread = [eido.number for eido in eidos if eido.number < 0]
    if not unread:
        return tuple(eidos)
    first_free = max(0, *(eido.number for eido in eidos)) + 1
    fresh = dict(zip(unread, count(first_free)))
    return tuple(
        replace(
            eido,
            number=fresh.get(eido.number, eido.number),
            neighbours=tuple(sorted(fresh.get(near, near) for near in eido.neighbours)),
        )
        for eido in eidos
    )
