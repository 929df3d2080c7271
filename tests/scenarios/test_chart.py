from itertools import combinations
from xml.etree.ElementTree import fromstring

import pytest

from events.scenario import Eido
from projections.chart import Marker, Trail, draw_board
from projections.chart_layout import lay_out
from server.scenarios.bundled import bundled_scenario
from server.scenarios.reader import read_scenario
from tests.scenarios.samples import eido, scenario

SVG = "{http://www.w3.org/2000/svg}"
BOARD = bundled_scenario("cliff-edge").eidos
SHAPES = {
    "pair": [eido(7, neighbours=[1]), eido(1)],
    "line": [eido(0), *(eido(n, neighbours=[n - 1]) for n in range(1, 12))],
    "ring": [eido(n, neighbours=[(n + 1) % 12]) for n in range(12)],
    "star": [eido(7, neighbours=range(7)), *map(eido, range(7))],
    "parts": [eido(n, neighbours=[n ^ 1]) for n in range(8)],
    "one point": [eido(n, neighbours=[n ^ 1], x=0, y=0) for n in range(8)],
}


def marked(svg, attribute):
    return [element for element in fromstring(svg).iter() if attribute in element.attrib]


@pytest.mark.parametrize("shape", SHAPES)
def test_without_coordinates_no_eido_hides_another(shape):
    eidos = read_scenario(scenario(eidos=SHAPES[shape])).eidos
    circles = marked(draw_board(eidos), "data-eido")
    middles = [complex(float(one.get("cx")), float(one.get("cy"))) for one in circles]
    assert len(middles) == len(eidos)
    assert min(abs(one - other) for one, other in combinations(middles, 2)) > 60


def test_given_coordinates_are_kept_and_the_rest_go_beside_their_neighbours():
    points = lay_out(
        [Eido(1, "land", (2,), x=0, y=0), Eido(2, "land", (1, 3), x=8, y=0), Eido(3, "sea", (2,))]
    )
    assert (points[1], points[2], abs(points[3] - points[2])) == (0, 8, pytest.approx(8))


def test_the_hotter_eido_is_the_redder():
    svg = draw_board(BOARD, heat={3: 1, 10: 4, 9: 0})
    cool, hot = (float(one.get("fill-opacity")) for one in marked(svg, "data-heat"))
    assert cool < hot


def test_a_trail_has_an_arrow_for_each_step():
    drawing = fromstring(draw_board(BOARD, trails=[Trail("Pip", [7, 7, 10, 7, 3])]))
    (trail,) = [path for path in drawing.iter(f"{SVG}path") if path.findtext(f"{SVG}title")]
    assert trail.get("d").count("Q") == 3


def test_text_stays_text():
    text = "<script>&\"'\x00\x1b"
    eidos = [Eido(1, "land", (2,), text, text), Eido(2, "sea", (1,))]
    extras = {"trails": [Trail(text, [1, 2])], "markers": [Marker(text, 1)], "heat": {2: 1}}
    drawing = fromstring(draw_board(eidos, title=text, heat_label=text, **extras))
    assert drawing.findtext(f"{SVG}title") == "<script>&\"'  "
    assert not list(drawing.iter(f"{SVG}script"))
