import pytest

from events import commands as do
from events import play
from events.overrules import Gusted
from events.play import Blown, ConditionGained, Drifted, Drowned, Landed, TurnStarted, Wounded
from events.scenario import DamageRow, SeaTable
from tests.rules.given import ROPE, Table, ana, pip, plain, standard_action

CRASH = Landed("pip", 7, "crash", "ground")
SPLASH = Landed("pip", 10, "splash", "adrift")
ANAS_TURN = TurnStarted(1, "ana", attacks=2)


@pytest.mark.parametrize(
    ("over", "dice", "events"),
    [
        (7, [1], [Blown("pip", 7, 10), Landed("pip", 10, "gentle", "adrift")]),
        (7, [2], [Blown("pip", 7, 3), Landed("pip", 3, "gentle", "ground")]),
        (7, [3], [Blown("pip", 7, 10)]),
        (7, [4], [Blown("pip", 7, 3)]),
        (7, [5, 1], [CRASH, Wounded("pip", 0, "none", 0, 9)]),
        (7, [5, 2], [CRASH, Wounded("pip", 1, "shock", 0, 9), ConditionGained("pip", "shock")]),
        (7, [5, 5], [CRASH, Wounded("pip", 4, "light", 1, 8)]),
        (7, [6, 2], [CRASH, Wounded("pip", 2, "shock", 0, 9), ConditionGained("pip", "shock")]),
        (7, [6, 3], [CRASH, Wounded("pip", 3, "light", 1, 8)]),
        (7, [6, 5], [CRASH, Wounded("pip", 5, "serious", 3, 6)]),
        (10, [1], [Blown("pip", 10, 11), Landed("pip", 11, "gentle", "adrift")]),
        (10, [2], [Blown("pip", 10, 7), Landed("pip", 7, "gentle", "ground")]),
        (10, [3], [Blown("pip", 10, 11)]),
        (10, [4], [Blown("pip", 10, 7)]),
        (10, [5], [SPLASH]),
        (10, [6], [SPLASH, Drowned("pip", 10), ANAS_TURN]),
    ],
)
def test_the_wind_table(over, dice, events):
    table = Table(pip(eido=over, motion="air", swim=1), ana())
    assert table.send(do.Drift("pip"), *dice) == events


@pytest.mark.parametrize(
    ("face", "eido", "motion", "drifts_again"),
    [(1, 10, "adrift", True), (2, 3, "ground", False), (3, 10, "air", True)],
)
def test_the_next_turn_follows_from_where_the_wind_left_it(face, eido, motion, drifts_again):
    table = Table(pip(motion="air", swim=1)).then(do.Drift("pip"), face)
    assert (table["pip"].eido, table["pip"].motion) == (eido, motion)
    assert table.send(do.EndTurn("pip")) == [TurnStarted(2, "pip", must_drift=drifts_again)]


def test_a_gust_on_its_own_turn_owes_no_drift_until_the_next():
    table = Table(pip(eido=3))
    assert table.send(do.Gust("pip")) == [Gusted("pip"), play.Lifted("pip", 3)]
    assert table.send(do.EndTurn("pip")) == [TurnStarted(2, "pip", must_drift=True)]


def test_a_lift_ends_holds_and_pins_between_the_windborne():
    table = Table(pip(), pip(id="wren")).hold("pip", "wren").pin("pip", "wren")
    assert table.send(do.Gust("wren")) == [
        Gusted("wren"),
        play.Lifted("wren", 7),
        play.PinEnded("pip", "wren", "parted"),
        play.HoldEnded("wren", "pip"),
    ]


@pytest.mark.parametrize(
    ("eido", "swim", "dice", "events"),
    [
        (10, 3, [1], [Drifted("pip", 10, 10, "swim", "swimming")]),
        (10, None, [1], [Drifted("pip", 10, 10, "stay", "adrift")]),
        (10, 3, [2], [Drifted("pip", 10, 10, "stay", "adrift")]),
        (10, 3, [3], [Drifted("pip", 10, 10, "stay", "adrift")]),
        (10, 3, [4], [Drifted("pip", 10, 7, "ashore", "ground")]),
        (10, 3, [5], [Drifted("pip", 10, 11, "carried", "adrift")]),
        (10, 3, [6], [Drowned("pip", 10), ANAS_TURN]),
        (
            12,
            3,
            [4, 4],
            [Drifted("pip", 12, 8, "ashore", "ground"), Wounded("pip", 3, "light", 1, 8)],
        ),
    ],
)
def test_the_sea_table(eido, swim, dice, events):
    table = Table(pip(eido=eido, motion="adrift", swim=swim), ana())
    assert table.send(do.Drift("pip"), *dice) == events


def test_a_scenario_replaces_the_sea_table_and_landwards_takes_the_lowest_of_equals():
    table = Table(pip(eido=11), sea_table=SeaTable(sea=("landwards",) * 6))
    assert table.send(do.Drift("pip"), 6) == [Drifted("pip", 11, 10, "carried", "adrift")]


def test_a_scenario_replaces_the_damage_table():
    rows = (DamageRow("light", up_to=1, damage=2), DamageRow("fatal", damage=0))
    table = Table(pip(motion="air"), ana(), damage_table=rows)
    assert table.send(do.Drift("pip"), 6, 2) == [
        CRASH,
        Wounded("pip", 2, "fatal", 0, 9),
        play.Died("pip", 7),
        ANAS_TURN,
    ]


def test_the_helpless_drift_but_do_not_swim():
    table = Table(pip(eido=10, swim=1))
    assert table.send(do.Harm("pip", 9))[1:] == [
        ConditionGained("pip", "down"),
        play.SetAdrift("pip", 10),
    ]
    table.send(do.EndTurn("pip"))
    assert table.send(do.Drift("pip"), 1) == [Drifted("pip", 10, 10, "stay", "adrift")]


def test_the_drowned_leave_their_items_on_the_nearest_land_the_lowest_of_equals():
    table = Table(pip(eido=11, items=(ROPE,)), ana())
    assert table.send(do.Drift("pip"), 6) == [
        Drowned("pip", 11),
        play.ItemDropped("pip", "rope", 7),
        ANAS_TURN,
    ]
    assert table["pip"].conditions == ("dead",)


def test_under_rescue_one_drowns_at_the_end_of_the_next_turn_without_a_drift_roll():
    table = Table(pip(eido=10, motion="air"), ana(), drowning="rescue")
    assert table.send(do.Drift("pip"), 6) == [SPLASH, play.Drowning("pip", 10)]
    assert table.send(do.EndTurn("pip")) == [ANAS_TURN]
    assert table.send(do.EndTurn("ana")) == [TurnStarted(2, "pip", must_drift=False)]
    assert table.send(do.EndTurn("pip")) == [Drowned("pip", 10), TurnStarted(2, "ana", attacks=2)]


def test_a_rescue_pulls_the_drowning_ashore():
    table = Table(pip(eido=10), ana(eido=7), drowning="rescue")
    table.then(do.Drift("pip"), 6).then(do.EndTurn("pip"))
    assert table.send(do.Rescue("ana", "pip")) == [
        standard_action("ana"),
        play.Rescued("ana", "pip", 10, 7, "ground"),
    ]
    assert table["pip"].conditions == ()


@pytest.mark.parametrize(("swim", "motion"), [(2, "swimming"), (None, "adrift")])
def test_a_swimmer_can_rescue(swim, motion):
    table = Table(ana(eido=10, swim=2), pip(eido=11, motion="adrift", swim=swim))
    assert table.send(do.Rescue("ana", "pip"))[1:] == [play.Rescued("ana", "pip", 11, 10, motion)]


def test_a_rescue_brings_one_who_is_down_back_to_one_hit_point():
    table = Table(ana(), plain("cai")).then(do.Harm("cai", 34))
    assert table.send(do.Rescue("ana", "cai")) == [
        standard_action("ana"),
        play.Revived("ana", "cai", 1),
        play.ConditionLost("cai", "down"),
    ]
