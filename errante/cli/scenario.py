"""The commands that write and check scenarios, and read and draw boards."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from errante.cli.failure import Failure
from errante.cli.output import say, write_file

if TYPE_CHECKING:
    from events.scenario import Eido
    from server.scenarios.files import LoadedBoard, LoadedScenario
    from server.scenarios.problems import Problem

app = typer.Typer()

SeaTiles = Annotated[
    str,
    typer.Option(metavar="IDS", help="For a Tiled map: the global ids of its sea tiles, 13,14."),
]
Force = Annotated[
    bool, typer.Option("--force", help="Replace an existing scenario or spreadsheet.")
]


@app.command()
def init(
    file: Annotated[Path, typer.Argument(help="The file to write.")] = Path("scenario.toml"),
    board: Annotated[Path | None, typer.Option(metavar="FILE", help="Play on this map.")] = None,
    sea_tiles: SeaTiles = "",
    force: Force = False,
) -> None:
    """Write a commented scenario to start from."""
    from server.scenarios.files import load_board
    from server.scenarios.starter import starter_for_board, starter_scenario

    if file.is_dir():
        file = file / "scenario.toml"
    elif not file.suffix:
        file = file.with_suffix(".toml")
    if file.suffix.casefold() != ".toml":
        raise typer.BadParameter("the starter is TOML, so name it .toml", param_hint="FILE")
    if board is None:
        text = starter_scenario()
    else:
        tiles = _tile_ids(sea_tiles)
        with _reporting_problems(board, sys.stderr):
            loaded = load_board(board, tiles)
        _show_notices(loaded.notices, sys.stderr)
        text = starter_for_board(_path_from(file.parent, board), loaded.eidos, tiles)
    write_file(file, text.encode(errors="replace"), replace=force)
    say(f"Edit it, look it over with `errante check {file}`, and play with `errante new {file}`.")


@app.command()
def check(
    scenario: Annotated[str, typer.Argument(help="A TOML or JSON file, or a bundled name.")],
) -> None:
    """Say whether a scenario is playable, and list every problem with its place."""
    from server.scenarios.files import load_scenario

    with _reporting_problems(scenario, sys.stdout):
        loaded = load_scenario(_file_or_bundled(scenario))
    _show_notices(loaded.notices, sys.stdout)
    read = loaded.scenario
    sizes = [
        _counted(len(read.eidos), "Eido"),
        _counted(len(read.characters), "character"),
        _counted(len(read.coins), "coin"),
    ]
    say(f"{read.name} is playable: {', '.join(sizes)}, goal {read.options.goal}.")


@app.command()
def board(
    file: Annotated[
        str | None,
        typer.Argument(help="CSV, TSV, xlsx, Azgaar's cells, a Tiled hex map, or a scenario."),
    ] = None,
    sea_tiles: SeaTiles = "",
    seed: Annotated[int | None, typer.Option(help="Generate an island in place of FILE.")] = None,
    land: Annotated[int, typer.Option(min=4, max=2000, help="With --seed: land Eidos.")] = 60,
    sea: Annotated[int, typer.Option(min=4, max=2000, help="With --seed: sea Eidos.")] = 40,
    coast_cliffs: Annotated[
        bool, typer.Option("--coast-cliffs", help="Mark land that touches the sea as cliff.")
    ] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the Eidos as a scenario lists them.")
    ] = False,
    svg: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the board.")] = None,
    spreadsheet: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write it as .csv, .tsv or .xlsx, to edit.")
    ] = None,
    force: Force = False,
) -> None:
    """Sum a map up, draw it, or write it as a spreadsheet. Or generate an island."""
    from projections.chart import draw_board
    from server.scenarios.survey import summary_of, with_coast_as_cliffs

    if spreadsheet is not None and spreadsheet.suffix.casefold() not in (".csv", ".tsv", ".xlsx"):
        raise typer.BadParameter("name it .csv, .tsv or .xlsx", param_hint="--spreadsheet")
    if svg is not None and svg.suffix.casefold() != ".svg":
        raise typer.BadParameter("name it .svg", param_hint="--svg")
    loaded = _load_or_generate(file, _tile_ids(sea_tiles), seed, land, sea)
    _show_notices(loaded.notices, sys.stderr)
    eidos = with_coast_as_cliffs(loaded.eidos) if coast_cliffs else loaded.eidos
    if spreadsheet is not None:
        write_file(spreadsheet, _as_table(eidos, spreadsheet.suffix.casefold()), replace=force)
    if svg is not None:
        title = f"Island {seed}" if file is None else Path(file).stem
        write_file(svg, draw_board(eidos, title=title).encode(), replace=True)
    for line in _json_lines(eidos) if as_json else summary_of(eidos):
        say(line)


def scenario_from(source: str) -> "LoadedScenario":
    """For commands that go on to use a scenario: its problems and notices go to standard error."""
    from server.scenarios.files import load_scenario

    with _reporting_problems(source, sys.stderr):
        loaded = load_scenario(_file_or_bundled(source))
    _show_notices(loaded.notices, sys.stderr)
    return loaded


def _load_or_generate(
    file: str | None, sea_tiles: Sequence[int], seed: int | None, land: int, sea: int
) -> "LoadedBoard":
    from server.scenarios.files import LoadedBoard, load_board
    from server.scenarios.island import generate_island

    if file is None and seed is not None:
        return LoadedBoard(generate_island(seed, land, sea))
    if file is None or seed is not None:
        raise typer.BadParameter("give either a map's file or --seed", param_hint="FILE")
    with _reporting_problems(file, sys.stderr):
        return load_board(_file_or_bundled(file), sea_tiles)


def _file_or_bundled(name: str) -> Path:
    from server.scenarios.bundled import bundled_names, bundled_path

    return (
        bundled_path(name) if name in bundled_names() and not Path(name).is_file() else Path(name)
    )


def _tile_ids(listed: str) -> list[int]:
    words = listed.replace(",", " ").replace(";", " ").split()
    if not all(word.isdecimal() and len(word) <= 10 for word in words):
        raise typer.BadParameter("list whole numbers, as in 13,14", param_hint="--sea-tiles")
    return [int(word) for word in words]


def _path_from(folder: Path, target: Path) -> str:
    try:
        return Path(os.path.relpath(target.resolve(), folder.resolve())).as_posix()
    except ValueError:  # On Windows, no relative path leads to another drive.
        return target.resolve().as_posix()


def _as_table(eidos: Sequence["Eido"], suffix: str) -> bytes:
    from server.scenarios.maps.delimited import write_delimited

    if suffix == ".xlsx":
        from server.scenarios.maps.workbook import write_workbook

        return write_workbook(eidos)
    return write_delimited(eidos, "\t" if suffix == ".tsv" else ",")


def _json_lines(eidos: Sequence["Eido"]) -> list[str]:
    """One Eido a line, in ASCII, so that it means the same whatever the terminal's encoding."""
    import json

    import msgspec

    entries = [json.dumps(msgspec.to_builtins(eido)) for eido in eidos]
    return ['{"eidos": [', *(f"  {entry}," for entry in entries[:-1]), f"  {entries[-1]}", "]}"]


@contextmanager
def _reporting_problems(source: Path | str, stream: TextIO) -> Iterator[None]:
    from server.scenarios.problems import ScenarioError, printable

    try:
        yield
    except ScenarioError as error:
        for problem in error.problems:
            say(str(problem), stream)
        _show_notices(error.notices, stream)
        count = _counted(len(error.problems), "problem")
        raise Failure(f"{count} with {printable(str(source))}") from None


def _show_notices(notices: Sequence["Problem"], stream: TextIO) -> None:
    for notice in notices:
        say(f"notice: {notice}", stream)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
