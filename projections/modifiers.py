"""What is read off a character: its modifiers and its armour class."""

from typing import get_args

from events.checks import Modifier
from events.scenario import Options, Sheet
from events.values import Size, Value
from projections.character import Character

Modifiers = tuple[Modifier, ...]
SIZES: tuple[Size, ...] = get_args(Size)


class SizeRow(Value, frozen=True):
    grapple: int
    attack: int
    unarmed: str


# B4
SIZE_TABLE: dict[Size, SizeRow] = {
    "fine": SizeRow(grapple=-16, attack=8, unarmed="1"),
    "diminutive": SizeRow(grapple=-12, attack=4, unarmed="1"),
    "tiny": SizeRow(grapple=-8, attack=2, unarmed="1"),
    "small": SizeRow(grapple=-4, attack=1, unarmed="1d2"),
    "medium": SizeRow(grapple=0, attack=0, unarmed="1d3"),
    "large": SizeRow(grapple=4, attack=-1, unarmed="1d4"),
    "huge": SizeRow(grapple=8, attack=-2, unarmed="1d6"),
    "gargantuan": SizeRow(grapple=12, attack=-4, unarmed="1d8"),
    "colossal": SizeRow(grapple=16, attack=-8, unarmed="2d6"),
}


def ability(score: int) -> int:
    return (score - 10) // 2


def total(modifiers: Modifiers) -> int:
    result = 0
    for modifier in modifiers:
        result += modifier.value
    return result


def sizes_larger(one: Sheet, other: Sheet) -> int:
    """By how many sizes `one` is the larger; negative if it is the smaller."""
    return SIZES.index(one.size) - SIZES.index(other.size)


def attack_modifiers(sheet: Sheet, base_attack: int) -> Modifiers:
    """F2."""
    return (
        Modifier("base_attack", base_attack),
        Modifier("strength", ability(sheet.strength)),
        Modifier("size", SIZE_TABLE[sheet.size].attack),
    )


def grapple_modifiers(sheet: Sheet, base_attack: int) -> Modifiers:
    """G1: always Strength, and four points a size."""
    return (
        Modifier("base_attack", base_attack),
        Modifier("strength", ability(sheet.strength)),
        Modifier("size", SIZE_TABLE[sheet.size].grapple),
        Modifier("grapple_bonus", sheet.grapple_bonus),
        Modifier("improved_grapple", 4 if "improved_grapple" in sheet.feats else 0),
    )


def armour_class(
    defender: Character, options: Options, attacker: str | None = None, *, touch: bool = False
) -> Modifiers:
    """F2: the parts of the AC that `attacker` meets, or an outsider."""
    pinned = defender.pinned_by is not None
    dexterity = ability(defender.sheet.dexterity)
    if defender.helpless or (pinned and options.pinned_dexterity_zero):
        dexterity = ability(0)
    elif defender.grappling and attacker not in defender.grappling:
        dexterity = min(dexterity, 0)  # G5: the bonus is lost, and a penalty stays.
    return (
        Modifier("base", 10),
        Modifier("dexterity", dexterity),
        Modifier("size", SIZE_TABLE[defender.sheet.size].attack),
        Modifier("armour", 0 if touch else defender.sheet.armour),
        Modifier("pinned", -4 if pinned and attacker != defender.pinned_by else 0),  # P7
    )
