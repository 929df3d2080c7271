"""A table in this process: the server's rules and views, with no socket and no log between."""

from random import Random
from typing import cast

import msgspec

from errante.bots.situation import Offers
from errante.client.wire import Message, Offer, View, apply_changes
from events import audience
from events.commands import CharacterCommand
from events.play import PlayEvent
from events.scenario import Scenario
from events.table import TableOpened
from projections.evolve import evolve
from projections.game import start_game
from projections.game_view import game_view, has_private_changes, private_changes, public_changes
from projections.reader import Reader
from server.rules.actions import offers_by_type
from server.rules.decide import decide
from server.rules.opening import opening_events
from server.rules.outcome import Outcome, Secretly

_COMMANDS = msgspec.json.Decoder(CharacterCommand)


class SeededDice:
    def __init__(self, seed: str) -> None:
        self._chance = Random(seed)

    def roll(self, sides: int, purpose: str, character: str | None = None) -> int:
        # Of Random's methods, only random() promises the same sequence in every Python.
        return int(self._chance.random() * sides) + 1

    def draw(self, sides: int, purpose: str) -> int:
        return self.roll(sides, purpose)


class LocalTable:
    """Each character has a seat of its own, which sees what a bot's seat would on a server."""

    def __init__(self, scenario: Scenario, seed: str) -> None:
        self._dice = SeededDice(seed)
        opened, *outcomes = opening_events(scenario, self._dice)
        self.game = start_game(cast(TableOpened, opened))
        self._fold(outcomes)
        self._readers = {
            character: Reader(audiences=frozenset({audience.of_character(character)}))
            for character in self.game.characters
        }
        self.views = {
            character: cast(View, msgspec.to_builtins(game_view(self.game, reader)))
            for character, reader in self._readers.items()
        }

    def offers(self, character: str) -> Offers:
        of_type = offers_by_type(self.game, character)
        return lambda kind: cast(list[Offer], msgspec.to_builtins(of_type(kind)))

    def send(self, command: Message) -> list[PlayEvent]:
        """Returns all that happened, secrets included. Raises `Refusal`."""
        before = self.game
        decoded = _COMMANDS.decode(msgspec.json.encode(command))
        events = self._fold(decide(before, decoded, self._dice))
        public = msgspec.to_builtins(public_changes(before, self.game))
        for character, reader in self._readers.items():
            changes = public
            if has_private_changes(before, self.game):
                changes = public | msgspec.to_builtins(private_changes(before, self.game, reader))
            self.views[character] = apply_changes(self.views[character], changes)
        return events

    def _fold(self, outcomes: list[Outcome]) -> list[PlayEvent]:
        events = [each.event if isinstance(each, Secretly) else each for each in outcomes]
        for event in (played := cast(list[PlayEvent], events)):
            self.game = evolve(self.game, event)
        return played
