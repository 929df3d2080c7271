"""The GM's hand, the seats and the secrets."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.scenarios import ANA, PIP, scenario
from tests.browser.seats import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_every_overrule_has_a_control(visit, server):
    cast = [ANA, {**PIP, "eido": 5}]
    table = await server.open_table(scenario(characters=cast, coins=[{"eido": 3}], dice="physical"))
    await table.send({"type": "Grapple", "character": "ana", "target": "pip"}, dice=[15, 12, 3, 1])
    gm = await visit(table.link("gm"))

    await gm.overrule("Ana", "Part from Pip")
    await gm.overrule("Ana", "Harm")
    await gm.dialog.get_by_label("Hit points").fill("5")
    await gm.confirm("Harm")
    await gm.overrule("Ana", "Heal")
    await gm.confirm("Heal")
    await expect(gm.page.locator(".party")).to_contain_text("20/24 hp")

    await gm.overrule("Ana", "Give an item")
    await gm.dialog.get_by_label("Name").fill("Gaff")
    await gm.dialog.get_by_label("Kind").select_option("weapon")
    await gm.dialog.get_by_label("Damage").fill("lots")
    await gm.dialog.get_by_role("button", name="Give an item").click()
    await expect(gm.dialog.get_by_role("alert")).to_contain_text("is not a roll")
    await gm.dialog.get_by_label("Damage").fill("1d6")
    await gm.confirm("Give an item")

    await gm.button("Add a character").click()
    await gm.dialog.get_by_label("Name").fill("Old Crab")
    await gm.dialog.get_by_label("The GM's character").check()
    await gm.dialog.get_by_label("Keep secret").check()
    await gm.confirm("Add a character")
    await gm.page.locator(".secrets").get_by_role("button", name="Place").click()
    await gm.button("Choose from a list").click()
    await gm.dialog.get_by_label("Place").select_option("9")
    await gm.confirm("Place")
    await expect(gm.piece("old-crab")).to_have_attribute("data-at", "9")
    await gm.overrule("Old Crab", "Remove")
    await gm.confirm("Remove")

    await gm.button("Set the order").click()
    await gm.button("Move Pip earlier").click()
    await gm.confirm("Set the order")
    await expect(gm.page.locator(".member").first).to_contain_text("Pip")
    await gm.button("Roll initiative").click()
    await gm.roll(10, 11)
    await gm.overrule("Pip", "Mark as away")
    await gm.overrule("Pip", "Mark as back")
    await gm.button("Pause").click()
    await gm.turn.get_by_role("button", name="Resume").click()
    await expect(gm.button("Pause")).to_be_visible()
    for action in ("Reveal the coins", "New dice secret", "End the game"):
        await gm.button(action).click()
        await gm.confirm(action)
    await expect(gm.turn).to_contain_text("The game is over")

    sent = " ".join(command["type"] for command in await table.commands())
    assert sent == (
        "Grapple EndHold Harm Heal Give AddCharacter Place RemoveCharacter SetOrder RollInitiative"
        " MarkAway MarkAway Pause Resume Reveal Rekey EndGame"
    )

    await gm.page.reload()
    await expect(gm.feed).to_contain_text("Old Crab")
    await expect(gm.feed).not_to_contain_text("old-crab")


async def test_when_a_player_has_left_the_gm_acts_for_them_skips_them_or_hands_the_seat_over(
    visit, server
):
    table = await server.open_table(scenario())
    gm = await visit(table.link("gm"))
    await expect(gm.turn).to_contain_text("Ana is not connected")
    await gm.button("Act for Ana").click()
    await gm.play("End turn")
    await expect(gm.turn).to_contain_text("Pip's turn")
    await gm.turn.get_by_role("button", name="Skip the turn").click()

    ana = await visit(table.link("ana"))
    await expect(gm.turn).to_contain_text("Waiting for Ana")
    await gm.button("Invite").click()
    await gm.page.locator('dialog [data-key="ana"]').get_by_text("New link").click()
    await gm.dialog.get_by_label("Hand the seat over").fill("Noa")
    await gm.confirm("Replace the link")
    await expect(ana.page.get_by_role("alert")).to_contain_text("The GM has replaced it")
    await ana.page.reload()
    await expect(ana.page.get_by_role("alert")).to_contain_text("Ask your GM to send it again")

    link = gm.page.get_by_label("Link for Noa")
    await ana.page.goto(await link.input_value())
    await expect(ana.turn).to_contain_text("Your turn, Ana")


async def test_a_late_joiner_is_offered_the_new_character_and_a_spectator_none(visit, server):
    table = await server.open_table(scenario())
    gm = await visit(table.link("gm"), **PHONE)
    await gm.open_tab("GM")
    await gm.button("Add a character").click()
    await gm.dialog.get_by_label("Name").fill("Sabela")
    await gm.dialog.get_by_role("button", name="Add a character").click()
    await expect(gm.dialog.locator("input:invalid")).to_have_count(2)
    assert gm.commands_sent == []
    await gm.dialog.get_by_label("A player's character").check()
    await gm.confirm("Add a character")
    await expect(gm.piece("sabela")).to_be_attached()
    await gm.button("Invite").click()
    await gm.button("Invite someone else").click()
    await gm.dialog.get_by_label("Name").fill("Noa")
    await gm.dialog.get_by_label("Comes as").select_option("spectator")
    await gm.confirm("Add the seat")
    await gm.button("Invite someone else").click()
    await gm.confirm("Add the seat")
    invited = [(sent["name"], sent["characters"]) for sent in (await table.commands())[1:]]
    assert invited == [("Noa", []), ("Sabela", ["sabela"])]


async def test_a_late_joiner_can_be_given_several_characters(visit, server):
    table = await server.open_table(scenario())
    gm = await visit(table.link("gm"))
    await gm.button("Invite").click()
    await gm.button("Invite someone else").click()
    await gm.dialog.get_by_label("Name").fill("Uxía")
    await gm.dialog.get_by_label("Ana").check()
    await gm.confirm("Add the seat")
    guest = await visit(await gm.page.get_by_label("Link for Uxía").input_value())

    row = gm.page.locator('dialog [data-key="guest:1"]')
    await expect(row.get_by_text("Connected", exact=True)).to_be_visible()
    await row.get_by_role("button", name="Characters").click()
    await gm.dialog.get_by_label("Pip").check()
    await gm.confirm("Assign")
    await expect(guest.page.locator(".party").get_by_text("you", exact=True)).to_have_count(2)
    await guest.play("End turn")
    await expect(guest.turn).to_contain_text("Your turn, Pip")


async def test_secrets_are_marked_for_those_who_may_read_them_and_absent_for_the_rest(
    visit, server
):
    table = await server.open_table(scenario(coins=[{"eido": 3}]))
    gm, ana = await visit(table.link("gm")), await visit(table.link("ana"))
    await gm.write("the butler did it", voice="Secret note")
    await gm.write("you smell smoke", voice="Only to Pip")
    await gm.write("you hear a bell", voice="Only to Ana")
    await ana.write("3d17", voice="Secret roll")

    for secret in ("butler", "smoke", "3d17"):
        await expect(gm.feed.locator(".line", has_text=secret)).to_contain_text("Secret")
    await expect(ana.feed.locator(".line", has_text="bell")).to_contain_text("Secret")
    seen_by_ana = await ana.page.content()
    assert "butler" not in seen_by_ana and "smoke" not in seen_by_ana
    await gm.open_tab("GM")
    await expect(gm.page.locator(".secrets")).to_contain_text("hidden in Sheep Walk (3)")


async def test_what_a_rewind_undoes_is_struck_out_and_talk_is_not(visit, server):
    table = await server.open_table(scenario())
    ana = await visit(table.link("ana"))
    pip = await visit(table.link("pip"), **PHONE)
    start = await table.head()
    await ana.play("Roll to move")
    await ana.write("oops")
    await expect(ana.feed).to_contain_text("oops")
    await table.send({"type": "Rewind", "to": start})
    await expect(ana.feed.locator(f'[data-seq="{start + 1}"] s').first).to_be_visible()
    await expect(ana.feed.locator(f'[data-seq="{start + 2}"] s')).to_have_count(0)
    await expect(ana.offer("Roll to move")).to_be_enabled()
    await expect(pip.page.locator(".latest s")).to_have_text([re.compile("Ana rolls")])

    await pip.open_tab("Replay")
    await pip.page.get_by_label("Events").select_option("talk")
    await expect(pip.page.locator(".stop", has_text="oops")).not_to_contain_text("Undone")


async def test_a_rewind_names_who_would_leave_and_the_same_name_gets_its_seat_back(visit, server):
    table = await server.open_table(scenario())
    await table.send(
        {"type": "AddCharacter", "sheet": {"id": "late", "name": "<i>Uxía</i>", "eido": 3}},
        {"type": "Assign", "seat": "pip", "characters": ["late"]},
    )
    gm = await visit(table.link("gm"))
    await gm.open_tab("GM")
    await gm.button("Undo the last command").click()
    await expect(gm.dialog).to_contain_text("<i>Uxía</i> will leave the game")
    await expect(gm.dialog).to_contain_text("under the same name gives it back to its seat")
    await gm.confirm("Rewind")
    await expect(gm.piece("late")).to_have_count(0)

    await gm.button("Add a character").click()
    await gm.dialog.get_by_label("Name").fill("<i>Uxía</i>")
    await gm.dialog.get_by_label("A player's character").check()
    await gm.confirm("Add a character")
    await expect(gm.piece("late")).to_be_attached()
