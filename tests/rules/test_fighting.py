import pytest

from events import commands as do
from events import play
from events.checks import Checked, Modifier, Rolled
from events.play import ItemKnockedAway, ItemSeized, OpportunityTaken, Struck
from tests.rules.given import (
    AXE,
    DAGGER,
    ROPE,
    SWORD,
    Table,
    ana,
    bran,
    first_of_two_attacks,
    last_attack,
    loose,
    lost,
    plain,
    won,
)

STRENGTH = Modifier("strength", 2)


def test_an_attack_names_every_modifier():
    table = Table(ana(items=(SWORD,)), bran()).then(do.Attack("ana", "bran", "sword"), 7, 5)
    assert table.last == [
        first_of_two_attacks("ana"),
        Checked(
            "ana",
            "bran",
            "F2",
            "attack",
            "success",
            rolls=(Rolled("ana", 7, (Modifier("base_attack", 6), STRENGTH), 15),),
            against=15,
            against_parts=(Modifier("base", 10), Modifier("dexterity", 2), Modifier("armour", 3)),
        ),
        Struck("ana", "bran", "sword", "lethal", (5,), (STRENGTH,), 1, 7, 13, 0),
    ]
    assert table.dice.asked == [(20, "attack", "ana"), (8, "blow", "ana")]


def test_a_natural_one_misses_and_a_natural_twenty_hits():
    table = Table(plain("a", strength=60), plain("b"))
    assert table.send(do.Attack("a", "b"), 1)[1:] == [lost("attack", 26, against=10)]
    table = Table(plain("a"), plain("b", armour=30))
    assert table.send(do.Attack("a", "b"), 20, 19, 2)[1:] == [
        won("attack", 20, against=40),
        lost("critical", 19, against=40),
        Struck("a", "b", None, "nonlethal", (2,), (), 1, 2, 30, 2),
    ]


def test_a_critical_hit_rolls_the_damage_as_often_as_the_multiplier():
    table = Table(ana(items=(AXE,)), plain("b"))
    bonuses = (STRENGTH, Modifier("two_handed", 1))
    assert table.send(do.Attack("ana", "b", "axe"), 20, 2, 1, 2, 3)[1:] == [
        won("attack", 28, against=10),
        won("critical", 10, against=10),
        Struck("ana", "b", "axe", "lethal", (1, 2, 3), bonuses, 3, 15, 15, 0),
    ]


def test_a_miss_in_the_critical_range_is_a_miss():
    table = Table(plain("a", items=(DAGGER,)), plain("b", armour=10))
    assert table.send(do.Attack("a", "b", "dagger"), 19)[1:] == [lost("attack", 19, against=20)]


def test_two_hands_do_not_multiply_a_penalty_and_a_hit_deals_at_least_one():
    table = Table(plain("a", strength=5, items=(AXE,)), plain("b"))
    weakness = (Modifier("strength", -3),)
    assert table.send(do.Attack("a", "b", "axe"), 15, 1)[2:] == [
        Struck("a", "b", "axe", "lethal", (1,), weakness, 1, 1, 29, 0)
    ]


@pytest.mark.parametrize(
    ("size", "grapple", "attack", "damage_dice"),
    [
        ("fine", -16, 8, []),
        ("diminutive", -12, 4, []),
        ("tiny", -8, 2, []),
        ("small", -4, 1, [2]),
        ("medium", 0, 0, [3]),
        ("large", 4, -1, [4]),
        ("huge", 8, -2, [6]),
        ("gargantuan", 12, -4, [8]),
        ("colossal", 16, -8, [6, 6]),
    ],
)
def test_the_size_table(size, grapple, attack, damage_dice):
    table = Table(plain("a", size=size), plain("b"))
    assert (table["a"].grapple_modifier, table["a"].ac) == (grapple, 10 + attack)
    events = table.send(do.Attack("a", "b"), 19, *damage_dice)
    assert events[1] == won("attack", 19 + attack, against=10)
    assert [sides for sides, _, _ in table.dice.asked[1:]] == damage_dice
    assert table["b"].nonlethal == (sum(damage_dice) or 1)


def test_the_helpless_have_no_dexterity_and_are_attacked_at_plus_four():
    table = Table(plain("a"), bran()).then(do.Harm("bran", 20))
    assert table.send(do.Attack("a", "bran"), 3)[1:] == [lost("attack", 7, against=8)]


def test_an_opportunity_comes_once_between_two_of_ones_own_turns():
    table = Table(ana(), bran(items=(SWORD,)))
    missed = [OpportunityTaken("bran", "ana"), lost("opportunity", 5, against=10)]
    grab = do.Grapple("ana", "bran")
    assert table.send(grab, 2, 1)[1:] == [*missed, lost("grab", 9, against=12)]
    assert table.send(grab, 1)[1:] == [lost("grab", 4, against=12)]
    assert table.turn_of("ana").send(grab, 2, 1)[1:] == [*missed, lost("grab", 9, against=12)]


def test_an_unarmed_opportunity_takes_the_feat():
    table = Table(ana(), plain("b", feats=("improved_unarmed_strike",)))
    assert table.send(do.Grapple("ana", "b"), 10, 2)[1:] == [
        OpportunityTaken("b", "ana"),
        won("opportunity", 10, against=10),
        Struck("b", "ana", None, "nonlethal", (2,), (), 1, 2, 9, 2),
    ]


@pytest.mark.parametrize(
    "table",
    [
        Table(ana(), bran(items=(loose(SWORD),))),
        Table(ana(feats=("improved_grapple",)), bran(items=(SWORD,))),
        Table(ana(), bran(items=(SWORD,))).then(do.Orders("bran", opportunities=False)),
        Table(bran(items=(SWORD,), windborne=True, motion="air"), ana())
        .then(do.Drift("bran"), 6, 1)
        .then(do.EndTurn("bran")),
    ],
    ids=["sheathed", "improved grapple", "orders", "shock"],
)
def test_no_opportunity(table):
    assert table.send(do.Grapple("ana", "bran"), 1)[1:] == [lost("grab", 9, against=12)]


def test_being_killed_by_an_opportunity_ends_the_turn():
    table = Table(plain("a", hit_points=1), plain("b", items=(AXE,)))
    assert table.send(do.Grapple("a", "b"), 15, 11)[3:] == [
        Struck("b", "a", "axe", "lethal", (11,), (), 1, 11, -10, 0),
        play.Died("a", 3),
        play.TurnStarted(1, "b"),
    ]


@pytest.mark.parametrize(
    ("attacker", "defender", "totals"),
    [
        ({}, {"items": (SWORD,)}, (16, 1)),
        ({"items": (DAGGER,)}, {"items": (AXE,)}, (16, 5)),
        ({"items": (AXE,)}, {"items": (DAGGER,)}, (24, -3)),
        ({"items": (SWORD,)}, {"items": (ROPE,)}, (24, -3)),
        ({"items": (SWORD,)}, {"items": (loose(AXE),)}, (24, -3)),
        ({"size": "huge"}, {"items": (SWORD,)}, (22, 1)),
        ({}, {"size": "large", "items": (SWORD,)}, (16, 4)),
        ({"feats": ("improved_disarm",)}, {"items": (SWORD,)}, (20, 1)),
    ],
)
def test_the_modifiers_of_a_disarm(attacker, defender, totals):
    table = Table(plain("a", **attacker), plain("b", **defender))
    table.send(do.Orders("b", opportunities=False))
    events = table.send(do.Disarm("a", "b", defender["items"][0].id), 20, 1)
    assert events[:2] == [last_attack("a"), won("disarm", *totals)]


@pytest.mark.parametrize(
    ("held", "keep", "outcome"),
    [
        ((), True, ItemSeized("a", "b", "rope", "disarm", "held")),
        ((), False, ItemKnockedAway("a", "b", "rope", 3)),
        ((SWORD,), True, ItemKnockedAway("a", "b", "rope", 3)),
    ],
)
def test_only_an_unarmed_winner_may_keep_the_item(held, keep, outcome):
    table = Table(plain("a", items=held), plain("b", items=(ROPE,)))
    assert table.send(do.Disarm("a", "b", "rope", keep), 20, 1)[2:] == [outcome]


def test_damage_from_the_opportunity_ends_a_disarm():
    table = Table(plain("a", items=(DAGGER,)), plain("b", items=(SWORD,)))
    assert table.send(do.Disarm("a", "b", "sword"), 10, 1)[1:] == [
        OpportunityTaken("b", "a"),
        won("opportunity", 10, against=10),
        Struck("b", "a", "sword", "lethal", (1,), (), 1, 1, 29, 0),
    ]


@pytest.mark.parametrize(
    ("dice", "counter"),
    [
        ([9, 9], [won("counter_disarm", 9, 5), ItemKnockedAway("b", "a", "dagger", 3)]),
        ([1, 9], [lost("counter_disarm", 1, 5)]),
    ],
)
def test_a_failed_disarm_of_a_weapon_is_countered_once(dice, counter):
    table = Table(plain("a", items=(DAGGER,)), plain("b", items=(SWORD,)))
    assert table.send(do.Disarm("a", "b", "sword"), 2, 5, 5, *dice)[1:] == [
        OpportunityTaken("b", "a"),
        lost("opportunity", 2, against=10),
        lost("disarm", 1, 5),
        *counter,
    ]


def test_improved_disarm_meets_no_opportunity_and_no_counter():
    table = Table(
        plain("a", items=(DAGGER,), feats=("improved_disarm",)), plain("b", items=(SWORD,))
    )
    assert table.send(do.Disarm("a", "b", "sword"), 1, 9)[1:] == [lost("disarm", 1, 9)]


def test_no_counter_against_orders_or_for_other_items():
    table = Table(ana(items=(DAGGER,)), plain("b", items=(SWORD, ROPE)))
    assert table.send(do.Disarm("ana", "b", "rope"), 2, 1, 20)[3:] == [lost("disarm", 9, 16)]
    table.send(do.Orders("b", opportunities=False))
    assert table.send(do.Disarm("ana", "b", "sword"), 1, 20)[1:] == [lost("disarm", 0, 20)]


def test_the_helpless_lose_an_opposed_check_without_a_roll():
    table = Table(plain("a"), plain("b", items=(ROPE,))).then(do.Harm("b", 30))
    assert table.send(do.Disarm("a", "b", "rope"))[1:] == [
        won("disarm", unrolled="helpless"),
        ItemSeized("a", "b", "rope", "disarm", "held"),
    ]
