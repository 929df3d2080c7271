"""Puts the commands together."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from errante.cli import audit, replay, scenario, serve, simulate, tables
from errante.cli.failure import Failure

app = typer.Typer(
    name="errante",
    help="Play a tabletop game of wind and grappling online, and replay and audit it.",
    no_args_is_help=True,
    context_settings={"help_option_names": ["--help", "-h"]},
    add_completion=False,
    pretty_exceptions_enable=False,  # They would print local variables, and so secrets.
)
for commands in (serve, tables, replay, audit, scenario, simulate):
    app.add_typer(commands.app)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"errante {version('errante')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Holds the options that belong to no command."""


def main() -> None:
    try:
        app()
    except Failure as failure:
        print(f"errante: {failure}", file=sys.stderr)
        sys.exit(1)
