"""G1 to G4: grapple checks, starting a grapple and joining one."""

from collections.abc import Iterable

from events import commands, play
from events.checks import Modifier, Purpose
from projections.character import Character
from projections.game import Game
from projections.modifiers import grapple_modifiers, sizes_larger
from server.rules.budget import next_base_attack
from server.rules.checks import Contest, Side
from server.rules.fighting import attack_roll, deal_damage, is_stopped_by_opportunity
from server.rules.lookup import require_opponent
from server.rules.refusal import Refusal
from server.rules.scene import Plan, Scene

_MOST_HOLDING = 4


def grapple_contest(
    rule: str,
    purpose: Purpose,
    actor: Character,
    base_attack: int,
    opponents: Iterable[Character],
    *extra: Modifier,
) -> Contest:
    """G1: opposed grapple checks."""
    own = Side(actor, (*grapple_modifiers(actor.sheet, base_attack), *extra))
    return Contest(rule, purpose, own, resisting(opponents))


def resisting(opponents: Iterable[Character]) -> tuple[Side, ...]:
    """F4: a defender uses its full base attack."""
    return tuple(
        Side(opponent, grapple_modifiers(opponent.sheet, opponent.sheet.base_attack))
        for opponent in opponents
    )


def grapple(game: Game, actor: Character, command: commands.Grapple) -> Plan:
    """G2: the attack of opportunity, the grab and the hold. G3: to join, only the hold."""
    target = require_opponent(game, actor, command.target)
    if target.id in actor.grappling:
        raise Refusal("illegal", "already_holding", "G3", character=actor.name, target=target.name)
    _require_room(game, on=target, newcomer=actor)
    _require_room(game, on=actor, newcomer=target)
    joining = bool(target.grappling)
    rule = "G3" if joining else "G2"
    base_attack = next_base_attack(game, actor)
    hold = grapple_contest(rule, "hold", actor, base_attack, [target])

    def attempt(scene: Scene) -> bool:
        if not joining:
            provokes = "improved_grapple" not in actor.sheet.feats
            if provokes and is_stopped_by_opportunity(scene, actor, target):
                return False
            if not scene.attempt(attack_roll(game, rule, "grab", actor, base_attack, target)):
                return False
        if sizes_larger(target.sheet, actor.sheet) >= 2:
            return scene.without_a_roll(hold, "too_large", won=False)
        if not scene.wins(hold):
            return False
        scene.emit(play.Grappled(actor.id, target.id, joined=joining))
        deal_damage(scene, actor, target)
        return True

    return Plan(rule, "attack", attempt, can_fail=True)


def _require_room(game: Game, *, on: Character, newcomer: Character) -> None:
    """G4: those holding one character count at most 4."""
    holders = [newcomer, *game.in_turn_order(on.grappling)]
    if sum(_counts_as(holder, on) for holder in holders) > _MOST_HOLDING:
        raise Refusal("illegal", "crowded", "G4", character=newcomer.name, target=on.name)


def _counts_as(holder: Character, held: Character) -> float:
    larger = sizes_larger(holder.sheet, held.sheet)
    if larger < 0:
        return 0.5
    if larger == 0:
        return 1
    return 2 if larger == 1 else 4
