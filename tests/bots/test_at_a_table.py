"""Bots through a real server and the public client."""

import asyncio
from contextlib import asynccontextmanager, suppress
from itertools import pairwise

import msgspec
import pytest

from errante import Client, Host
from errante.bots import play_seat
from errante.cli.simulation.table import LocalTable
from errante.client.links import read_link
from server.scenarios.bundled import bundled_scenario
from tests.support.server_process import ServerProcess


def stroll(**options):
    """Two hunters, and a coin that is found and brought home within a few rounds."""
    return {
        "name": "A stroll",
        "options": {"goal": "together", "event_roll": False} | options,
        "coins": [{"eido": 3}],
        "eidos": [
            {"number": 1, "terrain": "land", "neighbours": [2]},
            {"number": 2, "terrain": "land", "neighbours": [3]},
            {"number": 3, "terrain": "land"},
        ],
        "characters": [{"id": "ana", "eido": 1, "home": 1}, {"id": "bran", "eido": 1, "home": 1}],
    }


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("bots"), "--bot-pause", 0) as server:
        yield server


async def open_table(server, scenario):
    async with Host(server.url, server.key) as host:
        return await host.create(scenario)


async def give_to_bots(gm, *characters):
    for character in characters or gm.view["order"]:
        await gm.command("GiveToBot", character)


async def until(client, condition):
    async with asyncio.timeout(90):
        while not condition(client.view):
            await client.reach(client.seq + 1)


def ended(view):
    return view["ending"] is not None


async def records(client):
    found = []
    async for commit in client.commits(after=0):
        found.append(commit["record"])
        if commit["seq"] == client.seq:
            break
    return found


@asynccontextmanager
async def bots_in_the_seats(links, pause=0.0):
    seats = [read_link(link) for link in links]
    tasks = [
        asyncio.create_task(play_seat(seat.url, seat.table, seat.token, pause=pause))
        for seat in seats
    ]
    yield
    for task in tasks:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task  # Raises whatever the bot died of.


async def test_bots_play_the_coin_hunt_while_two_characters_are_out_of_it(server):
    links = await open_table(server, "coin-hunt")
    async with Client(links.gm) as gm:
        await gm.command("RemoveCharacter", "tansy")
        await gm.command("MarkAway", "nettle")
        await give_to_bots(gm)
        await until(gm, lambda view: ended(view) or view["turn"]["round"] > 6)
        seats = {record["seat"] for record in await records(gm)}
    assert seats == {"host", "gm", "bot:burdock", "bot:otter", "bot:magpie"}
    assert "bot failed" not in server.output()


async def test_bots_win_and_win_again_after_a_rewind(server):
    links = await open_table(server, stroll())
    async with Client(links.gm) as gm:
        await give_to_bots(gm)
        await until(gm, ended)
        rewound = await gm.command("Rewind", to=1)
        await until(gm, ended)
        assert gm.view["ending"] == {"reason": "together", "winners": ["ana", "bran"]}
        assert gm.seq > rewound["seq"]


async def test_bots_sit_out_a_pause(server):
    links = await open_table(server, stroll(start_paused=True))
    async with Client(links.gm) as gm:
        await give_to_bots(gm)
        resumed = await gm.command("Resume")
        await until(gm, ended)
    assert resumed["seq"] == 4


async def test_bots_roll_their_own_physical_dice(server):
    links = await open_table(server, stroll(dice="physical"))
    async with Client(links.gm) as gm:
        await give_to_bots(gm)
        await until(gm, ended)
        throws = [record["dice"] for record in await records(gm) if "dice" in record]
    assert throws
    assert all(throw.get("key") is None for throw in throws)


async def test_several_bots_in_one_seat_take_each_turn_once(server):
    """With one character, a second EndTurn would be accepted, were it not stale."""
    scenario = stroll()
    del scenario["characters"][1]
    links = await open_table(server, scenario)
    async with Client(links.gm) as gm, bots_in_the_seats([links.players["ana"]] * 3):
        await until(gm, ended)
        commands = [record["command"]["type"] for record in (await records(gm))[1:]]
    assert commands.count("Search") == 3
    assert ("EndTurn", "EndTurn") not in pairwise(commands)


async def test_a_bot_waits_before_each_command(server):
    links = await open_table(server, stroll())
    async with Client(links.gm) as gm, bots_in_the_seats([links.players["ana"]], pause=0.1):
        await until(gm, lambda view: view["turn"]["character"] == "bran")
        first, second = (await records(gm))[-2:]
    assert second["time"] - first["time"] >= 80


async def test_a_simulated_seat_has_the_view_and_the_offers_of_a_real_one(server):
    local = LocalTable(bundled_scenario("coin-race"), "any")
    links = await open_table(server, "coin-race")
    async with Client(links.players["tansy"]) as tansy:
        offers = (await tansy.actions("tansy"))["offers"]
        real = {key: part for key, part in tansy.view.items() if key in local.views["tansy"]}
    assert msgspec.json.decode(msgspec.json.encode(local.views["tansy"])) == real
    for kind in ("RollMovement", "Search", "EndTurn"):
        assert list(local.offers("tansy")(kind)) == [
            offer for offer in offers if offer["command"]["type"] == kind
        ]
