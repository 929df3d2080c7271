"""What a bot does in a given position, and that it always gets to the end of its turn."""

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from errante.bots import Bot
from errante.bots.situation import by_type
from errante.cli.simulation.table import LocalTable
from events import audience
from events import commands as do
from events.scenario import CoinPlace
from projections.game_view import game_view
from projections.reader import Reader
from server.rules.actions import actions, offers_by_type
from server.rules.decide import decide
from server.rules.refusal import Refusal
from tests.rules.given import SWORD, RandomDice, Table, fold, loose, plain
from tests.rules.random_games import any_overrule, choose, scenarios

LONGEST_TURN = 12


def on_the_wire(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def choice(game):
    character = game.turn.character
    view = on_the_wire(game_view(game, Reader(audiences={audience.of_character(character)})))
    offers = on_the_wire(actions(game, character).offers)
    command = Bot(view["board"]).choose(view, character, by_type(offers))
    assert command in [offer["command"] for offer in offers]
    return msgspec.convert(command, do.CharacterCommand)


def thief(**changes):
    fixed = {"npc": True, "base_attack": 6, "feats": ("improved_grapple",), "home": 1}
    return plain("thief", **fixed | changes)


def hunt(*sheets, coins=(3,), **settings):
    places = tuple(CoinPlace(eido) for eido in coins)
    return Table(*sheets, coins=places, **{"goal": "together"} | settings)


def plays(table, command, *faces):
    assert choice(table.game) == command
    table.send(command, *faces)


def test_a_hunter_searches_a_cliff_and_then_takes_the_coin_home():
    table = hunt(plain("a", home=1), coins=(7,))
    plays(table, do.RollMovement("a"), 6)
    plays(table, do.Move("a", (7,)))
    plays(table, do.EndTurn("a"))
    plays(table, do.Search("a"))
    plays(table, do.EndTurn("a"))
    plays(table, do.RollMovement("a"), 6)
    plays(table, do.Move("a", (3,)))
    plays(table, do.EndTurn("a"))
    plays(table, do.RollMovement("a"), 6)
    plays(table, do.Move("a", (2, 1)))
    assert table.game.ending.reason == "together"


def test_a_hunter_follows_a_clue_away_from_the_cliff():
    table = hunt(plain("a", home=9), coins=(1,), event_roll=True).then(do.EndTurn("a"), 1)
    assert 7 not in table.game.clues[-1].eidos
    plays(table, do.RollMovement("a"), 6)
    assert choice(table.game).path[-1] in table.game.clues[-1].eidos


def test_a_bot_that_cannot_swim_keeps_out_of_the_sea():
    table = hunt(plain("a", eido=7, home=1), coins=(8,)).then(do.Search("a")).turn_of("a")
    plays(table, do.RollMovement("a"), 6)
    assert choice(table.game).path != (10,)


def test_a_hunter_pulls_a_friend_out_of_the_water():
    table = hunt(plain("a", eido=7, home=1), plain("b", eido=10, home=1))
    assert choice(table.game) == do.Rescue("a", "b")


def test_a_thief_grapples_pins_gags_robs_and_runs():
    table = hunt(plain("a", home=9), thief()).then(do.Search("a")).turn_of("thief")
    plays(table, do.Grapple("thief", "a"), 20, 20, 1, 1)
    plays(table, do.Pin("thief", "a"), 20, 1)
    plays(table, do.Gag("thief"))
    plays(table, do.EndTurn("thief"))
    plays(table, do.Escape("a"), 1, 20)
    plays(table, do.EndTurn("a"))
    plays(table, do.Disarm("thief", "a", "coin#1"), 20, 1)
    plays(table, do.Release("thief"))
    plays(table, do.RollMovement("thief"), 6)
    plays(table, do.Move("thief", (2, 1)))


def test_a_friend_joins_the_grapple_and_pins_the_thief():
    table = hunt(plain("a", home=9), thief(), plain("b", home=9, base_attack=11))
    table.then(do.Search("a")).hold("thief", "a").turn_of("b")
    plays(table, do.Grapple("b", "thief"), 20, 1, 1)
    plays(table, do.Pin("b", "thief"), 20, 1)


def robbed(*sheets):
    table = hunt(*sheets).then(do.Search("a")).then(do.Drop("a", "coin#1")).turn_of("thief")
    plays(table, do.Take("thief", "coin#1"))
    return table.turn_of("a")


def test_a_hunter_snatches_a_stolen_coin_back():
    table = robbed(plain("a", home=9, base_attack=5), plain("b", eido=9, home=9), thief())
    assert choice(table.game) == do.Disarm("a", "thief", "coin#1")


def test_a_hunter_alone_knocks_the_thief_down_and_takes_the_coin():
    table = robbed(plain("a", home=9, base_attack=5, items=(loose(SWORD),)), thief(hit_points=3))
    plays(table, do.Draw("a", "sword"))
    plays(table, do.Attack("a", "thief", "sword"), 15, 5)
    plays(table.turn_of("a"), do.Take("a", "coin#1"))


def test_a_racer_wrestles_a_rival_and_leaves_its_sword_sheathed():
    rival = plain("b", home=1, items=(loose(SWORD),), base_attack=4)
    table = hunt(plain("a", home=9), rival, goal="race").then(do.Search("a")).turn_of("b")
    assert choice(table.game) == do.Grapple("b", "a")


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(scenarios, st.randoms(use_true_random=True))
def test_a_bot_ends_its_turn_whatever_the_gm_and_other_players_have_done(scenario, source):
    game, dice = LocalTable(scenario, "opening").game, RandomDice(source)
    for serial in range(30):
        meddling = any_overrule(source, game, serial) if source.random() < 0.3 else None
        if meddling is None and game.turn.character is not None:
            meddling = choose(source, actions(game, game.turn.character).offers)
        try:
            if meddling is not None and not isinstance(meddling, do.Pause):
                game = fold(game, decide(game, meddling, dice))
        except Refusal:
            continue
        if game.ending is None and game.turn.character is not None and source.random() < 0.5:
            game = play_a_turn(game, dice)
        if game.ending is not None:
            return


def play_a_turn(game, dice):
    character = game.turn.character
    for _ in range(LONGEST_TURN):
        offers, of_type = actions(game, character).offers, offers_by_type(game, character)
        command = choice(game)
        kind = type(command)
        assert of_type(kind.__name__) == [one for one in offers if type(one.command) is kind]
        game = fold(game, decide(game, command, dice))
        if kind is do.EndTurn or game.ending is not None or game.turn.character != character:
            return game
    raise AssertionError(f"{character} is still at it: {command}")
