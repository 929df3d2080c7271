"""G5: what a grappler can do, other than pin. A failed check never ends the hold."""

from msgspec.structs import replace

from events import commands, play
from events.checks import Modifier
from projections.character import Character
from projections.game import Game
from server.rules.budget import next_base_attack
from server.rules.checks import Side
from server.rules.fighting import attack_roll, deal_damage, strike
from server.rules.grapple import grapple_contest
from server.rules.holds import grapple_of, ungag
from server.rules.lookup import require_neighbour, require_other
from server.rules.refusal import Refusal
from server.rules.scene import Plan, Scene


def require_held(game: Game, actor: Character, target: str) -> Character:
    opponent = require_other(game, actor, target, "G5")
    if opponent.id not in actor.grappling:
        raise Refusal("illegal", "not_holding", "G5", character=actor.name, target=opponent.name)
    return opponent


def damage(game: Game, actor: Character, command: commands.Damage) -> Plan:
    """Unarmed damage + Strength: nonlethal, or lethal at −4 on the check."""
    target = require_held(game, actor, command.target)
    penalty = Modifier("lethal", -4 if command.lethal else 0)
    base_attack = next_base_attack(game, actor)
    contest = grapple_contest(_rule(actor), "damage", actor, base_attack, [target], penalty)

    def attempt(scene: Scene) -> bool:
        if not scene.wins(contest):
            return False
        deal_damage(scene, actor, target, lethal=command.lethal)
        return True

    return Plan(contest.rule, "attack", attempt, can_fail=True)


def use_weapon(game: Game, actor: Character, command: commands.UseWeapon) -> Plan:
    """An opposed check, then a free attack at −4 with the light weapon that the opponent holds."""
    target = require_held(game, actor, command.target)
    weapon = next((item for item in target.held if item.grip == "light"), None)
    if weapon is None:
        raise Refusal("illegal", "no_light_weapon", "G5", target=target.name)
    base_attack = next_base_attack(game, actor)
    contest = grapple_contest(_rule(actor), "use_weapon", actor, base_attack, [target])
    trial = attack_roll(game, contest.rule, "attack", actor, base_attack, target)

    def attempt(scene: Scene) -> bool:
        return scene.wins(contest) and strike(scene, trial, target, weapon)

    return Plan(contest.rule, "attack", attempt, can_fail=True)


def escape(game: Game, actor: Character, command: commands.Escape) -> Plan:
    """G5: one roll must beat each holder who resists. P8: out of a pin, only the pinner."""
    _require_grappling(actor)
    pinner = actor.pinned_by
    rule = "G5" if pinner is None else "P8"
    holders = game.in_turn_order(actor.grappling if pinner is None else (pinner,))
    resisters = [holder for holder in holders if holder.resists]
    contest = grapple_contest(rule, "escape", actor, next_base_attack(game, actor), resisters)
    if command.skill:
        skill = Modifier("escape_artist", actor.sheet.escape_artist or 0)
        contest = replace(contest, actor=Side(actor, (skill,)))

    def attempt(scene: Scene) -> bool:
        if not scene.wins(contest):
            return False
        if pinner is None:
            scene.emit(play.Escaped(actor.id, out_of="grapple"))
        else:
            scene.emit(play.Escaped(actor.id, out_of="pin"))
            ungag(scene, pinner, actor.id)
        return True

    return Plan(rule, "standard" if command.skill else "attack", attempt, can_fail=True)


def move_grapple(game: Game, actor: Character, command: commands.MoveGrapple) -> Plan:
    """The mover must beat everyone else in the grapple, and all move to one neighbouring Eido."""
    _require_grappling(actor)
    destination = command.destination
    require_neighbour(game, actor.eido, destination, "G5")
    if game.board.is_sea(destination):
        raise Refusal("illegal", "grapple_into_sea", "G5", eido=destination)
    members = game.in_turn_order(grapple_of(game, actor))
    others = [member for member in members if member is not actor]
    for other in others:
        if other.pinned_by is not None and game.options.pin_ends == "turn_start":
            raise Refusal("illegal", "pinned_stays_put", "P1", target=other.name)
    bonus = Modifier("pinning", 4 if actor.pinning and len(others) == 1 else 0)
    base_attack = actor.sheet.base_attack
    contest = grapple_contest(_rule(actor), "move_grapple", actor, base_attack, others, bonus)

    def attempt(scene: Scene) -> bool:
        if not scene.wins(contest):
            return False
        dragged = tuple(member.id for member in members)
        scene.emit(play.GrappleMoved(actor.id, actor.eido, destination, dragged))
        return True

    return Plan(contest.rule, "standard", attempt, can_fail=True)


def _require_grappling(actor: Character) -> None:
    if not actor.grappling:
        raise Refusal("illegal", "not_grappling", "G5", character=actor.name)


def _rule(actor: Character) -> str:
    return "P2" if actor.pinning else "G5"
