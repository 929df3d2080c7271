"""E4, E5: which questions a clue may answer, and what everyone has seen to be empty."""

import pytest

from events import commands as do
from events.hunt import Clue, ClueGiven
from events.scenario import CoinPlace
from tests.rules.given import Table, board, plain

TERRAIN = {1: "land", 2: "land", 3: "land", 4: "gorse", 5: "cliff"}
ROW = [(1, 2), (2, 3), (3, 4), (4, 5)]


def hunt(*coins, terrain=TERRAIN, links=ROW, regions=None, eido=1):
    places = tuple(CoinPlace(coin) for coin in coins)
    eidos = board(terrain, links, regions)
    return Table(plain("a", eido=eido), eidos=eidos, coins=places, event_roll=True)


def clue_given(table, *draws):
    events = table.send(do.EndTurn("a"), 1, draws=draws)
    return next(event for event in events if isinstance(event, ClueGiven))


@pytest.mark.parametrize(
    ("draw", "clue"),
    [
        (1, Clue("terrain", terrain="land")),
        (2, Clue("region", region="Heath")),
        (3, Clue("at_most", number=3)),
    ],
)
def test_a_question_leaves_from_two_to_three_fifths_and_a_region_has_a_name(draw, clue):
    # The roll shows that Eido 6 is empty, which leaves five in doubt.
    terrain = TERRAIN | {6: "land"}
    regions = {1: "Heath", 2: "Heath"}
    table = hunt(2, terrain=terrain, links=[*ROW, (5, 6)], regions=regions, eido=6)
    assert clue_given(table, draw).clue == clue


def test_a_clue_is_about_a_coin_that_is_still_in_doubt_even_between_two_eidos():
    table = hunt(2, 3, terrain={1: "land", 2: "land", 3: "land"}, links=ROW[:2])
    assert [clue_given(table).coin for _ in range(2)] == ["coin#1", "coin#2"]


def test_coins_share_an_eido_when_there_is_no_other():
    table = Table(plain("a"), coins=(CoinPlace(terrain=("cliff",)),) * 2)
    assert [coin.eido for coin in table.game.coins.values()] == [7, 7]


def test_neither_a_find_nor_an_encounter_shows_that_an_eido_is_empty():
    table = hunt(1, 1).then(do.Search("a")).then(do.EndTurn("a"), 2)
    assert table.game.searched == frozenset()
