import pytest

from events import commands as do
from events import play
from events.play import ActionSpent, Escaped, PinEnded, Pinned, TurnStarted, Ungagged
from tests.rules.given import (
    DAGGER,
    PURSE,
    ROPE,
    SWORD,
    Table,
    ana,
    bran,
    first_of_two_attacks,
    grappling,
    last_attack,
    lost,
    pinning,
    plain,
    standard_action,
    won,
)


def test_ana_pins_bran_and_escaping_the_pin_leaves_both_grappling():
    table = Table(ana(), bran()).then(do.Grapple("ana", "bran"), 4, 10, 14, 2)
    assert table.send(do.Pin("ana", "bran"), 9, 9, 12, 11) == [
        ActionSpent("ana", "attack", standard=False, move=False, attacks=0),
        won("pin", 12, 12, 15, 14),
        Pinned("ana", "bran", renewed=False),
    ]
    assert (table["bran"].ac, table["bran"].pinned_by) == (9, "ana")
    assert table.send(do.EndTurn("ana")) == [TurnStarted(1, "bran")]
    assert table.send(do.Escape("bran"), 17, 11) == [
        last_attack("bran"),
        won("escape", 20, 19),
        Escaped("bran", "pin"),
    ]
    assert (table["bran"].grappling, table["bran"].pinned_by) == (("ana",), None)


@pytest.mark.parametrize(
    ("keep", "outcome"),
    [
        (True, play.ItemSeized("ana", "bran", "purse", "disarm", "held")),
        (False, play.ItemKnockedAway("ana", "bran", "purse", 3)),
    ],
)
def test_ana_pins_bran_and_disarms_him_of_a_secured_item(keep, outcome):
    table = grappling(ana(), bran(items=(PURSE,))).then(do.Pin("ana", "bran"), 10, 5)
    assert table.send(do.Disarm("ana", "bran", "purse", keep), 15, 10)[1:] == [
        won("disarm", 14, 13),
        outcome,
    ]


def test_a_pinner_disarms_as_if_unarmed_with_no_opportunity_and_no_counter():
    table = pinning(ana(items=(SWORD,)), bran(items=(DAGGER,)))
    assert table.send(do.Disarm("ana", "bran", "dagger"), 1, 20)[1:] == [lost("disarm", 5, 23)]
    assert table.send(do.Disarm("ana", "bran", "dagger"), 20, 1)[1:] == [
        won("disarm", 19, 4),
        play.ItemSeized("ana", "bran", "dagger", "disarm", "held"),
    ]


def test_a_pin_ends_with_the_pinners_next_turn_and_takes_the_gag_with_it():
    table = pinning(ana(), bran())
    assert table.send(do.Gag("ana")) == [play.Gagged("ana", "bran")]
    assert table.send(do.EndTurn("ana"))[:-1] == [
        PinEnded("ana", "bran", "expired"),
        Ungagged("ana", "bran"),
    ]
    assert (table["bran"].grappling, table["bran"].conditions) == (("ana",), ())


def test_pinning_again_renews_the_pin_and_keeps_the_gag():
    table = pinning(ana(), bran()).then(do.Gag("ana"))
    assert table.send(do.Pin("ana", "bran"), 1, 20)[1:] == [lost("pin", 9, 23)]
    assert table.send(do.Pin("ana", "bran"), 20, 1)[2:] == [Pinned("ana", "bran", renewed=True)]
    assert table.send(do.EndTurn("ana")) == [TurnStarted(3, "bran")]
    assert (table["bran"].pinned_by, table["bran"].conditions) == ("ana", ("gagged",))


def test_under_turn_start_the_pin_ends_just_before_the_pinners_turn():
    table = Table(ana(), bran(), pin_ends="turn_start").hold("ana", "bran").pin("ana", "bran")
    assert table.send(do.EndTurn("ana")) == [TurnStarted(2, "bran")]
    assert table.send(do.EndTurn("bran")) == [
        PinEnded("ana", "bran", "expired"),
        TurnStarted(3, "ana", attacks=2),
    ]


def test_a_pin_does_not_outlast_its_round_because_the_pinner_is_away():
    table = Table(ana(), bran()).hold("ana", "bran").pin("ana", "bran").then(do.MarkAway("ana"))
    assert table.send(do.EndTurn("bran")) == [
        PinEnded("ana", "bran", "expired"),
        TurnStarted(3, "bran"),
    ]


def test_the_pinner_may_damage_its_victim_and_use_its_weapon_without_the_minus_four_to_ac():
    table = pinning(ana(), bran(items=(DAGGER,)))
    assert table.send(do.UseWeapon("ana", "bran"), 10, 1, 10) == [
        first_of_two_attacks("ana"),
        won("use_weapon", 18, 4),
        lost("attack", 14, against=15),
    ]
    assert table.send(do.Damage("ana", "bran"), 1, 2)[1:] == [lost("damage", 4, 5)]


def test_the_pinner_moves_the_grapple_at_plus_four_only_when_nobody_else_is_in_it():
    table = pinning(ana(), bran())
    assert table.send(do.MoveGrapple("ana", 2), 1, 9) == [
        standard_action("ana"),
        won("move_grapple", 13, 12),
        play.GrappleMoved("ana", 3, 2, ("ana", "bran")),
    ]
    table = Table(ana(), bran(), plain("c")).hold("ana", "bran").hold("c", "bran")
    table.pin("ana", "bran").turn_of("ana")
    assert table.send(do.MoveGrapple("ana", 2), 1, 9, 1)[1:] == [lost("move_grapple", 9, 12, 1)]


@pytest.mark.parametrize("caster", ["ana", "bran"])
def test_both_the_pinner_and_the_pinned_may_cast(caster):
    table = Table(ana(), bran()).hold("ana", "bran").pin("ana", "bran").turn_of(caster)
    assert table.send(do.Cast(caster, "Mist", 0, verbal=True), 20)[1:] == [
        won("concentration", 20, against=20),
        play.SpellCast(caster, "Mist", 0, "success"),
    ]


def test_the_pinner_may_stop_gagging_and_drop_an_item():
    table = pinning(ana(items=(ROPE,)), bran()).then(do.Gag("ana"))
    assert table.send(do.Gag("ana", on=False)) == [Ungagged("ana", "bran")]
    assert table.send(do.Say("bran", "Help")) == [play.Said("bran", "Help")]
    assert table.send(do.Drop("ana", "rope")) == [play.ItemDropped("ana", "rope", 3)]


def test_releasing_is_free_and_ends_that_hold_alone():
    table = Table(ana(), bran(), plain("c")).hold("ana", "bran").hold("c", "bran")
    table.pin("ana", "bran").then(do.Gag("ana"))
    assert table.send(do.Release("ana")) == [play.Released("ana", "bran"), Ungagged("ana", "bran")]
    assert (table["ana"].grappling, table["bran"].grappling) == ((), ("c",))
    assert table["bran"].pinned_by is None


def test_breaking_a_pin_leaves_the_victim_grappling():
    table = Table(ana(), bran(), plain("c")).hold("ana", "bran").pin("ana", "bran")
    table.hold("c", "ana").pin("ana", "bran").turn_of("c")
    assert table.send(do.BreakPin("c", "ana"), 15, 2) == [
        last_attack("c"),
        won("break_pin", 15, 10),
        PinEnded("ana", "bran", "broken"),
    ]
    assert table["bran"].grappling == ("ana",)


def test_a_pin_ends_if_the_pinner_is_pinned():
    table = Table(ana(), bran(), plain("c")).hold("ana", "bran").hold("c", "ana")
    table.pin("ana", "bran").turn_of("c")
    assert table.send(do.Pin("c", "ana"), 15, 2)[2:] == [
        Pinned("c", "ana", renewed=False),
        PinEnded("ana", "bran", "pinned"),
    ]


def test_the_pinned_are_not_helpless_but_have_minus_four_ac_to_all_but_the_pinner():
    table = Table(ana(), bran(), plain("c"), plain("d")).hold("ana", "bran").hold("c", "bran")
    table.pin("ana", "bran").turn_of("c")
    assert table["bran"].conditions == ()
    assert table.send(do.Attack("c", "bran"), 8)[1:] == [lost("attack", 4, against=11)]
    assert table.turn_of("d").send(do.Attack("d", "bran"), 8)[1:] == [lost("attack", 8, against=9)]


def test_under_the_option_the_pinned_have_dexterity_zero_against_everyone():
    table = pinning(ana(), bran(items=(DAGGER,)), pinned_dexterity_zero=True)
    assert (table["bran"].ac, table["bran"].touch_ac) == (4, 1)
    assert table.send(do.UseWeapon("ana", "bran"), 20, 1, 2)[2] == lost("attack", 6, against=8)


def test_a_pin_is_escaped_against_the_pinner_alone_and_by_skill_too():
    table = Table(ana(), bran(), plain("c")).hold("ana", "bran").hold("c", "bran")
    table.pin("ana", "bran").then(do.Gag("ana")).turn_of("bran")
    assert table.send(do.Escape("bran", skill=True), 10, 1) == [
        standard_action("bran"),
        won("escape", 12, 9),
        Escaped("bran", "pin"),
        Ungagged("ana", "bran"),
    ]
    assert table["bran"].grappling == ("ana", "c")
