"""Coins, clues and the places that have been searched."""

from typing import assert_never

from msgspec.structs import replace

from events import hunt
from projections.fold.items import part_with, receive
from projections.game import Game, coin_item
from projections.view_types import ClueView, CoinView


def fold_hunt(game: Game, event: hunt.HuntEvent) -> Game:
    match event:
        case hunt.EventRolled():
            return _seen_empty(game, event.eido) if event.kind == "clue" else game
        case hunt.Searched():
            if event.result == "coin" or game.characters[event.character].sheet.npc:
                return game
            return _seen_empty(game, event.eido)
        case hunt.CoinHidden():
            return _with_coin(game, CoinView(event.coin, "hidden", event.eido))
        case hunt.CoinFound():
            game = receive(game, event.character, coin_item(event.coin), "secured")
            return _with_coin(game, CoinView(event.coin, "found", None))
        case hunt.CoinBroughtHome():
            game = part_with(game, event.character, event.coin)
            return _with_coin(game, CoinView(event.coin, "home", None))
        case hunt.ClueGiven():
            before = game.places_left(event.coin, event.character)
            left = tuple(eido for eido in before if game.board.fits(event.clue, eido))
            clue = ClueView(event.coin, event.character, event.clue, left)
            return replace(game, clues=(*game.clues, clue))
        case _:
            assert_never(event)


def _with_coin(game: Game, coin: CoinView) -> Game:
    return replace(game, coins=game.coins | {coin.id: coin})


def _seen_empty(game: Game, eido: int) -> Game:
    return game if eido in game.searched else replace(game, searched=game.searched | {eido})
