"""What `actions` says, against counting every outcome of the deciding code."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import pairwise

import pytest

from events import commands as do
from events import play
from events.checks import Checked
from events.scenario import CoinPlace, SeaTable
from server.rules.action_types import Reach
from server.rules.actions import actions
from server.rules.decide import decide
from server.rules.refusal import Refusal
from tests.rules.given import (
    DAGGER,
    PURSE,
    ROPE,
    SWORD,
    Table,
    ana,
    board,
    bran,
    fold,
    grappling,
    loose,
    pinning,
    pip,
    plain,
)


class OneMoreDie(Exception):
    pass


class Prefix:
    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, sides, purpose, character=None):
        if (face := next(self.faces, None)) is None:
            raise OneMoreDie(sides)
        return face


def every_outcome(game, command, most_dice):
    """Each way that the dice can fall, with its chance. Longer ways than `most_dice` give None."""
    pending = [((), Fraction(1))]
    while pending:
        faces, chance = pending.pop()
        try:
            yield chance, decide(game, command, Prefix(faces))
        except OneMoreDie as wanted:
            (sides,) = wanted.args
            if len(faces) == most_dice:
                yield chance, None
            else:
                pending += [((*faces, face), chance / sides) for face in range(1, sides + 1)]


def offer_for(table, command):
    offers = actions(table.game, command.character).offers
    return next(offer for offer in offers if offer.command == command)


def crowd():
    sheets = plain("a", strength=14), plain("b", strength=12), plain("c", strength=6)
    return Table(*sheets).hold("a", "b").hold("c", "b").turn_of("b")


def tiny(name, **changes):
    """Its blows need no die, which keeps the counting short."""
    return plain(name, size="tiny", **changes)


STRIKER = ("improved_unarmed_strike",)


@pytest.mark.parametrize(
    ("table", "command", "success"),
    [
        (Table(ana(items=(DAGGER,)), bran()), do.Attack("ana", "bran", "dagger"), play.Struck),
        (Table(tiny("a"), plain("b", armour=40)), do.Attack("a", "b"), play.Struck),
        (Table(tiny("a", strength=12), tiny("b")), do.Grapple("a", "b"), play.Grappled),
        (Table(tiny("a"), plain("b")), do.Grapple("a", "b"), play.Grappled),
        (
            Table(tiny("a", strength=12), tiny("b", armour=0, dexterity=40, feats=STRIKER)),
            do.Grapple("a", "b"),
            play.Grappled,
        ),
        (
            Table(ana(), tiny("b", items=(ROPE,), feats=STRIKER)),
            do.Disarm("ana", "b", "rope"),
            play.ItemSeized,
        ),
        (
            pinning(ana(), bran(items=(PURSE,))),
            do.Disarm("ana", "bran", "purse"),
            play.ItemSeized,
        ),
        (grappling(ana(), bran()), do.Pin("ana", "bran"), play.Pinned),
        (grappling(ana(), bran()), do.Damage("ana", "bran", lethal=True), play.Struck),
        (
            grappling(bran(), ana(items=(DAGGER,), armour=9)),
            do.UseWeapon("bran", "ana"),
            play.Struck,
        ),
        (grappling(ana(items=(loose(DAGGER),)), bran()), do.Draw("ana", "dagger"), play.ItemDrawn),
        (crowd(), do.Escape("b"), play.Escaped),
        (pinning(ana(), bran()), do.MoveGrapple("ana", 2), play.GrappleMoved),
    ],
    ids=lambda value: type(value).__name__ if isinstance(value, do.Action) else "",
)
def test_odds_match_counting_every_outcome(table, command, success):
    counted = sum(
        chance
        for chance, events in every_outcome(table.game, command, most_dice=9)
        if any(
            isinstance(event, success) and event.character == command.character for event in events
        )
    )
    chance = offer_for(table, command).chance
    assert (chance.exact, chance.value) == (str(counted), float(counted))


def test_ties_that_are_rolled_again_are_in_the_odds():
    table = grappling(plain("a"), plain("b"))
    sure, open_still = Fraction(0), Fraction(0)
    for chance, events in every_outcome(table.game, do.Pin("a", "b"), most_dice=4):
        if events is None:
            open_still += chance
        elif any(isinstance(event, Checked) and event.result == "success" for event in events):
            sure += chance
    assert open_still == Fraction(1, 400)
    assert Fraction(offer_for(table, do.Pin("a", "b")).chance.exact) == sure + open_still / 2


def test_the_odds_of_an_eight_way_escape():
    holders = [plain(f"h{number}", size="small", strength=18) for number in range(8)]
    table = Table(*holders, plain("a"))
    for holder in holders:
        table.hold(holder.id, "a")
    # Between equals a face beats each lower one, and its own half of the time.
    expected = sum((Fraction(2 * face - 1, 40)) ** 8 for face in range(1, 21)) / 20
    assert Fraction(offer_for(table.turn_of("a"), do.Escape("a")).chance.exact) == expected


def test_the_odds_of_casting_and_of_an_escape_that_nobody_resists():
    table = grappling(plain("a", concentration=5), plain("b")).then(do.Orders("b", resist=False))
    assert offer_for(table, do.Cast("a", "spell", 1)).chance.exact == "1/4"
    assert offer_for(table, do.Escape("a")).chance.exact == "1"


def test_reach_has_a_shortest_path_and_an_offer_for_each_eido():
    table = Table(plain("a", eido=2)).then(do.RollMovement("a"), 6)
    answer = actions(table.game, "a")
    assert answer.reach == (Reach(1, (1,)), Reach(3, (3,)), Reach(7, (3, 7)))
    moves = [offer.command for offer in answer.offers if isinstance(offer.command, do.Move)]
    assert moves == [do.Move("a", place.path) for place in answer.reach]


@pytest.mark.parametrize(("face", "eidos"), [(3, []), (4, [3, 9, 10])])
def test_reach_from_a_cliff(face, eidos):
    table = Table(plain("a", eido=7)).then(do.RollMovement("a"), face)
    assert [place.eido for place in actions(table.game, "a").reach] == eidos


def test_what_is_ruled_out_says_why():
    answer = actions(pinning(ana(items=(SWORD,)), bran()).game, "ana")
    why = next(entry for entry in answer.ruled_out if entry.command == do.Escape("ana"))
    assert (why.code, why.rule, why.reason) == ("pinning", "P6", "pinning_escape")
    assert why.message == "ana cannot escape a grapple while pinning. Release bran first."


def test_secrets_change_nothing_in_the_answer():
    here = Table(plain("a"), plain("thief", reserve=True), coins=(CoinPlace(3),))
    elsewhere = Table(plain("a"), coins=(CoinPlace(9),))
    assert actions(here.game, "a") == actions(elsewhere.game, "a")
    assert offer_for(here, do.Search("a")).chance is None
    with pytest.raises(Refusal, match="There is no character thief"):
        actions(here.game, "thief")


def forecast_from(eido, motion, **settings):
    table = Table(pip(eido=eido, motion=motion, swim=3), **settings)
    return table, actions(table.game, "pip").forecast


def as_fractions(forecast):
    chances = {place.eido: place.chance for place in forecast.eidos}
    chances |= {"wound": forecast.wound, "drowning": forecast.drowning}
    return Counter({key: Fraction(chance.exact) for key, chance in chances.items()})


@pytest.mark.parametrize(
    ("eido", "motion"),
    [(eido, "air") for eido in (1, 2, 3, 7, 8, 9, 10, 11, 12)]
    + [(eido, "adrift") for eido in (10, 11, 12)],
)
def test_each_forecast_is_one_real_drift_followed_by_the_forecast_from_there(eido, motion):
    """These equations, one for each position, have just one solution."""
    table, forecast = forecast_from(eido, motion)
    counted = defaultdict(Fraction)
    for chance, events in every_outcome(table.game, do.Drift("pip"), most_dice=2):
        after = fold(table.game, events).characters["pip"]
        if after.drifting and not after.dead:
            for key, onward in as_fractions(forecast_from(after.eido, after.motion)[1]).items():
                counted[key] += chance * onward
            continue
        wounds = [event.wound for event in events if isinstance(event, play.Wounded)]
        counted[after.eido] += chance
        counted["drowning"] += chance * after.dead
        counted["wound"] += chance * (wounds not in ([], ["none"]))
    assert as_fractions(forecast) == Counter(counted)
    assert forecast.unsettled.exact == "0"


def test_a_forecast_shows_the_next_die():
    _, forecast = forecast_from(10, "air")
    assert [(face.face, face.eido, face.result) for face in forecast.faces] == [
        (1, 11, "gentle"),
        (2, 7, "gentle"),
        (3, 11, "carried"),
        (4, 7, "carried"),
        (5, 10, "splash"),
        (6, 10, "drown"),
    ]


def test_a_drift_that_never_ends_is_unsettled():
    becalmed = SeaTable(sea=("lowest",) * 3 + ("highest",) * 3, reef=("stay",) * 6)
    _, forecast = forecast_from(10, "adrift", sea_table=becalmed)
    assert [(place.eido, place.chance.exact) for place in forecast.eidos] == [(7, "2/3")]
    assert forecast.unsettled.exact == "1/3"
    _, forecast = forecast_from(12, "adrift", sea_table=becalmed)
    assert (forecast.eidos, forecast.unsettled.exact) == ((), "1")


def test_a_forecast_on_a_long_board_stops_at_its_horizon():
    eidos = board(dict.fromkeys(range(5000), "land"), list(pairwise(range(5000))))
    _, forecast = forecast_from(2500, "air", eidos=eidos)
    assert len(forecast.eidos) == 102  # The 100 that are followed, and one beyond each end.
    assert 0 < forecast.unsettled.value < 1e-30


def test_no_forecast_on_the_ground_or_for_the_drowning():
    assert actions(Table(pip()).game, "pip").forecast is None
    table = Table(pip(eido=10), drowning="rescue").then(do.Drift("pip"), 6)
    assert actions(table.game, "pip").forecast is None
