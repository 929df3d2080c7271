"""Whatever goes in, only a scenario or its problems come out."""

import base64
import json
import os
from xml.etree.ElementTree import fromstring

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from events.scenario import Scenario
from projections.chart import draw_board
from server.scenarios.reader import ScenarioError, read_scenario
from server.scenarios.starter import starter_scenario
from tests.scenarios.samples import eido, png, scenario, upload, workbook
from tests.scenarios.test_azgaar import SHORE
from tests.scenarios.test_tables import CLEAN, SEMICOLONS, repacked
from tests.scenarios.test_tiled import PACKED, TILES, encoded, layer, tmj, tmx

fuzz = settings(
    max_examples=int(os.environ.get("ERRANTE_FUZZ_EXAMPLES", "60")),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

FULL = scenario(
    name="Isle",
    eidos=[
        eido(7, "cliff", [3], name="Peña", region="Moor", x=0.5, y=1, outline=[[0, 0]] * 3),
        eido(3, "land", [10]),
        eido(10, "sea"),
    ],
    characters=[
        {"id": "pip", "eido": 7, "home": 3, "feats": ["improved_grapple"], "swim": 2},
        {"id": "ana", "reserve": True, "items": [{"id": "axe", "kind": "gear"}]},
    ],
    coins=[{"eido": 3}, {"terrain": ["cliff"]}],
    options={"goal": "race"},
    damage_table=[{"wound": "none", "up_to": 1}, {"wound": "fatal"}],
    sea_table={"reef": ["stay"] * 6},
    regions=[{"name": "Moor", "plant": "Heather"}],
    picture={"digest": "0" * 64, "media_type": "image/png", "width": 2, "height": 2},
)
ZIPPED = {"type": "tilelayer", "encoding": "base64", "compression": "zstd"}
CHUNKED = {"type": "tilelayer", "chunks": [{"x": -1, "width": 3, "height": 3, "data": TILES}]}
JSON_FILES = {
    "a.json": FULL | {"picture": {"data": base64.b64encode(png()).decode()}},
    "a.geojson": json.loads(SHORE),
    "a.tmj": json.loads(tmj(ZIPPED | {"data": encoded(PACKED, "zstd")}, CHUNKED)),
}
FILES = {
    "a.toml": starter_scenario().encode(),
    "a.json": json.dumps(FULL | {"picture": None}, indent=1).encode(),
    "a.csv": CLEAN.encode(),
    "b.csv": SEMICOLONS.encode("utf-16"),
    "a.xlsx": workbook(Board=[line.split(",") for line in CLEAN.splitlines()]),
    "a.tmx": tmx(f"<group>{layer()}</group>").encode(),
}

telling = [0, 3, 7, 10, -1, 10**9, 10**400, 1e-320, 1e9, "", "61b", "7,0", "sea", "\ud800", "\x1b"]
values = st.recursive(
    st.sampled_from([*telling, None, True]) | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["id", "eido", "x", "data", "?\n"]), inner, max_size=2)
    ),
    max_leaves=4,
)


def slots(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from slots(value[key])


@st.composite
def altered(draw, document):
    copy = json.loads(json.dumps(document))
    for _ in range(draw(st.integers(1, 3))):
        holder, key = draw(st.sampled_from(list(slots(copy))))
        if draw(st.integers(0, 4)) or len(copy) == 1:
            holder[key] = draw(values)
        else:
            del holder[key]
    return copy


@st.composite
def damaged(draw, content):
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(content)))
        patch = draw(
            st.binary(max_size=3) | st.text("\"',;.[]{}=#\n<>-09", max_size=3).map(str.encode)
        )
        content = content[:at] + patch + content[at + draw(st.integers(0, 3)) :]
    return content


def check_problems(problems):
    assert all(problem.message and str(problem).isprintable() for problem in problems)


def check_upload(read):
    check_problems([*read.problems, *read.notices])
    assert read.document is not None or read.problems
    msgspec.json.encode(read)
    if read.kind == "scenario" and not read.problems:
        read_scenario(read.document)


@settings(fuzz, max_examples=fuzz.max_examples * 5)
@given(altered(FULL) | altered(FULL) | values)
def test_a_document_is_refused_or_is_fit_for_the_log(document):
    try:
        read = read_scenario(document)
    except ScenarioError as error:
        assert error.problems
        check_problems(error.problems)
        return
    stored = msgspec.json.encode(read)
    assert msgspec.json.decode(stored, type=Scenario) == read
    assert read_scenario(json.loads(stored)) == read
    fromstring(draw_board(read.eidos, title=read.name))


@pytest.mark.parametrize("name", JSON_FILES)
@fuzz
@given(data=st.data())
def test_a_file_with_wrong_values(name, data):
    check_upload(upload(name, json.dumps(data.draw(altered(JSON_FILES[name])))))


@pytest.mark.parametrize("name", FILES)
@fuzz
@given(data=st.data())
def test_a_file_with_damaged_bytes(name, data):
    check_upload(upload(name, data.draw(damaged(FILES[name]))))


@fuzz
@given(st.sampled_from(["sheet1", "xl/workbook.xml", "styles"]), st.data())
def test_a_workbook_with_a_damaged_part(part, data):
    content = repacked(lambda name, xml: data.draw(damaged(xml)) if part in name else xml)
    check_upload(upload("a.xlsx", content))


@fuzz
@given(st.sampled_from([png()[:12], b"\xff\xd8\xff", b"RIFF\0\0\0\0WEBPVP8X"]), st.binary())
def test_a_damaged_picture(start, rest):
    picture = {"data": base64.b64encode(start + rest).decode()}
    check_upload(upload("a.json", json.dumps(scenario(picture=picture))))


@fuzz
@given(st.sampled_from([*FILES, "", "\x1b"]), st.binary())
def test_any_bytes(name, content):
    check_upload(upload(name, content))
