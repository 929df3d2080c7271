"""Reaching a running server as its host, and printing a table's links."""

import json
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from errante.cli import addresses
from errante.cli.failure import Failure
from errante.cli.output import say
from errante.cli.stores import existing, opened
from errante.client.errors import ErranteError, Refused, Unreachable
from errante.client.host import Host
from errante.client.links import seat_link
from server.live.replies import LinksReply, SeatLink
from server.scenarios.problems import printable

PATIENCE_SECONDS = 10

UrlOption = Annotated[
    str | None,
    typer.Option(
        "--url",
        envvar="ERRANTE_URL",
        metavar="URL",
        callback=addresses.checked_url,
        help="The running server.",
        show_default="the one at ERRANTE_PORT, or else the one last started on the store",
    ),
]
KeyOption = Annotated[
    str | None,
    typer.Option(
        "--host-key",
        envvar="ERRANTE_HOST_KEY",
        metavar="KEY",
        help="The server's host key.",
        show_default="the one in the store",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]


class ServerAccess(msgspec.Struct, frozen=True):
    url: str
    key: str


async def find_server(
    url: str | None, key: str | None, data: Path | None, redis: str | None
) -> ServerAccess:
    """What is not given is read from the store, where the server left it."""
    url = url or addresses.url_in_environment()
    if not (url and key):
        try:
            async with opened(existing(data, redis)) as store:
                url = url or await store.setting(addresses.LOCAL_URL_SETTING)
                key = key or await store.setting(addresses.HOST_KEY_SETTING)
        except Failure:
            if data or redis:
                raise
    if not key:
        raise Failure(
            "no host key: start `errante serve`, and give this command the same --data or --redis,"
            " or set ERRANTE_HOST_KEY"
        )
    return ServerAccess(url or addresses.DEFAULT_URL, key)


@asynccontextmanager
async def hosting(server: ServerAccess) -> AsyncIterator[Host]:
    try:
        async with Host(server.url, server.key, patience=PATIENCE_SECONDS) as host:
            yield host
    except Unreachable as error:
        raise Failure(f"{error}. Is `errante serve` running there? See --url") from None
    except ErranteError as error:
        if isinstance(error, Refused) and error.code == "unauthorized":
            raise Failure(
                f"{server.url} does not take this host key, or has no such table"
            ) from None
        raise Failure(str(error)) from None


async def print_links_from(host: Host, server: ServerAccess, table: str, as_json: bool) -> None:
    reply = msgspec.convert(await host.request("links", table=table), LinksReply)
    print_links(reply.public_url or server.url, table, reply.seats, as_json)


def print_links(url: str, table: str, seats: Sequence[SeatLink], as_json: bool = False) -> None:
    links = {seat.seat: seat_link(url, table, seat.token) for seat in seats}
    if as_json:
        print(json.dumps({"table": table, "links": links}))
        return
    labels = {seat.seat: printable(_label(seat)) for seat in seats}
    width = max(map(len, labels.values()))
    print(f"Table {table}")
    for seat_id, link in links.items():
        say(f"  {labels[seat_id]:<{width}}  {link}")


def _label(seat: SeatLink) -> str:
    named = seat.name and seat.name.casefold() != seat.seat.casefold()
    return f"{seat.seat} ({seat.name})" if named else seat.seat
