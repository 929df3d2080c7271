"""Languages, themes and axe; and users' text stays text."""

import pytest
from playwright.async_api import expect

from tests.browser.scenarios import ANA, PIP, scenario
from tests.browser.seats import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = '<img src=x onerror="alert(1)"><b class=planted>{name}</b>'


async def test_the_language_and_theme_follow_the_browser_and_can_be_switched(visit, server):
    table = await server.open_table(scenario())
    ana = await visit(table.link("ana"), locale="gl-ES", color_scheme="dark")
    root = ana.page.locator("html")
    await expect(ana.turn).to_contain_text("Tócache, Ana")
    await expect(root).to_have_attribute("data-theme", "dark")

    await ana.page.get_by_label("Mensaxe", exact=True).fill("half written")
    await ana.button("Axustes").click()
    await ana.page.get_by_label("Tema").select_option("light")
    await ana.page.get_by_label("Idioma").select_option("es")
    await expect(ana.turn).to_contain_text("Te toca, Ana")
    await expect(ana.dialog).to_contain_text("Ajustes")
    await ana.page.get_by_label("Idioma").select_option("ru")
    await expect(ana.feed).to_contain_text("Раунд")
    await expect(ana.page.get_by_label("Сообщение", exact=True)).to_have_value("half written")

    await ana.page.reload()
    await expect(ana.turn).to_contain_text("2 атаки")
    await expect(ana.turn.locator(".why-not")).to_contain_text("Эйдо")
    await expect(root).to_have_attribute("lang", "ru")
    await expect(root).to_have_attribute("data-theme", "light")


async def test_markup_stays_text_and_ids_stay_data(visit, server):
    item = {"id": "toString", "name": MARKUP}
    hostile = {
        "name": MARKUP,
        "description": MARKUP,
        "eidos": [
            {"number": 1, "terrain": "land", "neighbours": [2], "name": MARKUP, "region": MARKUP},
            {"number": 2, "terrain": "land"},
        ],
        "characters": [
            {"id": "__proto__", "name": MARKUP, "eido": 1, "items": [item]},
            {"id": "constructor", "eido": 1},
        ],
        "regions": [{"name": MARKUP, "plant": MARKUP}],
        "options": {"event_roll": False},
    }
    table = await server.open_table(hostile)
    gm = await visit(server.host_link)
    await expect(gm.page.locator(f'[data-key="{table.id}"] h3')).to_have_text(MARKUP)
    await expect(gm.page.locator(".planted")).to_have_count(0)
    await gm.page.goto(table.link("gm"))
    player = await visit(table.link("__proto__"))

    await expect(player.turn.get_by_role("heading")).to_have_text(f"Your turn, {MARKUP}")
    await player.write(f"chat {MARKUP}")
    await expect(gm.feed).to_contain_text(f"chat {MARKUP}")
    box = player.page.get_by_label("Message", exact=True)
    await box.evaluate("box => { box.value = 'half an emoji ' + '😀'[0]; }")
    await box.press("Enter")
    await expect(gm.feed).to_contain_text("half an emoji \ufffd")
    await table.send({"type": "Place", "character": "__proto__", "eido": 2})
    await expect(gm.piece("__proto__")).to_have_attribute("data-at", "2")
    await player.play("End turn")
    await expect(gm.turn).to_contain_text("constructor's turn")
    await gm.button("Invite").click()
    await expect(gm.dialog.get_by_text(MARKUP, exact=True)).to_be_visible()
    for visitor in (gm, player):
        await expect(visitor.page.locator(".planted, img[src=x]")).to_have_count(0)

    blocked = """new Promise(resolve => {
        addEventListener("securitypolicyviolation", event => resolve(event.violatedDirective));
        document.body.append(Object.assign(document.createElement("script"), {text: "0"}));
    })"""
    assert await player.page.evaluate(blocked) == "script-src-elem"
    assert ["Content Security Policy" in fault for fault in player.faults] == [True]
    player.faults.clear()


@pytest.mark.parametrize(
    "device",
    [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}],
    ids=["laptop", "phone"],
)
async def test_axe_finds_nothing_serious(visit, server, device):
    cast = [{**PIP, "motion": "air", "npc": True}, ANA]
    table = await server.open_table(scenario(characters=cast, coins=[{"eido": 3}], dice="physical"))
    await table.send({"type": "Note", "text": "A note."}, {"type": "Chat", "text": "Hello."})
    gm = await visit(server.host_link, **device)
    await expect(gm.button("Try it alone against bots")).to_be_visible()
    findings = await gm.serious_axe_findings()

    await gm.page.goto(table.link("gm"))
    await expect(gm.offer("Roll for the wind")).to_be_enabled()
    findings += await gm.serious_axe_findings()
    await gm.offer("Roll for the wind").click()
    await expect(gm.turn).to_contain_text("Roll a d6")
    for tab in ("Story", "Sheet", "Clues", "GM"):
        await gm.open_tab(tab)
        await expect(gm.page.get_by_role("tabpanel", name=tab)).to_be_visible()
        findings += await gm.serious_axe_findings()
    await gm.button("Invite").click()
    await expect(gm.page.get_by_label("Link for Ana")).to_be_visible()
    findings += await gm.serious_axe_findings()
    assert findings == []
