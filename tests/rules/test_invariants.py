"""What holds after every command of any game."""

import random

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from events import commands as do
from events.hunt import CoinBroughtHome, CoinFound
from events.overrules import CharacterAdded, CharacterRemoved, ItemGiven
from events.record import Event, canonical
from projections.character import HANDS, hands_needed
from projections.game import start_game
from projections.game_view import game_view, has_private_changes, private_changes, public_changes
from projections.reader import GM, SPECTATOR, Reader
from projections.view_types import View
from server.rules.actions import actions
from server.rules.decide import decide
from server.rules.opening import opening_events
from server.rules.outcome import Secretly
from server.rules.refusal import Refusal
from tests.rules.given import LoadedDice, RandomDice, fold
from tests.rules.random_games import any_action, any_overrule, choose, scenarios

PLAYER = Reader(audiences=frozenset({"character:a"}))
READERS = (GM, PLAYER, SPECTATOR)
COMMANDS = 120

random_games = given(scenario=scenarios, seed=st.integers(0, 2**32))
seeded = settings(
    max_examples=60,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)


class Playthrough:
    """Iterating plays the game, and stops after each command with the game before it."""

    def __init__(self, scenario, seed):
        self.source = random.Random(seed)
        self.dice = RandomDice(self.source)
        self.log = opening_events(scenario, self.dice)
        self.game = fold(start_game(self.log[0]), self.log[1:])

    def __iter__(self):
        for serial in range(COMMANDS):
            before, drawn = self.game, self.dice.drawn
            if before.ending:
                return
            try:
                self.last = decide(before, self._next_command(serial), self.dice)
            except Refusal:
                assert self.dice.drawn == drawn
                continue
            self.log += self.last
            self.game = fold(before, self.last)
            yield before

    def _next_command(self, serial):
        game = self.game
        if game.paused and self.source.random() < 0.5:
            return do.Resume()
        if game.turn.character is None or self.source.random() < 0.12:
            return any_overrule(self.source, game, serial)
        return choose(self.source, actions(game, game.turn.character).offers)


def check_holds(game):
    for one in game.characters.values():
        assert len(set(one.grappling)) == len(one.grappling)
        for other in map(game.characters.get, one.grappling):
            assert other is not one
            assert one.id in other.grappling
            assert (one.eido, one.motion, one.helpless) == (other.eido, "ground", False)
        if one.pinned_by is not None:
            assert one.pinned_by in one.grappling
            assert game.characters[one.pinned_by].pinning == one.id
            assert one.pinning is None
        if one.pinning is not None:
            assert game.characters[one.pinning].pinned_by == one.id
        assert one.pinned_by or "gagged" not in one.conditions


def check_bodies(game):
    for one in game.characters.values():
        assert one.motion == "air" or (one.motion == "ground") != game.board.is_sea(one.eido)
        assert sum(map(hands_needed, one.held)) <= (0 if one.helpless else HANDS)
        assert one.hit_points <= one.sheet.hit_points
        assert one.dead or ("down" in one.conditions) == (one.hit_points <= 0)
        assert one.motion == "adrift" or "drowning" not in one.conditions


def items_in(game):
    return sorted([*game.lying, *(item for one in game.characters.values() for item in one.items)])


def items_expected(before, events):
    items = items_in(before)
    for event in events:
        match event:
            case CoinFound():
                items.append(event.coin)
            case CoinBroughtHome():
                items.remove(event.coin)
            case ItemGiven():
                items.append(event.item)
            case CharacterAdded():
                items += [item.id for item in event.sheet.items]
            case CharacterRemoved():
                leaving = set(before.characters[event.character].items) - set(before.coins)
                items = [item for item in items if item not in leaving]
    return sorted(items)


def check_play_can_go_on(game, dice):
    if game.ending or game.paused:
        return
    if game.turn.character is None:
        assert all(one.dead or one.away for one in game.characters.values())
        return
    current = game.characters[game.turn.character]
    assert not (current.dead or current.away)
    command = do.Drift(current.id) if game.turn.must_drift else do.EndTurn(current.id)
    after = fold(game, decide(game, command, dice))
    assert after.ending or after.turn != game.turn


@seeded
@random_games
def test_the_game_stays_sound(scenario, seed):
    play = Playthrough(scenario, seed)
    for before in play:
        game = play.game
        check_holds(game)
        check_bodies(game)
        assert items_in(game) == items_expected(before, play.last)
        found = [coin.id for coin in game.coins.values() if coin.state == "found"]
        assert found == [item for item in items_in(game) if item in game.coins]
        check_play_can_go_on(game, play.dice)


@seeded
@random_games
def test_offers_are_accepted_and_all_else_is_refused(scenario, seed):
    play = Playthrough(scenario, seed)
    for game in play:
        if not game.order:
            continue
        anyone = play.source.choice(game.order)
        character = game.turn.character if play.source.random() < 0.9 else anyone
        answer = actions(game, character or anyone)
        offered = [offer.command for offer in answer.offers]
        for command in offered:
            assert decide(game, command, play.dice)
        for entry in answer.ruled_out:
            with pytest.raises(Refusal) as refused:
                decide(game, entry.command, LoadedDice())
            assert (refused.value.code, str(refused.value)) == (entry.code, entry.message)
        for _ in range(5):
            command = any_action(play.source, game, character or anyone)
            if command not in offered:
                with pytest.raises(Refusal):
                    decide(game, command, LoadedDice())


def apply_changes(view, before, after, reader):
    changes = public_changes(before, after)
    if has_private_changes(before, after):
        changes |= private_changes(before, after, reader)
    characters = view["characters"] | changes.pop("characters", {})
    return view | changes | {"characters": {k: v for k, v in characters.items() if v is not None}}


@seeded
@random_games
def test_changes_add_up_to_the_view_across_rewinds_too(scenario, seed):
    play = Playthrough(scenario, seed)
    views = [game_view(play.game, reader) for reader in READERS]
    assert {*views[0], "seats", "bookmarks", "revealed"} == set(View.__struct_fields__)
    past = []
    for before in play:
        past.append(before)
        if play.source.random() < 0.03:
            play.game = play.source.choice(past)
        for index, reader in enumerate(READERS):
            views[index] = apply_changes(views[index], before, play.game, reader)
            assert views[index] == game_view(play.game, reader)


def read_back(outcomes, reader):
    """The events that the reader may see, by way of their stored bytes."""
    events = [
        outcome.event if isinstance(outcome, Secretly) else outcome
        for outcome in outcomes
        if not isinstance(outcome, Secretly) or reader.may_read(outcome.audience)
    ]
    return msgspec.json.decode(canonical(events), type=list[Event])


@seeded
@random_games
def test_each_seats_log_folds_to_what_it_saw_live(scenario, seed):
    play = Playthrough(scenario, seed)
    for _ in play:
        pass
    for reader in READERS:
        opened, *events = read_back(play.log, reader)
        folded = fold(start_game(opened), events)
        assert game_view(folded, reader) == game_view(play.game, reader)
        if reader.gm:
            assert folded == play.game
        for character in folded.order:
            assert actions(folded, character) == actions(play.game, character)
