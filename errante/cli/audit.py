"""`errante export`, `verify`, `import`, `fork` and `copy`."""

import asyncio
import re
import sys
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from errante.cli import copying, sequels
from errante.cli.hosting import JsonOption, KeyOption, UrlOption
from errante.cli.output import say
from errante.cli.progress import progress_line, shown_pace
from errante.cli.sources import (
    AsOption,
    SourceArgument,
    failing_on,
    read_source,
    require_apart,
    transcript_of,
)
from errante.cli.stores import DataOption, RedisOption, existing
from errante.cli.verdicts import in_words, unchecked_records
from errante.cli.whole_files import whole_file
from server.audit.export import header_line, record_lines
from server.audit.verdict import Unsound, Verdict
from server.audit.verify import audit
from server.store.opening import StoreSettings

app = typer.Typer()

TableArgument = Annotated[str, typer.Argument(metavar="TABLE", help="A stored table's id.")]


@app.command()
def export(
    table: SourceArgument,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="Where to write; - to print.")
    ],
    seat: AsOption = None,
    data: DataOption = None,
    redis: RedisOption = None,
) -> None:
    """Write a table's log as JSON Lines, with the GM's secrets unless --as names another seat."""
    require_apart(table, output)
    source = read_source(table, data, redis, seat)
    timeline, count = source.timeline, source.timeline.now.seq
    with whole_file(output) as file, progress_line() as progress:
        file.write(header_line(timeline, source.seat, count, source.picture))
        for done, line in enumerate(record_lines(timeline, source.seat, 0, count)):
            file.write(line)
            progress("Writing", done, count)
    records = "1 record" if count == 1 else f"{count} records"
    say(f"Wrote {records} to {output}, as seat {source.seat!r} reads them.", sys.stderr)


def _checked_hash(text: str | None) -> str | None:
    if text is not None and not re.fullmatch(r"[0-9a-fA-F]{64}", text.strip()):
        raise typer.BadParameter("give all 64 hexadecimal digits, as Receipt in the page has them")
    return text and text.strip().lower()


@app.command()
def verify(
    source: SourceArgument,
    head: Annotated[
        str | None,
        typer.Option(
            metavar="HASH",
            callback=_checked_hash,
            help="A hash that you kept from the game. Some record must have it.",
        ),
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Also fail on what could not be checked.")
    ] = False,
    data: DataOption = None,
    redis: RedisOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check a log's chain, secrets, dice and outcomes. Exit 1 names the first bad record."""

    async def examine() -> Verdict:
        with shown_pace() as pace:
            try:
                transcript = await transcript_of(source, data, redis, pace)
            except Unsound as unsound:
                return Verdict(audience="", problem=unsound.problem)
            return (await audit(transcript, pace, head)).verdict

    with failing_on(source):
        verdict = asyncio.run(examine())
    if as_json:
        sys.stdout.buffer.write(msgspec.json.encode(verdict) + b"\n")
    else:
        for line in in_words(verdict, strict=strict):
            say(line)
    if verdict.problem is not None or (strict and unchecked_records(verdict)):
        raise typer.Exit(1)


@app.command("import")
def import_file(
    context: typer.Context,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A GM's export.")],
    url: UrlOption = None,
    host_key: KeyOption = None,
    data: DataOption = None,
    redis: RedisOption = None,
    as_json: JsonOption = False,
) -> None:
    """Verify a GM's export, open it as a new table, and print the new links.

    It goes to a running server; or, given --data or --redis and no --url, into that store.
    """
    typed = {name for name in ("url", "data", "redis") if _was_typed(context, name)}
    store_is_meant = "url" not in typed and (typed or (url is None and (data or redis)))
    with failing_on(file):
        if store_is_meant:
            settings = StoreSettings(data=data, redis=redis or None)
            asyncio.run(sequels.import_into_store(file, settings, as_json))
        else:
            asyncio.run(sequels.import_to_server(file, url, host_key, data, redis, as_json))


def _was_typed(context: typer.Context, option: str) -> bool:
    """What stands on the command line counts for more than the environment."""
    source = context.get_parameter_source(option)
    return source is not None and source.name == "COMMANDLINE"


@app.command()
def fork(
    table: TableArgument,
    at: Annotated[
        int | None,
        typer.Option(metavar="SEQ", min=1, help="The last record to keep.", show_default="all"),
    ] = None,
    data: DataOption = None,
    redis: RedisOption = None,
    as_json: JsonOption = False,
) -> None:
    """Open a new table that goes on from a moment of this one, and print its links."""
    with failing_on(table):
        asyncio.run(sequels.fork_in_store(table, at, existing(data, redis), as_json))


@app.command()
def copy(
    tables: Annotated[
        list[str] | None, typer.Argument(metavar="[TABLE]...", show_default="all of them")
    ] = None,
    to_data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Copy to the embedded store in this folder.")
    ] = None,
    to_redis: Annotated[str | None, typer.Option(metavar="URL", help="Copy to this Redis.")] = None,
    data: DataOption = None,
    redis: RedisOption = None,
) -> None:
    """Copy tables to another store, where their links still work: a backup, or a move to Redis.

    A table that was copied before is brought up to date.
    """
    if (to_data is None) == (not to_redis):
        raise typer.BadParameter("give either --to-data or --to-redis")
    target = StoreSettings(data=to_data, redis=to_redis or None)
    asyncio.run(copying.copy_tables(existing(data, redis), target, tables or []))
