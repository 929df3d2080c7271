"""The notation for dice, such as `2d6+1`."""

import re

from events.values import Value

MAX_DICE = 100
MAX_SIDES = 1000

_ROLLED = re.compile(r"(?P<count>[0-9]{0,4})d(?P<sides>[0-9]{1,4})(?P<bonus>[+-][0-9]{1,4})?")
_FLAT = re.compile(r"[0-9]{1,4}")


class DiceFormula(Value, frozen=True):
    count: int
    sides: int
    bonus: int = 0


def parse_formula(text: str) -> DiceFormula | None:
    """Reads `2d6+1`, `d20` or a flat `1`. None if it is none of these, or is out of bounds."""
    compact = re.sub(r"\s*([+-])\s*", r"\1", text.strip().lower().replace("−", "-"))
    if _FLAT.fullmatch(compact):
        return DiceFormula(count=0, sides=0, bonus=int(compact))
    found = _ROLLED.fullmatch(compact)
    if found is None:
        return None
    count, sides = int(found["count"] or 1), int(found["sides"])
    if not (1 <= count <= MAX_DICE and 2 <= sides <= MAX_SIDES):
        return None
    return DiceFormula(count, sides, int(found["bonus"] or 0))
