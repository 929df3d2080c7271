"""The exact chance that a plan works, found by carrying it out once for each way that it can go."""

from fractions import Fraction
from functools import lru_cache

from events.play import PlayEvent
from events.values import Value
from projections.game import Game
from projections.modifiers import total
from server.rules.action_types import Chance
from server.rules.checks import D20, Contest, Side, Trial, beats, reaches
from server.rules.scene import Plan, Scene

_FACES = range(1, D20 + 1)


def as_chance(exact: Fraction) -> Chance:
    return Chance(float(exact), str(exact))


def chance_of_success(game: Game, plan: Plan) -> Fraction:
    chance = Fraction(0)
    scripts: list[tuple[bool, ...]] = [()]
    while scripts:
        rehearsal = _Rehearsal(game, scripts.pop())
        if plan.carry_out(rehearsal):
            chance += rehearsal.likelihood()
        scripts += rehearsal.other_ways
    return chance


class _LowestDice:
    def roll(self, sides: int, purpose: str, character: str | None = None) -> int:
        return 1

    def draw(self, sides: int, purpose: str) -> int:
        return 1


class _Rehearsal(Scene):
    """A scene whose checks go as its script says, and succeed once the script has run out.

    Only checks decide whether a plan works, since any hit deals damage. So damage dice need no
    branches, and the events need no folding.
    """

    __slots__ = ("_chances", "_script", "other_ways")

    def __init__(self, game: Game, script: tuple[bool, ...]) -> None:
        super().__init__(game, _LowestDice())
        self._script = script
        self._chances: list[Fraction] = []
        self.other_ways: list[tuple[bool, ...]] = []

    def emit(self, event: PlayEvent) -> None:
        pass

    def attempt(self, trial: Trial) -> int | None:
        passing = _passing(trial.needed, trial.target is not None)
        return passing.lowest_face if self._succeeds(passing.chance) else None

    def roll_off(self, contest: Contest, opponents: tuple[Side, ...]) -> bool:
        own = total(contest.actor.modifiers)
        leads = sorted(own - total(side.modifiers) for side in opponents)
        return self._succeeds(_chance_to_beat(tuple(leads)))

    def likelihood(self) -> Fraction:
        likelihood = Fraction(1)
        for chance, succeeded in zip(self._chances, self._script, strict=True):
            likelihood *= chance if succeeded else 1 - chance
        return likelihood

    def _succeeds(self, chance: Fraction) -> bool:
        made = len(self._chances)
        self._chances.append(chance)
        if made == len(self._script):
            self.other_ways.append((*self._script, False))
            self._script += (True,)
        return self._script[made]


class _Passing(Value, frozen=True):
    chance: Fraction
    lowest_face: int


@lru_cache(maxsize=1024)
def _passing(needed: int, is_attack: bool) -> _Passing:
    faces = [face for face in _FACES if reaches(face, needed, is_attack=is_attack)]
    return _Passing(Fraction(len(faces), D20), min(faces, default=D20))


@lru_cache(maxsize=1024)
def _chance_to_beat(leads: tuple[int, ...]) -> Fraction:
    """Once the actor's face is known, the opponents' rolls are independent of each other."""
    chance = Fraction(0)
    for index in range(D20):
        with_this_face = Fraction(1, D20)
        for lead in leads:
            with_this_face *= _chances_by_face(lead)[index]
        chance += with_this_face
    return chance


@lru_cache(maxsize=1024)
def _chances_by_face(lead: int) -> tuple[Fraction, ...]:
    """The chance that each face beats one opponent, with a tie rolled again until it breaks."""
    verdicts = [[beats(face, opposing, lead) for opposing in _FACES] for face in _FACES]
    wins = sum(row.count(True) for row in verdicts)
    losses = sum(row.count(False) for row in verdicts)
    after_a_tie = Fraction(wins, wins + losses)
    return tuple((row.count(True) + row.count(None) * after_a_tie) / D20 for row in verdicts)
