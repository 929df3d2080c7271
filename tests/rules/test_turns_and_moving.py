import pytest

from events import commands as do
from events import play
from events.overrules import Harmed
from events.play import ActionSpent, ConditionGained, ConditionLost, Recovered, TurnStarted
from tests.rules.given import (
    AXE,
    DAGGER,
    PURSE,
    ROPE,
    SWORD,
    Table,
    ana,
    loose,
    lost,
    move_action,
    pip,
    plain,
)


def test_turns_go_in_order_and_skip_the_dead_and_the_away():
    table = Table(plain("a"), plain("b"), plain("c"), plain("d"))
    table.then(do.Harm("b", 40)).then(do.MarkAway("c"))
    assert table.send(do.EndTurn("a")) == [TurnStarted(1, "d")]
    assert table.send(do.EndTurn("d")) == [TurnStarted(2, "a")]


def test_talk_and_orders_go_on_out_of_turn_and_at_a_paused_table():
    table = Table(plain("a"), plain("b"), start_paused=True)
    assert table.send(do.Say("b", "Hello")) == [play.Said("b", "Hello")]
    assert table.send(do.Orders("b", resist=False)) == [play.OrdersChanged("b", True, False)]
    assert table.send(do.Orders("b", opportunities=False)) == [
        play.OrdersChanged("b", False, False)
    ]


def test_talk_goes_on_after_the_end():
    table = Table(plain("a")).then(do.Harm("a", 40))
    assert table.send(do.Say("a", "Alas")) == [play.Said("a", "Alas")]


@pytest.mark.parametrize(
    ("base_attack", "bonuses"),
    [(5, [5]), (6, [6, 1]), (10, [10, 5]), (11, [11, 6, 1]), (16, [16, 11, 6, 1])],
)
def test_each_attack_is_five_lower_and_a_second_spends_the_move_action(base_attack, bonuses):
    table = Table(plain("a", base_attack=base_attack), plain("b"))
    for made, bonus in enumerate(bonuses, 1):
        assert table.send(do.Attack("a", "b"), 1) == [
            ActionSpent("a", "attack", False, move=made == 1, attacks=len(bonuses) - made),
            lost("attack", 1 + bonus, against=10),
        ]


def test_the_standard_action_may_be_a_second_move_action():
    table = Table(ana(items=(loose(DAGGER),)))
    assert table.send(do.RollMovement("ana"), 3) == [
        move_action("ana"),
        play.MovementRolled("ana", 3),
    ]
    assert table.send(do.Draw("ana", "dagger")) == [
        ActionSpent("ana", "move", standard=False, move=False, attacks=0),
        play.ItemDrawn("ana", "dagger"),
    ]
    assert table.send(do.Move("ana", (2,))) == [play.Moved("ana", 3, 2, (2,), "ground")]


def test_moving_after_an_attack_gives_up_the_second():
    table = Table(ana(), plain("b")).then(do.Attack("ana", "b"), 1)
    assert table.send(do.RollMovement("ana"), 1)[0] == ActionSpent("ana", "move", False, False, 0)


@pytest.mark.parametrize(
    ("start", "swim", "roll", "path", "motion"),
    [
        (1, None, 3, (2, 3, 7), "ground"),
        (1, None, 6, (2,), "ground"),
        (7, None, 4, (9,), "ground"),
        (7, None, 4, (10,), "adrift"),
        (7, 2, 4, (10,), "swimming"),
        (10, 2, 2, (11,), "swimming"),
        (10, 2, 2, (7,), "ground"),
    ],
)
def test_moving(start, swim, roll, path, motion):
    table = Table(ana(eido=start, swim=swim)).then(do.RollMovement("ana"), roll)
    assert table.send(do.Move("ana", path)) == [play.Moved("ana", start, path[-1], path, motion)]


def test_a_shock_lasts_until_the_next_turn_has_ended():
    table = Table(pip(motion="air")).then(do.Drift("pip"), 6, 1)
    assert table.send(do.EndTurn("pip")) == [TurnStarted(2, "pip")]
    assert table.send(do.EndTurn("pip")) == [ConditionLost("pip", "shock"), TurnStarted(3, "pip")]


def test_a_second_shock_starts_the_wait_again():
    table = Table(pip(motion="air")).then(do.Drift("pip"), 6, 1).then(do.Gust("pip"))
    table.then(do.EndTurn("pip")).then(do.Drift("pip"), 6, 1)
    assert table.send(do.EndTurn("pip")) == [TurnStarted(3, "pip")]
    assert table["pip"].conditions == ("shock",)


@pytest.mark.parametrize(
    ("amount", "nonlethal", "conditions"),
    [
        (29, True, ()),
        (30, True, ("staggered",)),
        (31, True, ("unconscious",)),
        (29, False, ()),
        (30, False, ("down",)),
        (39, False, ("down",)),
        (40, False, ("dead",)),
    ],
)
def test_what_damage_leaves_of_a_character(amount, nonlethal, conditions):
    table = Table(ana(), plain("b")).then(do.Harm("b", amount, nonlethal))
    assert table["b"].conditions == conditions


def test_the_staggered_have_one_action():
    table = Table(ana(), plain("b")).then(do.Harm("ana", 9, nonlethal=True))
    assert table.send(do.Attack("ana", "b"), 1)[0] == ActionSpent("ana", "attack", False, False, 0)


def test_the_helpless_let_go_and_drop_what_they_hold():
    table = Table(ana(), plain("b", items=(DAGGER, ROPE))).hold("ana", "b")
    assert table.send(do.Harm("b", 30)) == [
        Harmed("b", 30, hit_points=0, nonlethal=0),
        ConditionGained("b", "down"),
        play.HoldEnded("b", "ana"),
        play.ItemDropped("b", "dagger", 3),
    ]


def test_home_heals_one_of_each_and_never_past_the_start():
    table = Table(plain("a", home=3)).then(do.Harm("a", 1)).then(do.Harm("a", 2, nonlethal=True))
    assert table.send(do.EndTurn("a")) == [Recovered("a", "rest", 30, 1), TurnStarted(2, "a")]
    assert table.send(do.EndTurn("a")) == [Recovered("a", "rest", 30, 0), TurnStarted(3, "a")]
    assert table.send(do.EndTurn("a")) == [TurnStarted(4, "a")]


def test_away_from_home_only_the_unconscious_shed_nonlethal_damage():
    table = Table(plain("a")).then(do.Harm("a", 31, nonlethal=True))
    assert table.send(do.EndTurn("a")) == [
        Recovered("a", "rest", 30, 30),
        ConditionLost("a", "unconscious"),
        ConditionGained("a", "staggered"),
        TurnStarted(2, "a"),
    ]
    assert table.send(do.EndTurn("a")) == [TurnStarted(3, "a")]


def test_a_players_character_comes_round_after_a_third_turn_down_each_time():
    table = Table(plain("a")).then(do.Harm("a", 29))
    for first in (1, 4):
        table.send(do.Harm("a", 5))
        assert table.send(do.EndTurn("a")) == [play.StayedDown("a", 1), TurnStarted(first + 1, "a")]
        assert table.send(do.EndTurn("a")) == [play.StayedDown("a", 2), TurnStarted(first + 2, "a")]
        assert table.send(do.EndTurn("a")) == [
            Recovered("a", "came_round", 1, 0),
            ConditionLost("a", "down"),
            TurnStarted(first + 3, "a"),
        ]


def test_an_npc_stays_down():
    table = Table(plain("a", npc=True)).then(do.Harm("a", 30))
    for number in range(2, 7):
        assert table.send(do.EndTurn("a")) == [TurnStarted(number, "a")]


def test_stowing_puts_an_item_back_as_it_was():
    table = Table(ana(items=(PURSE,))).then(do.Draw("ana", "purse"))
    assert table.send(do.Stow("ana", "purse"))[1:] == [play.ItemStowed("ana", "purse", "secured")]


@pytest.mark.parametrize(
    ("held", "dropped", "carried"),
    [
        ((), AXE, "held"),
        ((SWORD,), ROPE, "held"),
        ((SWORD,), AXE, "loose"),
        ((AXE,), ROPE, "loose"),
    ],
)
def test_what_is_taken_goes_to_a_free_hand_else_it_is_loose(held, dropped, carried):
    table = Table(plain("a", items=(dropped,)), plain("b", items=held))
    assert table.send(do.Drop("a", dropped.id)) == [play.ItemDropped("a", dropped.id, 3)]
    assert table.turn_of("b").send(do.Take("b", dropped.id)) == [
        move_action("b"),
        play.ItemTaken("b", dropped.id, carried),
    ]


def test_even_a_secured_item_can_be_taken_off_the_helpless():
    table = Table(ana(), plain("b", items=(PURSE,))).then(do.Harm("b", 30))
    assert table.send(do.Take("ana", "purse")) == [
        move_action("ana"),
        play.ItemSeized("ana", "b", "purse", "helpless", "held"),
    ]
