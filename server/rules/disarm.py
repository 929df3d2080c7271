"""F5, P4: taking an item from someone, or knocking it away."""

from events import commands, play
from events.checks import Modifier, Purpose
from events.scenario import Item
from projections.character import Belonging, Character
from projections.game import Game
from projections.modifiers import attack_modifiers, sizes_larger
from server.rules.budget import next_base_attack
from server.rules.checks import Contest, Side
from server.rules.fighting import first_weapon, hits_back, is_stopped_by_opportunity
from server.rules.items import where_it_goes
from server.rules.lookup import require_item, require_opponent
from server.rules.refusal import Refusal
from server.rules.scene import Plan, Scene


def disarm(game: Game, actor: Character, command: commands.Disarm) -> Plan:
    target = require_opponent(game, actor, command.target)
    prize = require_item(target, command.item)
    from_a_pin = actor.pinning == target.id
    if prize.carried == "secured" and not from_a_pin:
        raise Refusal("illegal", "item_secured", "F5", target=target.name, item=prize.item.name)
    contest = _contest("disarm", actor, next_base_attack(game, actor), target, prize)
    may_be_answered = not from_a_pin and "improved_disarm" not in actor.sheet.feats

    def attempt(scene: Scene) -> bool:
        if may_be_answered and is_stopped_by_opportunity(scene, actor, target):
            return False
        if not scene.wins(contest):
            if may_be_answered and _is_held_weapon(prize):
                _counter(scene, target, actor)
            return False
        item = prize.item
        if command.keep and _weapon_used(actor) is None:
            carried = where_it_goes(actor, item)
            scene.emit(play.ItemSeized(actor.id, target.id, item.id, "disarm", carried))
        else:
            scene.emit(play.ItemKnockedAway(actor.id, target.id, item.id, target.eido))
        return True

    return Plan(contest.rule, "attack", attempt, can_fail=True)


def _counter(scene: Scene, defender: Character, attacker: Character) -> None:
    """F5: after a failed attempt on a held weapon, the defender may try once on the attacker's."""
    weapon = first_weapon(attacker)
    if weapon is None or not hits_back(defender):
        return
    prize = attacker.items[weapon.id]
    if scene.wins(
        _contest("counter_disarm", defender, defender.sheet.base_attack, attacker, prize)
    ):
        scene.emit(play.ItemKnockedAway(defender.id, attacker.id, weapon.id, attacker.eido))


def _contest(
    purpose: Purpose, actor: Character, base_attack: int, target: Character, prize: Belonging
) -> Contest:
    """F5: opposed attack rolls, with what each side has on top."""
    from_a_pin = actor.pinning == target.id
    larger = sizes_larger(actor.sheet, target.sheet)
    attacking = (
        *attack_modifiers(actor.sheet, base_attack),
        _weapon_modifier(_weapon_used(actor)),
        Modifier("larger", 4 * max(larger, 0)),
        Modifier("loose_item", 4 if prize.carried == "loose" else 0),
        Modifier("improved_disarm", 4 if "improved_disarm" in actor.sheet.feats else 0),
    )
    defending = (
        *attack_modifiers(target.sheet, target.sheet.base_attack),
        _weapon_modifier(prize.item) if _is_held_weapon(prize) else Modifier("not_a_weapon", -4),
        Modifier("larger", 4 * max(-larger, 0)),
        Modifier("pinned", 4 if from_a_pin else 0),  # P4: the victim resists at +4.
    )
    rule = "P4" if from_a_pin else "F5"
    return Contest(rule, purpose, Side(actor, attacking), (Side(target, defending),))


def _weapon_used(actor: Character) -> Item | None:
    """P4: a pinner counts as unarmed."""
    return None if actor.pinning else first_weapon(actor)


def _weapon_modifier(weapon: Item | None) -> Modifier:
    if weapon is None:
        return Modifier("unarmed", -4)
    if weapon.grip == "light":
        return Modifier("light_weapon", -4)
    return Modifier("two_handed", 4 if weapon.grip == "two_handed" else 0)


def _is_held_weapon(owned: Belonging) -> bool:
    return owned.item.kind == "weapon" and owned.carried == "held"
