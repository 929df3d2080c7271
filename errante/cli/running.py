"""Running a server process: its store, its signals, and what it says when it starts."""

import asyncio
import secrets
import signal
import socket
import sys
from collections.abc import Coroutine
from contextlib import suppress

import structlog
from msgspec import Struct

from errante.bots import play_seat
from errante.cli import addresses
from errante.cli.stores import opened
from errante.client.links import host_link
from server.live.interpreter import keep_pauses_short
from server.live.limits import MAX_CONNECTIONS
from server.live.logs import configure_logging
from server.live.node import Node
from server.live.serving import Server
from server.store.opening import StoreSettings, default_data_folder
from server.store.port import Store

log = structlog.get_logger()


class NodeSettings(Struct, frozen=True):
    store: StoreSettings
    host_key: str | None
    show_key: bool
    public_url: str | None
    rate_limit: int
    bot_pause: float
    log_level: str


def run(settings: NodeSettings, listening: socket.socket) -> None:
    """Serves in this process, until a signal."""
    configure_logging(settings.log_level)
    run_loop(_serve_alone(settings, listening))
    log.info("stopped")


def run_loop(work: Coroutine[object, object, None]) -> None:
    keep_pauses_short()
    if sys.platform == "win32":
        asyncio.run(work)
    else:
        import uvloop

        _allow_many_sockets()
        uvloop.run(work)


async def prepare(store: Store, settings: NodeSettings, listening: socket.socket) -> str:
    """Leaves the server's addresses in the store, and warns of its settings. Gives the host key."""
    local_url = addresses.local_url(listening)
    host_key = settings.host_key or await _shared_host_key(store)
    link_url = _public_url(settings, listening) or local_url
    await store.set_setting(addresses.LOCAL_URL_SETTING, local_url)
    await store.set_setting(addresses.LINK_URL_SETTING, link_url)
    for warning in await store.warnings():
        log.warning("the store may lose moves", cause=warning)
    return host_key


def announce(settings: NodeSettings, listening: socket.socket, host_key: str) -> None:
    local_url = addresses.local_url(listening)
    if settings.store.redis:
        log.info("serving", url=local_url, store="redis")
    else:
        folder = (settings.store.data or default_data_folder()).absolute()
        log.info("serving", url=local_url, store="embedded", data=str(folder))
    if settings.show_key or sys.stdout.isatty():
        link = host_link(settings.public_url or local_url, host_key)
        print(f"\nOpen the host's page, and keep its link to yourself:\n\n  {link}\n", flush=True)


def server_on(
    store: Store, settings: NodeSettings, listening: socket.socket, host_key: str
) -> Server:
    local_url = addresses.local_url(listening)

    async def run_bot(table: str, token: str) -> None:
        await play_seat(local_url, table, token, pause=settings.bot_pause)

    public_url = _public_url(settings, listening)
    return Server(
        Node(store, host_key, run_bot, public_url=public_url, rate_limit=settings.rate_limit)
    )


async def _serve_alone(settings: NodeSettings, listening: socket.socket) -> None:
    stop = _stop_signal()
    async with opened(settings.store) as store:
        host_key = await prepare(store, settings, listening)
        announce(settings, listening, host_key)
        await server_on(store, settings, listening, host_key).run(listening, stop)


def _public_url(settings: NodeSettings, listening: socket.socket) -> str | None:
    return settings.public_url or addresses.network_url(listening)


async def _shared_host_key(store: Store) -> str:
    fresh = secrets.token_hex(16)
    return await store.setting(addresses.HOST_KEY_SETTING, fresh) or fresh


def _stop_signal() -> asyncio.Event:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        if sys.platform == "win32":
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        else:
            loop.add_signal_handler(number, stop.set)
    return stop


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MAX_CONNECTIONS + 1000
        if hard != resource.RLIM_INFINITY:
            wanted = min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
