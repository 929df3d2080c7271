"""Where the wind and the sea will leave a character, if nobody steps in: an absorbing chain."""

from collections import Counter, defaultdict
from fractions import Fraction

from events.values import Motion, Value
from projections.character import Character
from projections.game import Game
from server.rules.action_types import EidoForecast, FaceForecast, Forecast
from server.rules.chain import expected_visits
from server.rules.damage import WOUND_DIE, damage_row
from server.rules.drift_step import DRIFT_DIE, DriftStep
from server.rules.odds import as_chance
from server.rules.sea import sea_step
from server.rules.wind import wind_step

HORIZON = 100
"""How many positions are followed, nearest first. It bounds the work on a board of any size."""


class _Position(Value, frozen=True):
    eido: int
    motion: Motion


def forecast(game: Game, character: Character) -> Forecast:
    start = _Position(character.eido, character.motion)
    steps = _explore(game, character, start)
    index = {position: number for number, position in enumerate(steps)}
    onward = [
        Counter(index[after] for after in map(_drifts_on_from, faces) if after in index)
        for faces in steps.values()
    ]
    visits = expected_visits(onward, DRIFT_DIE)

    ends: defaultdict[int, Fraction] = defaultdict(Fraction)
    wound = drowning = Fraction(0)
    for faces, times in zip(steps.values(), visits, strict=True):
        each_face = times / DRIFT_DIE
        for step in faces:
            if _drifts_on_from(step) is None:
                ends[step.eido] += each_face
            if step.result == "drown":
                drowning += each_face
            if step.wound is not None:
                wound += each_face * _chance_of_wound(game, step.wound)
    return Forecast(
        faces=tuple(
            FaceForecast(face, step.eido, step.result) for face, step in enumerate(steps[start], 1)
        ),
        eidos=tuple(EidoForecast(eido, as_chance(ends[eido])) for eido in sorted(ends)),
        wound=as_chance(wound),
        drowning=as_chance(drowning),
        unsettled=as_chance(1 - sum(ends.values(), Fraction(0))),
    )


def _explore(
    game: Game, character: Character, start: _Position
) -> dict[_Position, list[DriftStep]]:
    steps: dict[_Position, list[DriftStep]] = {}
    queue = [start]
    for position in queue:
        if position not in steps and len(steps) < HORIZON:
            faces = range(1, DRIFT_DIE + 1)
            steps[position] = [_step(game, character, position, face) for face in faces]
            queue += filter(None, map(_drifts_on_from, steps[position]))
    return steps


def _step(game: Game, character: Character, position: _Position, face: int) -> DriftStep:
    if position.motion == "air":
        return wind_step(game.board, position.eido, face)
    return sea_step(game, character, position.eido, face)


def _drifts_on_from(step: DriftStep) -> _Position | None:
    if step.result == "drown" or step.motion not in ("air", "adrift"):
        return None
    return _Position(step.eido, step.motion)


def _chance_of_wound(game: Game, modifier: int) -> Fraction:
    figures = range(1 + modifier, WOUND_DIE + 1 + modifier)
    return Fraction(sum(damage_row(game, figure).wound != "none" for figure in figures), WOUND_DIE)
