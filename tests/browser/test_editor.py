"""The board editor, by mouse, keyboard and touch, against the real server."""

import base64
import json
import random
import re
import struct
import zlib

import pytest
from playwright.async_api import expect

from server.scenarios.bundled import bundled_scenario
from server.scenarios.files import load_scenario
from server.scenarios.reader import ScenarioError
from tests.browser.seats import LAN_HOST, PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

ISLET = {
    "name": "Islet",
    "eidos": [
        {"number": 1, "terrain": "land", "neighbours": [2], "x": 0, "y": 0},
        {"number": 2, "terrain": "cliff", "neighbours": [3], "x": 100, "y": 0},
        {"number": 3, "terrain": "sea", "x": 200, "y": 0},
    ],
    "characters": [{"id": "ana", "name": "<img src=x>", "eido": 1, "home": 2}],
    "coins": [{"eido": 2}],
}


def noisy_png(side):
    """Noise does not compress, so a side of 320 takes two pieces to upload."""

    def chunk(kind, data):
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    noise = random.Random(1)
    rows = b"".join(b"\0" + noise.randbytes(3 * side) for _ in range(side))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def as_file(name, content):
    content = json.dumps(content).encode() if isinstance(content, dict) else content
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


class Editor:
    def __init__(self, visitor):
        self.visitor = visitor
        self.page = visitor.page
        self.findings = self.page.locator(".editor-findings")
        self.toast = self.page.locator(".toasts")

    def eido(self, number):
        return self.page.locator(f'[data-eido="{number}"]')

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    async def press(self, *names):
        for name in names:
            await self.visitor.button(name).click()

    async def enter(self, label, text):
        await self.field(label).fill(text)
        await self.field(label).press("Tab")

    async def spot(self, east, south):
        chart = await self.page.locator(".chart").bounding_box()
        return chart["x"] + east, chart["y"] + south

    async def drag(self, start, end):
        await self.page.mouse.move(*start)
        await self.page.mouse.down()
        await self.page.mouse.move(*end, steps=3)
        await self.page.mouse.up()

    async def submit_file(self, name, content, sea_tiles=""):
        await self.press("Open…")
        await self.field("File").set_input_files(as_file(name, content))
        await self.field("Sea tiles, for a Tiled map").fill(sea_tiles)
        await self.press("Open the file")

    async def open_file(self, name, content, sea_tiles=""):
        await self.submit_file(name, content, sea_tiles)
        await expect(self.page.locator("dialog")).to_have_count(0)

    async def choose_picture(self, name, content):
        async with self.page.expect_file_chooser() as chooser:
            await self.press("Choose a picture…")
        await (await chooser.value).set_files(as_file(name, content))

    async def save(self, folder):
        async with self.page.expect_download() as download:
            await self.press("Save file")
        path = folder / (await download.value).suggested_filename
        await (await download.value).save_as(path)
        return path

    async def saved(self, folder):
        return json.loads((await self.save(folder)).read_text(encoding="utf-8"))


@pytest.fixture
def open_editor(visit, server):
    async def open_it(**device):
        address = f"http://{LAN_HOST}:{server.port}/editor.html#key={server.key}"
        editor = Editor(await visit(address, reduced_motion="reduce", **device))
        await expect(editor.page.locator(".chart")).to_be_visible()
        return editor

    return open_it


def links(scenario):
    return {eido["number"]: eido["neighbours"] for eido in scenario["eidos"]}


async def test_a_traced_picture_survives_a_reload_and_becomes_a_table(open_editor, tmp_path):
    editor = await open_editor()
    page, picture = editor.page, noisy_png(320)
    await editor.choose_picture("map.png", picture)
    await expect(page.locator(".chart-picture")).to_be_attached()
    first, second, third = [await editor.spot(east, 300) for east in (300, 400, 500)]
    for spot in (first, second, third):
        await page.mouse.click(*spot)
    await editor.drag(first, second)
    await editor.drag(second, third)
    await editor.press("Paint", "Sea")
    await page.mouse.click(*third)
    for tool, spot in [("Character", first), ("Home", first), ("Coin", second)]:
        await editor.press(tool)
        await page.mouse.click(*spot)
    await editor.press("Characters")
    for name in ("Old Crab", "Uxía"):
        await editor.enter("Name", name)
    await expect(editor.findings).to_contain_text("Ready to play")
    await expect(page.locator("[data-autosave=kept]")).to_be_attached()

    await page.reload()
    saved = await editor.saved(tmp_path)
    assert links(saved) == {1: [2], 2: [1, 3], 3: [2]}
    assert [eido["terrain"] for eido in saved["eidos"]] == ["land", "land", "sea"]
    assert [(sheet["eido"], sheet["home"]) for sheet in saved["characters"]] == [(1, 1)]
    assert saved["coins"] == [{"eido": 2}]
    assert base64.b64decode(saved["picture"]["data"]) == picture
    assert load_scenario(tmp_path / "my-island.json").picture == picture

    await editor.press("Open a table")
    await expect(editor.visitor.piece("uxía")).to_have_attribute("data-at", "1")
    served = await page.locator(".chart-picture").evaluate(
        "async image => (await (await fetch(image.href.baseVal)).blob()).size"
    )
    assert served == len(picture)


async def test_what_has_no_control_is_kept(open_editor, tmp_path):
    editor = await open_editor()
    await editor.press("Open…", bundled_scenario("cliff-edge").name)
    await expect(editor.findings).to_contain_text("Ready to play")
    reopened = load_scenario(await editor.save(tmp_path)).scenario
    assert reopened.characters == bundled_scenario("cliff-edge").characters
    assert reopened.sea_table == bundled_scenario("cliff-edge").sea_table

    knife = {"id": "knife", "kind": "weapon", "grip": "light", "damage": "1d4", "critical_from": 19}
    rich = ISLET | {
        "characters": [{"id": "ana", "eido": 1, "items": [knife]}],
        "damage_table": [{"wound": "none", "up_to": 3}, {"wound": "light"}],
        "regions": [{"name": "North", "plant": "Thrift"}],
        "eidos": [eido | {"region": "North"} for eido in ISLET["eidos"]],
        "picture": {"data": base64.b64encode(noisy_png(4)).decode(), "width": 300, "height": 90},
    }
    original = tmp_path / "rich.json"
    original.write_text(json.dumps(rich), encoding="utf-8")
    await editor.open_file("rich.json", rich)
    assert load_scenario(await editor.save(tmp_path)) == load_scenario(original)


async def test_renumbering_carries_all_along_turns_the_wind_and_can_be_undone(
    open_editor, tmp_path
):
    editor = await open_editor()
    await editor.open_file("islet.json", ISLET)
    before = await editor.saved(tmp_path)
    await editor.eido(2).click()
    await expect(editor.page.get_by_text("leads to 3 (highest) or 1 (lowest)")).to_be_visible()
    await editor.enter("Number", "3")
    await expect(editor.page.get_by_text("leads to 2 (highest) or 1 (lowest)")).to_be_visible()
    after = await editor.saved(tmp_path)
    assert links(after) == {1: [3], 3: [1, 2], 2: [3]}
    assert (after["characters"][0]["home"], after["coins"][0]["eido"]) == (3, 3)

    await editor.page.keyboard.press("Control+z")
    assert await editor.saved(tmp_path) == before
    await editor.press("Redo")
    assert await editor.saved(tmp_path) == after


async def test_a_drag_paints_all_that_it_crosses_or_moves_one_eido(open_editor, tmp_path):
    editor = await open_editor()
    first, second, third = [await editor.spot(east, 300) for east in (300, 400, 500)]
    for spot in (first, second, third):
        await editor.page.mouse.click(*spot)
    await editor.press("Paint", "Gorse")
    await editor.drag(first, third)
    await editor.press("Select")
    await editor.drag(second, await editor.spot(400, 400))
    await editor.page.mouse.click(*first)
    await expect(editor.page.locator(".editor-selected")).to_have_attribute("d", re.compile("Z"))
    await expect(editor.page.locator(".editor-selected")).to_have_css("fill", "none")
    left, moved, right = (await editor.saved(tmp_path))["eidos"]
    assert {left["terrain"], moved["terrain"], right["terrain"]} == {"gorse"}
    assert right["y"] == left["y"]
    assert moved["y"] - left["y"] == pytest.approx(moved["x"] - left["x"], abs=2)


async def test_the_problems_are_those_of_the_command_line(open_editor, tmp_path):
    editor = await open_editor()
    await editor.open_file("islet.json", ISLET)
    await editor.press("Delete")
    await editor.eido(2).click()
    with pytest.raises(ScenarioError) as raised:
        load_scenario(await editor.save(tmp_path))
    shown = editor.findings.locator(".notice.danger")
    await expect(shown).to_contain_text([problem.message for problem in raised.value.problems])
    await shown.last.get_by_role("button", name="Show").click()
    await expect(editor.field("Number")).to_have_value("3")


async def test_maps_open_and_what_was_wrong_with_them_is_said(open_editor, tmp_path):
    editor = await open_editor()
    await editor.open_file("map.csv", b"number;terrain;neighbours\n1;land;2\n2;clif;3\n3;sea;\n")
    await expect(editor.page.locator(".editor-file-findings")).to_contain_text("did you mean")
    assert links(await editor.saved(tmp_path)) == {1: [2], 2: [1, 3], 3: [2]}

    tiled = {
        "type": "map",
        "orientation": "hexagonal",
        "staggeraxis": "y",
        "staggerindex": "odd",
        "width": 2,
        "height": 1,
        "tilewidth": 28,
        "tileheight": 32,
        "hexsidelength": 16,
        "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [5, 13]}],
    }
    await editor.open_file("map.tmj", tiled, sea_tiles="13, 14")
    saved = await editor.saved(tmp_path)
    assert [eido["terrain"] for eido in saved["eidos"]] == ["land", "sea"]


async def test_a_bad_file_is_named_and_the_work_stays(open_editor, tmp_path):
    editor = await open_editor()
    await editor.open_file("islet.json", ISLET)
    before = await editor.saved(tmp_path)
    for content, cause in [
        (b"GIF89a", "is not PNG, JPEG or WebP"),
        (noisy_png(4)[:20], "is damaged"),
        (noisy_png(4).ljust(8 * 2**20 + 1), "is larger than 8 MiB"),
    ]:
        await editor.choose_picture("map.png", content)
        await expect(editor.toast).to_contain_text(f"map.png {cause}")
    await editor.submit_file("broken.json", b'{"name": ')
    await expect(editor.page.get_by_role("alert")).to_contain_text("broken.json, line 1")
    await editor.press("Cancel")
    assert await editor.saved(tmp_path) == before


async def test_a_board_can_be_made_by_keyboard(open_editor, tmp_path):
    editor = await open_editor()
    await editor.page.get_by_role("application").focus()
    for key in ["Enter", "ArrowRight", "ArrowRight", "Enter"]:
        await editor.page.keyboard.press(key)
    await editor.visitor.button("Link").press("Enter")
    await editor.page.get_by_role("application").focus()
    for key in ["1", "Enter", "ArrowRight", "Enter"]:
        await editor.page.keyboard.press(key)
    assert links(await editor.saved(tmp_path)) == {1: [2], 2: [1]}


async def test_on_a_phone_it_works_by_touch_and_axe_finds_nothing_serious(open_editor, tmp_path):
    editor = await open_editor(**PHONE, color_scheme="dark")
    findings = await editor.visitor.serious_axe_findings()
    for east in (80, 160, 240):
        await editor.page.touchscreen.tap(*await editor.spot(east, 200))
    await editor.press("Link all Eidos that touch")
    findings += await editor.visitor.serious_axe_findings()
    assert links(await editor.saved(tmp_path)) == {1: [2], 2: [1, 3], 3: [2]}
    await editor.press("Characters", "Add a character", "Add an item")
    findings += await editor.visitor.serious_axe_findings()
    await editor.press("Scenario", "Hide a coin at random")
    findings += await editor.visitor.serious_axe_findings()
    assert findings == []
    assert await editor.page.evaluate("document.documentElement.scrollWidth") == 390
