"""W: being lifted, and where the wind carries a character."""

from events import play
from projections.board import Board
from projections.character import Character
from projections.game import Game
from server.rules.drift_step import DriftStep
from server.rules.holds import end_holds
from server.rules.scene import Scene


def highest_and_lowest(neighbours: tuple[int, ...]) -> tuple[int, int]:
    """W3: the wind leads to these two of the neighbours, land and sea alike."""
    return max(neighbours), min(neighbours)


def wind_step(board: Board, over: int, face: int) -> DriftStep:
    """W3: what each face of the drift die does in the air."""
    highest, lowest = highest_and_lowest(board.neighbours(over))
    match face:
        case 1:
            return _set_down(board, highest)
        case 2:
            return _set_down(board, lowest)
        case 3:
            return DriftStep("carried", highest, "air")
        case 4:
            return DriftStep("carried", lowest, "air")
        case 5 if board.is_sea(over):
            return DriftStep("splash", over, "adrift")
        case 5:
            return DriftStep("crash", over, "ground", wound=-1)
        case _ if board.is_sea(over):
            return DriftStep("drown", over, "adrift")
        case _:
            return DriftStep("crash", over, "ground", wound=0)


def _set_down(board: Board, eido: int) -> DriftStep:
    """On the sea it is adrift, even if it can swim."""
    return DriftStep("gentle", eido, "adrift" if board.is_sea(eido) else "ground")


def blow(scene: Scene, character: Character, step: DriftStep) -> None:
    if step.result in ("gentle", "carried"):
        scene.emit(play.Blown(character.id, character.eido, step.eido))
    if step.result in ("gentle", "crash", "splash"):
        scene.emit(play.Landed(character.id, step.eido, step.result, step.motion))
    if step.result == "drown":
        scene.emit(play.Landed(character.id, step.eido, "splash", step.motion))


def anchor_of(game: Game, character: Character) -> Character | None:
    """W1: a hold with someone who is not windborne anchors a character."""
    holders = game.in_turn_order(character.grappling)
    return next((holder for holder in holders if not holder.sheet.windborne), None)


def lift(scene: Scene, character: Character) -> None:
    """W1: unless the character is anchored, the wind takes it and its holds end."""
    if anchor := anchor_of(scene.game, character):
        scene.emit(play.Anchored(character.id, anchor.id))
        return
    scene.emit(play.Lifted(character.id, character.eido))
    end_holds(scene, character)
