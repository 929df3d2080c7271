"""Running a node on its listening socket, from the first connection to a clean stop."""

import asyncio
import socket
from http import HTTPStatus
from time import monotonic

import structlog
from websockets.http11 import Request

from server.live import http, limits, metrics
from server.live.caller import Caller
from server.live.hall import POLL_SECONDS
from server.live.node import Node
from server.live.session import Session
from server.live.wire import CloseCode, Wire, Wires
from server.store.port import Unavailable

log = structlog.get_logger()

KEEPALIVE_EVERY_POLLS = 5
SECONDS_TO_FINISH = 5
SECONDS_FOR_GOODBYES = 1


class Server:
    def __init__(self, node: Node) -> None:
        self.node = node
        self._wires = Wires()

    async def run(self, listening: socket.socket, stop: asyncio.Event) -> None:
        """Serves until `stop`. Then finishes what is in flight, and tells clients to reconnect."""
        loop = asyncio.get_running_loop()
        listener = await loop.create_server(self._new_wire, sock=listening, backlog=1024)
        self.node.chores.start(self._tend_tables())
        self.node.chores.start(self._tend_connections())
        try:
            await stop.wait()
        finally:
            listener.close()
            self.node.stopping = True
            self._end_lingering()
            await self.node.requests.finish(SECONDS_TO_FINISH)
            await self._say_goodbye()
            await self.node.chores.finish()

    def _new_wire(self) -> Wire:
        return Wire(self._wires, self._requested)

    def _requested(self, wire: Wire, request: Request) -> None:
        if http.path_of(request) != "/ws":
            self.node.requests.start(self._respond(wire, request))
        elif len(self._wires) > limits.MAX_CONNECTIONS:
            full = f"This server already has {limits.MAX_CONNECTIONS} connections."
            wire.respond(http.plain(HTTPStatus.SERVICE_UNAVAILABLE, full))
        else:
            wire.upgrade(request, Session(Caller(self.node, wire)))

    async def _respond(self, wire: Wire, request: Request) -> None:
        metrics.CONNECTIONS.set(self._open_sockets())
        wire.respond(await http.respond(self.node, request))

    def _open_sockets(self) -> int:
        return sum(wire.is_open for wire in self._wires)

    async def _tend_tables(self) -> None:
        store_was_up = True
        while True:
            try:
                await self.node.hall.tend()
            except Unavailable as unavailable:
                if store_was_up:
                    log.error("store is unavailable", cause=str(unavailable))
                store_was_up = False
            except Exception:
                log.exception("tending the tables failed")
            else:
                if not store_was_up:
                    log.info("store is back")
                store_was_up = True
            metrics.STORE_UP.set(store_was_up)
            await asyncio.sleep(POLL_SECONDS)

    async def _tend_connections(self) -> None:
        while True:
            await asyncio.sleep(KEEPALIVE_EVERY_POLLS * POLL_SECONDS)
            now = monotonic()
            for wire in list(self._wires):
                wire.keep_alive(now)
                if isinstance(wire.listener, Session):
                    wire.listener.enforce_joining(now)
            self._end_lingering()
            self.node.wrong_keys.forget_old()
            self.node.wrong_tokens.forget_old()
            metrics.CONNECTIONS.set(self._open_sockets())

    def _end_lingering(self) -> None:
        for wire in self._wires:
            if isinstance(wire.listener, Session):
                wire.listener.stop_lingering()

    async def _say_goodbye(self) -> None:
        for wire in list(self._wires):
            wire.close(CloseCode.RESTARTING, "The server is restarting. Reconnect.")
        deadline = monotonic() + SECONDS_FOR_GOODBYES
        while self._wires and monotonic() < deadline:  # noqa: ASYNC110  # Once, on the way out.
            await asyncio.sleep(0.02)
        for wire in list(self._wires):
            wire.abort()
