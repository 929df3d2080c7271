"""Any node serves any table."""

import asyncio

import pytest
from websockets.exceptions import ConnectionClosed

from tests.cluster.spread import chat, metric
from tests.support.islet import islet
from tests.support.peer import new_id
from tests.support.server_process import HOST_KEY, run_errante


async def present(peer, *seats):
    while (await peer.next()).get("seats") != sorted(seats):
        pass


async def test_seats_that_race_on_two_nodes_get_the_same_records_in_the_same_order(pair, spread):
    gm = await spread.open()
    ana = await spread.on(pair.second).join("ana")

    async def talk(peer):
        return [await peer.attempt(chat(str(number))) for number in range(40)]

    by_gm, by_ana = await asyncio.gather(talk(gm), talk(ana))
    assert sorted(reply["seq"] for reply in by_gm + by_ana) == list(range(2, 82))
    await gm.reach(81)
    await ana.reach(81)
    assert gm.commits == ana.commits
    assert [commit["seq"] for commit in gm.commits] == list(range(2, 82))


async def test_of_two_moves_from_the_same_moment_one_counts(pair, spread):
    gm = await spread.open()
    pip = await spread.on(pair.second).join("pip")
    end_turn = {"type": "EndTurn", "character": "pip"}
    replies = await asyncio.gather(gm.attempt(end_turn, seen=1), pip.attempt(end_turn, seen=1))
    assert sorted(reply.get("code", "accepted") for reply in replies) == ["accepted", "stale"]
    assert await gm.head() == await pip.head() == 2


async def test_one_id_is_one_record_on_whichever_node(pair, spread):
    await spread.open()
    tabs = [await spread.on(node).join("ana") for node in (pair.first, pair.second)]
    for seq in range(2, 12):
        command_id = new_id()
        roll = {"type": "Roll", "formula": "1d20"}
        replies = await asyncio.gather(*(tab.attempt(roll, id=command_id) for tab in tabs))
        assert [reply["seq"] for reply in replies] == [seq, seq]
    assert (await tabs[1].attempt(chat("another"), id=command_id))["code"] == "id_reused"
    assert await tabs[0].head() == 11


async def test_one_create_sent_to_two_nodes_opens_one_table(pair, spread):
    hosts = [await spread.on(node).connect() for node in (pair.first, pair.second)]
    create_id = new_id()
    one, other = await asyncio.gather(*(host.create(islet(), id=create_id) for host in hosts))
    assert one["type"] == "created"
    assert one == other


async def test_a_client_resumes_on_another_node(pair, spread):
    gm = await spread.open()
    seen = await gm.do("Chat", text="before")
    missed = [await gm.do("Chat", text=text) for text in "abc"]
    ana = await spread.on(pair.second).join("ana", after=seen["seq"], hash=seen["hash"])
    await ana.reach(5)
    assert ana.commits == missed


async def test_presence_counts_the_seats_on_every_node(pair, spread):
    await spread.open()
    pip = await spread.join("pip", presence=True)
    ana = await spread.on(pair.second).join("ana", presence=True)
    await present(pip, "gm", "pip", "ana")
    await present(ana, "gm", "pip", "ana")
    await ana.socket.close()
    await present(pip, "gm", "pip")


async def test_a_revoked_link_ends_on_every_node(pair, spread):
    gm = await spread.open()
    ana = await spread.on(pair.second).join("ana")
    await gm.do("Revoke", seat="ana")
    await gm.do("Narrate", text="for whoever sits there now", seat="ana")
    with pytest.raises(ConnectionClosed):
        await ana.next()
    assert await ana.close_code() == 4001
    assert (await spread.knock(spread.tokens["ana"]))["code"] == "unauthorized"
    await spread.refresh_tokens(gm)
    assert (await spread.join("ana")).joined["seq"] == 3


async def test_a_bot_plays_each_turn_once_and_goes_on_when_only_another_node_has_people(
    pair, spread
):
    async def bots_turn_ends(peer):
        while True:
            record = (await peer.next()).get("record", {})
            if record.get("seat") == "bot:ana" and record["command"]["type"] == "EndTurn":
                return

    scenario = islet()
    scenario["characters"][0]["hit_points"] = 200  # Pip outlasts whatever the bot chooses.
    gm = await spread.open(scenario)
    pip = await spread.on(pair.second).join("pip")
    await gm.do("RemoveCharacter", "bran")
    await gm.do("Place", "pip", eido=9)
    await gm.do("GiveToBot", "ana")
    await pip.do("EndTurn", "pip")
    await bots_turn_ends(pip)
    await gm.socket.close()
    await pip.do("EndTurn", "pip")
    await bots_turn_ends(pip)
    assert (await pip.ask("view"))["view"]["turn"]["round"] == 3


async def test_a_deleted_table_ends_on_every_node(pair, spread):
    gm = await spread.open()
    ana = await spread.on(pair.second).join("ana")
    deleting = ("delete", spread.table, *pair.first.store_arguments, "--yes")
    assert (await asyncio.to_thread(run_errante, *deleting)).returncode == 0
    assert [await gm.close_code(), await ana.close_code()] == [4004, 4004]


async def test_metrics_count_what_happened_and_name_no_table_or_secret(pair, spread):
    node = pair.first

    def counts():
        return [
            metric(node, "errante_commands_total", outcome="accepted"),
            metric(node, "errante_commands_total", outcome="forbidden"),
            metric(node, "errante_append_seconds_count"),
        ]

    before = counts()
    gm = await spread.open()
    await gm.do("Note", text="the coin is under the gorse")
    await gm.do("Chat", text="good evening")
    await (await spread.join("spectator")).attempt(chat("hello"))
    assert [now - then for now, then in zip(counts(), before, strict=True)] == [2, 1, 2]
    assert metric(node, "errante_connections") >= 3
    assert metric(node, "errante_loaded_tables") >= 1

    text = node.get("/metrics")[1].decode()
    assert "errante_conflicts_total" in text
    for secret in (spread.table, *spread.tokens.values(), HOST_KEY, "gorse", "good evening"):
        assert secret not in text
