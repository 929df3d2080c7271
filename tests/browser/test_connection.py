"""Bad networks, impatient fingers and sleeping phones."""

import pytest
from playwright.async_api import expect

from tests.browser.scenarios import scenario
from tests.browser.seats import PHONE
from tests.support.proxy import Proxy

pytestmark = pytest.mark.asyncio(loop_scope="session")


def through(proxy):
    return f"http://127.0.0.1:{proxy.port}"


async def test_when_traffic_stops_without_a_close_the_page_says_so_and_sends_again(visit, server):
    table = await server.open_table(scenario())
    async with Proxy(server.port) as proxy:
        ana = await visit(table.link("ana", through(proxy)))
        await expect(ana.offer("Roll to move")).to_be_enabled()
        proxy.stall()
        await ana.offer("Roll to move").click()
        await expect(ana.banner).to_contain_text("Not confirmed yet: Roll to move")
        await expect(ana.banner).to_contain_text("Offline")

        proxy.mend()
        await expect(ana.banner).to_be_empty()
        await expect(ana.turn).to_contain_text("Choose a lit Eido")
    first, *again = ana.commands_sent
    assert again and all(request == first for request in again)
    assert await table.commands() == [{"type": "RollMovement", "character": "ana"}]


async def test_a_command_whose_answer_was_lost_counts_once_across_a_reload(visit, server):
    table = await server.open_table(scenario())
    async with Proxy(server.port) as proxy:
        ana = await visit(table.link("ana", through(proxy)))
        await expect(ana.offer("Roll to move")).to_be_enabled()
        proxy.drop_replies()
        await ana.write("once")
        await expect(ana.banner).to_contain_text("Not confirmed yet: Chat")
        await ana.page.goto("about:blank")
        proxy.mend()
        await ana.page.goto(table.link("ana", through(proxy)))
        await expect(ana.feed).to_contain_text("once")
        await ana.write("and then")
        await expect(ana.feed).to_contain_text("and then")
    assert len({request["id"] for request in ana.commands_sent}) == 2
    assert [command["text"] for command in await table.commands()] == ["once", "and then"]


async def test_a_double_click_is_one_command_however_fast_the_answer(visit, server):
    """The same seat plays on, so a second click could end a second turn."""
    table = await server.open_table(scenario())
    await table.send({"type": "Assign", "seat": "ana", "characters": ["ana", "pip"]})
    async with Proxy(server.port) as proxy:
        ana = await visit(table.link("ana", through(proxy)))
        end_turn = ana.offer("End turn")
        await expect(end_turn).to_be_enabled()
        proxy.stall()
        await end_turn.click()
        await end_turn.click(force=True)
        proxy.mend()
        await expect(ana.turn).to_contain_text("Your turn, Pip")

        # The second half of a double click, arriving after the answer to the first.
        await expect(end_turn).to_be_enabled()
        await end_turn.hover()
        await ana.page.mouse.down(click_count=2)
        await ana.page.mouse.up(click_count=2)
        await ana.write("done")
        await expect(ana.feed).to_contain_text("done")
    sent = {request["id"]: request["command"]["type"] for request in ana.commands_sent}
    assert list(sent.values()) == ["EndTurn", "Chat"]


async def test_a_phone_that_slept_keeps_its_seat_and_catches_up(visit, server):
    table = await server.open_table(scenario())
    async with Proxy(server.port) as proxy:
        pip = await visit(table.link("pip", through(proxy)), **PHONE)
        await expect(pip.feed).to_contain_text("Ana's turn")
        browser = await pip.page.context.new_cdp_session(pip.page)
        await browser.send("Page.setWebLifecycleState", {"state": "frozen"})
        proxy.refuse()
        await table.send(
            {"type": "Narrate", "text": "Night falls."},
            {"type": "Place", "character": "ana", "eido": 9},
            {"type": "EndTurn", "character": "ana"},
        )
        proxy.mend()
        await browser.send("Page.setWebLifecycleState", {"state": "active"})
        await expect(pip.turn).to_contain_text("Your turn, Pip")
        await expect(pip.piece("ana")).to_have_attribute("data-at", "9")
        assert await pip.told_seqs() == list(range(1, await table.head() + 1))


async def test_two_tabs_on_one_seat_both_work(visit, server):
    table = await server.open_table(scenario())
    first = await visit(table.link("ana"))
    second = await visit(table.link("ana"), beside=first)
    await first.play("Roll to move")
    await expect(second.turn).to_contain_text("Choose a lit Eido")
    await second.play("End turn")
    await expect(first.turn).to_contain_text("Pip's turn")


async def test_the_page_warns_when_the_history_under_it_has_changed(visit, own_server):
    table = await own_server.open_table(scenario())
    ana = await visit(table.link("ana"))
    await ana.write("said before the backup was restored")
    await expect(ana.feed).to_contain_text("said before")
    own_server.kill()
    own_server.lose_last_record()
    own_server.start()

    await expect(ana.banner).to_contain_text("history has changed")
    await expect(ana.feed).not_to_contain_text("said before")
    await ana.play("End turn")
    await expect(ana.turn).to_contain_text("Pip's turn")
