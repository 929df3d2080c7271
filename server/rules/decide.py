"""The referee's one question: given this game, this command and these dice, what happens?"""

from typing import assert_never

from events import commands, play
from events.commands import CharacterCommand, GameCommand
from projections.character import Character
from projections.game import Game
from server.rules import fighting, items, movement, pin, turns, wrestling
from server.rules.budget import spend
from server.rules.coins import search
from server.rules.dice import Dice
from server.rules.disarm import disarm
from server.rules.drift import drift
from server.rules.goals import judge_goal
from server.rules.grapple import grapple
from server.rules.outcome import Outcome
from server.rules.overrules import overrule
from server.rules.restraints import require_free_to_act, require_unfinished
from server.rules.scene import Plan, Scene, simply
from server.rules.sea import rescue
from server.rules.spells import cast


def decide(game: Game, command: GameCommand, dice: Dice) -> list[Outcome]:
    """Raises `Refusal` before any die is drawn, or not at all."""
    scene = Scene(game, dice)
    if isinstance(command, commands.Action):
        actor = require_free_to_act(game, command)
        plan = plan_for(game, actor, command)
        if spent := spend(game.turn, actor, plan.cost):
            scene.emit(spent)
        plan.carry_out(scene)
    else:
        require_unfinished(game)
        overrule(scene, command)

    if scene.game.ending is None:
        judge_goal(scene)
    if scene.game.ending is None:
        turns.keep_play_moving(scene, before=game)
    return scene.outcomes


def plan_for(game: Game, actor: Character, command: CharacterCommand) -> Plan:
    """What the command's own rule makes of it. The commonest commands come first."""
    match command:
        case commands.EndTurn():
            return turns.end_turn(game, actor)
        case commands.RollMovement():
            return movement.roll_movement(game, actor)
        case commands.Move():
            return movement.move(game, actor, command)
        case commands.Drift():
            return drift(game, actor)
        case commands.Say():
            return simply("T1", "free", play.Said(actor.id, command.text))
        case commands.Orders():
            return turns.change_orders(actor, command)
        case commands.Search():
            return search(actor)
        case commands.Rescue():
            return rescue(game, actor, command)
        case commands.Attack():
            return fighting.attack(game, actor, command)
        case commands.Disarm():
            return disarm(game, actor, command)
        case commands.Grapple():
            return grapple(game, actor, command)
        case commands.Damage():
            return wrestling.damage(game, actor, command)
        case commands.UseWeapon():
            return wrestling.use_weapon(game, actor, command)
        case commands.Escape():
            return wrestling.escape(game, actor, command)
        case commands.MoveGrapple():
            return wrestling.move_grapple(game, actor, command)
        case commands.Pin():
            return pin.pin(game, actor, command)
        case commands.BreakPin():
            return pin.break_pin(game, actor, command)
        case commands.Gag():
            return pin.gag(game, actor, command)
        case commands.Release():
            return pin.release(game, actor)
        case commands.Draw():
            return items.draw(game, actor, command)
        case commands.Stow():
            return items.stow(actor, command)
        case commands.Drop():
            return items.drop(actor, command)
        case commands.Take():
            return items.take(game, actor, command)
        case commands.Retrieve():
            return items.retrieve(actor, command)
        case commands.Cast():
            return cast(actor, command)
        case _:
            assert_never(command)
