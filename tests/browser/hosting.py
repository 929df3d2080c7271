"""The server and its tables, from outside the browser."""

import json
import secrets
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import urlencode

from websockets.asyncio.client import connect

from tests.support.server_process import ServerProcess


class Server(ServerProcess):
    @property
    def host_link(self):
        return f"{self.url}/#key={self.key}"

    def lose_last_record(self):
        """As a restore from an older backup would."""
        _, data = self.store_arguments
        with closing(sqlite3.connect(Path(data) / "errante.sqlite3")) as store, store:
            store.execute("DELETE FROM entries WHERE seq = (SELECT max(seq) FROM entries)")

    async def open_table(self, scenario):
        [created] = await self.ask({"type": "create", "key": self.key, "scenario": scenario})
        return Table(self, created["table"], created["tokens"])

    async def ask(self, *requests):
        """The replies to these requests, sent in turn on one connection. None may be refused."""
        replies = []
        async with connect(f"ws://127.0.0.1:{self.port}/ws", proxy=None, max_size=None) as socket:
            for request in requests:
                await socket.send(json.dumps({**request, "id": secrets.token_hex(16)}))
                while "id" not in (reply := json.loads(await socket.recv())):
                    pass
                assert reply["type"] != "refused", reply
                replies.append(reply)
        return replies


class Table:
    def __init__(self, server, table_id, tokens):
        self.server = server
        self.id = table_id
        self.tokens = {"gm": tokens["gm"], "spectator": tokens["spectator"], **tokens["players"]}

    def link(self, seat, root=None):
        fragment = urlencode({"table": self.id, "token": self.tokens[seat]})
        return f"{root or self.server.url}/#{fragment}"

    async def ask(self, *requests):
        """As the GM. The first reply is the join's."""
        join = {"type": "join", "table": self.id, "token": self.tokens["gm"]}
        return await self.server.ask(join, *requests)

    async def send(self, *commands, dice=None):
        await self.ask(*({"type": "command", "command": one, "dice": dice} for one in commands))

    async def head(self):
        [joined] = await self.ask()
        return joined["seq"]

    async def commits(self):
        _, history = await self.ask({"type": "history", "after": 0, "limit": 500})
        return history["commits"]

    async def commands(self):
        """The commands in the log, the secret ones too."""
        commands = []
        for commit in await self.commits():
            events = [secret["event"] for secret in commit.get("secrets", [])]
            hidden = [event["command"] for event in events if event["type"] == "Commanded"]
            if "command" in commit["record"]:
                commands.append(hidden[0] if hidden else commit["record"]["command"])
        return commands
