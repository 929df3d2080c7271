"""Real Chromium against the real server.

These fixtures live in the session's event loop, so a module that uses them is marked
`pytest.mark.asyncio(loop_scope="session")`.
"""

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.browser.hosting import Server
from tests.browser.seats import Visitor, launch_chromium

PATIENCE_MS = 30_000
# Animation is most of what a browser without a graphics card spends its time on.
LAPTOP = {"viewport": {"width": 1280, "height": 800}, "locale": "en-GB", "reduced_motion": "reduce"}
expect.set_options(timeout=PATIENCE_MS)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def chromium():
    async with async_playwright() as playwright:
        browser = await launch_chromium(playwright)
        yield browser
        await browser.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    """For a test that kills it."""
    with Server(tmp_path) as running:
        yield running


@pytest_asyncio.fixture(loop_scope="session")
async def visit(chromium):
    """`await visit(url)` opens it in a new browser, or with `beside` in a visitor's second tab.

    The test fails if a page throws or logs an error, as it does for anything that the content
    security policy blocks, such as a request to another origin.
    """
    visitors = []

    async def open_page(url, *, beside=None, **device):
        context = beside.page.context if beside else await chromium.new_context(**LAPTOP | device)
        context.set_default_timeout(PATIENCE_MS)
        visitor = Visitor(await context.new_page())
        visitors.append(visitor)
        watch_for_faults(visitor)
        await visitor.page.goto(url)
        return visitor

    yield open_page
    for visitor in visitors:
        await visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


def watch_for_faults(visitor):
    def logged(message):
        # The browser logs each attempt to reach a server that is down.
        if message.type == "error" and not message.text.startswith("WebSocket connection to"):
            visitor.faults.append(f"{message.text} {message.location['url']}")

    visitor.page.on("console", logged)
    visitor.page.on("pageerror", lambda error: visitor.faults.append(error.stack))
