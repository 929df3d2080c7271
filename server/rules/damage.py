"""D: wounds, blows, what they leave a character able to do, and recovery."""

from typing import Literal

from events import play
from events.scenario import DamageRow
from projections.character import Character
from projections.game import Game
from server.rules.holds import end_holds
from server.rules.scene import Scene

DEATH = -10
TURNS_TO_COME_ROUND = 3
WOUND_DIE = 6

_Ailing = Literal["staggered", "unconscious", "down"]
_AILINGS: tuple[_Ailing, ...] = ("staggered", "unconscious", "down")


def damage_row(game: Game, figure: int) -> DamageRow:
    """D1: the damage table turns a figure into a wound."""
    table = game.scenario.damage_table
    return next((row for row in table if row.up_to is None or figure <= row.up_to), table[-1])


def roll_wound(scene: Scene, character: Character, modifier: int) -> None:
    """D1, D2: a d6 and the modifier are read on the damage table."""
    figure = scene.dice.roll(WOUND_DIE, "wound", character.id) + modifier
    row = damage_row(scene.game, figure)
    damage = row.damage or 0
    hit_points = scene.now(character).hit_points - damage
    scene.emit(play.Wounded(character.id, figure, row.wound, damage, hit_points))
    if row.wound == "fatal":
        die(scene, character, play.Died)
        return
    if row.wound == "shock":
        scene.emit(play.ConditionGained(character.id, "shock"))
    settle_health(scene, character)


def settle_health(scene: Scene, character: Character) -> None:
    """D3, D4: all that follows from a character's hit points and nonlethal damage."""
    character = scene.now(character)
    if character.hit_points <= DEATH:
        die(scene, character, play.Died)
        return
    due = _ailings(character)
    for condition in _AILINGS:
        if condition in character.conditions and condition not in due:
            scene.emit(play.ConditionLost(character.id, condition))
    for condition in due:
        if condition not in character.conditions:
            scene.emit(play.ConditionGained(character.id, condition))
    if scene.now(character).helpless:
        _go_limp(scene, character)


def die(scene: Scene, character: Character, how: type[play.Died | play.Drowned]) -> None:
    """D4: the dead leave their items where they fell."""
    character = scene.now(character)
    scene.emit(how(character.id, character.eido))
    end_holds(scene, character)
    for item in character.items:
        let_fall(scene, character, item)
    if character.motion == "swimming":
        scene.emit(play.SetAdrift(character.id, character.eido))


def let_fall(scene: Scene, character: Character, item: str) -> None:
    """D4: what falls in the sea is washed to the nearest land."""
    eido = scene.game.board.nearest_land(scene.now(character).eido)
    scene.emit(play.ItemDropped(character.id, item, eido))


def recover(scene: Scene, character: Character) -> None:
    """D5, at the end of the character's turn."""
    character = scene.now(character)
    hit_points, nonlethal = character.hit_points, character.nonlethal
    if hit_points < character.sheet.hit_points and character.at_home:
        hit_points += 1
    if nonlethal > 0 and (character.at_home or "unconscious" in character.conditions):
        nonlethal -= 1
    if hit_points != character.hit_points or nonlethal != character.nonlethal:
        scene.emit(play.Recovered(character.id, "rest", hit_points, nonlethal))
        settle_health(scene, character)

    if hit_points > 0 or character.motion != "ground" or character.sheet.npc:
        return
    turns = character.turns_down + 1
    if turns < TURNS_TO_COME_ROUND:
        scene.emit(play.StayedDown(character.id, turns))
    else:
        scene.emit(play.Recovered(character.id, "came_round", hit_points=1, nonlethal=0))
        settle_health(scene, character)


def _ailings(character: Character) -> list[_Ailing]:
    due: list[_Ailing] = []
    if character.nonlethal > 0 and character.nonlethal == character.hit_points:
        due.append("staggered")
    if character.nonlethal > 0 and character.nonlethal > character.hit_points:
        due.append("unconscious")
    if character.hit_points <= 0:
        due.append("down")
    return due


def _go_limp(scene: Scene, character: Character) -> None:
    """D4: the holds of the helpless end, they drop what they hold, and they cannot swim."""
    end_holds(scene, character)
    for item in character.held:
        let_fall(scene, character, item.id)
    if character.motion == "swimming":
        scene.emit(play.SetAdrift(character.id, character.eido))
