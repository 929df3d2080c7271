"""Holds, pins and gags."""

from typing import assert_never

from events import play
from projections.fold.edits import afresh, change, gain, lose, unlink
from projections.game import Game


def fold_fight(game: Game, event: play.FightEvent) -> Game:
    match event:
        case play.Checked() | play.SpellCast():
            return game
        case play.OpportunityTaken():
            return change(game, event.character, opportunity_taken=True)
        case play.Grappled():
            return _hold(_hold(game, event.character, event.target), event.target, event.character)
        case play.HoldEnded():
            return unlink(game, event.character, event.target)
        case play.Escaped(out_of="pin"):
            return _unpin(game, event.character)
        case play.Escaped():
            for holder in game.characters[event.character].grappling:
                game = unlink(game, event.character, holder)
            return game
        case play.GrappleMoved():
            for member in event.members:
                game = change(game, member, eido=event.destination)
            return game
        case play.Pinned():
            game = change(game, event.character, pinning=event.target)
            game = change(game, event.target, pinned_by=event.character)
            return afresh(game, event.character, "pin")
        case play.PinEnded():
            return _unpin(game, event.target)
        case play.Released():
            return unlink(_unpin(game, event.target), event.character, event.target)
        case play.Gagged():
            return gain(game, event.target, "gagged")
        case play.Ungagged():
            return lose(game, event.target, "gagged")
        case _:
            assert_never(event)


def _hold(game: Game, character: str, other: str) -> Game:
    return change(game, character, grappling=(*game.characters[character].grappling, other))


def _unpin(game: Game, victim: str) -> Game:
    pinner = game.characters[victim].pinned_by
    if pinner is None:
        return game
    return change(change(game, pinner, pinning=None), victim, pinned_by=None)
