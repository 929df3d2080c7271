"""The bundled scenarios, the starter, the schema and the manual agree with the reader."""

import json
import re
import tomllib
from pathlib import Path

import msgspec
import pytest
from jsonschema import Draft202012Validator

from server.scenarios.bundled import bundled_names, bundled_path, bundled_scenario
from server.scenarios.files import load_scenario
from server.scenarios.reader import ScenarioError, read_scenario
from server.scenarios.schema import scenario_schema
from server.scenarios.starter import starter_scenario
from tests.scenarios.samples import eido, scenario, with_pip

DOCS = Path(__file__).parents[2] / "docs"
SCHEMA = (DOCS / "schemas" / "scenario.schema.json").read_text(encoding="utf-8")
VALIDATOR = Draft202012Validator(json.loads(SCHEMA))


def test_the_published_schema_is_current():
    Draft202012Validator.check_schema(json.loads(SCHEMA))
    advice = "run: python -m server.scenarios.schema > docs/schemas/scenario.schema.json"
    assert json.loads(SCHEMA) == json.loads(scenario_schema()), advice


@pytest.mark.parametrize("name", bundled_names())
def test_a_bundled_scenario_is_sound_and_fits_the_schema(name):
    assert load_scenario(bundled_path(name)).notices == ()
    VALIDATOR.validate(tomllib.loads(bundled_path(name).read_text(encoding="utf-8")))


def test_a_scenario_from_the_log_fits_the_schema():
    VALIDATOR.validate(json.loads(msgspec.json.encode(bundled_scenario("cliff-edge"))))


@pytest.mark.parametrize(
    "document",
    [scenario(eidos=[eido(1, "clif")]), scenario(board="a.csv"), scenario(x=1), with_pip(climb=7)],
)
def test_the_schema_catches_mistakes(document):
    assert VALIDATOR.is_valid(scenario())
    assert not VALIDATOR.is_valid(document)


@pytest.mark.parametrize("name", ["../bundled/cliff-edge", "cliff-edge.toml", "", "cliff\0"])
def test_a_bundled_name_is_never_a_path(name):
    with pytest.raises(ScenarioError, match="no bundled scenario"):
        bundled_scenario(name)


def test_cliff_edge_holds_the_board_of_the_worked_examples():
    board = {one.number: one for one in bundled_scenario("cliff-edge").eidos}
    assert (board[7].neighbours, board[10].neighbours) == ((3, 9, 10), (7, 11))
    assert [board[n].terrain for n in (7, 3, 9, 10, 11)] == ["cliff", "land", "land", "sea", "sea"]


def test_the_starters_commented_examples_work():
    uncommented = re.sub(r"(?m)^# (?=\[|(?!picture)\w+ = )", "", starter_scenario())
    document = tomllib.loads(uncommented)
    VALIDATOR.validate(document)
    read = read_scenario(document)
    assert (len(read.characters), len(read.regions), len(read.damage_table)) == (3, 1, 3)


def test_the_manuals_examples_are_one_playable_scenario(tmp_path):
    manual = (DOCS / "scenarios.md").read_text(encoding="utf-8")
    text = "\n".join(re.findall(r"(?s)```toml\n(.*?)```", manual))
    (table,) = re.findall(r"(?s)```csv\n(.*?)```", manual)
    (tmp_path / "islet.csv").write_text(table, encoding="utf-8")
    (tmp_path / "islet.toml").write_text(text, encoding="utf-8")
    VALIDATOR.validate(tomllib.loads(text))
    assert load_scenario(tmp_path / "islet.toml").notices == ()
