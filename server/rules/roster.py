"""T5: the GM brings characters and items into the game, and takes characters out."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from events import audience, commands, overrules, play
from events.scenario import Item, Sheet
from events.values import MAX_CHARACTERS, MAX_ITEMS
from projections.game import Game
from projections.sheets import (
    Fault,
    complete_item,
    complete_sheet,
    item_faults,
    motion_fault,
    natural_motion,
    sheet_faults,
)
from server.rules.damage import let_fall
from server.rules.holds import end_holds
from server.rules.items import where_it_goes
from server.rules.lookup import require_alive, require_character, require_eido
from server.rules.movement import motion_in
from server.rules.outcome import SecretsLacking
from server.rules.refusal import Refusal
from server.rules.scene import Scene


def add_character(scene: Scene, command: commands.AddCharacter) -> None:
    """B3: one in reserve is the GM's secret until it is placed."""
    game = scene.game
    if command.sheet.id in game.characters or command.sheet.id in game.reserves:
        raise Refusal("illegal", "character_id_taken", "T5", character=command.sheet.id)
    if len(game.characters) + len(game.reserves) >= MAX_CHARACTERS:
        raise Refusal("illegal", "too_many_characters", "T5", most=MAX_CHARACTERS)
    _refuse_any(sheet_faults(command.sheet, game.board.terrain_at))
    _require_new(game, command.sheet.items)
    sheet = complete_sheet(command.sheet, game.board.terrain_at)
    if sheet.reserve or sheet.eido is None:
        scene.whisper(overrules.ReserveAdded(sheet.id, sheet), audience.GM)
    else:
        scene.emit(overrules.CharacterAdded(sheet.id, sheet.eido, sheet))


def remove_character(scene: Scene, command: commands.RemoveCharacter) -> None:
    """Its coins stay in the game, and its other items leave with it."""
    if _reserve(scene.game, command.character):
        scene.whisper(overrules.ReserveRemoved(command.character), audience.GM)
        return
    character = require_character(scene.game, command.character)
    end_holds(scene, character)
    for item in character.items:
        if item in scene.game.coins:
            let_fall(scene, character, item)
    scene.emit(overrules.CharacterRemoved(character.id))


def place(scene: Scene, command: commands.Place) -> None:
    """It leaves no hold between characters who are apart, and nobody drowning."""
    game = scene.game
    reserve = _reserve(game, command.character)
    sheet = reserve or require_character(game, command.character).sheet
    eido = require_eido(game, command.eido)
    terrain = game.board.eidos[eido].terrain
    if fault := motion_fault(sheet, command.motion, eido, terrain):
        _refuse_any([fault])
    if reserve:
        motion = command.motion or natural_motion(sheet, terrain)
        placed = replace(sheet, eido=eido, motion=motion, reserve=False)
        scene.emit(overrules.CharacterAdded(sheet.id, eido, placed))
        return

    character = game.characters[sheet.id]
    motion = motion_in(game, character, eido)
    if command.motion in ("air", "adrift"):
        motion = command.motion
    scene.emit(overrules.Placed(character.id, eido, motion))
    if eido != character.eido or motion != "ground":
        end_holds(scene, character)
    if "drowning" in character.conditions:
        scene.emit(play.ConditionLost(character.id, "drowning"))


def give(scene: Scene, command: commands.Give) -> None:
    """An item that is to be held is loose if no hand can take it."""
    character = require_alive(require_character(scene.game, command.character), "T5")
    _refuse_any(item_faults(command.item))
    _require_new(scene.game, [command.item])
    if len(character.items) >= MAX_ITEMS:
        raise Refusal("illegal", "too_many_items", "T5", character=character.name, most=MAX_ITEMS)
    item = complete_item(command.item)
    if item.carried == "held":
        carried = "loose" if character.helpless else where_it_goes(character, item)
        item = replace(item, carried=carried)
    scene.emit(overrules.ItemGiven(character.id, item.id, item))


def _reserve(game: Game, character: str) -> Sheet | None:
    if character not in game.characters and not game.prepared:
        raise SecretsLacking
    return game.reserves.get(character)


def _require_new(game: Game, items: Iterable[Item]) -> None:
    taken = set(game.lying)
    for character in game.characters.values():
        taken.update(character.items)
    for sheet in game.reserves.values():
        taken.update(item.id for item in sheet.items)
    for item in items:
        if item.id in taken:
            raise Refusal("illegal", "item_id_taken", "T5", item=item.id)


def _refuse_any(faults: Sequence[Fault]) -> None:
    if faults:
        raise Refusal("illegal", faults[0].reason, "T5", **faults[0].values)
