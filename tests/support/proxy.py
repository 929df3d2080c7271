"""A TCP proxy on loopback that can misbehave as a network does."""

import asyncio
from contextlib import suppress


class Proxy:
    """`async with Proxy(port) as proxy` passes `proxy.port` on to `port`."""

    def __init__(self, target_port):
        self.target_port = target_port
        self.port = None
        self.dropped = asyncio.Event()
        """Set once a reply has been dropped."""
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._dropping = False
        self._refusing = False
        self._writers = set()
        self._relays = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.refuse()
        self._flowing.set()
        await asyncio.gather(*self._relays)

    def cut(self):
        """Breaks every open connection. New ones are let through."""
        for writer in self._writers:
            writer.transport.abort()

    def refuse(self):
        """Breaks every connection, new ones too, until `mend`."""
        self._refusing = True
        self.cut()

    def stall(self):
        """Holds all bytes back, both ways, until `mend`. They then arrive late."""
        self._flowing.clear()

    def drop_replies(self):
        """Until `mend`, requests arrive, but a reply is lost along with its connection."""
        self.dropped.clear()
        self._dropping = True

    def mend(self):
        self._dropping = self._refusing = False
        self._flowing.set()

    async def _relay(self, client_reader, client_writer):
        writers = [client_writer]
        self._relays.add(asyncio.current_task())
        self._writers.add(client_writer)
        try:
            with suppress(OSError):
                reader, writer = await asyncio.open_connection("127.0.0.1", self.target_port)
                writers.append(writer)
                self._writers.add(writer)
                if not self._refusing:
                    await asyncio.gather(
                        self._pump(client_reader, writer, carries_replies=False),
                        self._pump(reader, client_writer, carries_replies=True),
                    )
        finally:
            for writer in writers:
                writer.close()
            self._writers.difference_update(writers)
            self._relays.discard(asyncio.current_task())

    async def _pump(self, reader, writer, *, carries_replies):
        with suppress(OSError):
            while data := await reader.read(65536):
                await self._flowing.wait()
                if carries_replies and self._dropping:
                    self.dropped.set()
                    break
                if writer.is_closing():  # uvloop raises where asyncio ignores the write.
                    break
                writer.write(data)
                await writer.drain()
            await self._flowing.wait()
        writer.close()
