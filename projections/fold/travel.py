"""Walking, the wind and the sea."""

from typing import assert_never

from msgspec.structs import replace

from events import play
from projections.fold.edits import drift_made, lose, put
from projections.game import Game


def fold_travel(game: Game, event: play.TravelEvent) -> Game:
    match event:
        case play.MovementRolled():
            return replace(game, turn=replace(game.turn, movement=event.face, movement_rolled=True))
        case play.Moved():
            game = put(game, event.character, event.destination, event.motion)
            return replace(game, turn=replace(game.turn, movement=None))
        case play.Lifted():
            return put(game, event.character, event.eido, "air")
        case play.Blown():
            game = put(game, event.character, event.destination, "air")
            return drift_made(game, event.character)
        case play.Landed():
            game = put(game, event.character, event.eido, event.motion)
            return drift_made(game, event.character)
        case play.Drifted():
            game = put(game, event.character, event.destination, event.motion)
            return drift_made(game, event.character)
        case play.SetAdrift():
            return put(game, event.character, event.eido, "adrift")
        case play.Rescued():
            game = put(game, event.target, event.destination, event.motion)
            return lose(game, event.target, "drowning")
        case play.Fell():
            return put(game, event.character, event.destination, event.motion)
        case play.Anchored():
            return game
        case _:
            assert_never(event)
