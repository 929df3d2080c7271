"""Rewind, fork, export, import, verify and the receipt, from the page."""

import asyncio
import csv
import io

import pytest
from playwright.async_api import expect

from tests.browser.scenarios import scenario
from tests.browser.test_replay import expect_at, open_replay, place, slider
from tests.support.server_process import run_errante

pytestmark = pytest.mark.asyncio(loop_scope="session")

ROLL = {"type": "RollMovement", "character": "ana"}


async def download(visitor, title, seat=None):
    form = visitor.dialog.get_by_role("form", name=title)
    if seat is not None:
        await form.get_by_label("As seen by").select_option(label=seat)
    async with visitor.page.expect_download() as started:
        await form.get_by_role("button").click()
    return await (await started.value).path()


async def test_the_gm_undoes_restarts_and_rewinds_a_rewind(visit, server):
    table = await server.open_table(scenario(coins=[{"eido": 3}]))
    gm = await visit(table.link("gm"))
    await gm.open_tab("GM")
    await gm.button("Undo the last command").click()
    await expect(gm.page.locator(".toast")).to_have_text("There is nothing to undo.")

    await table.send(ROLL)
    [die] = (await table.commits())[-1]["record"]["dice"]["rolls"]
    await gm.button("Undo the last command").click()
    await expect(gm.dialog).to_contain_text(f"Ana rolls {die['face']} to move.")
    await expect(gm.dialog).to_contain_text("1 roll undone")
    await expect(gm.dialog.locator(".seen-secrets")).to_have_count(0)
    await gm.confirm("Rewind")
    await expect(gm.turn).not_to_contain_text("Rolled")

    ana = await open_replay(visit, table.link("ana"))
    await ana.button("Undone rolls").click()
    await expect(ana.dialog.get_by_role("listitem")).to_contain_text([f"{die['face']} on a d6"])

    await table.send({"type": "Search", "character": "ana"})
    await gm.button("Restart this turn").click()
    await expect(gm.dialog).to_contain_text("Ana learned that an Eido hides no coin")
    await expect(gm.dialog).to_contain_text("1 command undone")
    await table.send(place("ana", 9))
    placed = await table.head()
    await gm.dialog.get_by_role("button", name="Rewind").click()
    await expect(gm.dialog).to_contain_text("The game has moved on meanwhile.")
    await expect(gm.dialog).to_contain_text("2 commands undone")
    assert await table.head() == placed
    await gm.confirm("Rewind")
    await expect_at(ana, "ana", 5)

    await gm.open_tab("Replay")
    await slider(gm).fill(str(placed))
    await expect(gm.page.locator(".transport-caption")).to_contain_text("Undone")
    await gm.button("Rewind to here").click()
    await expect(gm.dialog).to_contain_text("2 undone commands come back")
    await gm.confirm("Rewind")
    await expect_at(ana, "ana", 9)
    await expect(gm.page.locator(".transport")).to_contain_text("Live")


async def test_the_gm_and_the_host_fork_from_a_moment(visit, server):
    table = await server.open_table(scenario())
    await table.send(place("ana", 3), place("ana", 7), place("ana", 9))
    head = await table.head()
    await table.send({"type": "Bookmark", "at": head - 1, "text": "On the cliff"})

    gm = await visit(f"{table.link('gm')}&at={head - 2}")
    await expect_at(gm, "ana", 3)
    await gm.button("Fork").click()
    await gm.confirm("Fork")
    fork = await gm.page.get_by_role("link", name="Take the GM's seat").get_attribute("href")
    assert table.id not in fork
    await gm.page.goto(fork)
    await expect(slider(gm)).to_be_hidden()
    await expect_at(gm, "ana", 3)

    await gm.page.goto(server.host_link)
    await expect(gm.page.locator(".badge", has_text="Fork").first).to_be_visible()
    await gm.page.locator(f'[data-key="{table.id}"]').get_by_role("button", name="Fork").click()
    await gm.dialog.get_by_label("Start from").select_option(label="On the cliff")
    await gm.confirm("Fork")
    await gm.page.get_by_role("link", name="Take the GM's seat").click()
    await expect_at(gm, "ana", 7)
    assert await table.head() == head + 1


async def test_files_are_downloaded_verified_with_the_receipt_and_imported(visit, server, tmp_path):
    table = await server.open_table(scenario())
    await table.send(ROLL, place("ana", 3), {"type": "Note", "text": "The well is poisoned."})
    await table.send(*[{"type": "Chat", "text": "ж" * 500}] * 300)
    head = await table.head()
    gm = await open_replay(visit, table.link("gm"))

    await gm.page.get_by_role("button", name="Receipt").click()
    command = await gm.dialog.get_by_label("Command to verify").input_value()
    await gm.button("Verify").click()
    await expect(gm.dialog).to_contain_text(f"No fault found in {head} records")
    await expect(gm.dialog).to_contain_text(f"Your receipt matches record {head}.")
    await expect(gm.dialog).to_contain_text("1 proved not to be the server's choice")
    await expect(gm.dialog).to_contain_text("1 where the GM overruled the game")
    await gm.page.keyboard.press("Escape")

    await gm.button("Downloads").click()
    recap = (await download(gm, "The recap")).read_text(encoding="utf-8")
    assert "Test island" in recap
    assert "poisoned" not in recap
    rolls = (await download(gm, "The rolls")).read_text(encoding="utf-8-sig")
    assert len(list(csv.DictReader(io.StringIO(rolls)))) == 1
    log = await download(gm, "The log")
    anas = await download(gm, "The log", "Ana")
    assert b"poisoned" in log.read_bytes()
    assert b"poisoned" not in anas.read_bytes()
    verified = await asyncio.to_thread(run_errante, *command.replace("FILE", str(anas)).split()[1:])
    assert verified.returncode == 0, verified.stderr

    edited = tmp_path / "edited.jsonl"
    edited.write_bytes(log.read_bytes().replace(b"poisoned", b"pristine"))
    await gm.page.goto(server.host_link)
    await gm.button("Import a table").click()
    await gm.dialog.get_by_label("Exported file").set_input_files(edited)
    await gm.button("Import").click()
    await expect(gm.dialog.get_by_role("alert")).to_contain_text(f"ine {head - 299}")
    await gm.dialog.get_by_label("Exported file").set_input_files(log)
    await gm.button("Import").click()
    await gm.page.get_by_role("link", name="Take the GM's seat").click()
    await expect_at(gm, "ana", 3)
    assert table.id not in gm.page.url


@pytest.mark.parametrize("replaced", [False, True], ids=["lost", "replaced"])
async def test_the_receipt_outlives_the_page_and_notices_a_change(visit, own_server, replaced):
    table = await own_server.open_table(scenario())
    await table.send(place("ana", 3))
    ana = await visit(table.link("ana"))
    await expect_at(ana, "ana", 3)
    await ana.page.goto(own_server.url)
    await table.send(place("ana", 9))
    seen = (await table.commits())[-1]
    await ana.page.goto(table.link("ana"))
    await ana.page.wait_for_function(
        "hash => Object.values(localStorage).join().includes(hash)", arg=seen["hash"]
    )
    await expect(ana.banner).to_be_empty()
    await ana.page.goto("about:blank")

    own_server.kill()
    own_server.lose_last_record()
    await asyncio.to_thread(own_server.start)
    if replaced:
        await table.send(place("ana", 7), place("pip", 3))
    await ana.page.goto(table.link("ana"))
    await expect(ana.banner).to_contain_text("This table's history has changed.")

    await ana.page.reload()
    await ana.open_tab("Replay")
    await ana.button("History changed").click()
    await expect(ana.dialog.get_by_label("Your receipt")).to_have_value(seen["hash"])
    await ana.button("Verify").click()
    await expect(ana.dialog).to_contain_text("No record matches your receipt.")
    await ana.button("Forget the old receipt").click()
    latest = (await table.commits())[-1]
    await expect(ana.dialog.get_by_label("Your receipt")).to_have_value(latest["hash"])
