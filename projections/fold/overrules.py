"""The GM's hand."""

from typing import assert_never

from msgspec.structs import replace

from events import overrules
from projections.character import enter
from projections.fold.edits import change, drift_made, put, unlink, without
from projections.fold.items import receive
from projections.game import Game


def fold_overrule(game: Game, event: overrules.GmEvent) -> Game:
    match event:
        case overrules.Gusted() | overrules.TurnSkipped():
            return game
        case overrules.Placed():
            game = put(game, event.character, event.eido, event.motion)
            if game.characters[event.character].drifting:
                return game
            return drift_made(game, event.character)
        case overrules.Healed() | overrules.Harmed():
            return change(
                game, event.character, hit_points=event.hit_points, nonlethal=event.nonlethal
            )
        case overrules.CharacterAdded():
            return replace(
                game,
                characters=game.characters | {event.character: enter(event.sheet, event.eido)},
                sheets=game.sheets | {event.character: event.sheet},
                order=(*game.order, event.character),
                reserves=without(game.reserves, event.character),
            )
        case overrules.CharacterRemoved():
            return replace(
                game,
                characters=without(game.characters, event.character),
                sheets=without(game.sheets, event.character),
                order=tuple(other for other in game.order if other != event.character),
            )
        case overrules.ReserveAdded():
            return replace(game, reserves=game.reserves | {event.character: event.sheet})
        case overrules.ReserveRemoved():
            return replace(game, reserves=without(game.reserves, event.character))
        case overrules.ItemGiven():
            return receive(game, event.character, event.details, event.details.carried)
        case overrules.Parted():
            return unlink(game, event.character, event.target)
        case overrules.OrderSet() | overrules.InitiativeRolled():
            return replace(game, order=event.order)
        case overrules.MarkedAway():
            return change(game, event.character, away=True)
        case overrules.MarkedBack():
            return change(game, event.character, away=False)
        case overrules.Paused():
            return replace(game, paused=True)
        case overrules.Resumed():
            return replace(game, paused=False)
        case overrules.Prepared():
            reserves = {sheet.id: sheet for sheet in event.reserves}
            return replace(game, reserves=reserves, regions=event.regions, prepared=True)
        case _:
            assert_never(event)
