"""People at a table, each in a browser of their own."""

import json
import shutil
from pathlib import Path

from playwright.async_api import expect

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
LAN_HOST = "table.test"
"""The browser takes this name for 127.0.0.1, but unlike loopback it is not a secure origin."""
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
UNWANTED_FEATURES = [
    # Each window would render an address bar that costs as much as the page does.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "PreloadTopChromeWebUI",
    # This list replaces Playwright's own, of which these matter here.
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "PaintHolding",
]


async def launch_chromium(playwright):
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    path = next(found, None)
    assert path is not None, "The browser tests need Chromium on the PATH."
    hosts = f"MAP {LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    arguments = [
        f"--host-resolver-rules={hosts}",
        "--no-proxy-server",
        f"--disable-features={','.join(UNWANTED_FEATURES)}",
    ]
    return await playwright.chromium.launch(executable_path=path, args=arguments)


class Visitor:
    """One tab, and the things that a person does in it."""

    def __init__(self, page):
        self.page = page
        self.turn = page.locator(".turn")
        self.feed = page.locator(".feed")
        self.banner = page.locator(".banners")
        self.dialog = page.locator("dialog").last
        self.commands_sent = []
        self.faults = []
        page.on("websocket", lambda socket: socket.on("framesent", self._note))

    def _note(self, frame):
        request = json.loads(frame)
        if request["type"] == "command":
            self.commands_sent.append(request)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def offer(self, name):
        return self.turn.get_by_role("button").filter(has=self.page.get_by_text(name, exact=True))

    def piece(self, character):
        return self.page.locator(f'[data-character="{character}"]')

    async def open_tab(self, name):
        await self.page.get_by_role("tab", name=name).click()

    async def play(self, name, *faces):
        """Clicks an offer, and enters these physical dice as the page asks for them."""
        await self.offer(name).click()
        await self.roll(*faces)

    async def roll(self, *faces):
        for rolled, face in enumerate(faces):
            await expect(self.turn.locator(f'[data-die="{rolled}"]')).to_be_visible()
            await self.turn.get_by_role("button", name=str(face), exact=True).click()
        await expect(self.turn.locator("[data-die]")).to_have_count(0)

    async def write(self, text, voice="Chat"):
        await self.open_tab("Story")
        await self.page.get_by_label("Kind of message").select_option(label=voice)
        box = self.page.get_by_label("Message", exact=True)
        await box.fill(text)
        await box.press("Enter")

    async def overrule(self, character, action):
        await self.open_tab("GM")
        await self.page.locator(".picker").get_by_role("button", name=character).click()
        await self.page.get_by_role("group", name=character).get_by_text(action).click()

    async def confirm(self, action):
        dialog = await self.dialog.element_handle()
        await self.dialog.get_by_role("button", name=action, exact=True).click()
        await dialog.wait_for_element_state("hidden")

    async def told_seqs(self):
        entries = self.feed.locator("[data-seq]")
        return await entries.evaluate_all("all => all.map(entry => Number(entry.dataset.seq))")

    async def serious_axe_findings(self):
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(AXE.read_text(encoding="utf-8"))
        result = await self.page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
        return [
            f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
            for violation in result["violations"]
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
