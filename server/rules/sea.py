"""S: the sea's drift, drowning and rescue."""

from typing import assert_never

from events import commands, play
from projections.character import Character
from projections.game import Game
from server.rules.damage import die, settle_health
from server.rules.drift_step import DriftStep
from server.rules.lookup import require_other
from server.rules.movement import motion_in
from server.rules.refusal import Refusal
from server.rules.scene import Plan, Scene, simply


def sea_step(game: Game, character: Character, eido: int, face: int) -> DriftStep:
    """S2: the scenario's table for open sea or for a reef."""
    board, table = game.board, game.scenario.sea_table
    on_reef = board.eidos[eido].terrain == "reef"
    result = (table.reef if on_reef else table.sea)[face - 1]
    match result:
        case "swim" if motion_in(game, character, eido) == "swimming":
            return DriftStep("swim", eido, "swimming")
        case "swim" | "stay":
            return DriftStep("stay", eido, "adrift")
        case "drown":
            return DriftStep("drown", eido, "adrift")
        case "lowest":
            destination = min(board.neighbours(eido))
        case "highest":
            destination = max(board.neighbours(eido))
        case "landwards":
            destination = board.landwards(eido)
        case _:
            assert_never(result)
    if board.is_sea(destination):
        return DriftStep("carried", destination, "adrift")
    return DriftStep("ashore", destination, "ground", wound=-1 if on_reef else None)


def wash(scene: Scene, character: Character, step: DriftStep) -> None:
    if step.result in ("swim", "stay", "carried", "ashore"):
        scene.emit(play.Drifted(character.id, character.eido, step.eido, step.result, step.motion))


def go_under(scene: Scene, character: Character) -> None:
    """S3: dead at once, or drowning until the end of its next turn."""
    if scene.game.options.drowning == "final":
        die(scene, character, play.Drowned)
    else:
        scene.emit(play.Drowning(character.id, scene.now(character).eido))


def rescue(game: Game, actor: Character, command: commands.Rescue) -> Plan:
    """S4: pull someone in from the water, or bring someone who is down here back."""
    target = require_other(game, actor, command.target, "S4")
    here = target.eido == actor.eido
    drowning = "drowning" in target.conditions

    if here and "down" in target.conditions and target.motion != "air" and not drowning:

        def revive(scene: Scene) -> None:
            scene.emit(play.Revived(actor.id, target.id, hit_points=1))
            settle_health(scene, target)

        return Plan("S4", "standard", revive)

    if target.motion != "adrift" and "down" not in target.conditions:
        raise Refusal("illegal", "needs_no_rescue", "S4", target=target.name)
    if target.motion == "air":
        raise Refusal("illegal", "out_of_reach", "W4", target=target.name)
    if target.motion != "adrift":
        raise Refusal("illegal", "not_here", "S4", target=target.name, eido=target.eido)
    if not here and target.eido not in game.board.neighbours(actor.eido):
        raise Refusal("illegal", "too_far_to_rescue", "S4", target=target.name, eido=target.eido)
    motion = motion_in(game, target, actor.eido)
    pulled = play.Rescued(actor.id, target.id, target.eido, actor.eido, motion)
    return simply("S4", "standard", pulled)
