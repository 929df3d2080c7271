"""The fold: a game and an event give the next game. It rolls no die and asks no rule."""

from collections.abc import Callable
from typing import Any, get_args

from events import hunt, overrules, play
from projections.fold.fights import fold_fight
from projections.fold.health import fold_health
from projections.fold.hunt import fold_hunt
from projections.fold.items import fold_item
from projections.fold.overrules import fold_overrule
from projections.fold.travel import fold_travel
from projections.fold.turns import fold_turn
from projections.game import Game

# One look-up finds the family, where a single `match` would try some sixty cases in turn.
_FOLDS: dict[type, Callable[[Game, Any], Game]] = {
    **dict.fromkeys(get_args(play.TurnEvent), fold_turn),
    **dict.fromkeys(get_args(play.TravelEvent), fold_travel),
    **dict.fromkeys(get_args(play.HealthEvent), fold_health),
    **dict.fromkeys(get_args(play.FightEvent), fold_fight),
    **dict.fromkeys(get_args(play.ItemEvent), fold_item),
    **dict.fromkeys(get_args(hunt.HuntEvent), fold_hunt),
    **dict.fromkeys(get_args(overrules.GmEvent), fold_overrule),
}


def evolve(game: Game, event: play.PlayEvent) -> Game:
    return _FOLDS[type(event)](game, event)
