"""F2, F3: attacks, the damage that they deal, and attacks of opportunity."""

from msgspec.structs import replace

from events import commands, play
from events.checks import Modifier, Purpose
from events.formula import DiceFormula, parse_formula
from events.scenario import Item
from projections.character import Character
from projections.game import Game
from projections.modifiers import SIZE_TABLE, ability, armour_class, attack_modifiers, total
from server.rules.budget import next_base_attack
from server.rules.checks import D20, Side, Trial, that_count
from server.rules.damage import settle_health
from server.rules.lookup import require_item, require_opponent
from server.rules.refusal import Refusal
from server.rules.scene import Plan, Scene

UNARMED_CRITICAL_TIMES = 2


def attack(game: Game, actor: Character, command: commands.Attack) -> Plan:
    """F2. G5: a grappler attacks at −4."""
    target = require_opponent(game, actor, command.target)
    weapon = None if command.item is None else _require_weapon(actor, command.item)
    rule = "G5" if actor.grappling else "F2"
    trial = attack_roll(game, rule, "attack", actor, next_base_attack(game, actor), target)
    return Plan(rule, "attack", lambda scene: strike(scene, trial, target, weapon), can_fail=True)


def attack_roll(
    game: Game, rule: str, purpose: Purpose, actor: Character, base_attack: int, target: Character
) -> Trial:
    """F2: d20 + attack bonus + Strength + size against AC. G2: a grab is a touch attack."""
    modifiers = (
        *attack_modifiers(actor.sheet, base_attack),
        Modifier("grappling", -4 if actor.grappling else 0),
        Modifier("helpless_target", 4 if target.helpless else 0),
    )
    against = armour_class(target, game.options, actor.id, touch=purpose == "grab")
    return Trial(rule, purpose, Side(actor, modifiers), against, target.id)


def strike(scene: Scene, trial: Trial, target: Character, weapon: Item | None) -> bool:
    """F2: a hit in the critical range rolls again, and a second hit multiplies the damage."""
    face = scene.attempt(trial)
    if face is None:
        return False
    times = 1
    threatens = face >= (weapon.critical_from if weapon else D20)
    if threatens and scene.attempt(replace(trial, purpose="critical")):
        times = weapon.critical_times if weapon else UNARMED_CRITICAL_TIMES
    deal_damage(
        scene, trial.actor.character, target, weapon, lethal=weapon is not None, times=times
    )
    return True


def deal_damage(
    scene: Scene,
    actor: Character,
    target: Character,
    weapon: Item | None = None,
    *,
    lethal: bool = False,
    times: int = 1,
) -> None:
    """F2, D3: the damage dice + Strength, and at least 1."""
    formula = _damage_formula(actor, weapon)
    strength = ability(actor.sheet.strength)
    two_handed = weapon is not None and weapon.grip == "two_handed"
    modifiers = (
        Modifier("base", formula.bonus),
        Modifier("strength", strength),
        Modifier("two_handed", strength // 2 if two_handed and strength > 0 else 0),
    )
    faces = tuple(
        scene.dice.roll(formula.sides, "blow", actor.id) for _ in range(formula.count * times)
    )
    damage = max(1, sum(faces) + total(modifiers) * times)
    target = scene.now(target)
    scene.emit(
        play.Struck(
            actor.id,
            target.id,
            item=weapon.id if weapon else None,
            how="lethal" if lethal else "nonlethal",
            faces=faces,
            modifiers=that_count(modifiers),
            times=times,
            damage=damage,
            hit_points=target.hit_points - (damage if lethal else 0),
            nonlethal=target.nonlethal + (0 if lethal else damage),
        )
    )
    settle_health(scene, target)


def is_stopped_by_opportunity(scene: Scene, actor: Character, defender: Character) -> bool:
    """F3: the defender attacks if it can and will. Any damage ends the actor's attempt."""
    weapon = first_weapon(defender)
    armed = weapon is not None or "improved_unarmed_strike" in defender.sheet.feats
    if not armed or defender.opportunity_taken or not hits_back(defender):
        return False
    scene.emit(play.OpportunityTaken(defender.id, actor.id))
    bonus = defender.sheet.base_attack
    trial = attack_roll(scene.game, "F3", "opportunity", defender, bonus, actor)
    return strike(scene, trial, actor, weapon)


def hits_back(character: Character) -> bool:
    """F3, T4: able to act, not grappling, and under orders to."""
    able = not character.helpless and "shock" not in character.conditions
    return able and not character.grappling and character.takes_opportunities


def first_weapon(character: Character) -> Item | None:
    """B5: whatever needs a weapon and names none uses the first held one."""
    return next((item for item in character.held if item.kind == "weapon"), None)


def _require_weapon(actor: Character, item: str) -> Item:
    owned = require_item(actor, item)
    if owned.item.kind != "weapon":
        raise Refusal("illegal", "not_a_weapon", "F2", item=owned.item.name)
    if owned.carried != "held":
        raise Refusal("illegal", "draw_first", "B5", character=actor.name, item=owned.item.name)
    return owned.item


def _damage_formula(actor: Character, weapon: Item | None) -> DiceFormula:
    text = weapon.damage if weapon else SIZE_TABLE[actor.sheet.size].unarmed
    formula = parse_formula(text or "")
    assert formula is not None, "a weapon's damage is checked as it enters the game"
    return formula
