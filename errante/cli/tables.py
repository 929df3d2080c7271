"""`errante new`, `tables`, `links` and `delete`."""

import asyncio
import json
from datetime import datetime
from typing import Annotated

import msgspec
import typer

from errante.cli import addresses
from errante.cli.failure import Failure
from errante.cli.hosting import (
    JsonOption,
    KeyOption,
    UrlOption,
    find_server,
    hosting,
    print_links,
    print_links_from,
)
from errante.cli.output import say
from errante.cli.scenario import scenario_from
from errante.cli.stores import DataOption, RedisOption, existing, opened, stored_timeline
from errante.client.links import host_link
from server.ledger.loading import is_table_id
from server.live.replies import TableSummary
from server.live.summaries import Summaries

app = typer.Typer()


@app.command()
def new(
    scenario: Annotated[
        str, typer.Argument(metavar="SCENARIO", help="A file, or the name of a bundled scenario.")
    ],
    url: UrlOption = None,
    host_key: KeyOption = None,
    data: DataOption = None,
    redis: RedisOption = None,
    as_json: JsonOption = False,
) -> None:
    """Open a table on a running server, and print its links."""
    loaded = scenario_from(scenario)

    async def open_table() -> None:
        server = await find_server(url, host_key, data, redis)
        async with hosting(server) as host:
            links = await host.create(msgspec.to_builtins(loaded.scenario), picture=loaded.picture)
            await print_links_from(host, server, links.table, as_json)

    asyncio.run(open_table())


@app.command()
def tables(data: DataOption = None, redis: RedisOption = None, as_json: JsonOption = False) -> None:
    """List the stored tables, the last played first."""

    async def read() -> tuple[TableSummary, ...]:
        async with opened(existing(data, redis)) as store:
            return await Summaries(store).of_all_tables()

    summaries = asyncio.run(read())
    if as_json:
        print(json.dumps({"tables": msgspec.to_builtins(summaries)}))
    elif not summaries:
        print("No tables yet. Open one with `errante new cliff-edge`.")
    else:
        print(f"{'TABLE':<18}{'STATE':<9}{'ROUND':>5}{'RECORDS':>9}  {'LAST PLAYED':<18}NAME")
        for summary in summaries:
            say(_row(summary))


@app.command()
def links(
    table: Annotated[str | None, typer.Argument(metavar="TABLE")] = None,
    host_page: Annotated[
        bool, typer.Option("--host-page", help="Print the link to the host's page instead.")
    ] = False,
    public_url: Annotated[
        str | None,
        typer.Option(
            envvar="ERRANTE_PUBLIC_URL",
            metavar="URL",
            callback=addresses.checked_url,
            help="The address to use in the links.",
            show_default="that of the server last started on the store",
        ),
    ] = None,
    host_key: KeyOption = None,
    data: DataOption = None,
    redis: RedisOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print a table's links again."""
    from server.live.sharing import seat_links

    if host_page == (table is not None):
        raise typer.BadParameter("give either a TABLE or --host-page")

    async def show() -> None:
        async with opened(existing(data, redis)) as store:
            stored_url = await store.setting(addresses.LINK_URL_SETTING)
            url = public_url or stored_url or addresses.DEFAULT_URL
            if table is not None:
                timeline = await stored_timeline(store, table)
                print_links(url, table, seat_links(timeline.now), as_json)
            elif key := host_key or await store.setting(addresses.HOST_KEY_SETTING):
                say(host_link(url, key))
            else:
                raise Failure("no host key is stored: set ERRANTE_HOST_KEY to the server's")

    asyncio.run(show())


@app.command()
def delete(
    table: Annotated[str, typer.Argument(metavar="TABLE")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    data: DataOption = None,
    redis: RedisOption = None,
) -> None:
    """Remove a table and its whole log, for good. It asks first."""

    async def find() -> TableSummary | None:
        async with opened(existing(data, redis)) as store:
            return await Summaries(store).of_table(table) if is_table_id(table) else None

    async def remove() -> None:
        async with opened(existing(data, redis)) as store:
            await store.delete(table)

    summary = asyncio.run(find())
    if summary is None:
        raise Failure(f"this store has no table {table!r}; `errante tables` lists those it has")
    size = "damaged" if summary.problem else f"{summary.seq} records"
    if not yes:
        say(f"{summary.name} ({table}, {size})")
        typer.confirm("Delete this table for good?", abort=True)
    asyncio.run(remove())
    print(f"Deleted {table}.")


def _row(summary: TableSummary) -> str:
    if summary.problem is not None:
        return f"{summary.table:<18}{summary.state:<9}{summary.problem}"
    played = datetime.fromtimestamp(summary.time / 1000).strftime("%Y-%m-%d %H:%M")
    counts = f"{summary.round:>5}{summary.seq:>9}"
    name = summary.name + (f" ({summary.origin})" if summary.origin else "")
    return f"{summary.table:<18}{summary.state:<9}{counts}  {played:<18}{name}"
