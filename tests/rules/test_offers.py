"""Which commands `actions` tries, and the rule and the odds that it gives for each."""

import pytest

from events import commands as do
from server.rules.actions import actions, offers_by_type
from tests.rules.given import (
    DAGGER,
    HERB,
    ROPE,
    SWORD,
    Table,
    grappling,
    loose,
    pinning,
    pip,
    plain,
)

A, B = plain("a"), plain("b")
ARMED = plain("b", items=(DAGGER,))


def offered(table):
    return [offer.command for offer in actions(table.game, "a").offers]


def ruled_out(table):
    return [refused.command for refused in actions(table.game, "a").ruled_out]


def of_type(kind, commands):
    return [command for command in commands if isinstance(command, kind)]


def onlooker():
    """b pins c, and a holds b."""
    return Table(A, B, plain("c")).hold("b", "c").hold("a", "b").pin("b", "c").turn_of("a")


# Between equals an opposed check is 1/2, and a d20 reaches AC 10 with 11/20.
# A lead of 4 wins 280 of the 400 pairs of faces, and a deficit of 4 wins the other 120.
@pytest.mark.parametrize(
    ("table", "command", "rule", "chance"),
    [
        (Table(A, B), do.Attack("a", "b"), "F2", "11/20"),
        (grappling(A, B), do.Attack("a", "b"), "G5", "7/20"),
        (Table(A, B), do.Grapple("a", "b"), "G2", "11/40"),
        (Table(A, ARMED), do.Grapple("a", "b"), "G2", "99/800"),
        (Table(A, B, plain("c")).hold("b", "c").turn_of("a"), do.Grapple("a", "b"), "G3", "1/2"),
        (Table(A, ARMED), do.Disarm("a", "b", "dagger"), "F5", "9/40"),
        (pinning(A, ARMED), do.Disarm("a", "b", "dagger", keep=False), "P4", "3/10"),
        (grappling(A, B), do.Damage("a", "b"), "G5", "1/2"),
        (pinning(A, B), do.Damage("a", "b", lethal=True), "P2", "3/10"),
        (grappling(A, plain("b", grapple_bonus=4)), do.Pin("a", "b"), "G5", "3/10"),
        (pinning(A, B), do.Pin("a", "b"), "P1", "1/2"),
        (onlooker(), do.BreakPin("a", "b"), "G5", "1/2"),
        (grappling(A, ARMED), do.UseWeapon("a", "b"), "G5", "7/40"),
        (grappling(A, B), do.Escape("a"), "G5", "1/2"),
        (pinning(B, A).then(do.Pin("b", "a"), 20, 1).turn_of("a"), do.Escape("a"), "P8", "1/2"),
        (grappling(A, B), do.Escape("a", skill=True), "G5", "1/2"),
        (grappling(A, B, pin_ends="turn_start"), do.MoveGrapple("a", 7), "G5", "1/2"),
        (grappling(plain("a", items=(loose(DAGGER),)), B), do.Draw("a", "dagger"), "G5", "1/2"),
        (Table(pip(id="a", motion="air")), do.Drift("a"), "W3", None),
        (Table(plain("a", eido=10)), do.Drift("a"), "S2", None),
        (pinning(A, B), do.Gag("a"), "P3", None),
        (pinning(A, B).then(do.Gag("a")), do.Gag("a", on=False), "P3", None),
    ],
)
def test_an_offer_names_its_rule_and_its_odds(table, command, rule, chance):
    (offer,) = [offer for offer in actions(table.game, "a").offers if offer.command == command]
    assert (offer.rule, offer.chance and offer.chance.exact) == (rule, chance)
    assert offer in offers_by_type(table.game, "a")(type(command).__name__)


def test_each_item_is_offered_for_what_it_is_and_where_it_is():
    table = Table(plain("a", items=(SWORD, HERB)), plain("b", items=(ROPE,)))
    commands = offered(table) + ruled_out(table)
    assert {command for command in commands if getattr(command, "item", None)} == {
        do.Attack("a", "b", "sword"),
        do.Stow("a", "sword"),
        do.Drop("a", "sword"),
        do.Draw("a", "herb"),
        do.Retrieve("a", "herb"),
        do.Drop("a", "herb"),
        do.Disarm("a", "b", "rope"),
        do.Disarm("a", "b", "rope", keep=False),
    }


def test_what_lies_here_or_is_on_the_helpless_can_be_taken():
    table = Table(A, plain("b", items=(DAGGER, ROPE)), plain("c", eido=1, items=(SWORD,)))
    table.then(do.Harm("b", 30)).then(do.Harm("c", 30))
    assert of_type(do.Take, offered(table)) == [do.Take("a", "rope"), do.Take("a", "dagger")]
    assert of_type(do.Take, ruled_out(table)) == []


def test_rescue_is_tried_for_those_adrift_or_down():
    table = Table(plain("a", eido=7), plain("b", eido=10), plain("c", eido=7), plain("d", eido=7))
    table.send(do.Harm("c", 30))
    assert of_type(do.Rescue, offered(table)) == [do.Rescue("a", "b"), do.Rescue("a", "c")]
    assert of_type(do.Rescue, ruled_out(table)) == []


def test_the_near_misses_are_few_and_leave_out_oneself_and_the_dead():
    table = Table(A, plain("b", eido=1), plain("c")).then(do.Harm("c", 99))
    assert ruled_out(table) == [
        do.Drift("a"),
        do.Move("a", (2,)),
        do.Grapple("a", "b"),
        do.Attack("a", "b"),
        do.Escape("a"),
        do.Escape("a", skill=True),
        do.MoveGrapple("a", 2),
        do.Gag("a"),
        do.Release("a"),
    ]


def test_each_kind_of_spell_and_the_other_orders_are_offered():
    assert of_type((do.Cast, do.Orders), offered(Table(A))) == [
        do.Cast("a", "spell", 1),
        do.Cast("a", "spell", 1, verbal=True),
        do.Cast("a", "spell", 1, somatic=True),
        do.Cast("a", "spell", 1, material=True),
        do.Orders("a", opportunities=False),
        do.Orders("a", resist=False),
    ]


def test_nothing_is_offered_that_the_turn_cannot_pay_for():
    assert do.RollMovement("a") in ruled_out(Table(A).then(do.Search("a")))


def test_a_roll_reaches_nowhere_while_the_table_is_paused():
    table = Table(A).then(do.RollMovement("a"), 3).then(do.Pause())
    assert actions(table.game, "a").reach == ()


def test_a_finished_game_has_no_forecast():
    table = Table(pip(motion="air")).then(do.EndGame())
    assert actions(table.game, "pip").forecast is None
