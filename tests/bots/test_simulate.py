"""`errante simulate`, and the bundled hunts that were tuned with it."""

import json
from collections import Counter
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from errante.bots import Bot
from errante.cli.simulation.games import Series, play_series
from errante.cli.simulation.result import Death, Result
from errante.cli.simulation.summary import Rounds, sum_up
from errante.cli.simulation.table import LocalTable
from events import commands as do
from events.scenario import DamageRow
from server.scenarios.bundled import bundled_scenario
from tests.rules.given import SWORD, Table, pip, plain
from tests.support.server_process import run_errante

HUNT = bundled_scenario("coin-hunt")
RACE = bundled_scenario("coin-race")


def simulated(scenario, games):
    series = Series(scenario, seed=7, games=games, max_rounds=200)
    return sum_up(series, list(play_series(series, jobs=1)))


def test_the_coin_hunt_keeps_its_shape():
    summary = simulated(HUNT, 40)
    assert summary.endings == {"together": 40}
    assert 12 <= summary.rounds.median <= 25
    assert summary.happenings["lifted"].games >= 0.8 * 40
    assert summary.happenings["pinned"].games >= 0.5 * 40
    assert summary.happenings["died"].games <= 0.15 * 40


def test_two_hunters_finish_the_hunt():
    two = replace(HUNT, characters=HUNT.characters[2:])
    assert set(simulated(two, 5).endings) <= {"together", "all_dead"}


def test_each_race_has_one_winner():
    summary = simulated(RACE, 10)
    assert summary.endings == {"race": 10}
    assert sum(summary.winners.values()) == 10


def test_the_race_differs_from_the_hunt_only_in_its_goal():
    options = replace(RACE.options, goal="together")
    assert replace(RACE, name=HUNT.name, description=HUNT.description, options=options) == HUNT
    prompted = {region.name for region in HUNT.regions}
    assert prompted == {eido.region for eido in HUNT.eidos if eido.terrain not in ("sea", "reef")}


def test_a_racing_bot_sees_no_coin_and_only_its_own_clues():
    table = LocalTable(RACE, "clues")
    bot = Bot(table.views["tansy"]["board"])
    while len({clue.character for clue in table.game.clues}) < 2:
        character = table.game.turn.character
        table.send(bot.choose(table.views[character], character, table.offers(character)))
    for character, view in table.views.items():
        own = [clue.eidos for clue in table.game.clues if clue.character == character]
        assert [tuple(clue["eidos"]) for clue in view["clues"]] == own
        assert [coin["eido"] for coin in view["coins"]] == [None] * 3


@pytest.mark.parametrize(
    ("sheet", "command", "faces", "cause"),
    [
        (pip(motion="air"), do.Drift("pip"), (6, 1), "crash"),
        (pip(eido=10, motion="air"), do.Drift("pip"), (6,), "drowning"),
        (pip(eido=12), do.Drift("pip"), (4, 1), "reef"),
        (plain("pip", eido=7), do.EndTurn("pip"), (6, 1), "fall"),
        (plain("pip"), do.EndTurn("pip"), (6, 1), "stumble"),
        (
            plain("pip", strength=40, items=(SWORD,)),
            do.Attack("pip", "b", "sword"),
            (9, 1),
            "blows",
        ),
    ],
)
def test_a_death_is_put_down_to_its_cause(sheet, command, faces, cause):
    deadly = (DamageRow("fatal", damage=0),)
    table = Table(sheet, plain("b", hit_points=1), event_roll=True, damage_table=deadly)
    result = Result()
    result.count(table.then(command, *faces).last, table.game)
    assert result.deaths == [Death(cause, npc=False)]


def test_lengths_leave_out_the_games_that_were_cut_off():
    results = [Result("together", rounds, landings=Counter({8: 2})) for rounds in range(1, 21)]
    summary = sum_up(Series(HUNT, 1, 21, 200), [*results, Result("cut_off", 200)])
    assert summary.rounds == Rounds(min=1, p10=2, median=10.5, mean=10.5, p90=18, max=20)
    assert (summary.endings, summary.landings) == ({"together": 20, "cut_off": 1}, {8: 40})


def test_a_seed_gives_the_same_games_on_any_number_of_cores(tmp_path):
    arguments = ["simulate", "coin-race", "--games", 12, "--seed", 3, "--json"]
    alone = run_errante(*arguments, "--jobs", 1, PYTHONHASHSEED="1")
    shared = run_errante(*arguments, "--jobs", 2, "--heat-map", tmp_path / "wind.svg")
    assert (alone.returncode, shared.returncode) == (0, 0), shared.stderr
    assert alone.stdout == shared.stdout
    assert json.loads(alone.stdout)["endings"] == {"race": 12}
    drawing = ElementTree.parse(tmp_path / "wind.svg").getroot()
    assert "where the wind drops people" in "".join(drawing.itertext())


def test_another_seed_gives_other_games():
    first, second = (list(play_series(Series(RACE, seed, 1, 200), 1)) for seed in (1, 2))
    assert first != second


def test_games_with_an_open_goal_are_cut_off_and_said_to_be():
    done = run_errante("simulate", "cliff-edge", "--games", 2, "--max-rounds", 10)
    assert done.returncode == 0
    assert "cut off after round 10" in done.stdout
    assert "The goal is open" in done.stdout
    assert "Median" not in done.stdout


def test_a_table_that_starts_paused_is_played_all_the_same():
    paused = replace(RACE, options=replace(RACE.options, start_paused=True, round_limit=1))
    assert simulated(paused, 1).endings == {"round_limit": 1}


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["no-such-file.toml"], 1, "no-such-file.toml"),
        (["coin-race", "--heat-map", "wind.png"], 2, "name it .svg"),
    ],
)
def test_bad_input_is_named(arguments, code, cause):
    done = run_errante("simulate", *arguments)
    assert (done.returncode, done.stdout) == (code, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
