"""What matters is in sight, or the page shows that there is more."""

import pytest
from playwright.async_api import expect

from tests.browser.scenarios import ANA, PIP, scenario
from tests.browser.seats import PHONE
from tests.browser.test_chart import middle
from tests.browser.test_replay import expect_at, place, slider

pytestmark = pytest.mark.asyncio(loop_scope="session")

TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def causeway(length, *characters):
    eidos = [
        {"number": n, "terrain": "land", "neighbours": [n + 1] * (n < length), "x": 100 * n, "y": 0}
        for n in range(1, length + 1)
    ]
    return scenario(characters=characters, dice="physical") | {"eidos": eidos}


def end_turn(character):
    return {"type": "EndTurn", "character": character}


async def test_a_phones_board_comes_back_from_a_drift_and_to_ones_own_turn(visit, server):
    bran = {"id": "bran", "name": "Bran", "eido": 1}
    table = await server.open_table(causeway(9, PIP, bran, {**ANA, "eido": 1}))
    await table.send({"type": "Gust", "character": "pip"}, *map(end_turn, ["pip", "bran"]))
    ana = await visit(table.link("ana"), **PHONE)
    await ana.play("End turn")
    await expect(ana.piece("ana")).not_to_be_in_viewport()
    await table.send({"type": "Drift", "character": "pip"}, dice=[3])
    await expect(ana.piece("ana")).to_be_in_viewport()

    await table.send(end_turn("pip"))
    await expect(ana.turn).to_contain_text("Bran's turn")
    await ana.page.mouse.move(380, 200)
    await ana.page.mouse.down()
    await ana.page.mouse.move(100, 200, steps=2)
    await ana.page.mouse.up()
    await expect(ana.piece("ana")).not_to_be_in_viewport()
    await table.send(end_turn("bran"))
    await expect(ana.piece("ana")).to_be_in_viewport(ratio=1)


async def test_a_moment_is_brought_into_sight_unless_the_board_is_being_dragged(visit, server):
    table = await server.open_table(causeway(40, ANA, PIP))
    await table.send(place("pip", 38), place("pip", 6), place("pip", 30))
    ana = await visit(table.link("ana"), **PHONE)
    await ana.open_tab("Replay")
    await slider(ana).fill("2")
    await expect_at(ana, "pip", 38)
    await expect(ana.piece("pip")).to_be_in_viewport(ratio=1)

    x, y = await middle(ana.page.locator(".chart"))
    await ana.page.mouse.move(x, y - 60)
    await ana.page.mouse.down()
    await ana.page.mouse.move(x + 20, y - 60)
    await slider(ana).fill("3")
    await expect(ana.page.locator(".transport-caption")).to_contain_text("Eido 6")
    await ana.page.evaluate(TWO_FRAMES)
    await expect(ana.page.locator('[data-number="38"]')).to_be_in_viewport()
    await ana.page.mouse.up()
    await slider(ana).fill("4")
    await expect_at(ana, "pip", 30)
    await expect(ana.piece("pip")).to_be_in_viewport(ratio=1)


async def test_a_panel_with_more_below_says_so_until_its_end_is_reached(visit, server):
    table = await server.open_table(scenario(characters=[ANA, {**PIP, "eido": 5}], dice="physical"))
    await table.send({"type": "Grapple", "character": "ana", "target": "pip"}, dice=[15, 12, 3, 1])
    await table.send(end_turn("ana"), end_turn("pip"))
    ana = await visit(table.link("ana"), **PHONE)
    cue = "(element, part) => getComputedStyle(element, part).content"
    for tab, bearer, part in (("Turn", ".turn-foot", "::before"), ("Replay", None, "::after")):
        await ana.open_tab(tab)
        panel = ana.page.get_by_role("tabpanel", name=tab)
        await expect(panel).to_have_attribute("data-more", "")
        assert await (panel.locator(bearer) if bearer else panel).evaluate(cue, part) != "none"
        await panel.evaluate("panel => panel.scrollTo(0, panel.scrollHeight)")
        await expect(panel).not_to_have_attribute("data-more", "")
