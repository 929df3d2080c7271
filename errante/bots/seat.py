"""A bot at a live table, where others may pause, rewind, or act for its character first."""

import asyncio
import secrets

from errante.bots.bot import Bot
from errante.bots.situation import by_type
from errante.client.client import Client
from errante.client.errors import Refused
from errante.client.wire import Message


async def play_seat(url: str, table: str, token: str, *, pause: float = 0.0) -> None:
    """Plays the seat's characters until cancelled, waiting `pause` seconds before each command.

    It stays when the game ends, since a rewind can bring the game back.
    """
    async with Client(url, table, token, patience=None) as client:
        bot = Bot(client.view["board"])
        while True:
            if _due(client) is not None:
                await asyncio.sleep(pause)
            seen = client.seq
            if (character := _due(client)) is not None:
                await _act(client, bot, character)
            # Whether or not the command was taken, only a new record can change what to do.
            await client.reach(seen + 1)


def _due(client: Client) -> str | None:
    """The seat's character whose turn it is, if play is going on."""
    view = client.view
    character = view["turn"]["character"]
    if view["paused"] or view["ending"] is not None:
        return None
    return character if character in view["seats"][client.seat]["characters"] else None


async def _act(client: Client, bot: Bot, character: str) -> None:
    view, seen = client.view, client.seq
    offers = by_type((await client.actions(character, at=seen))["offers"])
    refusal = await _send(client, bot.choose(view, character, offers), seen)
    if refusal is not None and refusal.code != "stale" and client.seq == seen:
        # Nobody got in first, so the same choice would fail again, and the table would wait.
        await _send(client, {"type": "EndTurn", "character": character}, seen)


async def _send(client: Client, command: Message, seen: int) -> Refused | None:
    """Under physical dice the bot rolls its own, one face each time that it is asked."""
    faces: list[int] = []
    while True:
        try:
            await client.send(command, seen=seen, dice=faces or None)
        except Refused as refused:
            if refused.code != "need_die" or refused.sides is None:
                return refused
            faces.append(secrets.randbelow(refused.sides) + 1)
        else:
            return None
