import random

import pytest
from msgspec.structs import replace

from events import commands as do
from events import play
from events.hunt import (
    Clue,
    ClueGiven,
    CoinBroughtHome,
    CoinFound,
    CoinHidden,
    EventRolled,
    Searched,
)
from events.overrules import Paused, Prepared
from events.play import GameEnded, TurnStarted, Wounded
from events.scenario import CoinPlace, Region
from projections.game import start_game
from projections.reader import GM, Reader
from server.rules.decide import decide
from server.rules.outcome import Secretly, SecretsLacking
from tests.rules.given import (
    LoadedDice,
    RandomDice,
    Table,
    ana,
    board,
    fold,
    full_round,
    grappling,
    pip,
    plain,
)

NEXT = TurnStarted(1, "b")


def rolling(sheet, **settings):
    return Table(sheet, plain("b", eido=1), event_roll=True, **settings)


def coins_in(*eidos):
    return tuple(CoinPlace(eido) for eido in eidos)


@pytest.mark.parametrize(
    ("face", "kind"), [(1, "nothing"), (2, "object"), (3, "plant"), (4, "animal"), (5, "being")]
)
def test_the_event_roll_names_its_kind_and_region(face, kind):
    table = rolling(plain("a"), eidos=board(regions={3: "Heath"}))
    assert table.send(do.EndTurn("a"), face) == [EventRolled("a", face, kind, 3, "Heath"), NEXT]


@pytest.mark.parametrize(
    "sheet", [plain("a", home=3), plain("a", npc=True), plain("a", eido=10, swim=1)]
)
def test_no_event_roll_at_home_for_an_npc_or_in_the_water(sheet):
    assert rolling(sheet).send(do.EndTurn("a")) == [NEXT]


def test_no_event_roll_for_the_helpless():
    table = rolling(plain("a")).then(do.Harm("a", 30))
    assert table.send(do.EndTurn("a")) == [play.StayedDown("a", 1), NEXT]


def test_an_earlier_shock_is_settled_before_the_event_roll():
    table = Table(plain("a"), event_roll=True).then(do.EndTurn("a"), 6, 3)
    assert table.send(do.EndTurn("a"), 6, 4) == [
        play.ConditionLost("a", "shock"),
        EventRolled("a", 6, "accident", 3, ""),
        Wounded("a", 2, "shock", 0, 30),
        play.ConditionGained("a", "shock"),
        TurnStarted(3, "a"),
    ]


def test_a_grappler_rolls_only_on_a_cliff_and_only_its_six_counts():
    table = grappling(plain("a"), plain("b"), event_roll=True)
    assert table.send(do.EndTurn("a")) == [TurnStarted(2, "b")]
    table = grappling(plain("a", eido=7), plain("b", eido=7), event_roll=True, coins=coins_in(7))
    assert table.send(do.EndTurn("a"), 1)[:-1] == [EventRolled("a", 1, "nothing", 7, "")]
    assert table.send(do.EndTurn("b"), 6, 1)[1:-1] == [
        play.Fell("b", 7, 10, "adrift"),
        play.HoldEnded("b", "a"),
        Wounded("b", 3, "light", 1, 29),
    ]


@pytest.mark.parametrize(
    ("sheet", "dice", "events"),
    [
        (pip(id="a", eido=7), [], [play.Lifted("a", 7)]),
        (pip(id="a", eido=8), [], [play.Lifted("a", 8)]),
        (pip(id="a", eido=3), [], []),
        (plain("a"), [2], [Wounded("a", 0, "none", 0, 30)]),
        (
            plain("a", eido=7, swim=1),
            [6],
            [play.Fell("a", 7, 10, "swimming"), Wounded("a", 8, "mortal", 12, 18)],
        ),
        (
            plain("a", eido=8),
            [6],
            [play.Fell("a", 8, 12, "adrift"), Wounded("a", 7, "serious", 3, 27)],
        ),
    ],
)
def test_accidents(sheet, dice, events):
    accident = EventRolled("a", 6, "accident", sheet.eido, "")
    assert rolling(sheet).send(do.EndTurn("a"), 6, *dice) == [accident, *events, NEXT]


def test_a_hold_with_someone_heavier_anchors_the_windborne():
    table = Table(ana(eido=7), pip(), event_roll=True).hold("ana", "pip").turn_of("pip")
    assert table.send(do.EndTurn("pip"), 6)[1:-1] == [play.Anchored("pip", "ana")]


@pytest.mark.parametrize(
    ("far_end", "below"), [({5: "sea"}, 3), ({4: "sea", 5: "sea"}, 2), ({}, 2)]
)
def test_a_fall_goes_seawards_and_to_the_lowest_of_equals(far_end, below):
    terrain = {1: "cliff", 2: "land", 3: "land", 4: "land", 5: "land"} | far_end
    eidos = board(terrain, [(1, 2), (1, 3), (2, 4), (3, 5)])
    events = rolling(plain("a", eido=1), eidos=eidos).send(do.EndTurn("a"), 6, 1)
    assert events[1] == play.Fell("a", 1, below, "ground")


def test_opening_hides_coins_reserves_and_regions_from_all_but_the_gm():
    places = (CoinPlace(terrain=("cliff", "gorse")), CoinPlace(7), CoinPlace())
    regions = (Region("Heath", plant="A whispering fern"),)
    table = Table(
        plain("a"),
        plain("thief", reserve=True),
        coins=places,
        regions=regions,
        start_paused=True,
        draws=[4],
    )
    opened, *rest = table.log
    assert (opened.coins, opened.scenario.coins, opened.scenario.regions) == (3, (), ())
    assert [sheet.id for sheet in opened.scenario.characters] == ["a"]
    assert rest == [
        Secretly(Prepared(places, (table.game.reserves["thief"],), regions), "gm"),
        Secretly(CoinHidden("coin#1", 8), "gm"),
        Secretly(CoinHidden("coin#2", 7), "gm"),
        Secretly(CoinHidden("coin#3", 9), "gm"),
        TurnStarted(1, "a"),
        Paused(),
    ]
    assert [coin.eido for coin in table.view(GM)["coins"]] == [8, 7, 9]
    assert [coin.eido for coin in table.view()["coins"]] == [None] * 3
    assert (table.view()["reserves"], table.view()["regions"]) == ((), ())


def test_a_table_without_secrets_opens_with_the_same_hidden_event():
    assert Table(plain("a")).log[1:] == [Secretly(Prepared((), (), ()), "gm"), TurnStarted(1, "a")]


def test_a_one_or_a_search_finds_the_coin_and_it_is_secured():
    table = rolling(plain("a"), coins=coins_in(3, 1))
    assert table.send(do.EndTurn("a"), 1) == [
        EventRolled("a", 1, "coin", 3, ""),
        CoinFound("a", "coin#1", 3),
        NEXT,
    ]
    assert table.send(do.Search("b")) == [
        full_round("b"),
        Searched("b", 1, "coin"),
        CoinFound("b", "coin#2", 1),
    ]
    assert table["b"].items["coin#2"].carried == "secured"


@pytest.mark.parametrize(("npc", "coin", "searched"), [(False, 1, (3,)), (True, 3, ())])
def test_a_search_in_the_wrong_place_or_by_an_npc_finds_nothing(npc, coin, searched):
    table = Table(plain("a", npc=npc), coins=coins_in(coin))
    assert table.send(do.Search("a"))[1:] == [Searched("a", 3, "nothing")]
    assert table.view()["searched"] == searched


def test_a_search_cannot_be_decided_without_the_secrets():
    opened, *rest = Table(plain("a"), coins=coins_in(3)).log
    game = fold(start_game(opened), [event for event in rest if not isinstance(event, Secretly)])
    with pytest.raises(SecretsLacking):
        decide(game, do.Search("a"), LoadedDice())
    with pytest.raises(SecretsLacking):
        decide(game, do.Place("thief", 3), LoadedDice())


def test_in_a_race_a_clue_is_for_its_finder_and_the_gm():
    table = rolling(plain("a"), coins=coins_in(9), goal="race")
    clue = ClueGiven("a", "coin#1", Clue("inland"))
    assert table.send(do.EndTurn("a"), 1) == [
        EventRolled("a", 1, "clue", 3, ""),
        Secretly(clue, "character:a"),
        NEXT,
    ]
    finder, rival = (Reader(audiences=frozenset({f"character:{one}"})) for one in "ab")
    assert [seen.eidos for seen in table.view(finder)["clues"]] == [(1, 2, 3, 9)]
    assert table.view(GM)["clues"] == table.view(finder)["clues"]
    assert table.view(rival)["clues"] == table.view()["clues"] == ()


@pytest.mark.parametrize("seed", range(20))
def test_clues_are_true_and_about_halve_what_is_left_until_they_name_the_eido(seed):
    source = random.Random(seed)
    terrain = {number: source.choice(["land", "cliff"]) for number in range(1, 41)}
    terrain |= {0: "land", 99: "sea"}
    links = [(number - 1, number) for number in range(1, 41)]
    links += [(number, 99) for number in range(1, 41) if source.random() < 0.5]
    eidos = board(terrain, links, {number: source.choice("NS") for number in terrain})
    coin = source.randint(1, 40)
    game = Table(plain("a", eido=0), eidos=eidos, coins=coins_in(coin), event_roll=True).game
    dice = RandomDice(source)
    dice.roll = lambda *_: 1

    doubt = 40
    while doubt > 1:
        game = fold(game, decide(game, do.EndTurn("a"), dice))
        left = set(game.clues[-1].eidos) - {0}
        assert coin in left
        assert doubt / 3 <= len(left) <= doubt * 2 / 3
        doubt = len(left)
    game = fold(game, decide(game, do.EndTurn("a"), dice))
    assert game.clues[-1].clue == Clue("exactly", number=coin)


def carry_home(table, character):
    table.then(do.Search(character)).turn_of(character).then(do.RollMovement(character), 1)
    return table.send(do.Move(character, (2,)))[1:]


def test_together_all_win_when_every_coin_is_home():
    sheets = plain("a", home=2), plain("b", eido=1, home=2), plain("c", npc=True)
    table = Table(*sheets, coins=coins_in(3, 1), goal="together")
    assert carry_home(table, "a") == [CoinBroughtHome("a", "coin#1", 2)]
    assert carry_home(table.turn_of("b"), "b") == [
        CoinBroughtHome("b", "coin#2", 2),
        GameEnded("together", ("a", "b")),
    ]


@pytest.mark.parametrize(
    ("goal", "events"),
    [("race", [CoinBroughtHome("a", "coin#1", 2), GameEnded("race", ("a",))]), ("open", [])],
)
def test_the_first_coin_home_wins_a_race_and_does_not_end_an_open_game(goal, events):
    table = Table(plain("a", home=2), plain("b"), coins=coins_in(3, 1), goal=goal)
    assert carry_home(table, "a") == events


def test_an_npc_wins_nothing_by_bringing_a_coin_home():
    thief = replace(plain("thief", home=3), npc=True)
    table = Table(plain("a"), thief, coins=coins_in(3), goal="race").then(do.Search("a"))
    table.then(do.Drop("a", "coin#1")).turn_of("thief")
    assert table.send(do.Take("thief", "coin#1"))[1:] == [play.ItemTaken("thief", "coin#1", "held")]


def test_the_game_ends_when_all_players_characters_are_dead():
    table = Table(plain("a"), plain("b", npc=True))
    assert table.send(do.Harm("a", 40))[1:] == [play.Died("a", 3), GameEnded("all_dead", ())]


def test_the_game_ends_after_the_round_limit():
    table = Table(plain("a"), round_limit=2)
    assert table.send(do.EndTurn("a")) == [TurnStarted(2, "a")]
    assert table.send(do.EndTurn("a")) == [GameEnded("round_limit", ())]
