"""Makes docs/screenshot.png: a real table, played up to a moment worth seeing.

Needs the development dependencies, and Chromium on the PATH.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from playwright.async_api import async_playwright, expect

from server.scenarios.bundled import bundled_scenario

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from tests.browser.hosting import Server, Table  # noqa: E402
from tests.browser.seats import launch_chromium  # noqa: E402

OUTPUT = ROOT / "docs" / "screenshot.png"


async def set_the_scene(server: Server) -> Table:
    """Physical dice make it the same picture every time."""
    hunt = bundled_scenario("coin-hunt")
    options = msgspec.structs.replace(hunt.options, dice="physical")
    table = await server.open_table(
        msgspec.to_builtins(msgspec.structs.replace(hunt, options=options))
    )
    skip = {"type": "SkipTurn"}
    await table.send(
        {"type": "Place", "character": "tansy", "eido": 45},
        {"type": "Place", "character": "burdock", "eido": 42},
        {"type": "Place", "character": "magpie", "eido": 50},
        {"type": "Place", "character": "otter", "eido": 50},
        *[skip] * 4,
    )
    magpie = {"character": "magpie", "target": "otter"}
    await table.send({"type": "Grapple", **magpie}, dice=[14, 12, 9, 1])
    await table.send({"type": "Pin", **magpie}, dice=[17, 6])
    await table.send(
        {"type": "Narrate", "text": "The gorse goes quiet. Then the wind comes over the ridge."},
        {"type": "Gust", "character": "tansy"},
        {"type": "Say", "character": "burdock", "text": "Hold on to your hat!"},
    )
    await table.send({"type": "EndTurn", "character": "magpie"})
    return table


async def main() -> None:
    with TemporaryDirectory() as folder, Server(Path(folder)) as server:
        table = await set_the_scene(server)
        async with async_playwright() as playwright:
            browser = await launch_chromium(playwright)
            context = await browser.new_context(
                viewport={"width": 1440, "height": 900}, locale="en-GB", reduced_motion="reduce"
            )
            # The others come first, so that they show as connected.
            for seat in ("gm", "burdock", "nettle", "otter", "tansy"):
                page = await context.new_page()
                await page.goto(table.link(seat))
                await expect(page.locator(".feed")).to_contain_text("your hat", timeout=30_000)
            await expect(page.get_by_role("button", name="Roll for the wind")).to_be_enabled()
            board = page.get_by_role("application")
            for key in ("ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowUp"):
                await board.press(key)
            await board.blur()
            await page.wait_for_timeout(1500)  # The chart fills its edges once it is at rest.
            await page.screenshot(path=OUTPUT)
            await browser.close()
    print(f"Wrote {OUTPUT.relative_to(ROOT)}")


if __name__ == "__main__":
    asyncio.run(main())
