"""M: the movement roll, and the paths that it allows."""

from collections import deque

from events import commands, play
from events.values import Motion
from projections.character import Character
from projections.game import Game
from projections.sheets import natural_motion
from server.rules.action_types import Reach
from server.rules.lookup import require_neighbour
from server.rules.refusal import Refusal
from server.rules.scene import Plan, Scene, simply


def roll_movement(game: Game, actor: Character) -> Plan:
    """M1: a move action, at most once a turn."""
    if game.turn.movement_rolled:
        raise Refusal("illegal", "already_rolled", "M1", character=actor.name)

    def roll(scene: Scene) -> None:
        scene.emit(play.MovementRolled(actor.id, scene.dice.roll(6, "movement", actor.id)))

    return Plan("M1", "move", roll)


def move(game: Game, actor: Character, command: commands.Move) -> Plan:
    """M1, M2: a path of neighbours, no longer than the roll allows."""
    roll = _require_roll(game, actor)
    steps = _steps_allowed(game, actor, roll)
    if not command.path:
        raise Refusal("illegal", "empty_path", "M1")
    here = actor.eido
    for taken, eido in enumerate(command.path):
        if taken > 0 and _ends_a_move(game, here):
            raise Refusal("illegal", "move_ends_there", "M2", eido=here)
        require_neighbour(game, here, eido, "M1")
        here = eido
    if len(command.path) > steps:
        if _ends_a_move(game, actor.eido):
            raise Refusal("illegal", "one_step_only", "M2", eido=actor.eido)
        raise Refusal("illegal", "path_too_long", "M1", roll=roll, steps=len(command.path))
    motion = motion_in(game, actor, here)
    return simply("M1", "free", play.Moved(actor.id, actor.eido, here, command.path, motion))


def reach(game: Game, actor: Character) -> list[Reach]:
    """Each Eido that the roll reaches, with a shortest path. Refuses as `move` would."""
    steps = _steps_allowed(game, actor, _require_roll(game, actor))
    paths: dict[int, tuple[int, ...]] = {actor.eido: ()}
    frontier = deque(paths)
    while frontier:
        here = frontier.popleft()
        for eido in game.board.neighbours(here):
            if eido not in paths:
                paths[eido] = (*paths[here], eido)
                if len(paths[eido]) < steps and not _ends_a_move(game, eido):
                    frontier.append(eido)
    return [Reach(eido, path) for eido, path in sorted(paths.items()) if path]


def motion_in(game: Game, character: Character, eido: int) -> Motion:
    """M3, D4: without `swim`, or helpless, a character is adrift as soon as it is in the water."""
    motion = natural_motion(character.sheet, game.board.eidos[eido].terrain)
    return "adrift" if motion == "swimming" and character.helpless else motion


def _require_roll(game: Game, actor: Character) -> int:
    if game.turn.movement is None:
        reason = "already_moved" if game.turn.movement_rolled else "roll_first"
        raise Refusal("illegal", reason, "M1", character=actor.name)
    return game.turn.movement


def _ends_a_move(game: Game, eido: int) -> bool:
    return game.board.eidos[eido].terrain != "land"


def _steps_allowed(game: Game, actor: Character, roll: int) -> int:
    """M2: leaving a cliff, gorse or the sea takes a high enough roll, and is one step."""
    if not _ends_a_move(game, actor.eido):
        return roll
    if actor.motion == "swimming" and actor.sheet.swim is not None:
        reason, needed = "roll_too_low_to_swim", actor.sheet.swim
    else:
        reason, needed = "roll_too_low_to_climb", actor.sheet.climb
    if roll < needed:
        raise Refusal("illegal", reason, "M2", character=actor.name, roll=roll, needed=needed)
    return 1
