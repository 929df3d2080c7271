"""Replay and audit over the socket, as the page uses them."""

import base64

import pytest

from events import commands as do
from events import table_commands as ask
from tests.audit.forging import Forgery
from tests.audit.tables import PICTURE, Table, hunt, pictured, verdict_on
from tests.live.room import Room
from tests.support.peer import new_id
from tests.support.server_process import HOST_KEY

MARKER = "the-gulls-know"


@pytest.fixture
async def room(embedded_server):
    async with Room(embedded_server) as room:
        yield room


@pytest.fixture(params=["embedded_server", "redis_backed_server"])
def server(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
async def any_room(server):
    async with Room(server) as room:
        yield room


async def exported(peer, **fields):
    pieces = [await peer.ask("export", **fields)]
    while pieces[-1]["next"] is not None:
        following = {"after": pieces[-1]["next"], "end": pieces[-1]["end"]}
        pieces.append(await peer.ask("export", **fields, **following))
    return "".join(piece["text"] for piece in pieces).encode()


async def imported(room, content, **fields):
    host = await room.connect()
    await host.ask(
        "upload", key=HOST_KEY, offset=0, data=base64.b64encode(content[:300_000]).decode()
    )
    for offset in range(300_000, len(content), 300_000):
        data = base64.b64encode(content[offset : offset + 300_000]).decode()
        await host.ask("upload", key=HOST_KEY, offset=offset, data=data)
    return await host.ask("import", key=HOST_KEY, **fields)


async def move_to(room, made):
    """Makes the room that of a new table, and returns its GM."""
    assert made["type"] in ("created", "imported"), made
    tokens = made["tokens"]
    room.table = made["table"]
    room.tokens = tokens["players"] | {"gm": tokens["gm"], "spectator": tokens["spectator"]}
    return await room.join("gm")


async def table_ids(room):
    listed = await (await room.connect()).ask("tables", key=HOST_KEY)
    return {table["table"] for table in listed["tables"]}


async def test_an_import_plays_on_with_its_picture_and_new_dice(any_room):
    table = Table(pictured(hunt()), picture=PICTURE)
    table.send(do.RollMovement("ana"), "ana")
    table.send(ask.Note(MARKER))
    reply = await imported(any_room, table.export())
    assert reply["verdict"]["records"]["verified"] == 3
    gm = await move_to(any_room, reply)

    view = gm.joined["view"]
    assert (gm.joined["seq"], view["coins"][0]["eido"]) == (4, 9)
    picture = f"/pictures/{any_room.table}/{view['board']['picture']['digest']}"
    assert any_room.server.get(picture) == (200, PICTURE)
    roll = await (await any_room.join("ana")).do("Roll", formula="d6")
    table.send(ask.Roll("d6"), "ana")
    assert roll["record"]["dice"]["key"] != table.timeline.reading(4).record.dice.key

    again = await exported(gm)
    assert again.splitlines()[1:4] == table.export().splitlines()[1:4]
    verdict = await verdict_on(again, head=table.timeline.hash_at(3))
    assert (verdict.problem, verdict.records.verified, verdict.records.rekeyed) == (None, 5, 1)


async def test_an_import_is_safe_to_send_again(room):
    export, request_id = Table().export(), new_id()
    host = await room.connect()
    await host.ask("upload", key=HOST_KEY, offset=0, data=base64.b64encode(export).decode())
    first = await host.ask("import", key=HOST_KEY, id=request_id)
    after_a_drop = await (await room.connect()).ask("import", key=HOST_KEY, id=request_id)
    assert after_a_drop == first | {"verdict": None}
    other_file = await imported(room, Table(seed=1).export(), id=request_id)
    assert other_file["code"] == "id_reused"


async def test_a_bad_import_names_its_line_and_stores_nothing(any_room):
    table = Table(seed=2).play_at_random(30)
    table.send(ask.Roll("d6"))
    forgery = Forgery(table.export())
    forgery.event(31, "FreelyRolled")["total"] = 7
    before = await table_ids(any_room)
    for content, line in [(forgery.rehashed(), 32), (table.export("pip"), 1), (b"\xff", 1)]:
        reply = await imported(any_room, content)
        assert (reply["code"], reply["values"]["line"]) == ("invalid", line)
        assert reply["message"].startswith(f"Nothing was imported. Line {line}: ")
    wrong_key = await (await any_room.connect()).ask("import", key="a guess")
    assert wrong_key["code"] == "unauthorized"
    assert await table_ids(any_room) == before


async def test_forks_of_forks_have_their_own_links_and_all_verify(any_room):
    gm = await any_room.open(hunt(event_roll=False))
    await gm.do("RollMovement", "ana")
    for generation in (1, 2, 3):
        parent, old_token = gm, any_room.tokens["gm"]
        kept = await gm.do("Roll", formula="d6")
        lost = await gm.do("Roll", formula="d6")
        gm = await move_to(any_room, await gm.ask("fork", at=kept["seq"]))
        assert gm.joined["view"] == (await parent.ask("view", at=kept["seq"]))["view"]
        assert (await any_room.knock(old_token))["code"] == "unauthorized"
        rolled = await gm.do("Roll", formula="d6")
        assert rolled["record"]["dice"]["key"] != lost["record"]["dice"]["key"]
        assert await parent.head() == lost["seq"]
        for seat in ("gm", "ana", "spectator"):
            verdict = (await gm.ask("verify", head=kept["hash"], **{"as": seat}))["verdict"]
            assert (verdict["problem"], verdict["receipt"]) == (None, kept["seq"])
            assert verdict["records"]["rekeyed"] == generation


async def test_a_fork_is_safe_to_send_again_and_is_the_gms_or_the_hosts(room):
    gm, request_id = await room.open(), new_id()
    first = await gm.ask("fork", id=request_id)
    await gm.do("Chat", text="Play goes on.")
    assert await gm.ask("fork", id=request_id) == first
    assert (await gm.ask("fork", id=request_id, at=2))["code"] == "id_reused"
    for at in (0, 3):
        assert (await gm.ask("fork", at=at))["reason"] == "table_no_such_record"
    assert (await (await room.join("pip")).ask("fork"))["code"] == "forbidden"
    stranger = await room.connect()
    assert (await stranger.ask("fork", table=room.table))["code"] == "unauthorized"
    by_host = await stranger.ask("fork", key=HOST_KEY, table=room.table, at=1)
    assert (await move_to(room, by_host)).joined["seq"] == 2


async def test_no_answer_to_another_seat_holds_a_secret(room):
    gm = await room.open(hunt())
    await gm.do("Note", text=MARKER)
    await gm.do("Narrate", text=MARKER, seat="bran")
    await gm.do("AddCharacter", sheet={"id": MARKER, "reserve": True})
    assert (await exported(gm)).count(MARKER.encode()) > 3
    assert b"SecretsMade" not in await exported(gm)
    for seat in ("ana", "spectator"):
        peer = await room.join(seat)
        assert await exported(peer) == await exported(gm, **{"as": seat})
        for request in ("timeline", "export", "verify", "report"):
            assert (await peer.ask(request))["type"] != "refused"
            assert (await peer.ask(request, **{"as": "bran"}))["code"] == "forbidden"
        assert (await peer.ask("rewind_preview"))["code"] == "forbidden"
        assert not [frame for frame in peer.frames if MARKER in frame or "CoinHidden" in frame]


async def test_a_report_is_a_spectators_unless_asked_otherwise(room):
    gm = await room.open()
    await gm.do("Note", text=MARKER)
    await gm.do("RollMovement", "pip")
    shared, own = await gm.ask("report"), await gm.ask("report", **{"as": "gm"})
    assert shared["media_type"] == "text/html"
    assert (MARKER in shared["text"], MARKER in own["text"]) == (False, True)
    rolls = await gm.ask("report", format="csv")
    assert (rolls["name"][-4:], len(rolls["text"].splitlines())) == (".csv", 2)


async def test_an_export_in_pieces_ends_where_it_began_though_play_goes_on(room):
    table = Table()
    for _ in range(80):
        table.send(ask.Chat("ü" * 4000))
    gm = await move_to(room, await imported(room, table.export()))
    first = await gm.ask("export")
    assert (first["end"], first["name"]) == (82, f"errante-{room.table}-gm.jsonl")
    await gm.do("Chat", text="Meanwhile.")
    assert (await gm.ask("export", after=first["next"]))["code"] == "invalid"
    text, piece = first["text"], first
    while piece["next"] is not None:
        piece = await gm.ask("export", after=piece["next"], end=82)
        text += piece["text"]
    verdict = await verdict_on(text.encode())
    assert (verdict.problem, verdict.count) == (None, 82)


async def test_the_timeline_grows_with_the_table_and_shows_what_is_voided(room):
    gm = await room.open()
    for character in ("pip", "ana", "bran"):
        await gm.do("EndTurn", character)
    first = await gm.ask("timeline")
    assert first["rounds"] == [{"seq": 1, "round": 1}, {"seq": 4, "round": 2}]
    assert [turn["character"] for turn in first["turns"]] == ["pip", "ana", "bran", "pip"]

    await gm.do("Gust", "pip")
    offered = await gm.ask("rewind_preview", to=2)
    assert (offered["undo"]["to"], offered["restart_turn"]["to"]) == (4, 4)
    assert offered["chosen"]["commands"] == 3
    await gm.do("Rewind", to=2)
    added = await (await room.join("spectator")).ask("timeline", after=first["head"])
    assert [moment["kind"] for moment in added["moments"]] == ["overrule", "lifted", "rewind"]
    assert (added["turns"], added["voided"]) == ([], [{"first": 3, "last": 5, "by": 6}])


async def test_a_rewound_roll_is_public_and_the_next_one_is_new(room):
    gm, pip = await room.open(), await room.join("pip")
    first = await pip.do("RollMovement", "pip")
    assert (await pip.attempt({"type": "Rewind", "to": 1}))["code"] == "forbidden"
    await gm.do("Rewind", to=1)
    second = await pip.do("RollMovement", "pip")
    assert pip.commits[-2]["record"]["events"] == [{"type": "Rewound", "to": 1}]
    assert first["record"]["dice"]["key"] != second["record"]["dice"]["key"]
    dice = (await pip.ask("verify"))["verdict"]["dice"]
    assert (dice["verified"], dice["voided"]) == (2, 1)


async def test_a_long_table_has_a_bounded_timeline(room):
    table = Table()
    while table.now.seq < 2500:
        table.send(do.EndTurn(table.now.game.turn.character))
    gm = await move_to(room, await imported(room, table.export()))
    whole = await gm.ask("timeline")
    assert (whole["complete"], len(whole["turns"]), whole["turns"][-1]["seq"]) == (
        False,
        1250,
        2500,
    )
    window = await gm.ask("timeline", after=1000, end=1100)
    assert (window["complete"], len(window["turns"])) == (True, 100)
