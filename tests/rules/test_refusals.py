"""Each refusal, with its code and its rule. No die may be drawn on the way to one."""

import json

import pytest
from msgspec.structs import replace

from events import commands as do
from events.scenario import Item
from projections.catalogue import catalogue_bytes
from server.rules.decide import decide
from server.rules.refusal import Refusal
from tests.rules.given import (
    AXE,
    DAGGER,
    HERB,
    PURSE,
    ROPE,
    SWORD,
    LoadedDice,
    Table,
    loose,
    pip,
    plain,
)

MIST = do.Cast("a", "Mist", 1)


def start(*others, **settings):
    """a's turn, with b, c and d beside it."""
    return Table(
        plain("a", items=(SWORD, loose(DAGGER), loose(AXE), HERB), windborne=True),
        plain("b", items=(PURSE, ROPE)),
        plain("c"),
        plain("d"),
        *others,
        **settings,
    )


def holding(**settings):
    """a holds b and c."""
    return start(**settings).hold("a", "b").hold("c", "a").turn_of("a")


def pinner():
    return holding().pin("a", "b").turn_of("a")


def pinned():
    return holding().pin("b", "a").turn_of("a")


def gagged():
    return holding().pin("b", "a").then(do.Gag("b")).turn_of("a")


def onlooker(**settings):
    """b pins c, and a holds both."""
    return holding(**settings).hold("b", "c").pin("b", "c").turn_of("a")


def rolled(face, eido=3, **changes):
    return Table(plain("a", eido=eido, **changes)).then(do.RollMovement("a"), face)


def blown():
    return start().then(do.Gust("a")).turn_of("a")


def spent():
    return start().then(do.Search("a"))


def adding(**changes):
    return do.AddCharacter(plain("new", **changes))


def giving(**changes):
    return do.Give("a", replace(SWORD, id="gift", **changes))


CASES = {
    "game_over": [
        (start().then(do.Pause()).then(do.EndGame()), do.EndTurn("b"), "E6", "game_over"),
        (start().then(do.EndGame()), do.Orders("a"), "E6", "game_over"),
        (start().then(do.EndGame()), do.Gust("a"), "E6", "game_over"),
    ],
    "paused": [
        (start(start_paused=True), do.EndTurn("b"), "T1", "paused"),
        (blown().then(do.Pause()), do.Drift("a"), "T1", "paused"),
    ],
    "not_your_turn": [
        (blown(), do.Drift("b"), "T1", "not_your_turn"),
        (pinner(), do.Escape("b"), "T1", "not_your_turn"),
        (Table(plain("a")).then(do.MarkAway("a")), do.EndTurn("a"), "T1", "nobodys_turn"),
    ],
    "must_drift": [
        (blown(), do.EndTurn("a"), "W2", "must_drift_wind"),
        (blown(), do.RollMovement("a"), "W2", "must_drift_wind"),
        (Table(pip(eido=10)), do.EndTurn("pip"), "S1", "must_drift_sea"),
    ],
    "gagged": [
        (gagged(), do.Say("a", "Help"), "P3", "gagged_say"),
        (pinner().then(do.Gag("a")), do.Say("b", "Help"), "P3", "gagged_say"),
        (gagged(), replace(MIST, verbal=True, somatic=True), "P3", "gagged_spell"),
    ],
    "pinned": [
        (pinned(), do.RollMovement("a"), "P7", "pinned_cannot_move"),
        (pinned(), do.MoveGrapple("a", 2), "P7", "pinned_cannot_move"),
        (pinned(), do.Attack("a", "b"), "P8", "pinned"),
        (pinned(), do.Damage("a", "b"), "P8", "pinned"),
        (pinned(), do.Pin("a", "b"), "P8", "pinned"),
        (pinned(), do.Draw("a", "dagger"), "P8", "pinned"),
        (pinned(), do.Retrieve("a", "herb"), "P8", "pinned"),
        (pinned(), do.Drop("a", "sword"), "P8", "pinned"),
    ],
    "pinning": [
        (pinner(), do.Draw("a", "dagger"), "P6", "pinning_weapon"),
        (pinner(), do.Attack("a", "b", "sword"), "P6", "pinning_weapon"),
        (pinner(), do.Attack("a", "c", "sword"), "P6", "pinning_weapon"),
        (pinner(), do.Escape("a"), "P6", "pinning_escape"),
        (pinner(), do.Retrieve("a", "herb"), "P6", "pinning_retrieve"),
        (pinner(), do.Pin("a", "c"), "P6", "pinning_second"),
        (pinner(), do.BreakPin("a", "c"), "P6", "pinning_break_pin"),
        (pinner(), do.Damage("a", "c"), "P6", "pinning_another"),
        (pinner(), do.Attack("a", "b"), "P6", "pinning"),
        (pinner(), do.RollMovement("a"), "P6", "pinning"),
        (holding().pin("a", "b"), do.Pin("a", "b"), "P6", "pinning_already"),
    ],
    "grappling": [
        (holding(), do.RollMovement("a"), "G5", "grappling_cannot_move"),
        (holding(), do.Search("a"), "G5", "grappling"),
        (holding(), do.Stow("a", "sword"), "G5", "grappling"),
        (holding(), do.Rescue("a", "d"), "G5", "grappling"),
        (holding(), do.Attack("a", "d"), "G5", "grappling_attack_outsider"),
        (holding(), do.Attack("a", "b", "sword"), "G5", "grappling_light_weapon"),
        (holding(), do.Draw("a", "axe"), "G5", "grappling_draw"),
        (holding(), replace(MIST, somatic=True), "G5", "grappling_somatic"),
        (holding(), replace(MIST, material=True), "G5", "grappling_material"),
        (holding(), do.Grapple("a", "d"), "G5", "grappling_outsider"),
        (holding(), do.Disarm("a", "b", "rope"), "G5", "grappling_needs_pin"),
    ],
    "illegal": [
        (start(), do.EndTurn("nobody"), "B3", "no_such_character"),
        (start(plain("x", reserve=True)), do.Attack("a", "x"), "B3", "no_such_character"),
        (start(), do.Drop("a", "rope"), "B5", "no_such_item"),
        (start().then(do.Harm("b", 40)), do.Attack("a", "b"), "F1", "is_dead"),
        (start(), do.Grapple("a", "a"), "F1", "target_is_self"),
        (start(pip(eido=3, motion="air")), do.Grapple("a", "pip"), "W4", "out_of_reach"),
        (spent().then(do.Place("b", 2)), do.Attack("a", "b"), "F1", "not_here"),
        (
            Table(plain("a", eido=10, swim=1), plain("b", eido=10, swim=1)),
            do.Attack("a", "b"),
            "F1",
            "no_fighting_in_water",
        ),
        (start(), do.Drift("a"), "W2", "no_drift_owed"),
        (blown().then(do.Drift("a"), 3), do.Drift("a"), "W4", "only_drifts"),
        (blown().then(do.Drift("a"), 2), do.RollMovement("a"), "W4", "only_drifts"),
        (rolled(4, 7).then(do.Move("a", (10,))), do.Search("a"), "W4", "only_drifts"),
        (
            Table(pip(eido=10), drowning="rescue").then(do.Drift("pip"), 6).turn_of("pip"),
            do.Drift("pip"),
            "S3",
            "drowning",
        ),
        (start().then(do.Harm("a", 30)), do.RollMovement("a"), "D4", "helpless"),
        (start().then(do.Harm("a", 30)), do.Say("a", "Ow"), "D4", "cannot_speak"),
        (blown().then(do.Drift("a"), 6, 1).turn_of("a"), do.Drop("a", "herb"), "D2", "in_shock"),
        (rolled(1), do.RollMovement("a"), "M1", "already_rolled"),
        (rolled(6).then(do.Move("a", (2,))), do.Move("a", (1,)), "M1", "already_moved"),
        (rolled(6).turn_of("a"), do.Move("a", (2,)), "M1", "roll_first"),
        (rolled(1), do.Move("a", ()), "M1", "empty_path"),
        (rolled(1), do.Move("a", (2, 1)), "M1", "path_too_long"),
        (rolled(6), do.Move("a", (1,)), "M1", "not_neighbours"),
        (rolled(6), do.Move("a", (99,)), "B1", "no_such_eido"),
        (rolled(6), do.Move("a", (7, 9)), "M2", "move_ends_there"),
        (rolled(6, 7), do.Move("a", (3, 2)), "M2", "one_step_only"),
        (rolled(3, 8), do.Move("a", (9,)), "M2", "roll_too_low_to_climb"),
        (rolled(4, 10, swim=5), do.Move("a", (7,)), "M2", "roll_too_low_to_swim"),
        (start(), do.Rescue("a", "b"), "S4", "needs_no_rescue"),
        (start(pip(eido=10)), do.Rescue("a", "pip"), "S4", "too_far_to_rescue"),
        (start(), do.Retrieve("a", "herb"), "G5", "retrieve_outside_grapple"),
        (holding(), do.Retrieve("a", "dagger"), "G5", "not_a_component"),
        (start(), do.Stow("a", "herb"), "B5", "not_in_hand"),
        (start(), do.Draw("a", "sword"), "B5", "already_in_hand"),
        (start(), do.Draw("a", "axe"), "B5", "hands_full"),
        (start(), do.Take("a", "sword"), "B5", "nothing_to_take"),
        (pinner().turn_of("d"), do.Take("d", "rope"), "B5", "owner_not_helpless"),
        (start(), do.Attack("a", "b", "herb"), "F2", "not_a_weapon"),
        (start(), do.Attack("a", "b", "dagger"), "B5", "draw_first"),
        (start(), do.Disarm("a", "b", "purse"), "F5", "item_secured"),
        (holding(), do.Grapple("a", "b"), "G3", "already_holding"),
        (
            start(plain("x", size="huge")).hold("x", "b").turn_of("a"),
            do.Grapple("a", "b"),
            "G4",
            "crowded",
        ),
        (start(), do.Pin("a", "b"), "G5", "not_holding"),
        (start(), do.Escape("a"), "G5", "not_grappling"),
        (holding(), do.UseWeapon("a", "b"), "G5", "no_light_weapon"),
        (
            holding().then(do.MoveGrapple("a", 7), 20, 1, 1),
            do.MoveGrapple("a", 10),
            "G5",
            "grapple_into_sea",
        ),
        (onlooker(pin_ends="turn_start"), do.MoveGrapple("a", 2), "P1", "pinned_stays_put"),
        (onlooker(), do.Pin("a", "c"), "G5", "pinned_by_another"),
        (onlooker(), do.BreakPin("a", "c"), "G5", "not_pinning"),
        (start(), do.Release("a"), "P5", "not_pinning"),
        (pinner().then(do.Gag("a")), do.Gag("a"), "P3", "already_gagged"),
        (pinner(), do.Gag("a", on=False), "P3", "not_gagged"),
        (start(), do.Gust("b"), "W1", "not_windborne"),
        (blown(), do.Gust("a"), "W1", "not_on_land"),
        (holding(), do.Gust("a"), "W1", "anchored"),
        (start(), do.EndHold("a", "b"), "T5", "no_hold"),
        (start(), do.SetOrder(("a", "b", "c", "c")), "T5", "order_incomplete"),
        (start(start_paused=True), do.Pause(), "T1", "already_paused"),
        (start(), do.Resume(), "T1", "not_paused"),
        (start().then(do.MarkAway("b")), do.MarkAway("b"), "T1", "already_away"),
        (start(), do.MarkAway("b", away=False), "T1", "not_away"),
        (start(), adding(id="a"), "T5", "character_id_taken"),
        (Table(*(plain(str(n)) for n in range(100))), adding(), "T5", "too_many_characters"),
        (start(), adding(eido=None), "T5", "sheet_needs_eido"),
        (start(), adding(home=99), "T5", "no_such_eido"),
        (start(), adding(motion="air"), "T5", "motion_not_windborne"),
        (start(), adding(motion="adrift"), "T5", "motion_water_on_land"),
        (start(), do.Place("a", 10, "ground"), "T5", "motion_ground_at_sea"),
        (start(), do.Place("a", 10, "swimming"), "T5", "motion_cannot_swim"),
        (Table(plain("a")), adding(items=(AXE, SWORD)), "T5", "too_much_held"),
        (Table(plain("a")), adding(items=(ROPE, ROPE)), "T5", "item_id_taken"),
        (start(), do.Give("a", ROPE), "T5", "item_id_taken"),
        (start(), do.Give("a", Item("coin#1")), "T5", "item_id_for_coins"),
        (start(), giving(kind="gear"), "T5", "item_not_a_weapon"),
        (start(), giving(damage=None), "T5", "weapon_needs_damage"),
        (start(), giving(damage="lots"), "T5", "weapon_bad_damage"),
        (start(), giving(grip=None), "T5", "weapon_needs_grip"),
        (
            Table(plain("a", items=tuple(Item(str(n)) for n in range(50)))),
            giving(),
            "T5",
            "too_many_items",
        ),
    ],
    "no_action_left": [
        (spent(), do.RollMovement("a"), "T2", "no_move_left"),
        (start().then(do.Attack("a", "b"), 1), MIST, "T2", "no_standard_left"),
        (start().then(MIST), do.Attack("a", "b"), "T3", "no_attack_left"),
        (start().then(do.Attack("a", "b"), 1), do.Grapple("a", "b"), "T3", "no_attack_left"),
        (rolled(1), do.Search("a"), "T2", "no_full_round_left"),
        (rolled(1).then(do.Harm("a", 30, True)), MIST, "D3", "staggered"),
        (start().then(do.Harm("a", 30, True)), do.Search("a"), "D3", "staggered"),
    ],
}


@pytest.mark.parametrize(
    ("code", "table", "command", "rule", "reason"),
    [pytest.param(code, *case, id=case[-1]) for code, cases in CASES.items() for case in cases],
)
def test_refusal(code, table, command, rule, reason):
    with pytest.raises(Refusal) as refused:
        decide(table.game, command, LoadedDice())
    assert (refused.value.code, refused.value.rule, refused.value.reason) == (code, rule, reason)
    assert str(refused.value).endswith(".")


def test_every_sentence_in_the_catalogue_has_a_case():
    reasons = {reason for cases in CASES.values() for *_, reason in cases}
    assert reasons == set(json.loads(catalogue_bytes("refusals", "en")))


def test_a_refusal_uses_display_names_as_plain_text():
    with pytest.raises(Refusal) as refused:
        Table(pip(name="Pip {0}", motion="air")).send(do.EndTurn("pip"))
    assert str(refused.value) == "Pip {0} is in the wind. Roll to drift first, then end the turn."
