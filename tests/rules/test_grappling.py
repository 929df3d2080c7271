import pytest

from events import commands as do
from events import play
from events.checks import Modifier
from events.play import ActionSpent, Escaped, Grappled, SpellCast, Struck
from server.rules.refusal import Refusal
from tests.rules.given import (
    DAGGER,
    HERB,
    Table,
    ana,
    bran,
    first_of_two_attacks,
    full_round,
    grappling,
    last_attack,
    loose,
    lost,
    move_action,
    pip,
    plain,
    standard_action,
    won,
)

STRENGTH = (Modifier("strength", 2),)


def crowd():
    """a and c both hold b, and it is b's turn."""
    table = Table(plain("a"), plain("b"), plain("c"))
    return table.hold("c", "b").hold("a", "b").turn_of("b")


@pytest.mark.parametrize(("face", "total"), [(14, 17), (15, 18)], ids=["higher", "tied"])
def test_ana_grapples_bran(face, total):
    table = Table(ana(), bran())
    assert table.send(do.Grapple("ana", "bran"), 4, 10, face, 2) == [
        first_of_two_attacks("ana"),
        won("grab", 12, against=12),
        won("hold", 18, total),
        Grappled("ana", "bran", joined=False),
        Struck("ana", "bran", None, "nonlethal", (2,), STRENGTH, 1, 4, 20, 4),
    ]
    assert (table["bran"].ac, table["bran"].touch_ac) == (13, 10)
    assert table.send(do.Attack("ana", "bran"), 15)[1:] == [lost("attack", 14, against=15)]


def test_a_tie_goes_to_the_defender_with_the_higher_modifier():
    table = Table(plain("a"), bran())
    assert table.send(do.Grapple("a", "bran"), 15, 13, 10)[2:] == [lost("hold", 13, 13)]


def test_natural_faces_mean_nothing_in_an_opposed_check():
    table = grappling(plain("a", grapple_bonus=20), plain("b"))
    assert table.send(do.Pin("a", "b"), 1, 20)[1] == won("pin", 21, 20)


def test_a_grab_is_never_critical():
    table = Table(plain("a"), plain("b"))
    assert table.send(do.Grapple("a", "b"), 20, 1, 2)[1:] == [
        won("grab", 20, against=10),
        lost("hold", 1, 2),
    ]


def test_the_grapple_modifier_is_four_a_size_and_always_strength():
    sheet = pip(strength=6, dexterity=20, base_attack=3, grapple_bonus=1)
    assert Table(sheet)["pip"].grapple_modifier == 3 - 2 - 8 + 1
    assert Table(plain("a", feats=("improved_grapple",)))["a"].grapple_modifier == 4


def test_a_hold_on_someone_two_sizes_larger_is_lost_without_a_roll():
    table = Table(plain("a"), plain("b", size="huge"))
    assert table.send(do.Grapple("a", "b"), 10)[1:] == [
        won("grab", 10, against=8),
        lost("hold", unrolled="too_large"),
    ]


def test_a_hold_on_the_helpless_does_not_last():
    table = Table(plain("a"), plain("b")).then(do.Harm("b", 31, nonlethal=True))
    assert table.send(do.Grapple("a", "b"), 2, 1)[1:] == [
        won("grab", 6, against=5),
        won("hold", unrolled="helpless"),
        Grappled("a", "b", joined=False),
        Struck("a", "b", None, "nonlethal", (1,), (), 1, 1, 30, 32),
        play.HoldEnded("b", "a"),
    ]


def test_joining_has_no_opportunity_and_no_grab_and_does_not_pin():
    table = grappling(ana(), bran(items=(DAGGER,)), plain("c")).turn_of("c")
    assert table.send(do.Grapple("c", "bran"), 15, 2, 3) == [
        last_attack("c"),
        won("hold", 15, 5),
        Grappled("c", "bran", joined=True),
        Struck("c", "bran", None, "nonlethal", (3,), (), 1, 3, 20, 3),
    ]
    assert (table["bran"].grappling, table["bran"].pinned_by) == (("ana", "c"), None)
    assert table["ana"].grappling == ("bran",)


def test_joining_still_needs_the_opposed_check():
    table = grappling(ana(), bran(), plain("c")).turn_of("c")
    assert table.send(do.Grapple("c", "ana"), 9, 2)[1:] == [lost("hold", 9, 10)]


def test_a_grappler_may_join_on_another_member_of_its_grapple():
    assert crowd().turn_of("c").send(do.Grapple("c", "a"), 9, 2, 1)[1:3] == [
        won("hold", 9, 2),
        Grappled("c", "a", joined=True),
    ]


@pytest.mark.parametrize(("size", "most"), [("small", 8), ("medium", 4), ("large", 2), ("huge", 1)])
def test_how_many_can_hold_one_target(size, most):
    holders = [plain(f"h{number}", size=size) for number in range(most + 1)]
    table = Table(*holders, plain("target"))
    for holder in holders[:-1]:
        table.hold(holder.id, "target")
    with pytest.raises(Refusal) as refused:
        table.hold(holders[-1].id, "target")
    assert (refused.value.rule, len(table["target"].grappling)) == ("G4", most)


def test_a_grappler_keeps_a_dexterity_penalty():
    assert grappling(plain("a", dexterity=6), plain("b"))["a"].ac == 8


def test_an_attack_in_a_grapple_is_at_minus_four_and_a_grappler_is_not_helpless():
    table = grappling(ana(items=(DAGGER,)), bran())
    assert table.send(do.Attack("ana", "bran", "dagger"), 11, 1)[1:] == [
        won("attack", 15, against=15),
        Struck("ana", "bran", "dagger", "lethal", (1,), STRENGTH, 1, 3, 17, 0),
    ]


def test_damage_is_nonlethal_or_lethal_at_minus_four():
    table = grappling(ana(), bran())
    assert table.send(do.Damage("ana", "bran", lethal=True), 10, 10, 3)[1:] == [
        won("damage", 14, 13),
        Struck("ana", "bran", None, "lethal", (3,), STRENGTH, 1, 5, 15, 0),
    ]
    assert table.send(do.Damage("ana", "bran"), 11, 10, 1)[1:] == [
        won("damage", 14, 13),
        Struck("ana", "bran", None, "nonlethal", (1,), STRENGTH, 1, 3, 15, 3),
    ]


@pytest.mark.parametrize(
    ("command", "purpose"),
    [
        (do.Damage("a", "b"), "damage"),
        (do.Pin("a", "b"), "pin"),
        (do.UseWeapon("a", "b"), "use_weapon"),
        (do.Escape("a"), "escape"),
        (do.MoveGrapple("a", 2), "move_grapple"),
    ],
)
def test_a_failed_check_never_ends_the_hold(command, purpose):
    table = grappling(plain("a"), plain("b", items=(DAGGER,)))
    assert table.send(command, 1, 20)[1:] == [lost(purpose, 1, 20)]
    assert table["a"].grappling == ("b",)


def test_using_the_opponents_weapon_leaves_it_with_the_opponent():
    table = grappling(ana(), bran(items=(DAGGER,)))
    assert table.send(do.UseWeapon("ana", "bran"), 10, 10, 11, 4) == [
        first_of_two_attacks("ana"),
        won("use_weapon", 18, 13),
        won("attack", 15, against=15),
        Struck("ana", "bran", "dagger", "lethal", (4,), STRENGTH, 1, 6, 14, 0),
    ]
    assert table["bran"].items["dagger"].carried == "held"


def test_one_roll_must_beat_every_holder_and_they_roll_in_turn_order():
    assert crowd().send(do.Escape("b"), 10, 9, 11)[1:] == [lost("escape", 10, 9, 11)]
    table = crowd()
    assert table.send(do.Escape("b"), 10, 9, 8) == [
        last_attack("b"),
        won("escape", 10, 9, 8),
        Escaped("b", "grapple"),
    ]
    assert [character for _, _, character in table.dice.asked] == ["b", "a", "c"]
    assert [table[character].grappling for character in "abc"] == [(), (), ()]


def test_only_the_two_who_tied_roll_again():
    table = crowd()
    assert table.send(do.Escape("b"), 10, 9, 10, 4, 4, 3, 2)[1] == won(
        "escape", 10, 9, 10, 4, 4, 3, 2
    )
    assert [character for _, _, character in table.dice.asked[3:]] == ["b", "c", "b", "c"]


def test_a_tie_is_not_rolled_again_once_the_check_is_lost():
    assert crowd().send(do.Escape("b"), 10, 10, 11)[1:] == [lost("escape", 10, 10, 11)]


def test_only_those_who_resist_roll_against_an_escape():
    table = crowd().then(do.Orders("a", resist=False))
    assert table.send(do.Escape("b"), 2, 3)[1:] == [lost("escape", 2, 3)]
    table.then(do.Orders("c", resist=False)).turn_of("b")
    assert table.send(do.Escape("b"))[1:] == [
        won("escape", unrolled="unresisted"),
        Escaped("b", "grapple"),
    ]


@pytest.mark.parametrize(("skill", "total"), [(None, 12), (7, 17)])
def test_escape_artist_is_a_standard_action(skill, total):
    table = grappling(bran(escape_artist=skill), ana())
    assert table.send(do.Escape("bran", skill=True), 10, 1) == [
        standard_action("bran"),
        won("escape", total, 9),
        Escaped("bran", "grapple"),
    ]


def test_moving_a_grapple_must_beat_everyone_in_it_and_takes_them_all():
    assert crowd().turn_of("a").send(do.MoveGrapple("a", 7), 10, 9, 8) == [
        standard_action("a"),
        won("move_grapple", 10, 9, 8),
        play.GrappleMoved("a", 3, 7, ("a", "b", "c")),
    ]


def test_drawing_is_opposed_at_the_full_base_attack():
    table = grappling(ana(items=(loose(DAGGER),)), bran())
    assert table.send(do.Draw("ana", "dagger"), 1, 20) == [move_action("ana"), lost("draw", 9, 23)]
    assert table.send(do.Draw("ana", "dagger"), 5, 5) == [
        ActionSpent("ana", "move", False, False, 0),
        won("draw", 13, 8),
        play.ItemDrawn("ana", "dagger"),
    ]


@pytest.mark.parametrize(
    ("face", "check", "result"),
    [
        (17, won("concentration", 22, against=22), "success"),
        (16, lost("concentration", 21, against=22), "failure"),
    ],
)
def test_retrieving_a_component_and_casting_with_it(face, check, result):
    table = grappling(plain("a", items=(HERB,), concentration=5), plain("b"))
    assert table.send(do.Retrieve("a", "herb")) == [full_round("a"), play.ItemDrawn("a", "herb")]
    assert table.turn_of("a").send(do.Cast("a", "Mist", 2, verbal=True, material=True), face) == [
        standard_action("a"),
        check,
        SpellCast("a", "Mist", 2, result),
    ]


def test_a_natural_twenty_is_no_help_to_concentration():
    events = grappling(plain("a"), plain("b")).send(do.Cast("a", "Mist", 1), 20)
    assert events[1] == lost("concentration", 20, against=21)


def test_outside_a_grapple_casting_needs_no_roll():
    assert Table(plain("a")).send(do.Cast("a", "Mist", 9, True, True, True)) == [
        standard_action("a"),
        SpellCast("a", "Mist", 9, "success"),
    ]
