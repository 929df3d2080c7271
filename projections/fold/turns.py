"""Turns, orders and the end of the game."""

from typing import assert_never

from msgspec.structs import replace

from events import play
from projections.fold.edits import change
from projections.game import Game, Lapsing, Turn
from projections.view_types import EndingView


def fold_turn(game: Game, event: play.TurnEvent) -> Game:
    match event:
        case play.TurnStarted():
            return _start(game, event)
        case play.ActionSpent():
            turn = replace(
                game.turn,
                standard=event.standard,
                move=event.move,
                attacks=event.attacks,
                attacks_made=game.turn.attacks_made + (event.cost == "attack"),
            )
            return replace(game, turn=turn)
        case play.Said():
            return game
        case play.OrdersChanged():
            return change(
                game, event.character, takes_opportunities=event.opportunities, resists=event.resist
            )
        case play.TurnsSuspended():
            return replace(game, turn=Turn(event.round))
        case play.GameEnded():
            return replace(game, ending=EndingView(event.reason, event.winners))
        case _:
            assert_never(event)


def _start(game: Game, event: play.TurnStarted) -> Game:
    character = game.characters[event.character]
    if character.opportunity_taken:
        game = change(game, character.id, opportunity_taken=False)
    earlier: list[Lapsing] = []
    if "shock" in character.conditions:
        earlier.append("shock")
    if "drowning" in character.conditions:
        earlier.append("drowning")
    if character.pinning is not None:
        earlier.append("pin")
    turn = Turn(
        event.round,
        character.id,
        standard=True,
        move=True,
        attacks=event.attacks,
        must_drift=event.must_drift,
        began_drifting=character.drifting,
        earlier=frozenset(earlier),
    )
    return replace(game, turn=turn)
