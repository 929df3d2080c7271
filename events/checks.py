"""A check as the log keeps it: every face, modifier and total, so reading settles a dispute."""

from typing import Literal

from events.values import Tagged, Value

ModifierName = Literal[
    "base",
    "base_attack",
    "strength",
    "dexterity",
    "size",
    "armour",
    "grapple_bonus",
    "improved_grapple",
    "improved_disarm",
    "escape_artist",
    "concentration",
    "spell_level",
    "grappling",
    "pinned",
    "pinning",
    "helpless_target",
    "lethal",
    "two_handed",
    "light_weapon",
    "unarmed",
    "not_a_weapon",
    "loose_item",
    "larger",
]
Purpose = Literal[
    "attack",
    "opportunity",
    "critical",
    "grab",
    "hold",
    "damage",
    "pin",
    "break_pin",
    "use_weapon",
    "escape",
    "move_grapple",
    "draw",
    "disarm",
    "counter_disarm",
    "concentration",
]
Unrolled = Literal["helpless", "too_large", "unresisted"]


class Modifier(Value, frozen=True):
    name: ModifierName
    value: int


class Rolled(Value, frozen=True):
    """One character's d20, and what it came to."""

    character: str
    face: int
    modifiers: tuple[Modifier, ...]
    total: int


class Checked(Tagged, frozen=True):
    """A roll that must reach `against`, or an opposed check, which has no `against`.

    `rolls` has the actor first. `rerolls` settle ties, in pairs. A check that was decided
    without a roll says why in `unrolled`. `target` is null unless there is just one opponent.
    """

    character: str
    target: str | None
    rule: str
    purpose: Purpose
    result: Literal["success", "failure"]
    rolls: tuple[Rolled, ...] = ()
    rerolls: tuple[Rolled, ...] = ()
    against: int | None = None
    against_parts: tuple[Modifier, ...] = ()
    unrolled: Unrolled | None = None
