import base64
import hashlib
import json
import sys

import pytest

from server.scenarios.files import load_board, load_scenario
from server.scenarios.picture import MAX_PICTURE, picture_type
from server.scenarios.reader import ScenarioError, read_scenario
from tests.scenarios.samples import first_problem, png, scenario, upload

BOARD = "number,terrain,neighbours\n1,land,2\n2,sea,1\n"
CAST = 'characters = [{ id = "pip", eido = 1 }]\n'
TOML = """\
name = "Peña do Sol"
[[eidos]]
number = 1
terrain = "land"
neighbours = [2]
[[eidos]]
number = 2
terrain = "sea"
[[characters]]
id = "pip"
eido = 1
"""


def load(folder, text, name="game.toml"):
    (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return load_scenario(folder / name)


def problems(folder, text):
    with pytest.raises(ScenarioError) as caught:
        load(folder, text)
    return [str(one).removeprefix(str(folder))[1:] for one in caught.value.problems]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_scenario_saved_on_windows_is_the_same(tmp_path, encoding):
    saved = TOML.replace("\n", "\r\n").encode(encoding)
    assert load(tmp_path, saved).scenario == load(tmp_path, TOML).scenario


def test_the_board_and_picture_are_found_beside_the_scenario(tmp_path):
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps" / "islet.csv").write_text(BOARD)
    (tmp_path / "map.png").write_bytes(png(30, 20))
    loaded = load(tmp_path, CAST + "board = 'maps\\islet.csv'\npicture = { file = 'map.png' }")
    picture = loaded.scenario.picture
    assert [eido.terrain for eido in loaded.scenario.eidos] == ["land", "sea"]
    assert (loaded.picture, picture.width, picture.height) == (png(30, 20), 30, 20)
    assert picture.digest == hashlib.sha256(png(30, 20)).hexdigest()
    assert load_board(tmp_path / "game.toml").eidos == loaded.scenario.eidos


def test_a_file_saved_by_the_editor_carries_its_picture(tmp_path):
    picture = {"data": base64.b64encode(png()).decode(), "x": 1, "y": 2, "width": 9, "height": 6}
    text = json.dumps(scenario(picture=picture))
    loaded, sent = load(tmp_path, text, "game.json"), upload("game.json", text)
    assert loaded.picture == sent.picture == png()
    assert (loaded.scenario.picture.x, loaded.scenario.picture.width) == (1, 9)
    assert read_scenario(sent.document) == loaded.scenario


def test_problems_in_both_files_are_placed_in_each(tmp_path):
    (tmp_path / "islet.csv").write_text(BOARD.replace("sea", "see"))
    with pytest.raises(ScenarioError) as caught:
        load(tmp_path, 'board = "islet.csv"\n' + CAST.replace("= 1", "= 1, climb = 9"))
    assert {problem.place for problem in caught.value.problems} == {
        "islet.csv, row 3",
        f"{tmp_path / 'game.toml'}, line 2 (characters[0].climb)",
    }


def test_lines_are_right_among_strings_comments_and_nested_tables(tmp_path):
    text = '''\
description = """
[[eidos]] \\""" # not a table
"""
eidos = [ # ] {
  { number = 1, terrain = "land", neighbours = [2], name = 'a ] "', x = 1.5, y = 2 },
  { number = 2, Terrain = "see" },
]
options.goal = "opn"
[[characters]]
id = "pip"
eido = 1
[[characters.items]]
id = "rope"
[[characters]]
id = "ana"
[[characters.items]]
id = "axe"
"kind" = "wepon"
'''
    assert [problem.split(":")[0] for problem in problems(tmp_path, text)] == [
        "game.toml, line 6 (eidos[1].terrain)",
        "game.toml, line 8 (options.goal)",
        "game.toml, line 14 (characters[1].eido)",
        "game.toml, line 18 (characters[1].items[0].kind)",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CAST + 'board = "islte.csv"', "did you mean 'islet.csv'?"),
        (CAST + 'board = "."', "is not a file"),
        (CAST + "board = 7", "board must name a file"),
        (CAST + 'board = "game.toml"', "lists no 'eidos'"),
        ('board = "islet.csv"\n' + TOML, "both 'board' and 'eidos'"),
        ('picture = "islet.csv"\n' + TOML, "not PNG, JPEG or WebP"),
        ('picture = { data = "?" }\n' + TOML, "not base64"),
    ],
)
def test_a_named_file_that_cannot_be_used_is_one_problem(tmp_path, text, expected):
    (tmp_path / "islet.csv").write_text(BOARD)
    with pytest.raises(ScenarioError, match=expected) as caught:
        load(tmp_path, text)
    assert len(caught.value.problems) == 1


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.toml", "\nname = “Isle”", "a.toml, line 2: not valid TOML"),
        ("a.toml", "name = Isle", "put text in quotes"),
        ("a.toml", "number = 61b", "with no letter"),
        ("a.toml", "x = 1,5", "write a decimal with a point"),
        ("a.toml", "a." * 5000 + "a = 1", "nested too deeply"),
        ("a.json", '{"name": "a",\n"b" 1}', "a.json, line 2: not valid JSON"),
        ("a.json", '{"name": "a", "name": "b"}', "'name' is given twice"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", '{"x": ' + "9" * 5000 + "}", "far too long"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "an old or password-protected workbook"),
        ("a.xlsx", b"PK\x03\x04", "not a readable xlsx workbook"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_unreadable_file_says_why(name, text, expected):
    assert expected in first_problem(name, text)


def test_nothing_sent_to_the_server_opens_a_file(tmp_path):
    board, picture = tmp_path / "islet.csv", tmp_path / "map.png"
    board.write_text(BOARD)
    picture.write_bytes(png())
    document = {"board": str(board), "picture": {"file": str(picture)}, "characters": []}
    opened = []

    def record(event, details):
        if event == "open" and str(details[0]).startswith(str(tmp_path)):
            opened.append(details[0])

    sys.addaudithook(record)
    with pytest.raises(ScenarioError):
        read_scenario(document)
    sent = upload(str(tmp_path / "game.json"), json.dumps(document))
    assert sum("did not come with the scenario" in one.message for one in sent.problems) == 2
    assert opened == []
    load_board(board)
    assert opened, "the hook does see a file being opened"


def test_a_map_with_problems_still_opens_in_the_editor():
    read = upload("My isle.csv", "number,terrain,neighbours\n1,land,2\n2,sea,\n61b,cliff,2\n9,sea,")
    assert (read.kind, read.document["name"]) == ("map", "My isle")
    links = {eido["number"]: eido.get("neighbours", []) for eido in read.document["eidos"]}
    assert links == {1: [2], 2: [1, 10], 10: [2], 9: []}
    assert [one.path for one in read.problems] == ["eidos[2].number", "eidos[3].neighbours"]


def test_a_picture_is_known_by_its_content():
    starts = [png(), b"\xff\xd8\xff\xe0", b"RIFF\0\0\0\0WEBPVP8 "]
    assert list(map(picture_type, starts)) == ["image/png", "image/jpeg", "image/webp"]
    assert picture_type(png().ljust(MAX_PICTURE, b"\0")) == "image/png"
    for other in (b"<svg/>", b"GIF89a", b"RIFF\0\0\0\0WAVE", b"", png().ljust(MAX_PICTURE + 1)):
        with pytest.raises(ScenarioError):
            picture_type(other)
