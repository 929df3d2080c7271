import json

import msgspec
import pytest

from events.scenario import DAMAGE_TABLE, Scenario
from server.scenarios.problems import MAX_PROBLEMS
from server.scenarios.reader import read_scenario
from tests.scenarios.samples import eido, problems_of, scenario, upload, with_pip

ISLET = [eido(20, neighbours=[21]), eido(21, "gorse")]
WITH_ISLET = [*scenario()["eidos"], *ISLET]
PICTURE = {"digest": "0" * 64, "media_type": "image/png", "width": 4, "height": 2.5, "x": -1}


def test_links_run_both_ways_in_rising_order():
    links = {one.number: one.neighbours for one in read_scenario(scenario()).eidos}
    assert links == {7: (3, 9, 10), 3: (7,), 9: (7,), 10: (7,)}


def test_every_default_is_filled():
    read = read_scenario(with_pip(eido=10, dexterity=14, items=[{"id": "rope"}]))
    pip = read.characters[0]
    assert (pip.name, pip.motion, pip.escape_artist) == ("pip", "adrift", 2)
    assert (read.name, pip.items[0].name, read.damage_table) == ("Untitled", "rope", DAMAGE_TABLE)


def test_its_own_output_reads_the_same_and_fits_the_log():
    eidos = [eido(1, neighbours=[2], x=0.5, y=1 / 3), eido(2, "mar", x=2, y=0)]
    once = read_scenario(
        scenario(eidos=eidos, characters=[{"id": "a", "eido": 1}], picture=PICTURE)
    )
    stored = msgspec.json.encode(once)
    assert read_scenario(json.loads(stored)) == once
    assert msgspec.json.decode(stored, type=Scenario) == once


def test_fractional_coordinates_are_scaled_together_with_the_picture():
    outline = [[0, 0], [1.25, 0], [0, 1]]
    eidos = [eido(7, neighbours=[3], x=0.5, y=-1, outline=outline), eido(3, x=2, y=0)]
    read = read_scenario(scenario(eidos=eidos, picture=PICTURE))
    assert [(one.x, one.y) for one in read.eidos] == [(50, -100), (200, 0)]
    assert read.eidos[0].outline == ((0, 0), (125, 0), (0, 100))
    assert (read.picture.x, read.picture.width, read.picture.height) == (-100, 400, 250)


@pytest.mark.parametrize(
    "eidos",
    [
        [eido(0, neighbours=[7]), eido(7)],
        [eido(7, "sea", [8]), eido(8, "reef")],
        [eido(number, neighbours=[(number + 1) % 9]) for number in range(9)],
        WITH_ISLET,
    ],
    ids=["Eido 0", "no land", "a ring named on one side", "separate parts"],
)
def test_odd_boards_open(eidos):
    assert len(read_scenario(scenario(eidos=eidos)).eidos) == len(eidos)


def test_spelling_case_and_spaces_make_no_difference():
    untidy = {
        " Eidos": [
            {"Number": 7.0, "TERRAIN": " Acantilado ", "neighbors": "3; 9,10"},
            {"number": "3", "terrain": "Terra"},
            {"number": 9, "terrain": "суша", "neighbours": 7},
            {"number": 10, "terrain": "MAR", "name": None},
        ],
        "characters": [{"id": " pip", "Eido": "7", "Size": "Tiny", "Hit Points": 4, "armor": 1}],
        "$schema": "scenario.schema.json",
    }
    assert read_scenario(untidy) == read_scenario(with_pip(size="tiny", hit_points=4, armour=1))


def test_every_problem_is_reported_at_once():
    document = {
        "eidos": [
            eido(1, "clif", [2, 99]),
            eido(2),
            eido(2),
            eido("61b", neighbours=[1]),
            eido(5),
            *ISLET,
        ],
        "characters": [{"id": "pip", "eido": 1, "climb": 7, "windbourne": True}],
        "coins": [{"eido": 20}],
        "options": {"goal": "race"},
    }
    assert [": ".join(problem.split(": ")[:2]) for problem in problems_of(document)] == [
        "characters[0].climb: climb 7 is above 6",
        "characters[0].windbourne: unknown field 'windbourne'",
        "coins[0].eido: the coin in Eido 20 is unreachable for every character",
        "eidos[0].neighbours: neighbour 99 is not an Eido on the board",
        "eidos[0].terrain: unknown terrain 'clif'",
        "eidos[2].number: number 2 is used twice, first at eidos[1].number",
        "eidos[3].number: number '61b' has a letter, and the wind compares numbers",
        "eidos[4].neighbours: Eido 5 has no neighbour",
        "options.goal: the goal 'race' needs homes, and no player's character has one",
    ]


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        ([], "expected a table of fields, not a list"),
        (scenario(colour="red"), "colour: unknown field 'colour'"),
        (scenario(characters=[]), "characters: characters is empty"),
        (scenario(eidos=[]), "eidos: eidos is empty"),
        (scenario(name="x" * 101), "name has 101 characters"),
        (scenario(name="\ud800"), "half of a character"),
        (scenario(Name="a", name="b"), "'name' is given twice"),
        (scenario(options={"goal": "racing"}), "unknown goal 'racing'"),
        (scenario(eidos=[eido(7, neighbours=[7])]), "Eido 7 has no neighbour"),
        (scenario(eidos=[eido(7, x=1), eido(3, neighbours=[7])]), "x is given without y"),
        (scenario(eidos=[{"number": 7, "terain": "land"}, eido(3, "sea", [7])]), "mean 'terrain'?"),
        (with_pip(eido=4), "characters[0].eido: "),
        (with_pip(eido=True), "eido must be a whole number, not true"),
        (with_pip(eido=7.5), "eido must be a whole number, not 7.5"),
        (with_pip(eido="1.000"), "eido '1.000' is ambiguous"),
        (with_pip(eido=10**5000), "a huge number"),
        (with_pip(id="bot:pip"), "leave out colons"),
        (with_pip(motion="air"), "characters[0].motion: "),
        (with_pip(reserve=True), "every character is in reserve"),
        (with_pip(windborne="perhaps"), "must be true or false"),
        (with_pip(items=[{"id": "a", "kind": "weapon", "grip": "light"}]), "items[0].damage: "),
        (with_pip(home=20) | {"eidos": WITH_ISLET}, "home 20 is unreachable for 'pip'"),
        (with_pip(home=3) | {"options": {"goal": "together"}}, "needs coins"),
        (scenario(characters=[{"id": "a", "eido": 7}] * 2), "the id 'a' is used twice"),
        (scenario(coins=[{"eido": 10}]), "a coin is in Eido 10, at sea"),
        (scenario(coins=[{"eido": 4}]), "Eido 4, which is not on the board"),
        (scenario(coins=[{"terrain": ["gorse"]}]), "no gorse Eido to hide a coin in"),
        (scenario(coins=[{"terrain": ["sea"]}]), "cannot be hidden at sea"),
        (scenario(coins=[{"terrain": ["gorse"]}], eidos=WITH_ISLET), "21, which is unreachable"),
        (scenario(coins=[{"eido": 3, "terrain": ["land"]}]), "both an eido and a terrain"),
        (scenario(sea_table={"sea": ["stay"] * 5}), "sea has 5 entries: give exactly 6"),
        (scenario(damage_table=[{"wound": "none", "up_to": 3}]), "the figures above 3"),
        (scenario(damage_table=[{"wound": "none"}, {"wound": "light"}]), "'up_to' is missing"),
        (
            scenario(damage_table=[{"wound": "none", "up_to": top} for top in (3, 2, None)]),
            "up_to 2 comes after 3",
        ),
        (scenario(regions=[{"name": "Moor"}] * 2), "has texts twice"),
        ({"board": "islet.csv", "characters": scenario()["characters"]}, "`errante new`"),
        (scenario(picture={"file": "map.png"}), "named by its digest"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_fault_is_one_problem_that_names_it(document, expected):
    (problem,) = problems_of(document)
    assert expected in problem


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        (scenario(eidos=WITH_ISLET), "no character can reach 2 of the Eidos, such as 20"),
        (scenario(eidos=[eido(7, neighbours=[7, 3]), eido(3)]), "Eido 7 lists itself"),
        (with_pip(home=10), "the home of 'pip' is at sea"),
        (scenario(regions=[{"name": "Moor"}]), "no Eido is in the region 'Moor'"),
        (
            scenario(eidos=[eido(7), eido(8, "sea", [7, 9]), eido(9)], coins=[{"eido": 9}]),
            "the coin in Eido 9 is across the sea, and nobody can swim",
        ),
    ],
)
def test_what_is_merely_odd_is_a_notice(document, expected):
    read = upload("odd.json", json.dumps(document))
    assert (read.problems, [notice.message for notice in read.notices]) == ((), [expected])


def test_a_damage_row_costs_what_its_wound_usually_does():
    rows = [{"wound": "serious", "up_to": 2}, {"wound": "mortal", "damage": 5}]
    assert [row.damage for row in read_scenario(scenario(damage_table=rows)).damage_table] == [3, 5]


def test_characters_may_carry_the_same_kind_of_item():
    guards = [{"id": name, "eido": 3, "items": [{"id": "spear"}]} for name in "abc"]
    items = [one.items[0] for one in read_scenario(scenario(characters=guards)).characters]
    assert [item.id for item in items] == ["spear", "spear-2", "spear-3"]
    assert {item.name for item in items} == {"spear"}


def test_the_list_of_problems_is_bounded():
    problems = problems_of(scenario(eidos=[eido(number) for number in range(MAX_PROBLEMS * 2)]))
    assert len(problems) == MAX_PROBLEMS + 1
    assert problems[-1].startswith("stopped after")
