"""P: pinning, breaking a pin, gagging and letting go. What a pin forbids is in `restraints`."""

from events import commands, play
from projections.character import Character
from projections.game import Game
from server.rules.budget import next_base_attack
from server.rules.grapple import grapple_contest
from server.rules.holds import end_pin, ungag
from server.rules.refusal import Refusal
from server.rules.scene import Plan, Scene, simply
from server.rules.wrestling import require_held


def pin(game: Game, actor: Character, command: commands.Pin) -> Plan:
    """G5: not on someone whom another has pinned. P1: on one's own victim, it renews the pin."""
    target = require_held(game, actor, command.target)
    renewed = target.pinned_by == actor.id
    if target.pinned_by is not None and not renewed:
        pinner = game.characters[target.pinned_by].name
        raise Refusal("illegal", "pinned_by_another", "G5", target=target.name, pinner=pinner)
    rule = "P1" if renewed else "G5"
    contest = grapple_contest(rule, "pin", actor, next_base_attack(game, actor), [target])

    def attempt(scene: Scene) -> bool:
        if not scene.wins(contest):
            return False
        scene.emit(play.Pinned(actor.id, target.id, renewed))
        end_pin(scene, target, "pinned")  # P6: a pinner's pin ends if it is pinned itself.
        return True

    return Plan(rule, "attack", attempt, can_fail=True)


def break_pin(game: Game, actor: Character, command: commands.BreakPin) -> Plan:
    """G5: against a pinner whom one grapples. Its victim is unpinned, and still grappling."""
    pinner = require_held(game, actor, command.target)
    if pinner.pinning is None:
        raise Refusal("illegal", "not_pinning", "G5", character=pinner.name)
    contest = grapple_contest("G5", "break_pin", actor, next_base_attack(game, actor), [pinner])

    def attempt(scene: Scene) -> bool:
        if not scene.wins(contest):
            return False
        end_pin(scene, pinner, "broken")
        return True

    return Plan("G5", "attack", attempt, can_fail=True)


def gag(game: Game, actor: Character, command: commands.Gag) -> Plan:
    """P3: free, with no roll, until the pinner stops or the pin ends."""
    victim = _require_victim(game, actor, "P3")
    if ("gagged" in victim.conditions) == command.on:
        reason = "already_gagged" if command.on else "not_gagged"
        raise Refusal("illegal", reason, "P3", target=victim.name)
    gagging = play.Gagged if command.on else play.Ungagged
    return simply("P3", "free", gagging(actor.id, victim.id))


def release(game: Game, actor: Character) -> Plan:
    """P5: letting go is free, and ends the hold between the two."""
    victim = _require_victim(game, actor, "P5")

    def let_go(scene: Scene) -> None:
        scene.emit(play.Released(actor.id, victim.id))
        ungag(scene, actor.id, victim.id)

    return Plan("P5", "free", let_go)


def _require_victim(game: Game, actor: Character, rule: str) -> Character:
    if actor.pinning is None:
        raise Refusal("illegal", "not_pinning", rule, character=actor.name)
    return game.characters[actor.pinning]
