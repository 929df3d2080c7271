"""The chart by itself, on a page from the real server."""

import json
import math

import pytest
from playwright.async_api import expect

from tests.browser.seats import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

MOUNT = """async given => {
  const {eidos, view, marks} = JSON.parse(given);
  const {createChart} = await import("./chart/chart.js");
  const frame = document.createElement("main");
  frame.style.height = "100vh";
  document.body.replaceChildren(frame);
  window.picks = [];
  window.chart = createChart(frame, {onPick: eido => picks.push(eido)});
  chart.setBoard({eidos});
  if (view) chart.setPieces(view);
  chart.setMarks(marks);
}"""
SURVEY = """async given => {
  const {survey, isBarrier} = await import("./chart/atlas.js");
  const {cells, bridges, spacing} = survey({eidos: JSON.parse(given)});
  const pair = (one, other) => [one.eido.number, other.eido.number];
  return {
    bridges: bridges.map(({from, to}) => pair(from, to)),
    barriers: cells.flatMap(cell => cell.sides
      .filter(side => isBarrier(cell, side, spacing)).map(side => pair(cell, side.beyond))),
  };
}"""


def eido(number, *neighbours, terrain="land", **fields):
    return {"number": number, "terrain": terrain, "neighbours": neighbours, **fields}


def hex_mesh(width, height):
    def onwards(column, row):
        places = [(column + 1, row), (column, row + 1), (column + (1 if row % 2 else -1), row + 1)]
        return [y * width + x + 1 for x, y in places if 0 <= x < width and y < height]

    return [eido(y * width + x + 1, *onwards(x, y)) for y in range(height) for x in range(width)]


ROW = [eido(n, n + 1, x=100 * n, y=0) for n in (1, 2, 3)] + [eido(4, terrain="sea", x=400, y=0)]


def view_of(**characters):
    calm = {"eido": 2, "motion": "ground", "conditions": [], "grappling": [], "pinned_by": None}
    return {
        "turn": {"character": next(iter(characters))},
        "characters": {name: calm | state for name, state in characters.items()},
        "sheets": {name: {"name": name, "npc": False, "home": None} for name in characters},
        "lying": [],
        "coins": [],
    }


@pytest.fixture
def show(visit, server):
    async def mount(eidos, view=None, marks=None, **device):
        page = (await visit(f"{server.url}/editor.html", **device)).page
        await expect(page.get_by_label("Host key or link")).to_be_visible()
        await page.evaluate(MOUNT, json.dumps({"eidos": eidos, "view": view, "marks": marks or {}}))
        await expect(page.locator(".chart-number").first).to_be_attached()
        return page

    return mount


async def middle(locator):
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def test_cells_touch_just_where_eidos_are_neighbours_or_the_chart_says_otherwise(show):
    page = await show(ROW)
    laid_out = {
        "small": [eido(7, 3, 9, 10), eido(3), eido(9), eido(10, 11), eido(11)],
        "ring": [eido(number, number % 100 + 1) for number in range(1, 101)],
        "mesh": hex_mesh(40, 25),
        "two islands": [eido(1, 2), eido(2), eido(3, 4, 5), eido(4, 5), eido(5)],
    }
    for name, board in laid_out.items():
        found = await page.evaluate(SURVEY, json.dumps(board))
        assert found == {"bridges": [], "barriers": []}, name

    misleading = [eido(1, 2, 3, x=0, y=0), eido(2, x=100, y=0), eido(3, 4, x=200, y=0), *ROW[3:]]
    found = await page.evaluate(SURVEY, json.dumps(misleading))
    assert [1, 3] in found["bridges"]
    assert sorted(found["barriers"]) == [[2, 3], [3, 2]]


async def test_only_lit_eidos_are_picked_by_mouse_and_by_keyboard(show):
    reach = [{"eido": 1, "path": [1]}, {"eido": 3, "path": [3]}]
    board = [ROW[0] | {"name": "<b>Cove</b>"}, *ROW[1:]]
    page = await show(board, view_of(Ana={}, Bran={"eido": 3}), {"reach": reach})
    await page.mouse.click(*await middle(page.locator('[data-number="4"]')))
    await expect(page.locator(".chart-card")).to_contain_text("Neighbours: 3")
    await page.get_by_role("button", name="Eido 3, Land").dblclick()
    await page.keyboard.press("ArrowLeft")
    await expect(page.get_by_role("button", name="Eido 1, <b>Cove</b>, Land")).to_be_focused()
    for key in ["Enter", "4", "Enter", "3", "Enter"]:
        await page.keyboard.press(key)
    assert await page.evaluate("picks") == [3, 1, 3]


async def test_eight_pieces_on_a_phone_stand_apart_and_show_their_states(show):
    view = view_of(
        Ana={"grappling": ["Bran"]},
        Bran={"grappling": ["Ana"], "pinned_by": "Ana", "conditions": ["gagged"]},
        Pip={"motion": "air"},
        Uxia={"motion": "adrift"},
        Lois={"motion": "adrift", "conditions": ["drowning"]},
        Sabela={"motion": "swimming"},
        Ogre={"conditions": ["unconscious"]},
        Troll={"conditions": ["down", "dead"]},
    )
    page = await show(ROW, view, **PHONE)
    pieces = page.locator("[data-character]")
    assert await pieces.evaluate_all("all => all.map(piece => piece.dataset.states)") == [
        *["grappling turn", "grappling pinned gagged", "air", "adrift"],
        *["drowning", "swimming", "down", "dead"],
    ]
    bran = "Bran, Eido 2. Grappling with Ana. Pinned by Ana. Gagged"
    await expect(page.get_by_role("img", name=bran)).to_be_visible()
    await expect(page.locator(".chart-overlay .chart-pin")).to_have_count(1)
    discs = [await middle(disc) for disc in await pieces.locator(".chart-disc").all()]
    assert min(math.dist(one, other) for one in discs for other in discs if one is not other) > 18


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", 1), ("reduce", 0)])
async def test_a_blown_piece_glides_unless_motion_is_reduced(show, motion, glides):
    page = await show(ROW, view_of(Pip={"motion": "air"}), reduced_motion=motion)
    blow = """async view => {
      await chart.setPieces(view, {animate: true});
      return document.querySelector("[data-character]").getAnimations({subtree: true}).length;
    }"""
    assert await page.evaluate(blow, view_of(Pip={"motion": "air", "eido": 3})) == glides


async def test_the_drift_die_and_the_forecast_are_drawn_where_they_lead(show):
    faces = [{"face": 1, "eido": 3, "result": "gentle"}, {"face": 6, "eido": 2, "result": "crash"}]
    marks = {"faces": faces, "forecast": [{"eido": 3, "chance": {"value": 0.25}}]}
    page = await show(ROW, view_of(Pip={"motion": "air"}), marks, reduced_motion="reduce")
    chance = page.locator(".chart-overlay .chart-chance")
    await expect(chance).to_have_text("25%")
    for mark, number in [('[data-face="1"]', 3), ('[data-face="6"]', 2), (".chart-chance", 3)]:
        east, _ = await middle(page.locator(f".chart-overlay {mark}"))
        under, _ = await middle(page.locator(f'[data-number="{number}"]'))
        assert east == pytest.approx(under, abs=3)


async def test_a_drag_pans_a_pinch_zooms_and_neither_picks(show):
    page = await show(ROW, marks={"pickable": "all"}, reduced_motion="reduce", **PHONE)
    second = page.locator('[data-eido="2"]')
    whole = await second.bounding_box()
    screen = await page.context.new_cdp_session(page)

    async def swipe(start, end):
        for kind, fingers in [("touchStart", start), ("touchMove", end), ("touchEnd", [])]:
            points = [{"x": x, "y": 422, "id": finger} for finger, x in enumerate(fingers)]
            await screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    async def until(side, value):
        measure = f"document.querySelector('[data-eido=\"2\"]').getBoundingClientRect().{side}"
        await page.evaluate(
            f"""async () => {{
              while (Math.abs({measure} - {value}) > 4) await new Promise(requestAnimationFrame);
            }}"""
        )

    await swipe([150], [210])
    await until("x", whole["x"] + 60)
    await swipe([160, 240], [120, 280])
    await until("width", 2 * whole["width"])
    await page.get_by_role("button", name="Show the whole board").click()
    await until("x", whole["x"])
    assert await page.evaluate("picks") == []


async def test_play_leads_the_chart_only_until_the_reader_moves_it(show):
    row = [eido(n, n + 1, x=100 * n, y=0) for n in range(1, 40)] + [eido(40, x=4000, y=0)]
    page = await show(row, view_of(Ana={}), **PHONE)
    await page.evaluate("chart.follow([20])")
    await page.evaluate("chart.follow([30], {unlessMoved: true})")
    await expect(page.locator('[data-number="30"]')).to_be_in_viewport()
    await page.get_by_role("button", name="Zoom in").click()
    await page.evaluate("chart.follow([5], {unlessMoved: true})")
    await expect(page.locator('[data-number="30"]')).to_be_in_viewport()


async def test_the_drawing_of_ten_thousand_eidos_is_small_and_any_can_be_picked(show):
    mesh = hex_mesh(125, 80)
    for index, place in enumerate(mesh):
        row, column = divmod(index, 125)
        place.update(x=100 * column + 50 * (row % 2), y=87 * row)
    page = await show(mesh, marks={"pickable": "all"}, reduced_motion="reduce")
    assert await page.locator(".chart *").count() < 2000
    await page.get_by_role("application").focus()
    await page.keyboard.press("1")
    await page.keyboard.press("Enter")
    assert await page.evaluate("picks") == [1]
