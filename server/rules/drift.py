"""W2, S1: the roll that a character owes when it starts its turn in the air or adrift."""

from projections.character import Character
from projections.game import Game
from server.rules.damage import roll_wound
from server.rules.drift_step import DRIFT_DIE
from server.rules.refusal import Refusal
from server.rules.scene import Plan, Scene
from server.rules.sea import go_under, sea_step, wash
from server.rules.wind import blow, wind_step


def will_drift(character: Character) -> bool:
    """S3: one who is drowning makes no drift roll."""
    return character.drifting and character.conditions.isdisjoint(("drowning", "dead"))


def drift(game: Game, actor: Character) -> Plan:
    if not game.turn.must_drift:
        raise Refusal("illegal", "no_drift_owed", "W2", character=actor.name)
    in_the_air = actor.motion == "air"

    def roll(scene: Scene) -> None:
        face = scene.dice.roll(DRIFT_DIE, "drift", actor.id)
        if in_the_air:
            step = wind_step(game.board, actor.eido, face)
            blow(scene, actor, step)
        else:
            step = sea_step(game, actor, actor.eido, face)
            wash(scene, actor, step)
        if step.wound is not None:
            roll_wound(scene, actor, step.wound)
        if step.result == "drown":
            go_under(scene, actor)

    return Plan("W3" if in_the_air else "S2", "free", roll)
