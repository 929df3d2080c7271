"""The boundaries of the rules, and the clauses that apply only when two of them meet."""

import pytest
from msgspec.structs import replace

from events import commands as do
from events import play
from events.checks import Checked
from events.scenario import DamageRow
from server.rules.refusal import Refusal
from tests.rules.given import (
    DAGGER,
    HERB,
    ROPE,
    SWORD,
    Table,
    grappling,
    pinning,
    pip,
    plain,
    won,
)

A, B = plain("a"), plain("b")
ARMED = plain("b", items=(DAGGER,))


def happened(table, kind):
    return [event for event in table.last if isinstance(event, kind)]


def purposes(table):
    return [check.purpose for check in happened(table, Checked)]


def conditions(table, character):
    return table.game.characters[character].conditions


def test_movement_the_event_roll_and_a_wound_are_each_a_d6():
    table = Table(A, event_roll=True).then(do.RollMovement("a"), 1)
    assert table.dice.asked == [(6, "movement", "a")]
    table.send(do.EndTurn("a"), 6, 1)
    assert table.dice.asked == [(6, "event", "a"), (6, "wound", "a")]


def test_movement_is_rolled_once_a_turn():
    table = Table(A).then(do.RollMovement("a"), 1)
    assert reason_against(table, do.RollMovement("a")) == "already_rolled"


def test_a_tie_goes_to_a_modifier_that_is_higher_by_one():
    table = grappling(plain("a", grapple_bonus=1), B)
    assert won("pin", 11, 11) in table.send(do.Pin("a", "b"), 10, 11)
    assert [check.target for check in happened(table, Checked)] == ["b"]


def test_an_unarmed_critical_hit_is_doubled():
    table = Table(A, B).then(do.Attack("a", "b"), 20, 20, 1, 2)
    assert [(blow.times, blow.damage) for blow in happened(table, play.Struck)] == [(2, 3)]


def test_a_weapon_threatens_from_its_own_critical_range():
    table = Table(plain("a", items=(DAGGER,)), B).then(do.Attack("a", "b", "dagger"), 19, 1, 1)
    assert purposes(table) == ["attack", "critical"]


def test_a_grappler_takes_no_opportunity():
    table = Table(A, ARMED, plain("c")).hold("b", "c").turn_of("a")
    assert purposes(table.then(do.Disarm("a", "b", "dagger"), 20, 1)) == ["disarm"]


def test_the_helpless_take_no_opportunity_even_with_their_fists():
    table = Table(A, plain("b", feats=("improved_unarmed_strike",))).then(do.Harm("b", 30))
    assert purposes(table.then(do.Grapple("a", "b"), 1)) == ["grab"]


def test_a_failed_disarm_is_not_countered_if_the_attacker_is_unarmed():
    table = Table(A, ARMED).then(do.Disarm("a", "b", "dagger"), 1, 1, 20)
    assert purposes(table) == ["opportunity", "disarm"]


def test_a_failed_disarm_is_not_countered_if_the_prize_is_no_weapon():
    table = Table(plain("a", items=(SWORD,)), plain("b", items=(replace(ROPE, carried="held"),)))
    assert purposes(table.then(do.Disarm("a", "b", "rope"), 1, 20)) == ["disarm"]


def test_a_failed_check_breaks_no_pin():
    table = Table(A, B, plain("c")).hold("b", "c").hold("a", "b").pin("b", "c").turn_of("a")
    assert table.then(do.BreakPin("a", "b"), 1, 20)["c"].pinned_by == "b"


def test_a_pin_ends_with_its_pinners_death():
    table = pinning(A, B).then(do.Harm("a", 99))
    assert happened(table, play.PinEnded) == [play.PinEnded("a", "b", "parted")]
    assert table["b"].grappling == ()


def test_a_component_in_hand_serves_whatever_the_other_hand_holds():
    table = grappling(plain("a", items=(DAGGER, replace(HERB, carried="held"))), B)
    table.send(do.Cast("a", "Mist", 0, material=True), 20)
    assert happened(table, play.SpellCast) == [play.SpellCast("a", "Mist", 0, "success")]


def test_only_the_pinned_count_as_having_no_dexterity():
    assert Table(A, pinned_dexterity_zero=True)["a"].ac == 10


@pytest.mark.parametrize("nonlethal", [0, 1])
def test_at_no_hit_points_any_nonlethal_damage_knocks_out(nonlethal):
    table = Table(A, B).then(do.Harm("b", 30))
    if nonlethal:
        table.send(do.Harm("b", nonlethal, nonlethal=True))
    assert conditions(table, "b") == ({"down", "unconscious"} if nonlethal else {"down"})


def test_one_hit_point_is_not_down_and_is_staggered_by_one_bruise():
    table = Table(A, B).then(do.Harm("a", 29)).then(do.Harm("a", 1, nonlethal=True))
    assert conditions(table, "a") == {"staggered"}
    assert table.send(do.EndTurn("a")) == [play.TurnStarted(1, "b")]


def test_a_wound_can_put_a_character_down():
    table = Table(plain("a", hit_points=1), B, event_roll=True).then(do.EndTurn("a"), 6, 6)
    assert conditions(table, "a") == {"down"}


def test_a_row_of_the_damage_table_may_leave_out_its_damage():
    table = Table(A, event_roll=True, damage_table=(DamageRow("light"),))
    assert play.Wounded("a", 4, "light", 0, 30) in table.send(do.EndTurn("a"), 6, 6)


def test_rest_at_home_heals_one_who_has_no_bruises():
    table = Table(plain("a", home=3)).then(do.Harm("a", 5))
    assert play.Recovered("a", "rest", 26, 0) in table.send(do.EndTurn("a"))


def test_nobody_comes_round_in_the_water():
    table = Table(plain("a", eido=10), B).then(do.Harm("a", 30)).then(do.Drift("a"), 2)
    assert table.send(do.EndTurn("a")) == [play.TurnStarted(1, "b")]


def test_a_swimmer_who_dies_is_set_adrift():
    table = Table(A, plain("b", eido=10, swim=1))
    assert play.SetAdrift("b", 10) in table.send(do.Harm("b", 99))


def test_a_swimmer_leaves_a_cliff_by_climbing():
    table = Table(plain("a", eido=7, swim=1)).then(do.RollMovement("a"), 1)
    assert reason_against(table, do.Move("a", (3,))) == "roll_too_low_to_climb"


def test_one_who_is_down_and_drowning_is_pulled_up_before_being_brought_round():
    table = Table(plain("b", eido=10), plain("a", eido=10, swim=1), drowning="rescue")
    table.then(do.Harm("b", 30)).then(do.Drift("b"), 6).turn_of("a").send(do.Rescue("a", "b"))
    assert conditions(table, "b") == {"down"}


def reason_against(table, command):
    with pytest.raises(Refusal) as refused:
        table.send(command)
    return refused.value.reason


def beside_one_who_is_down(**changes):
    other = pip(id="b", hit_points=1, items=(DAGGER, ROPE), **changes)
    return Table(A, other).then(do.Harm("b", 1))


def held_by_four():
    """b holds c too, so a could join that grapple if it had room for one more."""
    table = Table(A, B, *map(plain, "cdef")).hold("b", "c").hold("a", "b")
    for holder in "def":
        table.hold(holder, "a")
    return table.turn_of("a")


@pytest.mark.parametrize(
    ("table", "command", "reason"),
    [
        (beside_one_who_is_down(eido=2), do.Take("a", "dagger"), "nothing_to_take"),
        (beside_one_who_is_down(eido=2), do.Take("a", "rope"), "nothing_to_take"),
        (beside_one_who_is_down(eido=2), do.Rescue("a", "b"), "not_here"),
        (beside_one_who_is_down(eido=3, motion="air"), do.Take("a", "rope"), "out_of_reach"),
        (beside_one_who_is_down(eido=3, motion="air"), do.Rescue("a", "b"), "out_of_reach"),
        (Table(A), do.MoveGrapple("a", 2), "not_grappling"),
        (grappling(A, B), do.MoveGrapple("a", 1), "not_neighbours"),
        (grappling(A, B), do.Draw("a", "nothing"), "no_such_item"),
        (held_by_four(), do.Grapple("a", "c"), "crowded"),
    ],
)
def test_refusal(table, command, reason):
    assert reason_against(table, command) == reason
