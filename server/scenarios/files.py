"""Scenarios and maps on this machine's disk. Nothing that came over the socket is passed here."""

from collections.abc import Collection
from pathlib import Path

from events.scenario import Eido, Scenario
from events.values import Value
from server.scenarios.assembly import assemble
from server.scenarios.documents import Document
from server.scenarios.formats import as_map, read_file
from server.scenarios.maps.source import MapSource
from server.scenarios.problems import (
    Findings,
    Problem,
    ScenarioError,
    closest,
    printable,
    quoted,
    unreadable,
)
from server.scenarios.reader import draft_board
from server.scenarios.scalars import Unfit
from server.scenarios.text import MAX_FILE


class LoadedScenario(Value, frozen=True):
    scenario: Scenario
    picture: bytes = b""
    notices: tuple[Problem, ...] = ()


class LoadedBoard(Value, frozen=True):
    eidos: tuple[Eido, ...]
    notices: tuple[Problem, ...] = ()


def load_scenario(path: Path | str) -> LoadedScenario:
    """Reads a TOML or JSON scenario, and the files that it names. Raises `ScenarioError`."""
    path = Path(path)
    read = _read(path, ())
    if isinstance(read, MapSource):
        findings = Findings(read.locate)
        advice = f"name it in a scenario: `errante init --board {printable(path.name)}`"
        findings.add(Problem(printable(str(path)), "this is a map, with no characters", advice))
        draft_board(read.entries, findings)
        raise ScenarioError(findings.in_order(), read.notices)
    assembled = assemble(read, lambda name: _content(path.parent / name))
    if assembled.problems:
        raise ScenarioError(assembled.problems, assembled.notices)
    return LoadedScenario(assembled.scenario, assembled.picture, assembled.notices)


def load_board(path: Path | str, sea_tiles: Collection[int] = ()) -> LoadedBoard:
    """Reads a map in any format, or the board of a scenario. Raises `ScenarioError`."""
    read = _read(Path(path), sea_tiles)
    if isinstance(read, Document) and read.key_for("board") is not None:
        loaded = load_scenario(path)
        return LoadedBoard(loaded.scenario.eidos, loaded.notices)
    source = as_map(read)
    findings = Findings(source.locate)
    findings.notices += source.notices
    eidos = draft_board(source.entries, findings)
    findings.raise_problems()
    return LoadedBoard(eidos, tuple(findings.notices))


def _read(path: Path, sea_tiles: Collection[int]) -> Document | MapSource:
    try:
        content = _content(path)
    except Unfit as unfit:
        raise unreadable("", unfit.message, unfit.suggestion) from None
    return read_file(str(path), content, sea_tiles)


def _content(path: Path) -> bytes:
    """At most one byte more than a file may have."""
    shown = printable(str(path))
    try:
        if path.is_file():
            with path.open("rb") as file:
                return file.read(MAX_FILE + 1)
        if path.exists():
            raise Unfit(f"{shown} is not a file")
        beside = [other.name for other in path.parent.iterdir()] if path.parent.is_dir() else []
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Unfit(f"{shown} cannot be read ({cause})") from None
    guess = closest(path.name, beside)
    raise Unfit(f"there is no file {shown}", f"did you mean {quoted(guess)}?" if guess else "")
