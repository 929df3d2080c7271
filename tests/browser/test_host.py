"""The host's page and the invitations: on loopback, on a LAN, and behind a proxy."""

import re

import pytest
import segno
from playwright.async_api import expect

from tests.browser.nginx import nginx_at_sub_path
from tests.browser.scenarios import scenario
from tests.browser.seats import LAN_HOST

pytestmark = pytest.mark.asyncio(loop_scope="session")


def cliff_edge(host):
    return host.page.locator('.host-scenarios [data-key="cliff-edge"]')


async def test_the_host_key_is_asked_for_checked_and_remembered(visit, server):
    table = await server.open_table({**scenario(start_paused=True), "name": "Last week's game"})
    host = await visit(server.url)
    await expect(host.page.get_by_text("errante links --host-page")).to_be_visible()
    await host.page.get_by_label("Host key").fill("a guess")
    await host.button("Enter").click()
    await expect(host.page.get_by_role("alert")).to_contain_text("not this server's host key")
    await host.page.get_by_label("Host key").fill(server.host_link)
    await host.button("Enter").click()
    await expect(cliff_edge(host)).to_be_visible()

    await host.page.reload()
    stored = host.page.locator(f'[data-key="{table.id}"]')
    await expect(stored).to_contain_text(re.compile("Last week's game.*Paused"))
    await expect(stored).to_contain_text(table.id)
    await expect(stored).to_contain_text(re.compile(r"\d+ \w+ \d{4}, \d\d:\d\d"))  # As in en-GB.
    await stored.get_by_role("button", name="Continue as GM").click()
    await expect(host.turn).to_contain_text("The table is paused")


async def test_a_loopback_link_comes_with_a_warning_and_its_qr_code_is_the_link(visit, server):
    host = await visit(server.host_link)
    await cliff_edge(host).get_by_role("button", name="Open a table").click()
    assert server.key not in host.page.url
    await expect(host.dialog).to_contain_text('make serve ARGS="--host 0.0.0.0"')
    await expect(host.dialog).to_contain_text("errante serve --host 0.0.0.0")
    link = await host.page.get_by_label("Link for Ana").input_value()

    await host.button("QR code for Ana").click()
    drawn = await host.page.locator(".qr path").get_attribute("d")
    modules = {(int(x) - 4, int(y) - 4) for x, y in re.findall(r"M(\d+) (\d+)", drawn)}
    matrix = segno.make_qr(link, error="m").matrix
    assert modules == {(x, y) for y, row in enumerate(matrix) for x, on in enumerate(row) if on}


async def test_a_bundled_scenario_opens_with_real_dice(visit, server):
    host = await visit(server.host_link)
    hunt = host.page.locator(".host-scenarios > li", has_text="The coins of Windle Isle")
    await hunt.get_by_role("button", name="Open with real dice").click()
    await host.page.goto(await host.page.get_by_label("Link for Tansy").input_value())
    await host.play("Roll to move", 4)
    await expect(host.turn).to_contain_text("Rolled 4")


async def test_trying_it_alone_takes_one_click(visit, server):
    host = await visit(server.host_link)
    await host.button("Try it alone against bots").click()
    await expect(host.turn).to_contain_text("Your turn")
    await expect(host.page.get_by_role("link", name="GM's seat")).to_be_visible()
    await host.button("Scenario").click()
    await expect(host.dialog).to_contain_text("Three coins are hidden")
    await host.button("Close").click()
    await host.play("End turn")
    turns_begun = host.feed.locator('[data-kind="turn"]')
    await expect(turns_begun.nth(2)).to_be_attached()  # So a bot has ended its turn.


async def test_on_plain_http_over_a_lan_links_are_copied_and_commands_are_sent(visit, server):
    host = await visit(f"http://{LAN_HOST}:{server.port}/#key={server.key}")
    withheld = "[isSecureContext, crypto.subtle, crypto.randomUUID, navigator.clipboard]"
    assert await host.page.evaluate(withheld) == [False, None, None, None]
    await cliff_edge(host).get_by_role("button", name="Open a table").click()
    await expect(host.dialog).to_contain_text("Send each player")
    await expect(host.page.locator(".loopback")).to_have_count(0)
    link = await host.page.get_by_label("Link for Pip").input_value()
    await host.dialog.get_by_role("button", name="Copy").first.click()
    await expect(host.button("Copied")).to_be_visible()

    await host.page.get_by_role("link", name="Take the GM's seat").click()
    box = host.page.get_by_label("Message", exact=True)
    await box.press("ControlOrMeta+v")
    await expect(box).to_have_value(link)
    await box.press("Enter")
    await expect(host.feed).to_contain_text(link)


async def test_behind_nginx_at_a_sub_path_the_page_the_socket_and_the_links_work(
    visit, server, tmp_path
):
    async with nginx_at_sub_path(tmp_path, "/games/", server.port) as root:
        host = await visit(f"{root}#key={server.key}")
        await cliff_edge(host).get_by_role("button", name="Open a table").click()
        link = await host.page.get_by_label("Link for Pip").input_value()
        assert link.startswith(f"{root}#table=")
        pip = await visit(link)
        await pip.play("End turn")
        await expect(pip.turn).to_contain_text("Ana's turn")
