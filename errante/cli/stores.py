"""The options that name a store, and opening it for a command."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated

import typer

from errante.cli.failure import Failure
from projections.timeline import Timeline
from server.ledger.loading import DamagedTable, load
from server.store.opening import StoreSettings, open_store
from server.store.port import Store, Unavailable


def _say_if_it_beats_data(context: typer.Context, redis: str | None) -> str | None:
    """Options that were typed are read before those from variables. `serve` logs its store."""
    if redis and context.params.get("data") and context.command.name != "serve":
        source = context.get_parameter_source("redis")
        if source is not None and source.name == "ENVIRONMENT":
            typer.echo("notice: ERRANTE_REDIS is set, so Redis is read and not --data", err=True)
    return redis


DataOption = Annotated[
    Path | None,
    typer.Option(
        "--data",
        envvar="ERRANTE_DATA",
        metavar="DIR",
        help="The folder of the embedded store.",
        show_default="your user's data folder",
    ),
]
RedisOption = Annotated[
    str | None,
    typer.Option(
        "--redis",
        envvar="ERRANTE_REDIS",
        metavar="URL",
        callback=_say_if_it_beats_data,
        help="Use this Redis in place of the embedded store.",
    ),
]


@asynccontextmanager
async def opened(settings: StoreSettings) -> AsyncIterator[Store]:
    """The store, for the length of a command, which fails if the store does."""
    try:
        store = await open_store(settings)
        try:
            yield store
        finally:
            await store.close()
    except Unavailable as unavailable:
        raise Failure(str(unavailable)) from None


def existing(data: Path | None, redis: str | None) -> StoreSettings:
    """For commands that only read: a store that is not there is an error, and is not made."""
    return StoreSettings(data=data, redis=redis or None, create=False)


async def stored_timeline(store: Store, table_id: str) -> Timeline:
    try:
        timeline = await load(store, table_id)
    except DamagedTable as damaged:
        raise Failure(f"table {table_id} is damaged at {damaged}") from None
    if timeline is None:
        raise Failure(f"this store has no table {table_id!r}; `errante tables` lists those it has")
    return timeline
