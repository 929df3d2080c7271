"""Hit points, conditions and death."""

from typing import assert_never

from events import play
from projections.fold.edits import afresh, change, drift_made, gain, lose
from projections.game import Game


def fold_health(game: Game, event: play.HealthEvent) -> Game:
    match event:
        case play.Wounded():
            return change(game, event.character, hit_points=event.hit_points)
        case play.Struck():
            return change(
                game, event.target, hit_points=event.hit_points, nonlethal=event.nonlethal
            )
        case play.Recovered():
            return change(
                game, event.character, hit_points=event.hit_points, nonlethal=event.nonlethal
            )
        case play.Revived():
            return change(game, event.target, hit_points=event.hit_points)
        case play.ConditionGained():
            if event.condition == "shock":
                game = afresh(game, event.character, "shock")
            if event.condition == "down":
                game = change(game, event.character, turns_down=0)
            return gain(game, event.character, event.condition)
        case play.ConditionLost():
            return lose(game, event.character, event.condition)
        case play.StayedDown():
            return change(game, event.character, turns_down=event.turns)
        case play.Drowning():
            return drift_made(gain(game, event.character, "drowning"), event.character)
        case play.Drowned() | play.Died():
            game = change(game, event.character, conditions=frozenset({"dead"}))
            return drift_made(game, event.character)
        case _:
            assert_never(event)
