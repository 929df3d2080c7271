"""G4: a hold links two characters, and a grapple is a connected group of holds."""

from events.play import HoldEnded, PinEnd, PinEnded, Ungagged
from projections.character import Character
from projections.game import Game
from server.rules.scene import Scene


def grapple_of(game: Game, character: Character) -> set[str]:
    """Everyone in the character's grapple, itself included."""
    members = {character.id}
    unvisited = [character.id]
    while unvisited:
        for other in game.characters[unvisited.pop()].grappling:
            if other not in members:
                members.add(other)
                unvisited.append(other)
    return members


def end_holds(scene: Scene, character: Character) -> None:
    for other in scene.game.in_turn_order(scene.now(character).grappling):
        end_pin_between(scene, character, other)
        scene.emit(HoldEnded(character.id, other.id))


def end_pin_between(scene: Scene, one: Character, other: Character) -> None:
    if scene.now(one).pinning == other.id:
        end_pin(scene, one, "parted")
    elif scene.now(other).pinning == one.id:
        end_pin(scene, other, "parted")


def end_pin(scene: Scene, pinner: Character, how: PinEnd) -> None:
    """Ends the pin that this character keeps, if it keeps one. The hold stays."""
    victim = scene.now(pinner).pinning
    if victim is not None:
        scene.emit(PinEnded(pinner.id, victim, how))
        ungag(scene, pinner.id, victim)


def ungag(scene: Scene, pinner: str, victim: str) -> None:
    """P3: a gag lasts no longer than the pin."""
    if "gagged" in scene.game.characters[victim].conditions:
        scene.emit(Ungagged(pinner, victim))
