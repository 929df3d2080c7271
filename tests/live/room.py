"""A table on a running server, and the peers that sit at it."""

from tests.support.islet import islet
from tests.support.peer import Peer


class Room:
    def __init__(self, server):
        self.server = server
        self.peers = []

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        for peer in self.peers:
            if not peer.socket.transport.is_closing():
                peer.socket.transport.abort()

    async def connect(self, **options):
        self.peers.append(await Peer.open(self.server.port, **options))
        return self.peers[-1]

    async def open(self, scenario=None):
        """Opens a table, and returns its GM."""
        created = await (await self.connect()).create(scenario or islet())
        assert created["type"] == "created", created
        self.table = created["table"]
        tokens = created["tokens"]
        self.tokens = tokens["players"] | {"gm": tokens["gm"], "spectator": tokens["spectator"]}
        return await self.join("gm")

    async def knock(self, token, **fields):
        return await (await self.connect()).ask("join", table=self.table, token=token, **fields)

    async def join(self, seat, **fields):
        joined = await self.knock(self.tokens[seat], **fields)
        assert joined["type"] == "joined", joined
        self.peers[-1].joined = joined
        return self.peers[-1]

    async def refresh_tokens(self, gm):
        self.tokens = {seat["seat"]: seat["token"] for seat in (await gm.ask("links"))["seats"]}
