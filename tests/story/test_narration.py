"""The sentences, and that the page and the command line tell a game alike."""

import json
import re
import subprocess
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from events import commands as do
from events import table_commands as ask
from events.record import Event
from projections.catalogue import LANGUAGES
from projections.narration import tell
from projections.view import secrets_for, view_of
from tests.rules import given
from tests.story import games

SEEDS = (17, 6, 21, 9)
"""Between them, these games come to every event that the scripted ones do not."""


def texts(step, seat="gm", language="en"):
    return [line.text for line in tell(step, seat, language)]


def has_an_empty_gap(line):
    ours = (text.replace(games.HOSTILE, "name") for text in (line.text, *line.details))
    return any(re.search(r"[{}]|  | [,.:]|\(\)|None|^ | $", text) for text in ours)


def in_node(told_games):
    clue = {"kind": "terrain", "terrain": "gorse", "region": None, "number": None}
    request = {"languages": LANGUAGES, "games": told_games, "clue": clue}
    script = Path(__file__).with_name("tell_in_node.mjs")
    done = subprocess.run(
        ["node", script], input=msgspec.json.encode(request), capture_output=True, check=False
    )
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def as_the_page_has_it(step, seat):
    record = msgspec.Raw(step.reading.stored.record)
    commit = {"record": record, "secrets": secrets_for(step, seat)}
    return {"commit": commit, "view": view_of(step.after, seat)}


@pytest.mark.parametrize(
    ("over", "faces", "story"),
    [
        (
            7,
            [1],
            [
                "Pip rolls 1, and is blown from Eido 7 to Eido 10.",
                "Pip lands softly on the water in Eido 10, and is adrift.",
            ],
        ),
        (10, [4], ["Pip rolls 4, and is blown from Eido 10 to Eido 7."]),
        (
            7,
            [6, 5],
            [
                "Pip rolls 6, and is hurled to the ground in Eido 7!",
                "Pip rolls 5 for the wound: a serious one. Hit points: 6.",
            ],
        ),
        (
            10,
            [6],
            [
                "Pip rolls 6, and is hurled into the sea in Eido 10!",
                "Pip drowns in Eido 10.",
                "Round 1 · Ana's turn",
            ],
        ),
    ],
)
def test_the_wind_is_told_with_its_dice(over, faces, story):
    table = games.on_the_islet("air")
    table.send(do.Place("pip", over, "air"))
    assert texts(table.send(do.Drift("pip"), *faces)) == story


def test_a_check_opens_to_its_arithmetic():
    table = games.on_the_islet()
    table.send(do.EndTurn("pip"))
    grab, hold, grappled, blow = tell(table.send(do.Grapple("ana", "bran"), 4, 10, 14, 2), "gm")
    assert (grab.text, grab.characters) == (
        "Ana grabs at Bran: 12 against AC 12, a hit.",
        ("ana", "bran"),
    )
    assert grab.details[:2] == (
        "Ana: d20 (4) + 6 base attack + 2 Strength = 12",
        "Bran's AC: 10 + 2 Dexterity = 12",
    )
    assert hold.details[-1].startswith("Rule G2: the higher total wins")
    assert (grappled.kind, grappled.text) == ("fight", "Ana grapples Bran!")
    assert blow.details == ("Dice (2) + 2 Strength → 4",)

    pin = tell(table.send(do.Pin("ana", "bran"), 9, 9, 12, 11), "gm")[0]
    assert pin.text == "Ana tries to pin Bran, and succeeds: 12 against 12, then 15 against 14."
    assert pin.details[2] == "Ana, again: d20 (12) + 1 base attack + 2 Strength = 15"


def test_a_critical_hit_shows_how_its_damage_adds_up():
    table = games.on_the_islet()
    table.send(do.Give("ana", given.AXE))
    table.send(do.EndTurn("pip"))
    attack, _, blow = tell(table.send(do.Attack("ana", "bran", "axe"), 20, 15, 1, 2, 3), "gm")
    assert attack.text == "Ana attacks Bran: a natural 20 against AC 15, a hit."
    assert blow.text == "Ana deals 15 damage to Bran with “axe”. Hit points: 5."
    assert blow.details == ("Dice (1 + 2 + 3) + 3 × (+ 2 Strength + 1 two hands) → 15",)


def test_a_secret_is_marked_and_told_only_to_its_audience():
    step = games.on_the_islet().send(ask.Narrate("A gull winks", seat="pip"))
    for seat in ("gm", "pip"):
        (line,) = tell(step, seat)
        assert (line.text, line.secret) == ("To Pip alone: A gull winks", True)
    assert texts(step, "ana") == texts(step, "spectator") == []


def test_a_reserve_lends_no_name_to_what_players_read():
    table = games.on_the_islet()
    table.send(do.AddCharacter(given.bran(id="spy", name="The Duke", reserve=True)))
    step = table.send(do.AddCharacter(given.bran(id="hat", name="A Hat")))
    assert texts(step, "pip") == ["The GM brings A Hat into the game, in Eido 3."]
    assert texts(table.send(do.RemoveCharacter("spy")), "pip") == []


def test_the_page_tells_every_event_as_the_command_line_does():
    tables = [games.short_game(), games.hostile_game(), games.housekeeping_game()]
    tables += map(games.random_game, SEEDS)
    seen = [(list(table.timeline.steps()), "gm") for table in tables]
    seen.append((list(games.short_game().timeline.steps()), "pip"))
    met = {type(event) for steps, _ in seen for step in steps for event in step.reading.events()}
    assert [kind.__name__ for kind in get_args(Event) if kind not in met] == ["Commanded"]

    told = in_node([[as_the_page_has_it(step, seat) for step in steps] for steps, seat in seen])
    for language in LANGUAGES:
        for (steps, seat), page in zip(seen, told[language]["lines"], strict=True):
            for step, page_lines in zip(steps, page, strict=True):
                lines = tell(step, seat, language)
                assert json.loads(msgspec.json.encode(lines)) == page_lines
                assert not any(map(has_an_empty_gap, lines)), lines
    assert (told["en"]["clue"], told["ru"]["purpose"]) == ("It lies on a gorse cliff.", "урон")


def test_the_page_passes_over_an_event_that_it_does_not_know():
    step = games.on_the_islet().send(do.Pause())
    page = json.loads(msgspec.json.encode(as_the_page_has_it(step, "gm")))
    page["commit"]["record"]["events"] += [{"type": "Eclipsed"}, {"type": "constructor"}]
    ((lines,),) = in_node([[page]])["en"]["lines"]
    assert [line["text"] for line in lines] == ["The GM pauses the table."]
