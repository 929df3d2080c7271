"""E6: bringing coins home, and the ends of a game."""

from events import hunt, play
from projections.game import Game
from server.rules.scene import Scene


def judge_goal(scene: Scene) -> None:
    """Ends the game if it has just been won or lost."""
    if scene.game.options.goal != "open":
        _bring_coins_home(scene)
    if scene.game.ending is None and _all_players_dead(scene.game):
        scene.emit(play.GameEnded("all_dead", winners=()))


def _bring_coins_home(scene: Scene) -> None:
    for carrier in scene.game.characters.values():
        if not carrier.at_home or carrier.sheet.npc:
            continue
        for coin in carrier.items:
            if coin in scene.game.coins:
                scene.emit(hunt.CoinBroughtHome(carrier.id, coin, carrier.eido))
                if scene.game.options.goal == "race":
                    scene.emit(play.GameEnded("race", winners=(carrier.id,)))
                    return
                if all(other.state == "home" for other in scene.game.coins.values()):
                    scene.emit(play.GameEnded("together", winners=_players(scene.game)))


def _players(game: Game) -> tuple[str, ...]:
    return tuple(character for character in game.order if not game.sheets[character].npc)


def _all_players_dead(game: Game) -> bool:
    """B3: NPCs do not count, so a game of NPCs alone is the GM's to end."""
    any_dead = False
    for character in game.characters.values():
        if not character.sheet.npc:
            if not character.dead:
                return False
            any_dead = True
    return any_dead
