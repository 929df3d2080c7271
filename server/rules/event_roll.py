"""E1 to E3: what a character comes upon at the end of its turn."""

from events import hunt, play
from events.values import Terrain
from projections.character import Character
from projections.game import Game
from server.rules.coins import coin_in, give_clue, hidden_coins
from server.rules.damage import roll_wound
from server.rules.holds import end_holds
from server.rules.movement import motion_in
from server.rules.scene import Scene
from server.rules.wind import lift

_FIND, _ACCIDENT = 1, 6
_ENCOUNTERS: dict[int, hunt.EventKind] = {2: "object", 3: "plant", 4: "animal", 5: "being"}
_FALLS: dict[Terrain, int] = {"cliff": 2, "gorse": 1}
_STUMBLE = -2


def make_event_roll(scene: Scene, character: Character) -> None:
    game = scene.game
    if not _rolls(game, character):
        return
    face = scene.dice.roll(6, "event", character.id)
    kind = _kind(game, character, face)
    region = game.board.eidos[character.eido].region
    scene.emit(hunt.EventRolled(character.id, face, kind, character.eido, region))
    if kind == "accident":
        _have_accident(scene, character)
    elif kind == "clue":
        give_clue(scene, character)
    elif kind == "coin" and (coin := coin_in(game, character.eido)):
        scene.emit(hunt.CoinFound(character.id, coin, character.eido))


def _rolls(game: Game, character: Character) -> bool:
    """E1: on the ground, away from home and not helpless. A grappler, only on a cliff or gorse."""
    if not game.options.event_roll or character.sheet.npc or character.motion != "ground":
        return False
    if character.at_home or character.helpless:
        return False
    return not character.grappling or game.board.eidos[character.eido].terrain in _FALLS


def _kind(game: Game, character: Character, face: int) -> hunt.EventKind:
    """E2. E1: only a grappler's 6 counts."""
    if face == _ACCIDENT:
        return "accident"
    if character.grappling:
        return "nothing"
    if face != _FIND:
        return _ENCOUNTERS[face]
    if coin_in(game, character.eido):
        return "coin"
    return "clue" if hidden_coins(game) else "nothing"


def _have_accident(scene: Scene, character: Character) -> None:
    """E3."""
    board = scene.game.board
    terrain = board.eidos[character.eido].terrain
    if character.sheet.windborne:
        if terrain in _FALLS:
            lift(scene, character)
    elif terrain in _FALLS:
        below = board.seawards(character.eido)
        motion = motion_in(scene.game, character, below)
        scene.emit(play.Fell(character.id, character.eido, below, motion))
        end_holds(scene, character)
        roll_wound(scene, character, _FALLS[terrain])
    else:
        roll_wound(scene, character, _STUMBLE)
