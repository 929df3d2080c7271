"""`errante replay` and `errante report`."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from errante.cli.failure import Failure
from errante.cli.output import say
from errante.cli.sources import AsOption, SourceArgument, read_source, require_apart
from errante.cli.stores import DataOption, RedisOption
from errante.cli.whole_files import whole_file
from projections.catalogue import LANGUAGES
from projections.narration import templates
from projections.narration_recount import Told, passages, recount, standing
from projections.table import TableState
from projections.view import view_of
from server.rules.seating import SPECTATOR_SEAT

app = typer.Typer()


def _known_language(language: str) -> str:
    if language not in LANGUAGES:
        raise typer.BadParameter(f"choose from {', '.join(LANGUAGES)}")
    return language


LanguageOption = Annotated[
    str,
    typer.Option(
        metavar="|".join(LANGUAGES), callback=_known_language, help="The language of the story."
    ),
]


@app.command()
def replay(
    source: SourceArgument,
    at: Annotated[
        int | None, typer.Option(min=1, metavar="SEQ", help="Stop after this record.")
    ] = None,
    only_round: Annotated[
        int | None, typer.Option("--round", min=1, metavar="N", help="Tell only this round.")
    ] = None,
    character: Annotated[
        str | None, typer.Option(metavar="ID", help="Tell only what involves this character.")
    ] = None,
    seat: AsOption = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the view at --at, or at the end, instead.")
    ] = False,
    language: LanguageOption = "en",
    data: DataOption = None,
    redis: RedisOption = None,
) -> None:
    """Tell a game move by move, with the GM's secrets unless --as names another seat."""
    if as_json and (only_round is not None or character is not None):
        raise typer.BadParameter("--json prints one moment's view: choose it with --at alone")
    read = read_source(source, data, redis, seat)
    timeline, head = read.timeline, read.timeline.now.seq
    end = head if at is None else at
    if end > head:
        raise Failure(f"there is no record {end}; the log runs from 1 to {head}")
    if as_json:
        # In ASCII, so that no text in it can steer a terminal or fail in its encoding.
        say(json.dumps(msgspec.to_builtins(view_of(timeline.at(end), read.seat))))
        return

    story = [
        told
        for passage in passages(timeline, end)
        for told in recount(passage, read.seat, language)
    ]
    if character is not None:
        story = _of_character(story, character, timeline.at(end))
    if only_round is not None:
        story = [told for told in story if only_round in (told.round, told.back_to_round)]
        if not story:
            raise Failure(f"there is nothing to tell of round {only_round} by record {end}")
    for told in story:
        for row in _rows(told, len(str(end)), language):
            say(row)
    if only_round is None:
        for row in _closing(timeline.at(end), head, character, language):
            say(row)


@app.command()
def report(
    source: SourceArgument,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="Where to write; - to print.")
    ],
    rolls: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write every die to this CSV file.")
    ] = None,
    seat: AsOption = None,
    language: LanguageOption = "en",
    data: DataOption = None,
    redis: RedisOption = None,
) -> None:
    """Write a recap to share, as one HTML page. It has no secret, unless --as names a seat."""
    from server.audit.report import report_html, rolls_csv

    require_apart(source, output, rolls)
    read = read_source(source, data, redis, SPECTATOR_SEAT if seat is None else seat)
    texts = {output: report_html(read.timeline, read.seat, language=language)}
    if rolls is not None:
        texts[rolls] = rolls_csv(read.timeline, read.seat)
    for path, text in texts.items():
        with whole_file(path) as file:
            file.write(text.encode())
        say(f"Wrote {path}, as seat {read.seat!r} reads the game.", sys.stderr)


def _of_character(story: list[Told], character: str, table: TableState) -> list[Told]:
    """Rewinds are kept, since they explain the voided lines."""
    known = dict.fromkeys(table.game.order)
    known |= dict.fromkeys(one for told in story for one in told.line.characters)
    if character not in known:
        listed = ", ".join(map(repr, known))
        raise Failure(f"there is no character {character!r} by record {table.seq}, only {listed}")
    return [
        told
        for told in story
        if character in told.line.characters or told.back_to_round is not None
    ]


def _rows(told: Told, width: int, language: str) -> Iterator[str]:
    """Only a sentence's first row starts with a seq, so a user's text cannot pass for a record."""
    words, line = templates("recap", language), told.line
    labels = [
        f"[{words['secret']}]" if line.secret else "",
        f"[{words['voided'].format(seq=told.voided_by)}]" if told.voided_by else "",
        words["narration"] if line.kind == "narration" else "",
    ]
    first, *others = " ".join(filter(None, [*labels, line.text])).splitlines()
    if line.kind == "turn":
        yield ""
    yield f"{told.seq:>{width}}  {first}"
    yield from (f"{'':{width}}  | {other}" for other in others)
    yield from (f"{'':{width}}      {detail}" for detail in line.details)


def _closing(table: TableState, head: int, only: str | None, language: str) -> Iterator[str]:
    game = table.game
    heading = templates("recap", language)["standing"]
    yield ""
    yield heading.format(seq=table.seq, head=head, round=game.turn.round)
    for character in game.in_turn_order(game.order if only is None else (only,)):
        yield f"  {character.name}: {'; '.join(standing(table, character, language))}"
