"""One seat at a table."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Self, cast

from errante.client.connection import Connection, Dial, dial_websocket
from errante.client.links import Seating, read_link
from errante.client.wire import Actions, Commit, Message, View, apply_changes

RECENT_COMMITS = 256


class Client:
    """Joins with a seat's link, or with the server's URL, a table and a token.

        async with Client(link) as pip:
            await pip.command("Drift", "pip")
            print(pip.view["characters"]["pip"]["eido"])

    After a drop it reconnects, resumes and sends again, for up to `patience` seconds (None: for
    ever). No commit is missed or doubled, and no command takes effect twice.
    """

    seat: str
    role: str
    view: View
    """This seat's view after record `seq`. Each commit replaces it; none changes it in place."""

    def __init__(
        self,
        url: str,
        table: str | None = None,
        token: str | None = None,
        *,
        patience: float | None = 60,
        dial: Dial = dial_websocket,
    ) -> None:
        named = table is not None and token is not None
        self._seating = Seating(url, table or "", token or "") if named else read_link(url)
        self.table = self._seating.table
        self.seq = 0
        self.hash = ""
        self._recent: deque[Commit] = deque(maxlen=RECENT_COMMITS)
        self._news = asyncio.Event()
        self._connection = Connection(
            self._seating.url,
            patience=patience,
            dial=dial,
            greeting=self._join_request,
            hear=self._hear,
            ended=self._wake,
        )

    async def __aenter__(self) -> Self:
        await self._connection.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._connection.close()

    async def command(
        self,
        type: str,
        character: str | None = None,
        *,
        seen: int | None = None,
        dice: Sequence[int] | None = None,
        **fields: object,
    ) -> Commit:
        """`command("Move", "pip", path=[3])`: short for `send`."""
        whose = {} if character is None else {"character": character}
        return await self.send({"type": type, **whose, **fields}, seen=seen, dice=dice)

    async def send(
        self,
        command: Mapping[str, object],
        *,
        seen: int | None = None,
        dice: Sequence[int] | None = None,
        id: str | None = None,
    ) -> Commit:
        """Returns the command's commit, by when `view` includes it. Raises `Refused`.

        Give an `id` only to repeat a command across runs of your program.
        """
        optional = {"id": id, "seen": seen, "dice": None if dice is None else list(dice)}
        given = {key: value for key, value in optional.items() if value is not None}
        accepted = await self.request("command", command=dict(command), **given)
        return (await self._commits_after(accepted["seq"] - 1))[0]

    async def actions(self, character: str, *, at: int | None = None) -> Actions:
        """What the character can do, with the odds, and why not the rest."""
        return cast(Actions, await self.request("actions", character=character, at=at))

    async def view_at(self, seq: int) -> View:
        return cast(View, (await self.request("view", at=seq))["view"])

    def commits(self, after: int | None = None) -> AsyncIterator[Commit]:
        """Every commit that follows record `after`, or follows this call, past and to come."""
        return self._follow(self.seq if after is None else after)

    async def reach(self, seq: int) -> None:
        """Waits until `view` includes record `seq`."""
        while self.seq < seq:
            if self._connection.failure is not None:
                raise self._connection.failure
            await self._news.wait()

    async def request(self, type: str, **fields: object) -> Message:
        """Any request of the protocol, and its reply."""
        return await self._connection.request({"type": type, **fields})

    async def _follow(self, after: int) -> AsyncIterator[Commit]:
        while True:
            for commit in await self._commits_after(after):
                yield commit
                after = commit["seq"]

    async def _commits_after(self, after: int) -> list[Commit]:
        """At least one: from memory if they are recent, and from the server if not."""
        await self.reach(after + 1)
        behind = self.seq - after
        if behind <= len(self._recent):
            return [self._recent[index] for index in range(-behind, 0)]
        reply = await self.request("history", after=after, limit=behind)
        return cast(list[Commit], reply["commits"])

    def _join_request(self) -> Message:
        resuming = {"after": self.seq, "hash": self.hash} if self.seq else {}
        return {"type": "join", "table": self.table, "token": self._seating.token, **resuming}

    def _hear(self, message: Message) -> None:
        if message["type"] == "joined":
            self.seat, self.role, self.view = message["seat"], message["role"], message["view"]
        elif message["type"] == "commit":
            self.view = apply_changes(self.view, message["changes"])
            self._recent.append(cast(Commit, message))
        else:
            return
        self.seq, self.hash = message["seq"], message["hash"]
        self._wake()

    def _wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()
