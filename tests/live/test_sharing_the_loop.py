"""Costly work is cut into turns. It must give the same answers, and let others in between."""

import asyncio
import gc
import json
import weakref

import msgspec
import pytest
from websockets.frames import Frame, Opcode

from projections.timeline import Timeline
from server.ledger import turns
from server.ledger.keys import new_secrets
from server.ledger.writing import opening_entry
from server.live import playing, serving
from server.live.table import LiveTable
from server.rules.actions import actions
from server.scenarios.reader import read_scenario
from tests.live.test_limits import InProcess
from tests.support.islet import islet


def new_timeline():
    return Timeline(opening_entry(read_scenario(islet()), "opening", 0, new_secrets()))


async def test_a_flood_of_small_frames_in_one_write_is_answered_whole_and_in_order(one_room):
    peer = await one_room.connect()
    ids = [str(number) for number in range(5000)]
    pings = (json.dumps({"type": "ping", "id": each}).encode() for each in ids)
    frames = (Frame(Opcode.TEXT, ping).serialize(mask=True) for ping in pings)
    peer.socket.transport.write(b"".join(frames))
    assert [(await peer.reply())["id"] for _ in ids] == ids
    assert (await peer.ask("ping"))["type"] == "pong"


async def test_more_requests_than_may_wait_are_all_answered_in_order(one_room):
    gm = await one_room.open()
    chat = {"type": "Chat", "text": "😀" * 4000}
    ids = [await gm.post("command", command=chat) for _ in range(30)]
    replies = [await gm.reply() for _ in ids]
    assert [(reply["type"], reply["id"]) for reply in replies] == [("accepted", id) for id in ids]


async def test_others_run_while_actions_are_weighed(monkeypatch):
    monkeypatch.setattr(turns, "SECONDS_A_TURN", -1)
    game = new_timeline().now.game
    weighing = asyncio.create_task(playing._actions_in_turns(game, "pip"))
    passes = 0
    while not weighing.done():
        passes += 1
        await asyncio.sleep(0)
    whole = actions(game, "pip")
    assert msgspec.json.encode(weighing.result()) == msgspec.json.encode(whole)
    assert passes >= len(whole.offers) + len(whole.ruled_out)


async def test_a_quiet_connection_is_left_with_no_task_and_is_still_answered(tmp_path, monkeypatch):
    monkeypatch.setattr(serving, "KEEPALIVE_EVERY_POLLS", 0.02)
    async with InProcess(tmp_path) as room, asyncio.timeout(60):
        gm = await room.open()
        await gm.do("Chat", text="one")
        while any("Session" in task.get_coro().__qualname__ for task in asyncio.all_tasks()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        assert (await gm.do("Chat", text="two"))["seq"] == 3


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


def test_a_table_that_is_let_go_is_freed_without_a_collection(no_collector):
    table = LiveTable("t", new_timeline(), None, lambda _: None, lambda *_: None)
    history = weakref.ref(table.timeline)
    del table
    assert history() is None


def test_tables_share_a_board_only_if_it_is_the_same_and_only_while_one_needs_it(no_collector):
    def game_on(name):
        scenario = islet()
        scenario["eidos"] = [eido | {"name": name} for eido in scenario["eidos"]]
        return Timeline(opening_entry(read_scenario(scenario), "id", 0, new_secrets())).now.game

    one, twin, other = game_on("Here"), game_on("Here"), game_on("There")
    assert twin.board is one.board
    assert twin.scenario.eidos is one.scenario.eidos
    assert {eido.name for eido in other.scenario.eidos} == {"There"}
    board = weakref.ref(one.board)
    del one, twin
    assert board() is None
