"""People at a table: each seat on a node of its own, and all sending at the same moment."""

import asyncio
import random
from contextlib import AsyncExitStack, suppress
from itertools import count
from time import monotonic

from errante import Client, Host, Refused, Unreachable
from tests.chaos.witness import Witness
from tests.support.server_process import HOST_KEY

PLAYERS = ("pip", "ana", "bran")
SENDERS = ("gm", *PLAYERS)
TABS = ("gm", "pip", "ana", "ana", "bran", "spectator")
"""Ana has the table open twice, on two nodes, and sends each command from both with one id."""

COMMANDS_A_GAME = 400
NO_FAULT_OF_THE_SEAT = ("unauthorized", "diverged", "damaged", "server_error", "id_reused")


class Room:
    """Plays one game after another until `closing`, so that tables are opened under faults too."""

    def __init__(self, name, plan, urls, journals):
        self.name = name
        self.accepted = 0
        self.closing = False
        self.last_success = dict.fromkeys(SENDERS, 0.0)
        """When each seat first sent the last command that was accepted."""
        self._seed = f"{plan.seed}:{name}"
        self._random = random.Random(self._seed)
        self._beat = plan.beat
        self._beat_offset = self._random.uniform(0, self._beat)
        self._urls = urls
        self._journals = journals

    async def play(self):
        for game in count():
            if self.closing:
                return
            async with AsyncExitStack() as stack:
                await self._play_game(game, stack)

    async def _play_game(self, game, stack):
        def witness(label, home):
            path = self._journals / f"{self.name}-{game}-{label}.journal"
            return Witness(stack.enter_context(path.open("w", encoding="utf-8")), self._urls, home)

        opener = Host(self._urls[0], HOST_KEY, patience=None, dial=witness("host", game))
        links = await (await _entered(stack, opener)).create("cliff-edge")
        link_of = {"gm": links.gm, "spectator": links.spectator, **links.players}
        witnesses = [witness(f"{seat}-{tab}", game + tab) for tab, seat in enumerate(TABS)]
        clients = [
            await _entered(stack, Client(link_of[seat], patience=None, dial=dial))
            for seat, dial in zip(TABS, witnesses, strict=True)
        ]

        opening = random.Random(f"{self._seed}:{game}")
        await clients[0].command("Note", text=_marker(opening))
        last = self.accepted + COMMANDS_A_GAME
        async with asyncio.TaskGroup() as seats:
            for seat in SENDERS:
                tabs = [client for client in clients if client.seat == seat]
                chance = random.Random(f"{self._seed}:{game}:{seat}")
                seats.create_task(self._sit(tabs, chance, last, witnesses))
        head = max(client.seq for client in clients)
        for client in clients:
            await client.reach(head)
            await client.request("view")

    async def _sit(self, tabs, chance, last, witnesses):
        seat = tabs[0]
        was_refused = False
        while self.accepted < last and not self.closing:
            # Talk is never refused, so a seat that keeps losing the race still shows that it plays.
            move = None if was_refused else await _a_move(seat, chance)
            request = move or {"command": _some_talk(seat, chance)}
            command_id = f"{chance.getrandbits(96):024x}"
            await asyncio.sleep(self._beat - (monotonic() - self._beat_offset) % self._beat)
            if self._random.random() < 0.3:
                self._random.choice(witnesses).go_home()
            sent_at = monotonic()
            answers = await asyncio.gather(*(_send(tab, request, command_id) for tab in tabs))
            was_refused = not all(answers)
            if not was_refused:
                self.accepted += 1
                self.last_success[seat.seat] = sent_at


async def _entered(stack, client):
    """A client's patience starts only once it has connected."""
    while True:
        with suppress(Unreachable):
            return await stack.enter_async_context(client)
        await asyncio.sleep(0.1)


async def _send(client, request, command_id):
    try:
        await client.request("command", id=command_id, **request)
    except Refused as refused:
        if refused.code in NO_FAULT_OF_THE_SEAT:
            raise
        return False
    return True


async def _a_move(seat, chance):
    """The GM may act for anyone, and so races the player whose turn it is."""
    acting = seat.view["turn"]["character"]
    if seat.seat == "gm" and (seat.view["ending"] or chance.random() < 0.03):
        return {"command": {"type": "Rewind", "to": 1}, "seen": seat.seq}
    if acting is None or seat.seat not in (acting, "gm") or chance.random() < 0.3:
        return None
    actions = await seat.actions(acting)
    if not actions["offers"]:
        return None
    return {"command": chance.choice(actions["offers"])["command"], "seen": actions["seq"]}


def _some_talk(seat, chance):
    marker = _marker(chance)
    talk = [
        {"type": "Chat", "text": f"Ventos fortes {chance.randrange(1000)}"},
        {"type": "Roll", "formula": "2d6+1"},
        {"type": "Roll", "formula": "1d20", "secret": True},
    ]
    if seat.seat == "gm":
        talk += [
            {"type": "Note", "text": marker},
            {"type": "Narrate", "text": marker, "seat": chance.choice(PLAYERS)},
            {"type": "Rekey"},
        ]
    return chance.choice(talk)


def _marker(chance):
    return f"{chance.getrandbits(128):032x}"
