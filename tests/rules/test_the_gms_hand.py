"""T5 where it meets the reserve, the helpless and a turn that is under way."""

import pytest

from events import commands as do
from events import play
from events.overrules import Healed, ReserveAdded
from events.scenario import Region
from events.values import MAX_CHARACTERS
from projections.game import start_game
from server.rules.decide import decide
from server.rules.outcome import Secretly
from tests.rules.given import DAGGER, ROPE, LoadedDice, Table, fold, grappling, pip, plain
from tests.rules.test_fine_print import A, B, happened, reason_against

LATE = plain("late", reserve=True, items=(ROPE,))


def test_healing_starts_from_the_hit_points_that_are_left():
    assert Table(A).then(do.Harm("a", 5)).send(do.Heal("a", 2)) == [Healed("a", 2, 27, 0)]


def test_the_helpless_stand_on_land_and_hold_nothing():
    table = Table(A, B).then(do.Harm("b", 30)).then(do.Place("b", 1)).then(do.Give("b", DAGGER))
    assert (table["b"].motion, table.game.characters["b"].held) == ("ground", [])


def test_placing_a_grappler_elsewhere_on_land_ends_the_hold():
    assert grappling(A, B).then(do.Place("b", 1))["a"].grappling == ()


def test_placing_in_the_water_leaves_the_drift_owed():
    assert Table(plain("a", eido=10)).then(do.Place("a", 11)).game.turn.must_drift


def test_placing_another_leaves_the_drift_owed():
    assert Table(plain("a", eido=10), B).then(do.Place("b", 1)).game.turn.must_drift


def test_one_in_reserve_is_a_secret_even_with_an_eido():
    (added,) = Table(A).send(do.AddCharacter(LATE))
    assert (type(added.event), added.audience) == (ReserveAdded, "gm")


def test_one_from_the_reserve_may_enter_on_the_wind():
    assert Table(A, pip(reserve=True)).then(do.Place("pip", 3, "air"))["pip"].motion == "air"


def test_a_sheet_comes_and_goes_with_its_character():
    table = Table(A, B).then(do.AddCharacter(plain("c"))).then(do.RemoveCharacter("b"))
    assert list(table.game.sheets) == ["a", "c"]


def test_placing_one_who_is_in_play_turns_on_no_secret():
    table = Table(A, LATE)
    public = [event for event in table.log[1:] if not isinstance(event, Secretly)]
    seen_by_all = fold(start_game(table.log[0]), public)
    assert decide(seen_by_all, do.Place("a", 1), LoadedDice()) == table.send(do.Place("a", 1))


def test_the_regions_prompts_reach_the_game():
    regions = (Region("Heath", plant="Heather"),)
    assert Table(A, regions=regions).game.regions == regions


def test_play_goes_on_after_a_pause():
    assert not Table(A).then(do.Pause()).then(do.Resume()).game.paused


def test_a_skipped_turn_uses_up_a_shock():
    table = Table(A, event_roll=True).then(do.EndTurn("a"), 6, 3)
    assert play.ConditionLost("a", "shock") in table.send(do.SkipTurn())


@pytest.mark.parametrize(
    ("table", "faces"),
    [
        pytest.param(Table(A, B), (20, 1), id="the winner has the turn"),
        pytest.param(Table(A, B).then(do.Attack("a", "b"), 1), (1, 20), id="it has attacked"),
        pytest.param(Table(plain("a", eido=10), B).then(do.Drift("a"), 2), (1, 20), id="drifted"),
    ],
)
def test_initiative_starts_no_turn_when(table, faces):
    assert happened(table.then(do.RollInitiative(), *faces), play.TurnStarted) == []


def test_initiative_starts_no_turn_when_everyone_is_away():
    table = Table(A).then(do.MarkAway("a")).then(do.RollInitiative(), 10)
    assert table.game.turn.character is None


@pytest.mark.parametrize(
    ("table", "command", "reason"),
    [
        (Table(A).then(do.MarkAway("a")), do.SkipTurn(), "nobodys_turn"),
        (Table(A, B).then(do.Harm("b", 99)), do.Harm("b", 1), "is_dead"),
        (Table(A, LATE), do.AddCharacter(plain("late")), "character_id_taken"),
        (Table(A, LATE), do.AddCharacter(plain("new", items=(ROPE,))), "item_id_taken"),
        (
            Table(LATE, *(plain(f"c{n}") for n in range(MAX_CHARACTERS - 1))),
            do.AddCharacter(plain("new")),
            "too_many_characters",
        ),
    ],
)
def test_refusal(table, command, reason):
    assert reason_against(table, command) == reason
