"""E4, E5: hiding coins, finding them, and the clues to where they are."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeVar

from events import audience, hunt
from events.hunt import Clue
from events.scenario import CoinPlace
from events.values import Value
from projections.board import Board
from projections.character import Character
from projections.game import Game
from server.rules.outcome import SecretsLacking
from server.rules.scene import Plan, Scene

T = TypeVar("T")


def hide_coins(scene: Scene, places: Sequence[CoinPlace]) -> None:
    """E4: where the scenario says, or else at random, and apart while there is room."""
    board = scene.game.board
    taken = {place.eido for place in places}
    for coin, place in zip(scene.game.coins, places, strict=True):
        eido = place.eido
        if eido is None:
            fitting = [
                number
                for number in board.land
                if not place.terrain or board.eidos[number].terrain in place.terrain
            ]
            vacant = [number for number in fitting if number not in taken]
            eido = _pick(scene, vacant or fitting, "hide_coin")
            taken.add(eido)
        scene.whisper(hunt.CoinHidden(coin, eido), audience.GM)


def hidden_coins(game: Game) -> dict[str, int]:
    """The Eido of each coin that is still hidden."""
    places = {}
    for coin in game.coins.values():
        if coin.state == "hidden":
            if coin.eido is None:
                raise SecretsLacking
            places[coin.id] = coin.eido
    return places


def coin_in(game: Game, eido: int) -> str | None:
    return next((coin for coin, place in hidden_coins(game).items() if place == eido), None)


def search(actor: Character) -> Plan:
    """E4. B3: an NPC finds no hidden coin."""

    def look(scene: Scene) -> None:
        coin = None if actor.sheet.npc else coin_in(scene.game, actor.eido)
        scene.emit(hunt.Searched(actor.id, actor.eido, "nothing" if coin is None else "coin"))
        if coin is not None:
            scene.emit(hunt.CoinFound(actor.id, coin, actor.eido))

    return Plan("E4", "full_round", look)


def give_clue(scene: Scene, receiver: Character) -> None:
    """E5: a true clue that about halves where the receiver could still think that a coin is."""
    game = scene.game
    places = hidden_coins(game)
    doubts = {
        coin: [eido for eido in game.places_left(coin, receiver.id) if eido not in game.searched]
        for coin in places
    }
    in_doubt = [coin for coin, eidos in doubts.items() if len(eidos) > 1]
    coin = _pick(scene, in_doubt or list(places), "clue_coin")
    if in_doubt:
        # The question is chosen without looking at the coin, so only its answer tells anything.
        question = _pick(scene, list(_halvings(game.board, doubts[coin])), "clue")
        clue = question.yes if game.board.fits(question.yes, places[coin]) else question.no
    else:
        clue = Clue("exactly", number=places[coin])

    given = hunt.ClueGiven(receiver.id, coin, clue)
    if game.options.goal == "race":
        scene.whisper(given, audience.of_character(receiver.id))
    else:
        scene.emit(given)


class _Question(Value, frozen=True):
    yes: Clue
    no: Clue


def _halvings(board: Board, eidos: list[int]) -> Iterator[_Question]:
    """The questions that split two or more Eidos, given in rising order, about evenly."""

    def is_about_half(count: int) -> bool:
        return 2 * len(eidos) <= 5 * count <= 3 * len(eidos)

    coast = Clue("coast")
    if is_about_half(sum(board.fits(coast, eido) for eido in eidos)):
        yield _Question(coast, Clue("inland"))
    for terrain, count in Counter(board.eidos[eido].terrain for eido in eidos).items():
        if is_about_half(count):
            yield _Question(Clue("terrain", terrain=terrain), Clue("not_terrain", terrain=terrain))
    for region, count in Counter(board.eidos[eido].region for eido in eidos).items():
        if region and is_about_half(count):
            yield _Question(Clue("region", region=region), Clue("not_region", region=region))
    middle = eidos[(len(eidos) - 1) // 2]
    yield _Question(Clue("at_most", number=middle), Clue("above", number=middle))


def _pick(scene: Scene, choices: Sequence[T], purpose: str) -> T:
    if len(choices) == 1:
        return choices[0]
    return choices[scene.dice.draw(len(choices), purpose) - 1]
