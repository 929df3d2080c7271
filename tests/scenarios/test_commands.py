import json
from pathlib import Path
from xml.etree.ElementTree import parse

import pytest
from typer.testing import CliRunner

from errante.cli.failure import Failure
from errante.cli.scenario import app
from tests.scenarios.samples import eido, scenario
from tests.scenarios.test_tiled import layer, tmx

BOARD = "number,terrain,neighbours\n1,land,2\n2,land,4\n3,gorse,4\n4,sea,\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("islet.csv").write_text(BOARD)
    Path("hex.tmx").write_text(tmx(layer()))


def run(line):
    return CliRunner().invoke(app, line.split())


def test_the_starter_is_playable():
    assert run("init").exit_code == 0
    checked = run("check scenario.toml")
    assert (
        checked.stdout == "My island is playable: 7 Eidos, 2 characters, 1 coin, goal together.\n"
    )


def test_a_starter_on_the_gms_own_map_is_playable_from_another_folder():
    Path("games").mkdir()
    run("init games/hex --board hex.tmx --sea-tiles 2")
    assert run("check games/hex.toml").stdout.startswith("My island is playable: 9 Eidos")
    assert "6 on land and 3 at sea" in run("board games/hex.toml").stdout


@pytest.mark.parametrize("line", ["init mine.toml", "board islet.csv --spreadsheet mine.csv"])
def test_the_gms_work_is_replaced_only_by_force(line):
    mine = Path(line.split()[-1])
    mine.write_text("mine")
    assert "--force" in str(run(line).exception)
    assert mine.read_text() == "mine"
    assert run(f"{line} --force").exit_code == 0
    assert mine.read_bytes() != b"mine"


def test_check_lists_every_problem_and_fails():
    run("init")
    text = Path("scenario.toml").read_text().replace('"cliff", n', '"clif", n')
    Path("scenario.toml").write_text(text.replace("climb = 3", "climb = 7"))
    checked = run("check scenario.toml")
    assert checked.stdout.splitlines() == [
        "scenario.toml, line 14 (eidos[3].terrain): unknown terrain 'clif': did you mean 'cliff'?",
        "scenario.toml, line 45 (characters[0].climb): climb 7 is above 6: use 1 to 6",
    ]
    assert repr(checked.exception) == repr(Failure("2 problems with scenario.toml"))


@pytest.mark.parametrize(
    "line", ["check gone.toml", "check islet.csv", "board .", "init no/a.toml"]
)
def test_an_expected_error_is_a_failure(line):
    assert isinstance(run(line).exception, Failure)


@pytest.mark.parametrize(
    "rest", ["", "islet.csv --seed 1", "hex.tmx --sea-tiles x", "islet.csv --svg islet.csv"]
)
def test_a_usage_error_exits_2(rest):
    assert run(f"board {rest}").exit_code == 2


def test_json_is_all_that_goes_to_standard_output():
    shown = run("board hex.tmx --json --svg hex.svg")
    assert len(json.loads(shown.stdout)["eidos"]) == 9
    assert "no sea tiles are named" in shown.stderr
    assert parse("hex.svg").getroot().tag.endswith("svg")


def test_the_coast_becomes_cliffs_and_gorse_stays():
    eidos = json.loads(run("board islet.csv --coast-cliffs --json").stdout)["eidos"]
    assert [one["terrain"] for one in eidos] == ["land", "cliff", "gorse", "sea"]


@pytest.mark.parametrize("table", ["isle.csv", "isle.tsv", "isle.xlsx"])
def test_a_generated_island_survives_being_a_table(table):
    generated = run(f"board --seed 3 --land 6 --sea 5 --spreadsheet {table} --json")
    assert run(f"board {table} --json").stdout == generated.stdout
    assert len(json.loads(generated.stdout)["eidos"]) == 11


@pytest.mark.parametrize("line", ["check a.json", "board a.json", "board a.json --json"])
def test_a_file_cannot_steer_the_terminal(line):
    text = "\x1b]0;title\x07\u202e"
    eidos = [eido(7, neighbours=[1], region=text), eido(1)]
    Path("a.json").write_text(json.dumps(scenario(name=text, eidos=eidos)))
    shown = run(line).stdout
    assert "]0;title" in shown
    assert shown.replace("\n", "").isprintable()
