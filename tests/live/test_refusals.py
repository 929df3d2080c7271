import json

import pytest

from tests.support.islet import islet
from tests.support.peer import new_id
from tests.support.server_process import HOST_KEY

ID = "0123456789abcdef"


def command(body, **fields):
    return json.dumps({"type": "command", "id": ID, "command": body, **fields})


CHAT = {"type": "Chat", "text": "hi"}
BAD_FRAMES = {
    "broken JSON": ('{"type": "view", "id": ', "invalid", None, "not JSON"),
    "empty": ("", "invalid", None, "not JSON"),
    "not an object": ("[1]", "invalid", None, "object"),
    "binary": (b'{"type": "view", "id": "a"}', "invalid", "a", "text frame"),
    "deep": ('{"x":' + "[" * 200_000 + "]" * 200_000 + "}", "invalid", None, "deep"),
    "no type": ('{"id": "a"}', "invalid", "a", "type"),
    "no id": ('{"type": "view"}', "invalid", None, "id"),
    "a number for an id": ('{"type": "view", "id": 1}', "invalid", None, "id"),
    "a long id": (json.dumps({"type": "view", "id": "x" * 65}), "invalid", None, "64"),
    "a short command id": (command(CHAT, id="short"), "invalid", "short", "16"),
    "an unknown request": ('{"type": "dance", "id": "a"}', "invalid", "a", "dance"),
    "an unknown field": ('{"type": "view", "id": "a", "when": 1}', "invalid", "a", "when"),
    "an unknown command": (command({"type": "Fly"}), "invalid", ID, "Fly"),
    "an event for a command": (command({"type": "Blown"}), "invalid", ID, "Blown"),
    "a command's unknown field": (command(CHAT | {"loud": 1}), "invalid", ID, "loud"),
    "a missing field": (command({"type": "Move", "character": "pip"}), "invalid", ID, "path"),
    "a huge number": (command(CHAT, seen=10**400), "invalid", ID, "seen"),
    "a fraction": (command(CHAT, seen=1.5), "invalid", ID, "seen"),
    "half a character": (command(CHAT | {"text": "\ud800"}), "invalid", None, "not JSON"),
    "dice at a server's table": (command(CHAT, dice=[1]), "invalid", ID, "physical"),
    "a bad formula": (command({"type": "Roll", "formula": "999d6"}), "invalid", ID, "2d6+1"),
    "a long text": (command(CHAT | {"text": "x" * 4001}), "too_large", ID, "4000"),
    "a large frame": (command(CHAT | {"text": "x" * 2**20}), "too_large", ID, "524288"),
    "a larger one": (command(CHAT | {"text": "x" * 9 * 2**20}), "too_large", ID, "limit"),
    "another's character": (
        command({"type": "EndTurn", "character": "ana"}),
        "forbidden",
        ID,
        "ana",
    ),
    "the GM's command": (command({"type": "Gust", "character": "pip"}), "forbidden", ID, "GM"),
    "another's eyes": ('{"type": "view", "id": "a", "as": "gm"}', "forbidden", "a", "GM"),
    "the links": ('{"type": "links", "id": "a"}', "forbidden", "a", "GM"),
    "a view to come": ('{"type": "view", "id": "a", "at": 9}', "invalid", "a", "no record 9"),
    "history to come": ('{"type": "history", "id": "a", "after": 9}', "diverged", "a", "9"),
}


@pytest.mark.parametrize("case", BAD_FRAMES)
async def test_bad_input_is_refused_by_its_cause_and_changes_nothing(one_room, case):
    frame, code, request_id, cause = BAD_FRAMES[case]
    await one_room.open()
    pip = await one_room.join("pip")
    refusal = await pip.raw(frame)
    assert (refusal["type"], refusal["code"], refusal["id"]) == ("refused", code, request_id)
    assert cause in refusal["message"]
    assert await pip.head() == 1


async def test_a_wrong_key_token_or_table_are_all_alike(room):
    await room.open()
    peer, token = await room.connect(), room.tokens["pip"]
    replies = [
        await peer.ask("create", key="wrong", scenario="cliff-edge"),
        await peer.ask("tables", key="ключ"),
        await peer.ask("join", table=room.table, token=token[::-1]),
        await peer.ask("join", table=room.table, token="é"),
        await peer.ask("join", table="nosuchtable", token=token),
        await peer.ask("join", table="../{x}\n", token=token),
    ]
    assert {(reply["code"], reply["message"]) for reply in replies} == {
        ("unauthorized", "The key, the token or the table is wrong. Ask for the link again.")
    }
    assert (await peer.ask("join", table=room.table, token=token))["seat"] == "pip"


async def test_nothing_is_shown_or_done_before_joining(one_room):
    peer = await one_room.connect()
    replies = [
        await peer.attempt(CHAT),
        await peer.ask("view"),
        await peer.ask("history", after=0, limit=1),
        await peer.ask("actions", character="pip"),
        await peer.ask("links"),
        await peer.ask("qr", text="x"),
    ]
    assert {reply["code"] for reply in replies} == {"unauthorized"}


@pytest.mark.parametrize(
    ("scenario", "cause"),
    [
        (islet(characters=[{"id": "lost", "eido": 99}]), "99"),
        (islet() | {"colour": "red"}, "colour"),
        (islet() | {"board": "islet.csv"}, "board"),
        ("no-such-scenario", "cliff-edge"),
        ("../bundled/cliff-edge", "no bundled scenario"),
        (7, "scenario"),
    ],
)
async def test_a_bad_scenario_opens_no_table(one_room, scenario, cause):
    host = await one_room.connect()
    before = (await host.ask("tables", key=HOST_KEY))["tables"]
    refusal = await host.create(scenario)
    assert refusal["code"] == "invalid"
    assert cause in refusal["message"]
    assert (await host.ask("tables", key=HOST_KEY))["tables"] == before


async def test_refusals_come_in_the_order_of_the_manual(one_room):
    gm = await one_room.open()
    ana, used = await one_room.join("ana"), new_id()
    await ana.attempt(CHAT, id=used)
    await gm.do("Pause")
    theirs, own = ({"type": "Drift", "character": each} for each in ("pip", "ana"))
    assert (await ana.attempt(theirs, id=used, seen=1))["code"] == "id_reused"
    assert (await ana.attempt(theirs, seen=1))["code"] == "forbidden"
    assert (await ana.attempt(own, seen=1))["code"] == "stale"
    assert (await ana.attempt(own))["code"] == "paused"
    await gm.do("Resume")
    refusal = await ana.attempt(own)
    assert (refusal["code"], refusal["rule"]) == ("not_your_turn", "T1")


async def test_resuming_a_history_that_the_log_does_not_have_is_refused(room):
    await room.open()
    token = room.tokens["pip"]
    assert (await room.knock(token, after=2))["code"] == "diverged"
    assert (await room.knock(token, after=1, hash="0" * 64))["code"] == "diverged"
    assert (await room.knock(token, after=1, hash="no hash at all"))["code"] == "diverged"
    assert (await room.knock("wrong", after=2))["code"] == "unauthorized"


async def test_a_request_in_fragments_is_one_request(one_room):
    gm = await one_room.open()
    assert (await gm.raw(['{"type": "vi', 'ew", "id"', ': "a"}']))["seq"] == 1
