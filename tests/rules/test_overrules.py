import pytest
from msgspec.structs import replace

from events import commands as do
from events import overrules as gm
from events import play
from events.checks import Modifier, Rolled
from events.play import HoldEnded, PinEnded, TurnsSuspended, TurnStarted
from events.scenario import CoinPlace, Sheet
from server.rules.outcome import Secretly
from tests.rules.given import (
    AXE,
    ROPE,
    SWORD,
    Table,
    ana,
    board,
    bran,
    grappling,
    pinning,
    pip,
    plain,
)


def three():
    return Table(plain("a"), plain("b"), plain("c"))


@pytest.mark.parametrize(
    ("command", "motion"),
    [(do.Place("bran", 10), "adrift"), (do.Place("bran", 3, "air"), "air")],
)
def test_placing_leaves_no_hold_between_those_who_are_apart(command, motion):
    table = pinning(ana(), bran(windborne=True))
    assert table.send(command) == [
        gm.Placed("bran", command.eido, motion),
        PinEnded("ana", "bran", "parted"),
        HoldEnded("bran", "ana"),
    ]


def test_placing_in_the_same_spot_keeps_the_hold():
    assert grappling(ana(), bran()).send(do.Place("bran", 3)) == [gm.Placed("bran", 3, "ground")]


def test_placing_ashore_cancels_an_owed_drift():
    table = Table(pip(motion="air")).then(do.Place("pip", 3))
    assert table.send(do.EndTurn("pip")) == [TurnStarted(2, "pip")]


def test_placing_saves_the_drowning():
    table = Table(pip(eido=10), drowning="rescue").then(do.Drift("pip"), 6).turn_of("pip")
    assert table.send(do.Place("pip", 3))[1:] == [play.ConditionLost("pip", "drowning")]
    assert table.send(do.EndTurn("pip")) == [TurnStarted(3, "pip")]


def test_healing_stops_at_the_starting_state_and_brings_back_the_dead():
    table = three().then(do.Harm("b", 5, nonlethal=True)).then(do.Harm("b", 90))
    assert table.send(do.Heal("b", 1)) == [
        gm.Healed("b", 1, hit_points=-9, nonlethal=4),
        play.ConditionLost("b", "dead"),
        play.ConditionGained("b", "unconscious"),
        play.ConditionGained("b", "down"),
    ]
    assert table.send(do.Heal("b", 99))[0] == gm.Healed("b", 99, hit_points=30, nonlethal=0)


def test_an_added_character_has_its_defaults_filled_and_plays_last():
    table = Table(plain("a"))
    sheet = Sheet("new", eido=10, dexterity=14)
    filled = replace(sheet, name="new", motion="adrift", escape_artist=2)
    assert table.send(do.AddCharacter(sheet)) == [gm.CharacterAdded("new", 10, filled)]
    assert table.send(do.EndTurn("a")) == [TurnStarted(1, "new", must_drift=True)]


def test_a_reserve_is_secret_until_it_is_placed():
    table = Table(plain("a"))
    sheet = Sheet("thief", name="Thief", escape_artist=0, npc=True, reserve=True)
    added = [Secretly(gm.ReserveAdded("thief", sheet), "gm")]
    assert table.send(do.AddCharacter(sheet)) == added
    assert table.send(do.RemoveCharacter("thief")) == [Secretly(gm.ReserveRemoved("thief"), "gm")]
    assert table.send(do.AddCharacter(sheet)) == added
    placed = replace(sheet, eido=7, motion="ground", reserve=False)
    assert table.send(do.Place("thief", 7)) == [gm.CharacterAdded("thief", 7, placed)]
    assert table.game.reserves == {}


def test_removing_the_current_character_passes_the_turn_and_leaves_its_coin():
    table = Table(plain("a"), plain("b", items=(ROPE,)), plain("c"), coins=(CoinPlace(3),))
    table.turn_of("b").then(do.Search("b")).turn_of("b").hold("b", "a")
    assert table.send(do.RemoveCharacter("b")) == [
        HoldEnded("b", "a"),
        play.ItemDropped("b", "coin#1", 3),
        gm.CharacterRemoved("b"),
        TurnStarted(2, "c"),
    ]


def test_with_everyone_away_play_waits_and_goes_on_when_someone_is_back():
    table = Table(plain("a"), plain("b")).then(do.MarkAway("b"))
    assert table.send(do.MarkAway("a")) == [gm.MarkedAway("a"), TurnsSuspended(2)]
    assert table.view()["turn"].character is None
    assert table.send(do.MarkAway("b", away=False)) == [gm.MarkedBack("b"), TurnStarted(2, "b")]


def test_an_empty_table_starts_when_a_character_is_placed():
    table = Table(plain("a", reserve=True))
    assert table.log[-1] == TurnsSuspended(1)
    assert table.send(do.Place("a", 3))[1:] == [TurnStarted(1, "a")]
    assert table.send(do.RemoveCharacter("a"))[1:] == [TurnsSuspended(2)]


def test_npcs_alone_play_on():
    table = Table(plain("a"), plain("b", npc=True))
    assert table.send(do.RemoveCharacter("a"))[1:] == [TurnStarted(1, "b")]


def test_on_a_board_without_land_items_stay_where_they_fall():
    eidos = board({1: "sea", 2: "sea"}, [(1, 2)])
    table = Table(plain("a", eido=2, swim=1, items=(ROPE,)), eidos=eidos)
    assert table.send(do.Drop("a", "rope")) == [play.ItemDropped("a", "rope", 2)]


def test_a_gift_that_no_hand_can_hold_is_loose():
    table = Table(plain("a"))
    assert table.send(do.Give("a", SWORD)) == [
        gm.ItemGiven("a", "sword", replace(SWORD, name="sword"))
    ]
    assert table.then(do.Give("a", AXE))["a"].items["axe"].carried == "loose"


def test_ending_a_hold_ends_its_pin():
    assert pinning(ana(), bran()).send(do.EndHold("bran", "ana")) == [
        PinEnded("ana", "bran", "parted"),
        gm.Parted("bran", "ana"),
    ]


def test_play_goes_on_down_a_new_order():
    table = three()
    assert table.send(do.SetOrder(("b", "a", "c"))) == [gm.OrderSet(("b", "a", "c"))]
    assert table.send(do.EndTurn("a")) == [TurnStarted(1, "c")]


def test_initiative_is_d20_plus_dexterity_and_a_whole_turn_goes_to_the_winner():
    table = Table(plain("a"), bran(), plain("c"))
    rolls = (
        Rolled("a", 12, (), 12),
        Rolled("bran", 10, (Modifier("dexterity", 2),), 12),
        Rolled("c", 12, (), 12),
    )
    assert table.send(do.RollInitiative(), 12, 10, 12) == [
        gm.InitiativeRolled(("bran", "a", "c"), rolls),
        TurnStarted(1, "bran"),
    ]


def test_a_turn_under_way_is_played_out_after_initiative():
    table = three().then(do.RollMovement("a"), 1).then(do.RollInitiative(), 1, 2, 3)
    assert (table.game.order, table.game.turn.character) == (("c", "b", "a"), "a")


def test_a_skipped_turn_rolls_nothing_whatever_it_owes():
    table = Table(pip(motion="air"), plain("b"), event_roll=True)
    assert table.send(do.SkipTurn()) == [gm.TurnSkipped("pip"), TurnStarted(1, "b")]


def test_a_pin_runs_out_with_a_skipped_turn():
    assert pinning(ana(), bran()).send(do.SkipTurn())[1:-1] == [PinEnded("ana", "bran", "expired")]


def test_the_gm_overrules_at_a_paused_table():
    table = Table(pip())
    assert table.send(do.Pause()) == [gm.Paused()]
    assert table.send(do.Gust("pip")) == [gm.Gusted("pip"), play.Lifted("pip", 7)]
    assert table.send(do.Resume()) == [gm.Resumed()]


def test_the_gm_ends_the_game():
    assert three().send(do.EndGame(("b", "b"))) == [play.GameEnded("gm", ("b",))]
