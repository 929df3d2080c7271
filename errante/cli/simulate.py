"""`errante simulate`: bots play a scenario many times, so that its author can see how it goes."""

import os
from pathlib import Path
from typing import Annotated

import typer

from errante.cli.output import say, write_file
from errante.cli.scenario import scenario_from

app = typer.Typer()

_MOST_JOBS = 61  # Windows waits on no more processes than this.


@app.command()
def simulate(
    scenario: Annotated[str, typer.Argument(help="A TOML or JSON file, or a bundled name.")],
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 1,
    max_rounds: Annotated[
        int, typer.Option(min=1, help="Cut off a game that is still going after this round.")
    ] = 200,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, max=_MOST_JOBS, help="How many processes.", show_default="all cores"),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    heat_map: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Draw where the wind drops people, as SVG."),
    ] = None,
) -> None:
    """Have bots play a scenario, with no server, and sum up how the games went."""
    import json

    import msgspec
    from rich.console import Console
    from rich.progress import track

    from errante.cli.simulation.games import Series, play_series
    from errante.cli.simulation.summary import sum_up
    from errante.cli.simulation.telling import tell
    from projections.chart import draw_board

    if heat_map is not None and heat_map.suffix.casefold() != ".svg":
        raise typer.BadParameter("name it .svg", param_hint="--heat-map")
    series = Series(scenario_from(scenario).scenario, seed, games, max_rounds)
    console = Console(stderr=True)
    results = track(
        play_series(series, jobs or min(os.cpu_count() or 1, _MOST_JOBS)),
        description="Playing",
        total=games,
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    summary = sum_up(series, list(results))

    # The figures come first, so that a file that cannot be written does not cost them.
    if as_json:
        print(json.dumps(msgspec.to_builtins(summary), indent=2))
    else:
        for line in tell(summary, series.scenario):
            say(line)
    if heat_map is not None:
        drawing = draw_board(
            series.scenario.eidos,
            title=summary.scenario,
            heat=summary.landings,
            heat_label="where the wind drops people",
        )
        write_file(heat_map, drawing.encode(), replace=True)
