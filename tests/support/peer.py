"""A bare WebSocket client that knows nothing but the documented protocol."""

import asyncio
import json
import uuid

from websockets.asyncio.client import connect

from tests.support.server_process import HOST_KEY

SECONDS = 60


def new_id():
    return uuid.uuid4().hex


class Peer:
    """Keeps every frame that it gets, and the commits apart."""

    def __init__(self, socket):
        self.socket = socket
        self.sent = []
        self.frames = []
        self.commits = []
        self.joined = None

    @classmethod
    async def open(cls, port, **options):
        url = f"ws://127.0.0.1:{port}/ws"
        options = {"max_queue": None, "close_timeout": 0.1} | options
        return cls(await connect(url, proxy=None, max_size=None, **options))

    async def next(self):
        frame = await asyncio.wait_for(self.socket.recv(), SECONDS)
        self.frames.append(frame)
        message = json.loads(frame)
        if message["type"] == "commit":
            self.commits.append(message)
        return message

    async def post(self, type, **fields):
        request = {"type": type, "id": new_id(), **fields}
        self.sent.append(request)
        await self.socket.send(json.dumps(request))
        return request["id"]

    async def reply(self):
        while "id" not in (message := await self.next()):
            pass
        return message

    async def ask(self, type, **fields):
        request_id = await self.post(type, **fields)
        reply = await self.reply()
        assert reply["id"] == request_id, reply
        return reply

    async def raw(self, frame):
        await self.socket.send(frame)
        return await self.reply()

    async def create(self, scenario, **fields):
        return await self.ask("create", key=HOST_KEY, scenario=scenario, **fields)

    async def attempt(self, command, **fields):
        return await self.ask("command", command=command, **fields)

    async def do(self, type, character=None, dice=None, **fields):
        """Sends a command that must be accepted, and returns its commit."""
        command = {"type": type, **({"character": character} if character else {}), **fields}
        reply = await self.attempt(command, **({} if dice is None else {"dice": dice}))
        assert reply["type"] == "accepted", reply
        assert self.commits[-1]["seq"] == reply["seq"]
        return self.commits[-1]

    async def reach(self, seq):
        while not self.commits or self.commits[-1]["seq"] < seq:
            await self.next()

    async def head(self):
        return (await self.ask("view"))["seq"]

    async def close_code(self):
        await asyncio.wait_for(self.socket.wait_closed(), SECONDS)
        return self.socket.close_code

    def view(self):
        """The joined view, with every commit's changes applied as the manual says."""
        view = self.joined["view"]
        for commit in self.commits:
            characters = view["characters"] | commit["changes"].get("characters", {})
            present = {key: each for key, each in characters.items() if each is not None}
            view = view | commit["changes"] | {"characters": present}
        return view
