"""Finding what a command names, or refusing it."""

from projections.character import Belonging, Character
from projections.game import Game
from server.rules.refusal import Refusal


def require_character(game: Game, character: str) -> Character:
    """One in reserve is not found either, so that a refusal gives no secret away."""
    if character not in game.characters:
        raise Refusal("illegal", "no_such_character", "B3", character=character)
    return game.characters[character]


def require_alive(character: Character, rule: str) -> Character:
    if character.dead:
        raise Refusal("illegal", "is_dead", rule, character=character.name)
    return character


def require_other(game: Game, actor: Character, target: str, rule: str) -> Character:
    if target == actor.id:
        raise Refusal("illegal", "target_is_self", rule, character=actor.name)
    return require_alive(require_character(game, target), rule)


def require_opponent(game: Game, actor: Character, target: str) -> Character:
    """F1: both are on the ground in the same Eido."""
    opponent = require_other(game, actor, target, "F1")
    if opponent.drifting:
        raise Refusal("illegal", "out_of_reach", "W4", target=opponent.name)
    if opponent.eido != actor.eido:
        raise Refusal("illegal", "not_here", "F1", target=opponent.name, eido=opponent.eido)
    if actor.motion != "ground":
        raise Refusal("illegal", "no_fighting_in_water", "F1", character=actor.name)
    return opponent


def require_item(owner: Character, item: str) -> Belonging:
    if item not in owner.items:
        raise Refusal("illegal", "no_such_item", "B5", character=owner.name, item=item)
    return owner.items[item]


def require_eido(game: Game, eido: int) -> int:
    if eido not in game.board.eidos:
        raise Refusal("illegal", "no_such_eido", "B1", eido=eido)
    return eido


def require_neighbour(game: Game, origin: int, destination: int, rule: str) -> None:
    if require_eido(game, destination) not in game.board.neighbours(origin):
        raise Refusal("illegal", "not_neighbours", rule, origin=origin, destination=destination)
