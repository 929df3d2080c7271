"""T5: the GM's hand. It works out of turn and at a paused table, and always in the open."""

from typing import assert_never

from events import commands, overrules, play
from events.checks import Modifier
from projections.character import Character
from projections.modifiers import ability, total
from server.rules import roster
from server.rules.checks import D20, Side
from server.rules.damage import DEATH, settle_health
from server.rules.holds import end_pin_between
from server.rules.lookup import require_alive, require_character
from server.rules.refusal import Refusal
from server.rules.scene import Scene
from server.rules.turns import can_play, let_pin_lapse, shake_off_shock, start_round
from server.rules.wind import anchor_of, lift


def overrule(scene: Scene, command: commands.GmCommand) -> None:
    game = scene.game
    match command:
        case commands.Gust():
            _gust(scene, require_character(game, command.character))
        case commands.Place():
            roster.place(scene, command)
        case commands.Heal():
            _heal(scene, require_character(game, command.character), command.amount)
        case commands.Harm():
            _harm(scene, require_character(game, command.character), command)
        case commands.AddCharacter():
            roster.add_character(scene, command)
        case commands.RemoveCharacter():
            roster.remove_character(scene, command)
        case commands.Give():
            roster.give(scene, command)
        case commands.EndHold():
            _end_hold(scene, command)
        case commands.SetOrder():
            if sorted(command.order) != sorted(game.order):
                raise Refusal("illegal", "order_incomplete", "T5", order=", ".join(game.order))
            scene.emit(overrules.OrderSet(command.order))
        case commands.RollInitiative():
            _roll_initiative(scene)
        case commands.SkipTurn():
            if game.turn.character is None:
                raise Refusal("illegal", "nobodys_turn", "T5")
            scene.emit(overrules.TurnSkipped(game.turn.character))
            _cut_turn_short(scene, game.characters[game.turn.character])
        case commands.MarkAway():
            _mark_away(scene, require_character(game, command.character), command.away)
        case commands.Pause():
            if game.paused:
                raise Refusal("illegal", "already_paused", "T1")
            scene.emit(overrules.Paused())
        case commands.Resume():
            if not game.paused:
                raise Refusal("illegal", "not_paused", "T1")
            scene.emit(overrules.Resumed())
        case commands.EndGame():
            winners = [require_character(game, winner).id for winner in command.winners]
            scene.emit(play.GameEnded("gm", tuple(dict.fromkeys(winners))))
        case _:
            assert_never(command)


def _gust(scene: Scene, character: Character) -> None:
    """W1: lifts a windborne character from any land Eido, at any time."""
    name = require_alive(character, "W1").name
    if not character.sheet.windborne:
        raise Refusal("illegal", "not_windborne", "W1", character=name)
    if character.motion != "ground":
        raise Refusal("illegal", "not_on_land", "W1", character=name)
    if anchor := anchor_of(scene.game, character):
        raise Refusal("illegal", "anchored", "W1", character=name, target=anchor.name)
    scene.emit(overrules.Gusted(character.id))
    lift(scene, character)


def _heal(scene: Scene, character: Character, amount: int) -> None:
    """Never past its starting state. It brings back even the dead."""
    hit_points = min(max(character.hit_points, DEATH) + amount, character.sheet.hit_points)
    nonlethal = max(character.nonlethal - amount, 0)
    scene.emit(overrules.Healed(character.id, amount, hit_points, nonlethal))
    if character.dead:
        scene.emit(play.ConditionLost(character.id, "dead"))
    settle_health(scene, character)


def _harm(scene: Scene, character: Character, command: commands.Harm) -> None:
    require_alive(character, "T5")
    hit_points = character.hit_points - (0 if command.nonlethal else command.amount)
    nonlethal = character.nonlethal + (command.amount if command.nonlethal else 0)
    scene.emit(overrules.Harmed(character.id, command.amount, hit_points, nonlethal))
    settle_health(scene, character)


def _end_hold(scene: Scene, command: commands.EndHold) -> None:
    one = require_character(scene.game, command.character)
    other = require_character(scene.game, command.target)
    if other.id not in one.grappling:
        raise Refusal("illegal", "no_hold", "T5", character=one.name, target=other.name)
    end_pin_between(scene, one, other)
    scene.emit(overrules.Parted(one.id, other.id))


def _roll_initiative(scene: Scene) -> None:
    """d20 + Dexterity. Ties go to the higher modifier, then to the order as it was."""
    game = scene.game
    everyone = game.in_turn_order(game.order)
    rolls = []
    for character in everyone:
        if not character.dead:
            side = Side(character, (Modifier("dexterity", ability(character.sheet.dexterity)),))
            rolls.append(side.rolled(scene.dice.roll(D20, "initiative", character.id)))
    ranked = sorted(rolls, key=lambda rolled: (-rolled.total, -total(rolled.modifiers)))
    dead = [character.id for character in everyone if character.dead]
    order = (*(rolled.character for rolled in ranked), *dead)
    scene.emit(overrules.InitiativeRolled(order, tuple(rolls)))

    # A turn that is still whole goes to the winner. One that is under way is played out.
    turn = game.turn
    whole = turn.standard and turn.move and turn.must_drift == turn.began_drifting
    first = next(filter(can_play, scene.game.in_turn_order(order)), None)
    if whole and first is not None and first.id != turn.character:
        start_round(scene, turn.round)


def _mark_away(scene: Scene, character: Character, away: bool) -> None:
    if character.away == away:
        reason = "already_away" if away else "not_away"
        raise Refusal("illegal", reason, "T1", character=character.name)
    scene.emit(overrules.MarkedAway(character.id) if away else overrules.MarkedBack(character.id))
    if away and scene.game.turn.character == character.id:
        _cut_turn_short(scene, character)


def _cut_turn_short(scene: Scene, character: Character) -> None:
    """A shock and a pin run out as usual. Nothing is rolled, and nobody drowns or recovers."""
    shake_off_shock(scene, character)
    let_pin_lapse(scene, character)
    scene.turn_is_over = True
