"""A program written against a release keeps working. Nothing in `released` is ever edited."""

import copy
import json
from pathlib import Path

import pytest

from scripts.schemas import FOLDER, documents
from tests.promises import surface
from tests.promises.compatibility import Comparison

RELEASES = sorted((Path(__file__).parent / "released").iterdir())
IS_READ = {"requests": True, "scenario": True, "record": True, "messages": False}


def schema(folder, name):
    return json.loads((folder / f"{name}.schema.json").read_text(encoding="utf-8"))


def test_the_published_schemas_are_current():
    stale = [name for name, text in documents().items() if (FOLDER / name).read_text() != text]
    assert not stale, "run: python -m scripts.schemas"


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
@pytest.mark.parametrize("name", IS_READ)
def test_no_schema_of_a_release_is_broken(release, name):
    comparison = Comparison(schema(release, name), schema(FOLDER, name), reading=IS_READ[name])
    assert comparison.breaks == []


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_no_command_flag_or_export_of_a_release_is_broken(release):
    released = (release / "surface.txt").read_text().splitlines()
    assert surface.broken(released, surface.facts()) == []


CHANGES = [
    ("requests", lambda d: d["Move"]["properties"].pop("path"), "Move.path is gone"),
    ("requests", lambda d: d["Join"]["required"].append("after"), "Join.after is now required"),
    ("requests", lambda d: d["Chat"]["properties"]["text"].update(maxLength=9), "maxLength"),
    ("requests", lambda d: d["Gag"]["properties"]["on"].update(default=False), "default"),
    ("requests", lambda d: d["Pin"]["properties"]["type"].update(enum=["Fix"]), "Pin message"),
    ("record", lambda d: d["Landed"]["properties"]["how"]["enum"].remove("crash"), "'crash'"),
    ("messages", lambda d: d["Accepted"]["required"].remove("seq"), "may now be missing"),
    ("messages", lambda d: d["Blown"]["properties"]["origin"].update(type="string"), "integer"),
    ("requests", lambda d: d["Chat"]["properties"].update(loud={"type": "boolean"}), None),
    ("messages", lambda d: d["Blown"]["properties"].update(far={"type": "boolean"}), None),
]


@pytest.mark.parametrize(("name", "change", "expected"), CHANGES)
def test_the_comparison_tells_breaks_from_additions(name, change, expected):
    old = schema(FOLDER, name)
    new = copy.deepcopy(old)
    change(new["$defs"])
    breaks = Comparison(old, new, reading=IS_READ[name]).breaks
    assert expected in breaks[0] if expected else breaks == []


def test_a_lost_flag_and_a_new_demand_are_breaks():
    released = ["errante new", "errante new --url"]
    current = ["errante new", "errante new requires --key", "errante x", "errante x requires y"]
    assert surface.broken(released, current) == ["errante new --url", "errante new requires --key"]
