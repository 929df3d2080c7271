"""The small changes that the folds are made of."""

from typing import TypeVar

from msgspec.structs import replace

from events.values import Condition, Motion
from projections.game import Game, Lapsing

T = TypeVar("T")


def without(entries: dict[str, T], key: str) -> dict[str, T]:
    if key not in entries:
        return entries
    return {other: value for other, value in entries.items() if other != key}


def change(game: Game, character: str, **fields: object) -> Game:
    characters = game.characters.copy()
    characters[character] = replace(characters[character], **fields)
    return replace(game, characters=characters)


def change_turn(game: Game, **fields: object) -> Game:
    return replace(game, turn=replace(game.turn, **fields))


def put(game: Game, character: str, eido: int, motion: Motion) -> Game:
    moved = replace(game.characters[character], eido=eido, motion=motion)
    return replace(game, characters=game.characters | {character: moved})


def gain(game: Game, character: str, condition: Condition) -> Game:
    return change(game, character, conditions=game.characters[character].conditions | {condition})


def lose(game: Game, character: str, condition: Condition) -> Game:
    return change(game, character, conditions=game.characters[character].conditions - {condition})


def afresh(game: Game, character: str, what: Lapsing) -> Game:
    """The character got this during the present turn, if the turn is its own."""
    if game.turn.character != character or what not in game.turn.earlier:
        return game
    return change_turn(game, earlier=game.turn.earlier - {what})


def drift_made(game: Game, character: str) -> Game:
    if game.turn.character != character or not game.turn.must_drift:
        return game
    return change_turn(game, must_drift=False)


def unlink(game: Game, one: str, other: str) -> Game:
    for character, partner in ((one, other), (other, one)):
        holds = game.characters[character].grappling
        game = change(game, character, grappling=tuple(held for held in holds if held != partner))
    return game
