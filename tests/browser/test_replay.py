"""Replay in the page: moving through the past, filters, other seats' eyes, and links."""

import json

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.browser.nginx import nginx_at_sub_path
from tests.browser.scenarios import scenario
from tests.browser.seats import LAN_HOST, PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "<b class=planted>{name}</b>"


def place(character, eido):
    return {"type": "Place", "character": character, "eido": eido}


def slider(visitor):
    return visitor.page.get_by_role("slider", name="Moment")


def caption(visitor):
    return visitor.page.locator(".transport-caption")


async def expect_at(visitor, character, eido):
    await expect(visitor.piece(character)).to_have_attribute("data-at", str(eido))


async def open_replay(visit, link, **device):
    visitor = await visit(link, **device)
    await visitor.page.locator("#tab-replay").click()
    await expect(visitor.page.locator(".stop").first).to_be_visible()
    return visitor


async def test_a_player_scrubs_steps_plays_filters_and_goes_back_to_live(visit, server):
    table = await server.open_table(scenario())
    start = await table.head()
    await table.send(place("ana", 3), place("pip", 9), place("ana", 9), place("ana", 7))
    await table.send({"type": "Bookmark", "at": start + 1, "text": MARKUP})
    ana = await open_replay(visit, table.link("ana"))
    await expect(ana.button("Rewind to here")).to_have_count(0)
    await expect(ana.page.get_by_label("As seen by")).to_have_count(0)

    await ana.page.locator(".stop", has_text=MARKUP).click()
    await expect_at(ana, "ana", 3)
    await expect_at(ana, "pip", 7)
    await expect(ana.page.locator(".planted")).to_have_count(0)
    await slider(ana).press("ArrowRight")
    await expect_at(ana, "pip", 9)
    await ana.button("Step back").click()
    await expect_at(ana, "pip", 7)

    await table.send(place("pip", 3))
    await expect(slider(ana)).to_have_attribute("max", str(start + 6))
    await expect_at(ana, "pip", 7)
    await ana.page.get_by_label("Speed").select_option("8")
    await ana.button("Play the replay").click()
    await expect_at(ana, "pip", 3)
    await expect(ana.button("Play the replay")).to_be_visible()

    await ana.page.get_by_role("combobox", name="Character").select_option("ana")
    await ana.page.get_by_role("combobox", name="Events").select_option("gm")
    await expect(ana.page.locator(".stop-seq")).to_have_text([str(start + n) for n in (1, 3, 4)])
    await slider(ana).fill(str(start + 1))
    await ana.button("Step forward").click()
    await expect(slider(ana)).to_have_value(str(start + 3))
    await expect(ana.page.locator(".chart-trail")).to_have_count(1)
    await ana.page.get_by_label("Show the trail").uncheck()
    await expect(ana.page.locator(".chart-trail")).to_have_count(0)

    await ana.button("To your turn").click()
    await expect_at(ana, "ana", 7)
    await expect(slider(ana)).to_be_hidden()
    await expect(ana.offer("End turn")).to_be_enabled()


async def test_a_trail_has_each_step_of_a_drift_and_none_that_was_undone(visit, server):
    table = await server.open_table(scenario())
    await table.send(place("pip", 3))
    kept = await table.head()
    await table.send(place("pip", 5), {"type": "Rewind", "to": kept}, place("pip", 9))
    blown = [
        {"type": "Blown", "character": "pip", "origin": 9, "destination": 7},
        {"type": "Blown", "character": "pip", "origin": 7, "destination": 10},
        {"type": "Rescued", "character": "ana", "target": "pip", "origin": 10, "destination": 7},
    ]
    commits = [*await table.commits(), {"seq": 99, "record": {"events": blown}, "changes": {}}]
    _, first = await table.ask({"type": "view", "at": 1})
    page = (await visit(server.url)).page
    trails = """async ([start, commits]) => {
        const { trailOf } = await import("./replay/trail.js");
        return [trailOf(start, commits, "pip"), trailOf(start, commits, "ana")];
    }"""
    assert await page.evaluate(trails, [first["view"], commits]) == [[7, 3, 9, 7, 10, 7], [5]]


async def test_the_gm_sees_through_a_seats_eyes_and_asks_what_was_possible(visit, server):
    table = await server.open_table(scenario())
    await table.send({"type": "Note", "text": "The well is poisoned."})
    noted = await table.head()
    await table.send({"type": "EndTurn", "character": "ana"})

    gm = await visit(f"{table.link('gm')}&at={noted}")
    await expect(caption(gm)).to_contain_text("The well is poisoned.")
    await expect(gm.page.locator(".stops")).to_contain_text("The GM's note")
    await gm.page.get_by_label("As seen by").select_option(label="Ana")
    await expect(caption(gm)).to_contain_text("Nothing here that this seat can see.")
    await expect(gm.page.locator(".stops")).to_contain_text("Round 1")
    await expect(gm.page.locator(".stops")).not_to_contain_text("The GM's note")
    await expect(gm.feed).not_to_contain_text("poisoned")

    await gm.button("What was possible?").click()
    await expect(gm.dialog.locator(".could")).to_contain_text("Roll to move")
    await gm.dialog.get_by_label("Character").select_option("pip")
    await expect(gm.dialog.locator(".why-not")).to_contain_text("Ana's turn")
    await gm.page.keyboard.press("Escape")

    await gm.button("Bookmark").click()
    await gm.dialog.get_by_label("Name").fill("Before the well")
    await gm.confirm("Add the bookmark")
    await expect(gm.page.locator(".stop", has_text="Before the well")).to_contain_text(str(noted))


@pytest_asyncio.fixture(loop_scope="session")
async def root(server, tmp_path):
    """The page over plain http, behind a proxy's sub-path."""
    async with nginx_at_sub_path(tmp_path, "/games/", server.port) as url:
        yield url.replace("127.0.0.1", LAN_HOST).removesuffix("/")


async def test_a_link_to_a_moment_opens_the_readers_own_seat(root, visit, server):
    table = await server.open_table(scenario())
    await table.send(place("ana", 3), {"type": "Note", "text": "The well is poisoned."})
    noted = await table.head()
    await table.send(place("ana", 9))

    gm = await visit(f"{table.link('gm', root)}&at={noted}")
    await expect_at(gm, "ana", 3)
    await gm.button("Link").click()
    link = await gm.dialog.get_by_label("For people at this table").input_value()
    open_link = await gm.dialog.get_by_label("For anyone, as a spectator").input_value()
    assert link == f"{root}/#table={table.id}&at={noted}"
    assert open_link == f"{table.link('spectator', root)}&at={noted}"
    await gm.dialog.get_by_role("button", name="Copy").first.click()
    await expect(gm.dialog).to_contain_text("Copied")

    ana = await visit(link)
    await ana.page.get_by_label("Your own link").fill("not a link")
    await ana.button("See the moment").click()
    await expect(ana.page.get_by_role("alert")).to_contain_text("not a link to a seat")
    await ana.page.get_by_label("Your own link").fill(table.link("ana"))
    await ana.button("See the moment").click()
    await expect(caption(ana)).to_contain_text("Nothing here that this seat can see.")
    await expect_at(ana, "ana", 3)
    assert "poisoned" not in await ana.page.content()

    again = await visit(link, beside=ana)
    await expect_at(again, "ana", 3)
    assert again.page.url == table.link("ana", root)
    await again.page.goto(f"{again.page.url}&at=999")
    await expect(again.page.locator(".toast")).to_have_text("This table has no record 999.")


async def test_scrubbing_a_long_table_fetches_only_around_where_it_stops(visit, server):
    table = await server.open_table(scenario())
    start = await table.head()
    eidos = [3, 5, 9, 7] * 300
    await table.send(*(place("ana", eido) for eido in eidos))
    asked = []
    ana = await visit(server.url)
    ana.page.on("websocket", lambda socket: socket.on("framesent", lambda one: asked.append(one)))
    await ana.page.goto(table.link("ana"))
    await ana.open_tab("Replay")
    await expect(ana.page.locator(".stop").first).to_be_visible()
    assert await ana.page.locator(".stop").count() < 100

    asked.clear()
    drag = """(slider, [from, to]) => {
        for (let seq = from; seq >= to; seq--) {
            slider.value = seq;
            slider.dispatchEvent(new Event("input"));
        }
    }"""
    await slider(ana).evaluate(drag, [start + 1199, start + 201])
    await expect_at(ana, "ana", 3)
    await expect(ana.page.locator(".stop[aria-current=true]")).to_contain_text(str(start + 201))
    requests = [json.loads(frame) for frame in asked]
    assert len(requests) < 15
    assert [one for one in requests if 400 <= one.get("after", 0) < 800] == []

    await slider(ana).hover()
    await ana.page.mouse.down()
    await ana.page.mouse.move(0, 0)
    await ana.page.mouse.up()
    await expect(ana.page.locator(".stop[aria-current=true]")).to_contain_text("Round 1")

    for seq in (401, 400, 201, 200):
        await slider(ana).fill(str(seq))
        await expect_at(ana, "ana", eidos[seq - start - 1])


@pytest.mark.parametrize(
    "device",
    [{"color_scheme": "light"}, {"color_scheme": "dark", "locale": "ru", **PHONE}],
    ids=["laptop", "phone"],
)
async def test_axe_finds_nothing_serious_and_the_controls_fit(visit, server, device):
    table = await server.open_table(scenario(coins=[{"eido": 3}]))
    start = await table.head()
    await table.send(
        {"type": "RollMovement", "character": "ana"},
        {"type": "Rewind", "to": start},
        {"type": "Bookmark", "at": start, "text": "Start"},
        {"type": "Search", "character": "ana"},
    )
    gm = await visit(f"{table.link('gm')}&at={start + 1}", reduced_motion="reduce", **device)
    await expect(gm.page.locator(".replay-foot button")).to_have_count(4)
    await expect(gm.page.locator(".transport-live")).to_be_in_viewport(ratio=1)
    findings = await gm.serious_axe_findings()

    await gm.page.locator(".replay-tools button").last.click()
    await expect(gm.dialog.locator(".seen-secrets")).to_be_visible()
    findings += await gm.serious_axe_findings()
    await gm.page.keyboard.press("Escape")
    await gm.page.locator('[data-key="downloads"]').click()
    findings += await gm.serious_axe_findings()
    await gm.page.keyboard.press("Escape")
    await gm.page.locator('[data-key="verify"]').click()
    await expect(gm.dialog.locator(".counts")).to_be_visible()
    findings += await gm.serious_axe_findings()
    assert findings == []
