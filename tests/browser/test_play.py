"""Playing by clicking, against the real server."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.scenarios import ANA, PIP, scenario
from tests.browser.seats import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_wind_grapple_pin_and_escape_with_a_restart_in_the_middle(visit, own_server):
    table = await own_server.open_table(scenario(characters=[PIP, ANA], dice="physical"))
    gm = await visit(table.link("gm"))
    ana = await visit(table.link("ana"))
    pip = await visit(table.link("pip"), **PHONE)
    await expect(pip.page).to_have_title(re.compile("Your turn"))
    await expect(ana.turn).to_contain_text("Waiting for Pip")

    await gm.overrule("Pip", "Gust of wind")
    await expect(pip.piece("pip")).to_have_attribute("data-states", re.compile("air"))
    await expect(pip.turn).to_contain_text("Next turn's roll")
    for visitor in (pip, ana):
        await expect(visitor.turn.locator(".turn-left")).to_have_text("In the windNo actions left")
    await pip.play("End turn")
    await ana.play("End turn")

    await expect(pip.turn.locator(".face")).to_have_count(6)
    await expect(pip.turn).to_contain_text("Set down in Sheep Walk (3)")
    await expect(pip.offer("End turn")).to_have_count(0)
    await expect(pip.turn).not_to_contain_text("Next turn's roll")
    await pip.play("Roll for the wind", 2)
    await expect(gm.piece("pip")).to_have_attribute("data-at", "3")
    await expect(pip.turn.locator(".turn-left")).to_have_text("No actions left")
    await pip.play("End turn")

    await expect(ana.turn).to_contain_text("Standard action")
    await ana.play("Roll to move", 1)
    await ana.page.locator('[data-eido="3"][role=button]').click()
    await expect(pip.piece("ana")).to_have_attribute("data-at", "3")
    await expect(ana.offer("Grapple Pip")).to_contain_text("%")
    await ana.play("Grapple Pip", 15, 12, 3, 1)
    await expect(pip.page.locator(".party")).to_contain_text("Grappling Ana")

    await expect(ana.offer("End turn")).to_be_enabled()
    own_server.kill()
    await expect(ana.banner).to_contain_text("Offline")
    await ana.offer("End turn").click()
    await expect(ana.banner).to_contain_text("Not confirmed yet: End turn")
    own_server.start()
    await expect(ana.banner).to_be_empty()
    await pip.play("End turn")

    await ana.play("Pin Pip", 15, 2)
    await ana.play("Gag")
    await expect(gm.piece("pip")).to_have_attribute("data-states", re.compile("pinned"))
    await expect(gm.piece("pip")).to_have_attribute("data-states", re.compile("gagged"))
    await ana.play("End turn")

    await pip.turn.get_by_text("Why not the rest?").click()
    await expect(pip.turn.locator(".why-not")).to_contain_text(re.compile("Pip is pinned.*Rule P8"))
    await pip.write("Help!", voice="As Pip")
    await expect(pip.page.locator(".toast")).to_contain_text("Pip is gagged")
    await expect(pip.page.get_by_label("Message", exact=True)).to_have_value("Help!")
    await pip.open_tab("Turn")
    await pip.play("Escape the pin", 20, 1)
    for visitor in (gm, ana, pip):
        await expect(visitor.page.locator(".party")).to_contain_text("Grappling Ana")
        await expect(visitor.piece("pip")).not_to_have_attribute("data-states", re.compile("pin"))

    await gm.open_tab("Story")
    await gm.feed.locator("summary").last.click()
    await expect(gm.feed.locator(".reckoning").last).to_contain_text(re.compile(r"20.*12", re.S))
    commands = await table.commands()
    assert [command["type"] for command in commands].count("EndTurn") == 6
    assert await gm.told_seqs() == await ana.told_seqs() == list(range(1, await table.head() + 1))


async def test_a_physical_die_can_be_corrected_or_abandoned_before_anything_is_stored(
    visit, server
):
    beside_ana = {**PIP, "eido": 5}
    table = await server.open_table(scenario(characters=[ANA, beside_ana], dice="physical"))
    ana = await visit(table.link("ana"))
    await ana.offer("Grapple Pip").click()
    await ana.button("Cancel").click()
    await ana.offer("Grapple Pip").click()
    await ana.button("19").click()
    await ana.button("Correct the last die").click()
    assert await table.commands() == []

    await ana.roll(1)
    record = (await table.commits())[-1]["record"]
    assert [die["face"] for die in record["dice"]["rolls"]] == [1]


async def test_a_coin_hunt_from_the_prompt_and_the_clue_to_the_ending(visit, server):
    hunt = scenario(
        characters=[ANA],
        coins=[{"eido": 3}],
        regions=[{"name": "Moor", "plant": "A singing thistle."}],
        dice="physical",
        event_roll=True,
        goal="together",
    )
    table = await server.open_table(hunt)
    gm, ana = await visit(table.link("gm")), await visit(table.link("ana"))

    await ana.play("End turn", 3)
    await expect(gm.feed.locator(".prompt")).to_contain_text("A singing thistle.")
    await expect(ana.page.locator("body")).not_to_contain_text("thistle")
    await gm.button("Narrate").click()
    await gm.button("Send").click()
    await expect(ana.feed).to_contain_text("A singing thistle.")

    await ana.play("End turn", 1)
    await ana.open_tab("Clues")
    await expect(ana.page.locator(".coin-card")).to_contain_text(
        re.compile(r"Eidos? (is|are) left")
    )
    await expect(ana.page.get_by_role("switch", name="Shade on the board")).to_be_checked()

    await ana.play("Roll to move", 1)
    await ana.page.locator('[data-eido="3"][role=button]').click()
    await ana.play("End turn", 1)
    await expect(ana.page.locator(".coin-card")).to_contain_text("Ana carries it.")
    await ana.play("Roll to move", 2)
    await ana.page.locator('[data-eido="9"][role=button]').click()
    await expect(ana.turn).to_contain_text("You won!")
    await expect(gm.turn).to_contain_text("Winner: Ana")
    await ana.button("Get the recap").click()
    await expect(ana.dialog.get_by_role("form", name="The recap")).to_be_visible()


async def test_a_turn_can_be_played_by_keyboard_alone(visit, server):
    table = await server.open_table(scenario(dice="physical"))
    ana = await visit(table.link("ana"))
    keyboard = ana.page.keyboard

    async def press(control):
        await expect(control).to_be_enabled()
        for _ in range(20):
            if await control.evaluate("control => control === document.activeElement"):
                return await keyboard.press("Enter")
            await keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {control}")

    await press(ana.button("Skip to the turn"))
    await expect(ana.turn).to_be_focused()
    await press(ana.offer("Roll to move"))
    await expect(ana.page.get_by_role("spinbutton")).to_be_focused()
    await keyboard.type("1\n")
    await press(ana.turn.get_by_text("Choose from a list"))
    await press(ana.turn.get_by_role("button", name="Sheep Walk (3)"))
    await expect(ana.piece("ana")).to_have_attribute("data-at", "3")
    await press(ana.offer("End turn"))
    await expect(ana.page.get_by_role("log")).to_contain_text("Pip")

    await ana.page.get_by_role("tab", name="Story").focus()
    await keyboard.press("ArrowRight")
    await press(ana.page.get_by_role("switch", name="Take attacks of opportunity"))
    await expect(ana.page.get_by_role("switch", name="Take attacks")).not_to_be_checked()


async def test_a_spectator_can_only_watch(visit, server):
    table = await server.open_table(scenario())
    spectator = await visit(table.link("spectator"))
    await expect(spectator.turn).to_contain_text("Ana's turn")
    await expect(spectator.turn.get_by_role("button")).to_have_count(0)
    await expect(spectator.page.get_by_label("Message", exact=True)).to_be_hidden()
    await expect(spectator.page.get_by_role("tab", name="GM")).to_have_count(0)


async def test_a_long_story_is_fetched_a_page_at_a_time(visit, server):
    table = await server.open_table(scenario())
    await table.send(*({"type": "Chat", "text": f"line {number}."} for number in range(160)))
    ana = await visit(table.link("ana"))
    await expect(ana.feed.get_by_text("line 159.")).to_be_in_viewport()
    await expect(ana.feed).not_to_contain_text("line 0.")
    await ana.button("Show earlier").click()
    await expect(ana.feed).to_contain_text("line 0.")
    assert await ana.told_seqs() == list(range(1, await table.head() + 1))
