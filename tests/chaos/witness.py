"""A client's way to the nodes, which writes down every frame that passes, for the checker.

A journal has a line for each frame: `>` and what was sent, or `<` and what was received.
"""

from contextlib import suppress

from websockets.exceptions import WebSocketException

from errante.client.connection import dial_websocket
from errante.client.links import socket_url


class Witness:
    """The `dial` of one client. It tries its home node first, and then the others."""

    def __init__(self, journal, urls, home):
        self._journal = journal
        self._urls = urls[home % len(urls) :] + urls[: home % len(urls)]
        self._socket = None
        self._at_home = True

    async def __call__(self, _url):
        for url in self._urls:
            with suppress(OSError, WebSocketException):
                self._socket = await dial_websocket(socket_url(url))
                self._at_home = url == self._urls[0]
                return _NotedSocket(self._socket, self._journal)
        raise ConnectionError("no node answers")

    def go_home(self):
        """Hangs up on any other node. Else a kill would leave a whole table on the survivor."""
        if not self._at_home:
            self._at_home = True
            self._socket.transport.abort()


class _NotedSocket:
    def __init__(self, socket, journal):
        self._socket = socket
        self._journal = journal

    async def send(self, message):
        self._journal.write(f"> {message}\n")
        await self._socket.send(message)

    async def recv(self):
        message = await self._socket.recv()
        self._journal.write(f"< {message}\n")
        return message

    async def close(self):
        await self._socket.close()
