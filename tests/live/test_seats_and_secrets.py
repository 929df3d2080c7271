import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.islet import islet


async def everything_sent_to(peer, head):
    await peer.reach(head)
    await peer.ask("history", after=0, limit=100)
    for seq in range(1, head + 1):
        await peer.ask("view", at=seq)
        await peer.ask("actions", character="pip", at=seq)
    return "".join(peer.frames)


async def test_a_marker_in_a_secret_is_in_no_byte_sent_to_another_seat(room):
    reserve = {"id": "MARK-reserve", "npc": True, "reserve": True}
    regions = [{"name": "North", "being": "MARK-region"}]
    gm = await room.open(islet(characters=[reserve]) | {"regions": regions})
    live = {seat: await room.join(seat) for seat in ("pip", "ana", "spectator")}
    await gm.do("Note", text="MARK-note")
    await gm.do("Narrate", text="MARK-whisper", seat="pip")
    await gm.do("AddCharacter", sheet=reserve | {"id": "MARK-added"})
    await gm.do("RemoveCharacter", "MARK-added")
    await live["pip"].do("Roll", formula="1d6+7777", secret=True)
    head = (await gm.do("Rewind", to=4))["seq"]

    whispered = {"MARK-whisper", "1d6+7777"}
    markers = whispered | {"MARK-reserve", "MARK-region", "MARK-note", "MARK-added"}
    for seat, allowed in {
        "gm": markers,
        "pip": whispered,
        "ana": set(),
        "spectator": set(),
    }.items():
        resumed = await room.join(seat, after=0)
        sent = await everything_sent_to(live.get(seat, gm), head)
        sent += await everything_sent_to(resumed, head)
        assert {marker for marker in markers if marker in sent} == allowed


async def test_only_the_gm_knows_where_the_coins_are_until_they_are_revealed(room):
    gm = await room.open(islet(coins=[{"eido": 9}]))
    pip = await room.join("pip", after=0)
    await pip.reach(1)
    assert [coin["eido"] for coin in gm.view()["coins"]] == [9]
    assert [coin["eido"] for coin in pip.view()["coins"]] == [None]
    assert "secrets" not in pip.commits[0]
    await pip.reach((await gm.do("Reveal"))["seq"])
    assert [event["eido"] for event in pip.view()["revealed"]] == [9]
    assert (await gm.attempt({"type": "Reveal"}))["code"] == "illegal"


async def test_a_clue_in_a_race_follows_its_character_to_another_seat(one_room):
    gm = await one_room.open(
        islet(coins=[{"eido": 9}], goal="race", event_roll=True, dice="physical")
    )
    pip, ana = await one_room.join("pip"), await one_room.join("ana")
    await ana.reach((await pip.do("EndTurn", "pip", dice=[1]))["seq"])
    (clue,) = pip.view()["clues"]
    assert ana.view()["clues"] == []
    seq = (await gm.do("Assign", seat="ana", characters=["ana", "pip"]))["seq"]
    await pip.reach(seq)
    await ana.reach(seq)
    assert (pip.view()["clues"], ana.view()["clues"]) == ([], [clue])


async def test_the_secrets_behind_dice_and_tokens_reach_nobody(one_room):
    gm = await one_room.open()
    await gm.do("Rekey")
    head = (await gm.do("RollMovement", "pip"))["seq"]
    sent = await everything_sent_to(await one_room.join("gm", after=0), head) + "".join(gm.frames)
    database = Path(one_room.server.store_arguments[1]) / "errante.sqlite3"
    with closing(sqlite3.connect(database)) as store:
        query = "SELECT secrets FROM entries JOIN logs USING (log) WHERE name = ? AND seq <= 2"
        stored = [json.loads(row[0]) for row in store.execute(query, [one_room.table])]
    sealed = [each["event"] for row in stored for each in row if each["audience"] == "server"]
    secrets = {event[part] for event in sealed for part in ("dice", "tokens")}
    assert len(secrets) == 3
    assert not [secret for secret in secrets if secret in sent]


async def test_a_late_joiner_takes_characters_from_the_seats_that_had_them(room):
    gm = await room.open()
    pip = await room.join("pip")
    await gm.do("Invite", name="Late", characters=["pip", "ana"])
    await room.refresh_tokens(gm)
    late = await room.join("guest:1")
    assert (await pip.attempt({"type": "EndTurn", "character": "pip"}))["code"] == "forbidden"
    await late.do("EndTurn", "pip")
    await late.do("EndTurn", "ana")
    assert (await late.attempt({"type": "EndTurn", "character": "bran"}))["code"] == "forbidden"


async def test_handing_a_seat_over_ends_the_old_link(room):
    gm = await room.open()
    old, old_token = await room.join("pip"), room.tokens["pip"]
    await gm.do("Revoke", seat="pip", name="New")
    assert await old.close_code() == 4001
    assert (await room.knock(old_token))["code"] == "unauthorized"
    await room.refresh_tokens(gm)
    new = await room.join("pip")
    assert new.view()["seats"]["pip"]["name"] == "New"
    await new.do("EndTurn", "pip")


async def test_a_gm_who_replaces_their_own_link_stays_to_learn_the_new_one(one_room):
    gm = await one_room.open()
    thief = await one_room.join("gm")
    await gm.do("Revoke", seat="gm")
    assert await thief.close_code() == 4001
    await one_room.refresh_tokens(gm)
    assert (await one_room.join("gm")).joined["role"] == "gm"


async def test_spectators_can_only_watch(one_room):
    await one_room.open()
    watcher = await one_room.join("spectator")
    for command in ({"type": "Chat", "text": "hi"}, {"type": "EndTurn", "character": "pip"}):
        assert (await watcher.attempt(command))["code"] == "forbidden"


async def test_a_character_called_gm_does_not_get_the_gms_seat(one_room):
    host = await one_room.connect()
    created = await host.create(islet(characters=[{"id": "gm", "eido": 3}]))
    token = created["tokens"]["players"]["gm"]
    joined = await host.ask("join", table=created["table"], token=token)
    assert (joined["seat"], joined["role"]) == ("player:gm", "player")


async def test_presence_tells_who_comes_and_goes(one_room):
    await one_room.open()
    watcher = await one_room.join("spectator", presence=True)
    assert await watcher.next() == {"type": "presence", "seats": ["gm", "spectator"]}
    pip = await one_room.join("pip")
    assert (await watcher.next())["seats"] == ["gm", "pip", "spectator"]
    await pip.socket.close()
    assert (await watcher.next())["seats"] == ["gm", "spectator"]
