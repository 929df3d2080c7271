import asyncio
import json
from hashlib import sha256

import pytest

from tests.live.room import Room
from tests.support.islet import islet
from tests.support.peer import new_id
from tests.support.redis_server import RedisServer
from tests.support.server_process import HOST_KEY, ServerProcess

STORY = [
    {"type": "Blown", "character": "pip", "origin": 7, "destination": 3},
    {"type": "Landed", "character": "pip", "eido": 3, "how": "gentle"},
    {"type": "Grappled", "character": "ana", "target": "bran", "joined": False},
    {"type": "Escaped", "character": "bran", "out_of": "grapple"},
]


def story_in(commits):
    events = [event for commit in commits for event in commit["record"]["events"]]
    wanted = {event["type"]: event.keys() for event in STORY}
    return [
        {key: event[key] for key in wanted[event["type"]]}
        for event in events
        if event["type"] in wanted
    ]


@pytest.mark.parametrize("store", ["embedded", "redis"])
async def test_a_game_goes_on_where_it_was_after_the_server_is_killed(store, tmp_path):
    with (
        RedisServer(tmp_path) as redis,
        ServerProcess(tmp_path, redis=redis.url if store == "redis" else None) as server,
    ):
        async with Room(server) as room:
            gm = await room.open(islet(dice="physical"))
            pip, ana, watcher = [await room.join(seat) for seat in ("pip", "ana", "spectator")]
            await gm.do("Gust", "pip")
            for character in ("pip", "ana", "bran"):
                await gm.do("EndTurn", character)
            await pip.do("Drift", "pip", dice=[2])
            await pip.do("EndTurn", "pip")
            grapple = {"type": "Grapple", "character": "ana", "target": "bran"}
            first = await ana.attempt(grapple, id=new_id(), dice=[4, 10, 14, 2])
            await watcher.reach(first["seq"])

            server.restart()

            ana = await room.join("ana")
            assert ana.joined["view"] == watcher.view()
            assert await ana.attempt(grapple, id=first["id"], dice=[4, 10, 14, 2]) == first
            await ana.do("EndTurn", "ana")
            last = await (await room.join("bran")).do("Escape", "bran", dice=[20, 1])
            seen = watcher.commits[-1]
            resumed = await room.join("spectator", after=seen["seq"], hash=seen["hash"])
            await resumed.reach(last["seq"])
            assert story_in(watcher.commits + resumed.commits) == STORY


async def test_every_seat_gets_the_same_records_in_a_chain_of_canonical_json(room):
    gm = await room.open()
    await gm.do("Chat", text='Ola, "mundo" \\ \u2028 😀 \x7f \x01')
    await gm.do("Note", text="mine")
    await gm.do("RollMovement", "pip")
    seats = [await room.join(seat, after=0) for seat in ("gm", "pip", "spectator")]
    for seat in seats:
        await seat.reach(4)
        previous = "0" * 64
        for seq, commit in enumerate(seat.commits, start=1):
            text = json.dumps(
                commit["record"], sort_keys=True, separators=(",", ":"), ensure_ascii=False
            )
            previous = sha256((previous + text).encode()).hexdigest()
            assert (commit["seq"], commit["hash"]) == (seq, previous)
        assert previous == gm.commits[-1]["hash"]


async def test_changes_in_order_give_the_view_and_history_gives_the_same_commits(room):
    gm = await room.open(islet(coins=[{"eido": 7}, {}], goal="race"))
    seats = [await room.join(seat, after=0) for seat in ("gm", "pip", "ana", "spectator")]
    await gm.do("Search", "pip")
    await gm.do("AddCharacter", sheet={"id": "wolf", "npc": True, "reserve": True})
    await gm.do("Place", "wolf", eido=9)
    await gm.do("Assign", seat="ana", characters=["ana", "pip"])
    await gm.do("RemoveCharacter", "bran")
    await gm.do("Bookmark", at=2, text="found")
    await gm.do("Reveal")
    last = await gm.do("Rewind", to=2)
    for seat in seats:
        await seat.reach(last["seq"])
        assert seat.view() == (await seat.ask("view"))["view"]
        assert (await seat.ask("history", after=0, limit=100))["commits"] == seat.commits


async def test_a_past_view_is_what_was_seen_then(room):
    gm = await room.open()
    views = {}
    for turn in range(70):
        commit = await gm.do("EndTurn", ("pip", "ana", "bran")[turn % 3])
        views[commit["seq"]] = gm.view()
    for seq in (2, 31, 32, 33, 64, 71):
        assert (await gm.ask("view", at=seq))["view"] == views[seq]
    page = await gm.ask("history", after=30, limit=5)
    assert [commit["seq"] for commit in page["commits"]] == [31, 32, 33, 34, 35]


async def test_resuming_while_moves_arrive_gives_each_once_and_in_order(room):
    gm = await room.open()
    for _ in range(300):
        await gm.post("command", command={"type": "Chat", "text": "on and on"})
    await gm.reach(120)
    resumed = await room.join("pip", after=5, hash=gm.commits[3]["hash"])
    await asyncio.gather(gm.reach(301), resumed.reach(301))
    assert resumed.joined["seq"] == 5
    assert [commit["seq"] for commit in resumed.commits] == list(range(6, 302))


async def test_a_double_click_is_one_record(room):
    await room.open()
    tabs = [await room.join("pip"), await room.join("pip")]
    roll, command_id = {"type": "RollMovement", "character": "pip"}, new_id()
    replies = await asyncio.gather(*(tab.attempt(roll, id=command_id) for tab in tabs))
    assert replies == [{"type": "accepted", "id": command_id, "seq": 2}] * 2
    assert await tabs[0].head() == 2


async def test_an_id_belongs_to_its_seat_and_its_command(room):
    gm = await room.open()
    pip, command_id = await room.join("pip"), new_id()
    note = {"type": "Note", "text": "a secret command is recognised too"}
    assert (await gm.attempt(note, id=command_id))["seq"] == 2
    assert (await gm.attempt(note, id=command_id, seen=0))["seq"] == 2
    assert (await gm.attempt(note | {"text": "other"}, id=command_id))["code"] == "id_reused"
    refused = await pip.attempt({"type": "Drift", "character": "pip"}, id=command_id)
    assert refused["code"] == "illegal"
    assert (await pip.attempt({"type": "Chat", "text": "hi"}, id=command_id))["seq"] == 3


async def test_a_repeated_create_gives_the_same_table(room):
    host, create_id = await room.connect(), new_id()
    scenario = islet(coins=[{}, {}])
    other = await room.connect()
    first, second = await asyncio.gather(
        host.create(scenario, id=create_id), other.create(scenario, id=create_id)
    )
    assert first == second
    assert first["tokens"]["players"].keys() == {"pip", "ana", "bran"}
    assert (await host.create(islet(), id=create_id))["code"] == "id_reused"
    listed = (await host.ask("tables", key=HOST_KEY))["tables"]
    assert [each["name"] for each in listed if each["table"] == first["table"]] == ["Islet"]


async def test_only_a_move_in_the_game_makes_a_command_stale(room):
    gm = await room.open()
    await gm.do("Chat", text="talk")
    await gm.do("Say", "ana", text="in character")
    await gm.do("Note", text="a note")
    await gm.do("Roll", formula="2d6+1")
    await gm.do("Invite", name="Late")
    await gm.do("AddCharacter", sheet={"id": "wolf", "npc": True, "reserve": True})
    roll = await gm.attempt({"type": "RollMovement", "character": "pip"}, seen=1)
    assert roll["type"] == "accepted"
    end = {"type": "EndTurn", "character": "pip"}
    assert (await gm.attempt(end, seen=roll["seq"] - 1))["code"] == "stale"
    assert (await gm.attempt(end, seen=roll["seq"] + 1))["code"] == "stale"
    assert (await gm.attempt(end, seen=roll["seq"]))["type"] == "accepted"


async def test_physical_dice_are_asked_for_one_by_one(one_room):
    gm = await one_room.open(islet("air", dice="physical"))
    drift = {"type": "Drift", "character": "pip"}
    first, second = await gm.attempt(drift), await gm.attempt(drift, dice=[5])
    assert (first["code"], first["sides"], first["purpose"]) == ("need_die", 6, "drift")
    assert (second["code"], second["sides"], second["purpose"]) == ("need_die", 6, "wound")
    for faces in ([7], [0], [-1], [5, 5, 1], [3, 1]):
        assert (await gm.attempt(drift, dice=faces))["code"] == "invalid"
    commit = await gm.do("Drift", "pip", dice=[5, 5])
    assert commit["seq"] == 2
    assert commit["record"]["dice"].keys() == {"rolls"}
    assert gm.view()["characters"]["pip"]["hit_points"] == 8


async def test_the_log_names_table_seat_and_command_and_no_secret(room):
    gm = await room.open()
    commit = await gm.do("Note", text="MARKER-in-a-note")
    await room.knock("MARKER-as-a-token")
    output = room.server.output()
    lines = [json.loads(line) for line in output.splitlines()]
    (line,) = [each for each in lines if each.get("command_id") == commit["record"]["id"]]
    assert (line["table"], line["seat"]) == (room.table, "gm")
    assert not [
        secret for secret in ("MARKER", HOST_KEY, *room.tokens.values()) if secret in output
    ]
