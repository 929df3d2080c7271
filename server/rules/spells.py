"""G5: whether a spell goes off. What it does is for the GM to say."""

from events import commands, play
from events.checks import Modifier
from projections.character import Character
from server.rules.checks import Side, Trial
from server.rules.scene import Plan, Scene, simply


def cast(actor: Character, command: commands.Cast) -> Plan:
    """In a grapple, d20 + concentration must reach 20 + the level. Outside, there is no roll."""
    spell, level = command.spell, command.level
    if not actor.grappling:
        return simply("G5", "standard", play.SpellCast(actor.id, spell, level, "success"))
    caster = Side(actor, (Modifier("concentration", actor.sheet.concentration),))
    difficulty = (Modifier("base", 20), Modifier("spell_level", level))

    def concentrate(scene: Scene) -> bool:
        held = scene.attempt(Trial("G5", "concentration", caster, difficulty)) is not None
        scene.emit(play.SpellCast(actor.id, spell, level, "success" if held else "failure"))
        return held

    return Plan("G5", "standard", concentrate, can_fail=True)
