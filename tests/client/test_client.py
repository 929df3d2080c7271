import asyncio
import subprocess
import sys
from pathlib import Path

import pytest

from errante import Client, Host, Refused, Unreachable
from errante.client import client as client_module
from errante.client.connection import dial_websocket
from errante.client.links import host_link, read_link, socket_url
from tests.support.islet import islet
from tests.support.proxy import Proxy
from tests.support.redis_server import RedisServer, free_port
from tests.support.server_process import HOST_KEY, ServerProcess, run_errante

EXAMPLE = Path(__file__).parents[2] / "examples" / "first_game.py"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("client")) as server:
        yield server


@pytest.fixture
async def links(server):
    async with Host(server.url, HOST_KEY) as host:
        return await host.create(islet(dice="physical"))


async def test_a_command_returns_its_commit_with_the_view_already_changed(links):
    async with Client(links.players["pip"]) as pip:
        before = pip.view
        await pip.command("RollMovement", "pip", dice=[6], seen=pip.seq)
        commit = await pip.command("Move", "pip", path=[9])
        assert (pip.seat, commit["seq"], pip.seq) == ("pip", 3, 3)
        assert pip.view["characters"]["pip"]["eido"] == 9
        assert before == await pip.view_at(1)
        assert pip.view == await pip.view_at(3)


async def test_a_refusal_carries_its_code_rule_and_die(links):
    async with Client(links.gm) as gm:
        with pytest.raises(Refused) as out_of_turn:
            await gm.command("EndTurn", "ana")
        with pytest.raises(Refused) as no_die:
            await gm.command("RollMovement", "pip")
    assert (out_of_turn.value.code, out_of_turn.value.rule) == ("not_your_turn", "T1")
    assert (no_die.value.code, no_die.value.sides) == ("need_die", 6)


async def test_a_lost_reply_is_asked_for_again_and_the_command_counts_once(server, links):
    seating = read_link(links.players["pip"])
    async with (
        Proxy(server.port) as proxy,
        Client(f"http://127.0.0.1:{proxy.port}", seating.table, seating.token) as pip,
        Client(links.gm) as gm,
    ):
        commits = pip.commits()
        proxy.drop_replies()
        sending = asyncio.create_task(pip.command("Chat", text="once"))
        await gm.reach(2)
        await gm.command("Chat", text="meanwhile")
        proxy.cut()
        proxy.mend()
        assert (await sending)["seq"] == 2
        await gm.command("Chat", text="afterwards")
        texts = [(await anext(commits))["record"]["command"]["text"] for _ in range(3)]
        assert texts == ["once", "meanwhile", "afterwards"]


async def test_commits_that_left_memory_come_from_history(links, monkeypatch):
    monkeypatch.setattr(client_module, "RECENT_COMMITS", 2)
    async with Client(links.gm) as gm:
        for _ in range(5):
            await gm.command("Chat", text="hi")
        commits = gm.commits(after=0)
        assert [(await anext(commits))["seq"] for _ in range(6)] == [1, 2, 3, 4, 5, 6]


async def test_a_revoked_link_ends_the_client_with_the_reason(links):
    async with Client(links.gm) as gm, Client(links.players["pip"]) as pip:
        await gm.command("Revoke", seat="pip")
        with pytest.raises(Refused, match="link"):
            await anext(pip.commits())


async def test_patience_runs_out(server, links):
    seating = read_link(links.gm)
    async with Proxy(server.port) as proxy:
        url = f"http://127.0.0.1:{proxy.port}"
        async with Client(url, seating.table, seating.token, patience=0.1) as gm:
            proxy.refuse()
            proxy.cut()
            with pytest.raises(Unreachable):
                await gm.command("Chat", text="anyone?")


async def test_a_wrong_address_or_key_fails_at_once(server):
    with pytest.raises(Unreachable):
        await Host(f"http://127.0.0.1:{free_port()}", HOST_KEY, patience=None).__aenter__()
    async with Host(server.url, "wrong") as host:
        with pytest.raises(Refused, match="key"):
            await host.create("cliff-edge")


@pytest.mark.parametrize(
    "fields", [{"text": "\udce9"}, {"text": float("nan")}, {"id": "x" * 65}, {"id": 7}]
)
async def test_a_request_that_no_server_could_read_fails_alone(links, fields):
    async with Client(links.gm) as gm:
        with pytest.raises(ValueError, match=r"surrogates|JSON|an id"):
            await gm.request("qr", **fields)
        assert (await gm.command("Chat", text="still here"))["seq"] == 2


async def test_sockets_that_open_and_then_drop_use_up_patience_too(server, links):
    async def dial_and_drop_at_each_command(url):
        socket = await dial_websocket(url)
        send = socket.send

        async def send_or_drop(text):
            if '"command"' in text:
                socket.transport.abort()
            else:
                await send(text)

        socket.send = send_or_drop
        return socket

    async with Client(links.gm, patience=0.2, dial=dial_and_drop_at_each_command) as gm:
        with pytest.raises(Unreachable, match="keeps dropping"):
            await asyncio.wait_for(gm.command("Chat", text="anyone?"), 30)


@pytest.mark.parametrize("form", ["ws://{}/ws", "http://{}/", "http://{}/#key=" + HOST_KEY])
async def test_links_are_the_same_however_the_host_names_the_server(server, form):
    async with Host(form.format(f"127.0.0.1:{server.port}"), HOST_KEY) as host:
        links = await host.create("cliff-edge")
    assert links.spectator.startswith(f"{server.url}/#table={links.table}&token=")


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("http://127.0.0.1:8750", "ws://127.0.0.1:8750/ws"),
        ("https://example.org/games/", "wss://example.org/games/ws"),
        ("ws://127.0.0.1:8750/ws", "ws://127.0.0.1:8750/ws"),
    ],
)
def test_the_socket_is_found_beside_the_page(url, expected):
    assert socket_url(url) == expected


@pytest.mark.parametrize("store", ["embedded", "redis"])
def test_the_example_plays_its_story_through_a_kill_and_it_is_replayed(store, tmp_path):
    with (
        RedisServer(tmp_path) as redis,
        ServerProcess(tmp_path, redis=redis.url if store == "redis" else None) as server,
    ):
        command = [sys.executable, EXAMPLE, host_link(server.url, HOST_KEY), "--pause", "0.01"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as example:
            table = example.stdout.readline().split()[1].rstrip(".")
            output = example.stdout.readline()
            server.restart()
            output += example.stdout.read()
        assert example.returncode == 0
        events = {line.split()[1] for line in output.splitlines() if line.startswith("#")}
        assert events == {"Blown", "Landed", "Grappled", "Escaped"}
        replay = run_errante("replay", table, *server.store_arguments)
        assert replay.returncode == 0
        assert "Pip" in replay.stdout
