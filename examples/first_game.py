"""Plays a first game: the wind blows Pip and lands them, and Ana grapples Bran, who escapes.

    python examples/first_game.py HOST_LINK

HOST_LINK is the link that `make serve` prints. Kill the server and start it again while this
runs: the clients come back by themselves, and the game goes on.
"""

import argparse
import asyncio
from contextlib import AsyncExitStack
from urllib.parse import parse_qs

from errante import Client, ErranteError, Host

STORY = ("Blown", "Landed", "Grappled", "Escaped")


async def watch(spectator: Client, seen: set[str]) -> None:
    """Prints the story's events as they reach a spectator, until it has seen them all."""
    async for commit in spectator.commits():
        for event in commit["record"]["events"]:
            if event["type"] in STORY:
                seen.add(event["type"])
                details = ", ".join(f"{key} {event[key]}" for key in event if key != "type")
                print(f"#{commit['seq']:<3} {event['type']:<9} {details}", flush=True)
        if seen.issuperset(STORY):
            return


async def take_turn(gm: Client, player: Client, character: str, seen: set[str]) -> None:
    me = player.view["characters"][character]
    if player.view["turn"]["must_drift"]:
        await player.command("Drift", character)
    elif character == "ana" and "Grappled" not in seen:
        await player.command("Grapple", "ana", target="bran")
    elif character == "bran" and me["grappling"]:
        if me["nonlethal"]:
            await gm.command("Heal", "bran", amount=me["nonlethal"])
        await player.command("Escape", "bran")
    if player.view["turn"]["character"] == character:
        await player.command("EndTurn", character)


async def raise_the_wind(gm: Client) -> None:
    """The GM lifts Pip from the cliff, first mending whatever the last flight did."""
    pip = gm.view["characters"]["pip"]
    if pip["motion"] == "air":
        return
    if pip["hit_points"] < 9 or pip["conditions"]:
        await gm.command("Heal", "pip", amount=100)
    if pip["eido"] != 7:
        await gm.command("Place", "pip", eido=7)
    await gm.command("Gust", "pip")


async def play(url: str, key: str, pause: float) -> None:
    async with Host(url, key) as host:
        links = await host.create("cliff-edge")
    print(f"Table {links.table}. Watch it at {links.spectator}", flush=True)

    async with AsyncExitStack() as stack:
        gm = await stack.enter_async_context(Client(links.gm))
        spectator = await stack.enter_async_context(Client(links.spectator))
        players = {
            character: await stack.enter_async_context(Client(link))
            for character, link in links.players.items()
        }
        seen: set[str] = set()
        watching = asyncio.create_task(watch(spectator, seen))
        while not watching.done():
            if not seen.issuperset({"Blown", "Landed"}):
                await raise_the_wind(gm)
            character = gm.view["turn"]["character"]
            assert character is not None
            player = players[character]
            await player.reach(gm.seq)
            await take_turn(gm, player, character, seen)
            await gm.reach(player.seq)
            await spectator.reach(player.seq)
            await asyncio.sleep(pause)
        await watching
    print(f"Its id, for `errante replay` and `errante verify`: {links.table}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a first game of Errante.")
    parser.add_argument("host_link", help="URL/#key=KEY, as `make serve` prints it")
    parser.add_argument("--pause", type=float, default=0.5, help="seconds between turns")
    arguments = parser.parse_args()
    url, _, fragment = arguments.host_link.partition("#")
    if "key" not in parse_qs(fragment):
        parser.error("the host's link looks like http://127.0.0.1:8750/#key=KEY")
    try:
        asyncio.run(play(url, parse_qs(fragment)["key"][0], arguments.pause))
    except ErranteError as error:
        raise SystemExit(f"first_game: {error}") from None


if __name__ == "__main__":
    main()
