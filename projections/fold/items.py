"""Items: in hand, put away, changing hands, or lying in an Eido."""

from typing import assert_never

from msgspec.structs import replace

from events import play
from events.scenario import Item
from events.values import Carried
from projections.character import belonging
from projections.fold.edits import change, without
from projections.game import Game, Lying


def fold_item(game: Game, event: play.ItemEvent) -> Game:
    match event:
        case play.ItemDrawn():
            return _carry(game, event.character, event.item, "held")
        case play.ItemStowed():
            return _carry(game, event.character, event.item, event.carried)
        case play.ItemDropped():
            return _let_fall(game, event.character, event.item, event.eido)
        case play.ItemKnockedAway():
            return _let_fall(game, event.target, event.item, event.eido)
        case play.ItemTaken():
            item = game.lying[event.item].item
            game = replace(game, lying=without(game.lying, event.item))
            return receive(game, event.character, item, event.carried)
        case play.ItemSeized():
            item = game.characters[event.target].items[event.item].item
            game = part_with(game, event.target, event.item)
            return receive(game, event.character, item, event.carried)
        case _:
            assert_never(event)


def receive(game: Game, character: str, item: Item, carried: Carried) -> Game:
    items = game.characters[character].items
    return change(game, character, items=items | {item.id: belonging(item, carried)})


def part_with(game: Game, character: str, item: str) -> Game:
    return change(game, character, items=without(game.characters[character].items, item))


def _carry(game: Game, character: str, item: str, carried: Carried) -> Game:
    items = game.characters[character].items
    return change(game, character, items=items | {item: replace(items[item], carried=carried)})


def _let_fall(game: Game, character: str, item: str, eido: int) -> Game:
    fallen = Lying(game.characters[character].items[item].item, eido)
    return replace(part_with(game, character, item), lying=game.lying | {item: fallen})
