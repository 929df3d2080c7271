"""The wrestling lesson, played as its description says, reaches every P rule."""

import re

import pytest

from errante.cli.simulation.table import LocalTable
from events import play
from events.checks import Checked
from server.rules.actions import actions
from server.rules.refusal import Refusal
from server.scenarios.bundled import bundled_scenario

LESSON = bundled_scenario("wrestling-lesson")


class Class:
    def __init__(self, seed):
        self.table = LocalTable(LESSON, seed)

    def do(self, character, kind, **fields):
        return self.table.send({"type": kind, "character": character, **fields})

    def refusal(self, character, kind, **fields):
        with pytest.raises(Refusal) as refused:
            self.do(character, kind, **fields)
        return refused.value.rule

    @property
    def ben(self):
        return self.table.views["ben"]["characters"]["ben"]


def checks(events):
    return [event for event in events if isinstance(event, Checked)]


def test_the_description_names_every_pinning_rule():
    assert set(re.findall(r"\bP\d\b", LESSON.description)) == {f"P{n}" for n in range(1, 9)}


@pytest.mark.parametrize("seed", ["a", "b", "c", "d", "e"])
def test_the_steps_reach_every_pinning_rule(seed):
    lesson = Class(seed)
    do = lesson.do

    # Step 1
    while not lesson.ben["grappling"]:
        do("hilda", "Grapple", target="ben")
    unpinned_ac = lesson.ben["ac"]
    assert play.Pinned("hilda", "ben", renewed=False) in do("hilda", "Pin", target="ben")
    assert play.Gagged("hilda", "ben") in do("hilda", "Gag")
    forbidden = {
        ruled_out.reason
        for ruled_out in actions(lesson.table.game, "hilda").ruled_out
        if ruled_out.rule == "P6"
    }
    assert forbidden >= {
        "pinning_weapon",
        "pinning_escape",
        "pinning_retrieve",
        "pinning_second",
        "pinning_break_pin",
    }
    do("hilda", "EndTurn")

    # Step 2
    assert lesson.refusal("ben", "Say", text="Help") == "P3"
    assert lesson.refusal("ben", "RollMovement") == "P7"
    [attempt] = checks(do("ben", "Escape"))
    assert (attempt.rule, lesson.ben["pinned_by"]) == ("P8", "hilda")
    do("ben", "EndTurn")

    # Step 3
    assert checks(do("cora", "Attack", target="ben"))[0].against == unpinned_ac - 4
    do("cora", "EndTurn")

    # Step 4
    assert checks(do("hilda", "Disarm", target="ben", item="purse"))[0].rule == "P4"
    assert "purse" not in lesson.ben["items"]
    assert play.Pinned("hilda", "ben", renewed=True) in do("hilda", "Pin", target="ben")
    assert checks(do("hilda", "Damage", target="ben"))[0].rule == "P2"
    do("hilda", "Orders", resist=False)
    do("hilda", "EndTurn")

    # Steps 5 and 6
    assert play.Escaped("ben", out_of="pin") in do("ben", "Escape")
    assert list(lesson.ben["grappling"]) == ["hilda"]
    do("ben", "EndTurn")
    do("cora", "EndTurn")

    # Step 7
    do("hilda", "Pin", target="ben")
    assert checks(do("hilda", "UseWeapon", target="ben"))[0].rule == "P2"
    assert play.Released("hilda", "ben") in do("hilda", "Release")
    assert (list(lesson.ben["grappling"]), lesson.ben["pinned_by"]) == ([], None)
