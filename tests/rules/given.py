"""Given a table, when a command is sent with these dice, then exactly these events follow."""

from dataclasses import dataclass

from msgspec.structs import replace

from events import commands as do
from events.checks import Checked
from events.play import ActionSpent
from events.scenario import Eido, Item, Options, Scenario, Sheet
from projections.evolve import evolve
from projections.game import start_game
from projections.game_view import game_view
from projections.reader import SPECTATOR
from projections.sheets import complete_sheet
from server.rules.decide import decide
from server.rules.opening import opening_events
from server.rules.outcome import Secretly

TERRAIN = {
    1: "land",
    2: "land",
    3: "land",
    7: "cliff",
    8: "gorse",
    9: "land",
    10: "sea",
    11: "sea",
    12: "reef",
}
LINKS = [(1, 2), (2, 3), (3, 7), (7, 9), (7, 10), (10, 11), (11, 12), (8, 12), (8, 9)]

DAGGER = Item("dagger", kind="weapon", grip="light", damage="1d4", carried="held", critical_from=19)
SWORD = Item("sword", kind="weapon", grip="one_handed", damage="1d8", carried="held")
AXE = Item("axe", kind="weapon", grip="two_handed", damage="1d12", carried="held", critical_times=3)
PURSE = Item("purse", carried="secured")
ROPE = Item("rope")
HERB = Item("herb", kind="component")


def loose(item):
    return replace(item, carried="loose")


def pip(**changes):
    return replace(Sheet("pip", eido=7, size="tiny", windborne=True), **changes)


def ana(**changes):
    """Grapple +8, then +3."""
    return replace(Sheet("ana", eido=3, base_attack=6, strength=14), **changes)


def bran(**changes):
    """Grapple +3, AC 15 and touch AC 12."""
    sheet = Sheet("bran", eido=3, base_attack=2, strength=12, dexterity=14, armour=3, hit_points=20)
    return replace(sheet, **changes)


def plain(name, **changes):
    """Every modifier is 0."""
    return replace(Sheet(name, eido=3, hit_points=30), **changes)


def board(terrain=TERRAIN, links=LINKS, regions=None):
    neighbours = {number: set() for number in terrain}
    for one, other in links:
        neighbours[one].add(other)
        neighbours[other].add(one)
    region = (regions or {}).get
    return tuple(
        Eido(number, kind, tuple(sorted(neighbours[number])), region=region(number, ""))
        for number, kind in terrain.items()
    )


def scenario(*sheets, eidos=None, **settings):
    options = {name: settings.pop(name) for name in Options.__struct_fields__ if name in settings}
    eidos = eidos or board()
    terrain_at = {eido.number: eido.terrain for eido in eidos}
    return Scenario(
        name="Test",
        eidos=eidos,
        characters=tuple(complete_sheet(sheet, terrain_at) for sheet in sheets),
        options=Options(**{"event_roll": False} | options),
        **settings,
    )


class LoadedDice:
    """Falls as told, fails if one more is wanted, and remembers what was asked for."""

    def __init__(self, faces=(), draws=()):
        self.faces = list(faces)
        self.draws = list(draws)
        self.asked = []

    def roll(self, sides, purpose, character=None):
        assert self.faces, f"the rules want one more die: a d{sides} for {purpose}"
        assert 1 <= self.faces[0] <= sides
        self.asked.append((sides, purpose, character))
        return self.faces.pop(0)

    def draw(self, sides, purpose):
        face = self.draws.pop(0) if self.draws else 1
        assert 1 <= face <= sides
        return face


class RandomDice:
    def __init__(self, source):
        self.source = source
        self.drawn = 0

    def roll(self, sides, purpose, character=None):
        self.drawn += 1
        return self.source.randint(1, sides)

    draw = roll


@dataclass(frozen=True)
class Check:
    """A `Checked` event in short. Its totals are in the order rolled, rerolls last."""

    purpose: str
    result: str
    totals: tuple
    against: int | None
    unrolled: str | None


def won(purpose, *totals, against=None, unrolled=None):
    return Check(purpose, "success", totals, against, unrolled)


def lost(purpose, *totals, against=None, unrolled=None):
    return Check(purpose, "failure", totals, against, unrolled)


def last_attack(character):
    """What a character with one attack has left when it opens its turn with it."""
    return ActionSpent(character, "attack", standard=False, move=True, attacks=0)


def first_of_two_attacks(character):
    return ActionSpent(character, "attack", standard=False, move=True, attacks=1)


def standard_action(character):
    return ActionSpent(character, "standard", standard=False, move=True, attacks=0)


def move_action(character):
    return ActionSpent(character, "move", standard=True, move=False, attacks=1)


def full_round(character):
    return ActionSpent(character, "full_round", standard=False, move=False, attacks=0)


def fold(game, outcomes):
    for outcome in outcomes:
        game = evolve(game, outcome.event if isinstance(outcome, Secretly) else outcome)
    return game


def _in_short(event):
    if not isinstance(event, Checked):
        return event
    totals = tuple(rolled.total for rolled in event.rolls + event.rerolls)
    return Check(event.purpose, event.result, totals, event.against, event.unrolled)


class Table:
    def __init__(self, *sheets, draws=(), **settings):
        self.log = opening_events(scenario(*sheets, **settings), LoadedDice(draws=draws))
        self.game = fold(start_game(self.log[0]), self.log[1:])

    def send(self, command, *faces, draws=()):
        """The events that follow. Every face must be used."""
        self.dice = LoadedDice(faces, draws)
        self.last = decide(self.game, command, self.dice)
        assert not self.dice.faces, f"the rules did not want these dice: {self.dice.faces}"
        self.log += self.last
        self.game = fold(self.game, self.last)
        return [_in_short(event) for event in self.last]

    def then(self, command, *faces):
        self.send(command, *faces)
        return self

    def view(self, reader=SPECTATOR):
        return game_view(self.game, reader)

    def __getitem__(self, character):
        return self.view()["characters"][character]

    def turn_of(self, character):
        """Skips to the character's next turn."""
        self.send(do.SkipTurn())
        while self.game.turn.character != character:
            self.send(do.SkipTurn())
        return self

    def hold(self, character, target):
        """Plays a winning grapple on the character's turn, then heals the bruise."""
        if self.game.turn.character != character:
            self.turn_of(character)
        return self._win(do.Grapple(character, target)).then(do.Heal(target, 100))

    def pin(self, character, target):
        """Plays a winning pin on the character's next turn."""
        return self.turn_of(character)._win(do.Pin(character, target))

    def _win(self, command):
        self.last = decide(self.game, command, _Favouring(command.character))
        self.log += self.last
        self.game = fold(self.game, self.last)
        assert command.target in self[command.character].grappling
        return self


class _Favouring:
    def __init__(self, character):
        self.character = character

    def roll(self, sides, purpose, character=None):
        return 20 if sides == 20 and character == self.character else 1


def grappling(*sheets, **settings):
    """The first holds the second, and it is the first's next turn."""
    first, second = sheets[0].id, sheets[1].id
    return Table(*sheets, **settings).hold(first, second).turn_of(first)


def pinning(*sheets, **settings):
    """The first pinned the second a round ago, and it is the first's next turn."""
    first, second = sheets[0].id, sheets[1].id
    return Table(*sheets, **settings).hold(first, second).pin(first, second).turn_of(first)
