"""The two kinds of check, and the comparisons that decide them."""

from events.checks import Purpose, Rolled
from events.values import Value
from projections.character import Character
from projections.modifiers import Modifiers, total

D20 = 20


class Side(Value, frozen=True):
    character: Character
    modifiers: Modifiers

    def rolled(self, face: int) -> Rolled:
        return Rolled(
            self.character.id, face, that_count(self.modifiers), face + total(self.modifiers)
        )


class Trial(Value, frozen=True):
    """A d20 that must reach a number. With a `target` it is an attack, and the number an AC."""

    rule: str
    purpose: Purpose
    actor: Side
    against: Modifiers
    target: str | None = None

    @property
    def needed(self) -> int:
        return total(self.against) - total(self.actor.modifiers)


class Contest(Value, frozen=True):
    """An opposed check, in which the actor's one roll must beat every opponent's."""

    rule: str
    purpose: Purpose
    actor: Side
    opponents: tuple[Side, ...]


def reaches(face: int, needed: int, *, is_attack: bool) -> bool:
    """F2: on an attack a natural 1 misses and a natural 20 hits."""
    if is_attack and face in (1, D20):
        return face == D20
    return face >= needed


def beats(face: int, opposing_face: int, lead: int) -> bool | None:
    """F4: the higher total wins, then the higher modifier. None means that the two roll again.

    `lead` is the actor's modifier less its opponent's.
    """
    if face + lead != opposing_face:
        return face + lead > opposing_face
    if lead != 0:
        return lead > 0
    return None


def that_count(modifiers: Modifiers) -> Modifiers:
    return tuple(modifier for modifier in modifiers if modifier.value != 0)
