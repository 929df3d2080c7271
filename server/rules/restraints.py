"""What stops a character whatever the action's own rule says, in the order that refusals take."""

from events import commands
from events.commands import CharacterCommand
from projections.character import Character
from projections.game import Game
from server.rules.holds import grapple_of
from server.rules.lookup import require_character
from server.rules.refusal import Refusal


def require_free_to_act(game: Game, command: CharacterCommand) -> Character:
    """The character that sends the command, if nothing stops it."""
    if isinstance(command, commands.Say):
        return _require_voice(game, require_character(game, command.character))
    require_unfinished(game)
    if isinstance(command, commands.Orders):
        return require_character(game, command.character)
    if game.paused:
        raise Refusal("paused", "paused", "T1")
    actor = require_character(game, command.character)
    _require_turn(game, actor)

    # T1: an owed Drift and then EndTurn are allowed whatever else is not.
    if game.turn.must_drift:
        if isinstance(command, commands.Drift):
            return actor
        if actor.motion == "air":
            raise Refusal("must_drift", "must_drift_wind", "W2", character=actor.name)
        raise Refusal("must_drift", "must_drift_sea", "S1", character=actor.name)
    if isinstance(command, commands.EndTurn):
        return actor

    if actor.pinned_by is not None:
        _restrain_pinned(game, actor, command)
    elif actor.pinning is not None:
        _restrain_pinner(game, actor, game.characters[actor.pinning], command)
    if actor.grappling:
        _restrain_grappler(game, actor, command)
    _require_able(game, actor)
    return actor


def require_unfinished(game: Game) -> None:
    if game.ending is not None:
        raise Refusal("game_over", "game_over", "E6")


def _require_turn(game: Game, actor: Character) -> None:
    current = game.turn.character
    if current is None:
        raise Refusal("not_your_turn", "nobodys_turn", "T1")
    if current != actor.id:
        name = game.characters[current].name
        raise Refusal("not_your_turn", "not_your_turn", "T1", character=actor.name, current=name)


def _require_voice(game: Game, actor: Character) -> Character:
    if game.ending is None:
        if "gagged" in actor.conditions:
            raise Refusal("gagged", "gagged_say", "P3", character=actor.name)
        if actor.helpless:
            raise Refusal("illegal", "cannot_speak", "D4", character=actor.name)
    return actor


def _require_able(game: Game, actor: Character) -> None:
    if "drowning" in actor.conditions:
        raise Refusal("illegal", "drowning", "S3", character=actor.name)
    if actor.drifting or game.turn.began_drifting:
        raise Refusal("illegal", "only_drifts", "W4", character=actor.name)
    if actor.helpless:
        raise Refusal("illegal", "helpless", "D4", character=actor.name)
    if "shock" in actor.conditions:
        raise Refusal("illegal", "in_shock", "D2", character=actor.name)


def _restrain_pinned(game: Game, actor: Character, command: CharacterCommand) -> None:
    """P8: the pinned may only talk, cast, try to escape and end the turn."""
    match command:
        case commands.Cast(verbal=True) if "gagged" in actor.conditions:
            raise Refusal("gagged", "gagged_spell", "P3", character=actor.name)
        case commands.Escape() | commands.Cast():
            return
        case commands.RollMovement() | commands.Move() | commands.MoveGrapple():
            raise Refusal("pinned", "pinned_cannot_move", "P7", character=actor.name)
    raise Refusal("pinned", "pinned", "P8", character=actor.name)


def _restrain_pinner(
    game: Game, actor: Character, victim: Character, command: CharacterCommand
) -> None:
    """P6: the pinner may do only what P1 to P5 allow, talk, and drop an item."""
    match command:
        case commands.Damage() | commands.UseWeapon() | commands.Disarm():
            if command.target == victim.id:
                return
            reason = "pinning_another"
        case commands.Pin():
            if command.target != victim.id:
                reason = "pinning_second"
            elif "pin" in game.turn.earlier:
                return  # P1: this renews it.
            else:
                reason = "pinning_already"
        case commands.MoveGrapple() | commands.Cast() | commands.Drop():
            return
        case commands.Gag() | commands.Release():
            return
        case commands.Draw() | commands.Attack(item=str()):
            reason = "pinning_weapon"
        case commands.Escape():
            reason = "pinning_escape"
        case commands.Retrieve():
            reason = "pinning_retrieve"
        case commands.BreakPin():
            reason = "pinning_break_pin"
        case _:
            reason = "pinning"
    raise Refusal("pinning", reason, "P6", character=actor.name, target=victim.name)


def _restrain_grappler(game: Game, actor: Character, command: CharacterCommand) -> None:
    """G5: apart from talk, dropping an item, G3 and P3 to P5, there are only these actions."""
    match command:
        case commands.Attack():
            if command.target not in actor.grappling:
                reason = "grappling_attack_outsider"
            elif _is_too_big_to_wield(actor, command.item):
                reason = "grappling_light_weapon"
            else:
                return
        case commands.Draw():
            if not _is_too_big_to_wield(actor, command.item):
                return
            reason = "grappling_draw"
        case commands.Cast():
            if command.somatic:
                reason = "grappling_somatic"
            elif command.material and all(item.kind != "component" for item in actor.held):
                reason = "grappling_material"
            else:
                return
        case commands.Grapple():
            if command.target in grapple_of(game, actor):
                return
            reason = "grappling_outsider"
        case commands.Gag() | commands.Release() | commands.Disarm():
            if actor.pinning is not None:
                return
            reason = "grappling_needs_pin"
        case commands.Damage() | commands.Pin() | commands.BreakPin() | commands.UseWeapon():
            return
        case commands.Escape() | commands.MoveGrapple() | commands.Retrieve() | commands.Drop():
            return
        case commands.RollMovement() | commands.Move():
            reason = "grappling_cannot_move"
        case _:
            reason = "grappling"
    raise Refusal("grappling", reason, "G5", character=actor.name)


def _is_too_big_to_wield(actor: Character, item: str | None) -> bool:
    return item is not None and item in actor.items and actor.items[item].item.grip != "light"
