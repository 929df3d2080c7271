import asyncio
import base64
import socket
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from server.live import limits, serving
from server.live.node import Node
from server.rules import seating
from server.store.opening import StoreSettings, open_store
from tests.live.room import Room
from tests.support.islet import islet
from tests.support.server_process import HOST_KEY


class InProcess:
    """A real node in this process, so that a test can make a limit small."""

    def __init__(self, folder, rate_limit=0):
        self.folder = folder
        self.rate_limit = rate_limit

    async def __aenter__(self):
        self.store = await open_store(StoreSettings(data=self.folder, redis=None))
        listening = socket.create_server(("127.0.0.1", 0))
        self.port = listening.getsockname()[1]
        node = Node(self.store, HOST_KEY, run_bot=None, rate_limit=self.rate_limit)
        self.stop = asyncio.Event()
        self.serving = asyncio.create_task(serving.Server(node).run(listening, self.stop))
        self.room = Room(self)
        return self.room

    async def __aexit__(self, *_):
        await self.room.__aexit__()
        self.stop.set()
        await self.serving
        await self.store.close()


@pytest.fixture
def frozen_clock(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(limits, "monotonic", lambda: clock[0])
    return clock


async def test_requests_past_the_rate_are_refused_until_time_passes(tmp_path, frozen_clock):
    async with InProcess(tmp_path, rate_limit=2) as room:
        peer = await room.connect()
        replies = [await peer.ask("ping") for _ in range(11)]
        assert [reply.get("code") for reply in replies] == [None] * 10 + ["rate_limited"]
        assert (await (await room.connect()).ask("ping"))["type"] == "pong"
        frozen_clock[0] += 1
        assert (await peer.ask("ping"))["type"] == "pong"


async def test_guessing_is_limited_but_a_right_token_always_passes(tmp_path, frozen_clock):
    async with InProcess(tmp_path, rate_limit=100) as room:
        await room.open()
        guesser = await room.connect()
        expected = ["unauthorized"] * 20 + ["rate_limited"]
        assert [(await guesser.ask("tables", key="guess"))["code"] for _ in range(21)] == expected
        assert [(await room.knock("guess"))["code"] for _ in range(21)] == expected
        assert (await guesser.ask("tables", key=HOST_KEY))["code"] == "rate_limited"
        await room.join("pip")
        frozen_clock[0] += 2
        assert (await guesser.ask("tables", key=HOST_KEY))["type"] == "tables"


async def test_a_seat_has_only_so_many_connections(one_room):
    await one_room.open()
    tabs = [await one_room.join("pip") for _ in range(limits.MAX_SEAT_CONNECTIONS)]
    assert "32 connections" in (await one_room.knock(one_room.tokens["pip"]))["message"]
    await tabs[0].socket.close()
    await one_room.join("pip")


async def test_a_full_server_turns_connections_away(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 2)
    async with InProcess(tmp_path) as room:
        gm = await room.open()
        with pytest.raises(InvalidStatus, match="503"):
            await room.connect()
        await gm.do("Chat", text="still here")


async def test_a_connection_that_never_joins_is_closed(tmp_path, monkeypatch):
    monkeypatch.setattr(serving, "KEEPALIVE_EVERY_POLLS", 0.02)
    async with InProcess(tmp_path) as room:
        gm, idler = await room.open(), await room.connect()
        monkeypatch.setattr(limits, "SECONDS_TO_JOIN", 0)
        assert await idler.close_code() == 4003
        assert await gm.head() == 1


async def test_a_silent_connection_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(serving, "KEEPALIVE_EVERY_POLLS", 0.02)
    async with InProcess(tmp_path) as room:
        gm = await room.open()
        monkeypatch.setattr(limits, "DEAD_AFTER_SECONDS", 0)
        assert await gm.close_code() == 1006


async def test_a_full_table_refuses_more_and_still_answers_repeats(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_RECORDS", 2)
    async with InProcess(tmp_path) as room:
        gm, chat = await room.open(), {"type": "Chat", "text": "hi"}
        last = await gm.attempt(chat)
        assert (await gm.attempt(chat))["code"] == "too_large"
        assert await gm.attempt(chat, id=last["id"]) == last


async def test_seats_and_uploads_are_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(seating, "MAX_SEATS", 5)
    monkeypatch.setattr(limits, "MAX_UPLOAD", 5)
    async with InProcess(tmp_path) as room:
        gm, piece = await room.open(), base64.b64encode(b"four").decode()
        assert (await gm.attempt({"type": "Invite"}))["code"] == "too_large"
        assert (await gm.ask("upload", key=HOST_KEY, offset=0, data=piece))["size"] == 4
        assert (await gm.ask("upload", key=HOST_KEY, offset=3, data=piece))["code"] == "invalid"
        assert (await gm.ask("upload", key=HOST_KEY, offset=4, data=piece))["code"] == "too_large"


async def test_a_frame_too_large_to_read_closes_the_connection(one_room):
    peer = await one_room.connect()
    with suppress(ConnectionClosed):
        await peer.socket.send("x" * (limits.MAX_FRAME + 1))
    assert await peer.close_code() == 1009


async def test_a_board_of_twenty_thousand_eidos_is_played(one_room):
    ring = [
        {"number": n, "terrain": "land", "neighbours": [(n + 1) % 20_000]} for n in range(20_000)
    ]
    gm = await one_room.open(islet() | {"eidos": ring})
    await gm.do("RollMovement", "pip")
    assert (await gm.do("Move", "pip", path=[8]))["changes"].keys() == {"turn", "characters"}


async def test_a_client_that_stops_reading_is_cut_off_not_skipped_and_resumes(one_room):
    gm = await one_room.open()
    small = socket.socket()
    small.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    small.connect(("127.0.0.1", one_room.server.port))
    sleeper = await one_room.connect(sock=small)
    await sleeper.ask("join", table=one_room.table, token=one_room.tokens["pip"])
    sleeper.socket.transport.pause_reading()
    for _ in range(400):
        head = (await gm.do("Chat", text="😀" * 4000))["seq"]

    sleeper.socket.transport.resume_reading()
    with pytest.raises(ConnectionClosed):
        await sleeper.reach(head)
    resumed = await one_room.join("pip", after=len(sleeper.commits) + 1)
    await resumed.reach(head)
    seqs = [commit["seq"] for commit in sleeper.commits + resumed.commits]
    assert seqs == list(range(2, head + 1))
