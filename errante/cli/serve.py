"""`errante serve`: its options."""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from errante.cli.addresses import DEFAULT_HOST, DEFAULT_PORT, checked_url, listen
from errante.cli.stores import DataOption, RedisOption
from server.live.limits import DEFAULT_RATE_LIMIT
from server.store.opening import StoreSettings

app = typer.Typer()

MAX_WORKERS = 64


class LogLevel(StrEnum):
    debug = "debug"
    info = "info"
    warning = "warning"
    error = "error"


@app.command()
def serve(
    host: Annotated[
        str,
        typer.Option(envvar="ERRANTE_HOST", help="Where to listen. 0.0.0.0 lets your network in."),
    ] = DEFAULT_HOST,
    port: Annotated[
        int, typer.Option(envvar="ERRANTE_PORT", min=0, max=65535, help="0 takes a free one.")
    ] = DEFAULT_PORT,
    data: DataOption = None,
    redis: RedisOption = None,
    public_url: Annotated[
        str | None,
        typer.Option(
            envvar="ERRANTE_PUBLIC_URL",
            metavar="URL",
            callback=checked_url,
            help="The address that links use, if players come through a proxy or a tunnel.",
        ),
    ] = None,
    host_key: Annotated[
        str | None,
        typer.Option(
            envvar="ERRANTE_HOST_KEY",
            metavar="KEY",
            help="What opening a table takes. Prefer the variable: other users can see flags.",
            show_default="made once, and kept in the store",
        ),
    ] = None,
    show_key: Annotated[
        bool,
        typer.Option(
            "--show-key",
            envvar="ERRANTE_SHOW_KEY",
            help="Print the host's link, which holds the key, even if not on a terminal.",
        ),
    ] = False,
    workers: Annotated[
        int,
        typer.Option(
            envvar="ERRANTE_WORKERS",
            min=1,
            max=MAX_WORKERS,
            help="Processes that share the port, to use several cores.",
        ),
    ] = 1,
    rate_limit: Annotated[
        int,
        typer.Option(
            envvar="ERRANTE_RATE_LIMIT",
            min=0,
            help="Requests a second for each connection. 0 lifts the rate limits.",
        ),
    ] = DEFAULT_RATE_LIMIT,
    wait_replicas: Annotated[
        int,
        typer.Option(
            envvar="ERRANTE_WAIT_REPLICAS",
            min=0,
            help="Accept a command only once this many Redis replicas have it.",
        ),
    ] = 0,
    bot_pause: Annotated[
        float,
        typer.Option(
            envvar="ERRANTE_BOT_PAUSE",
            min=0,
            max=60,
            metavar="SECONDS",
            help="How long a bot waits before each command, so that people can follow.",
        ),
    ] = 0.8,
    log_level: Annotated[
        LogLevel, typer.Option(envvar="ERRANTE_LOG_LEVEL", case_sensitive=False)
    ] = LogLevel.info,
) -> None:
    """Serve the page, /ws, /healthz and /metrics on one port."""
    from errante.cli.running import NodeSettings, run
    from errante.cli.workers import run_workers

    if wait_replicas and not redis:
        raise typer.BadParameter("it needs --redis", param_hint="--wait-replicas")
    if workers > 1 and sys.platform == "win32":
        raise typer.BadParameter("Windows cannot share a port", param_hint="--workers")
    settings = NodeSettings(
        store=StoreSettings(data=data, redis=redis or None, wait_replicas=wait_replicas),
        host_key=host_key or None,
        show_key=show_key,
        public_url=public_url,
        rate_limit=rate_limit,
        bot_pause=bot_pause,
        log_level=log_level.value,
    )
    with listen(host, port) as listening:
        if workers == 1:
            run(settings, listening)
        else:
            run_workers(settings, listening, workers)
