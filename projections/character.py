"""A character in play, and what it carries."""

from events.scenario import Item, Sheet
from events.values import Carried, Condition, Motion, Value

HANDS = 2
_HELPLESS: frozenset[Condition] = frozenset({"down", "unconscious", "dead"})


class Belonging(Value, frozen=True):
    """`carried` is how it is carried now, and `stows` is where it goes when it is put away."""

    item: Item
    carried: Carried
    stows: Carried = "loose"


class Character(Value, frozen=True):
    id: str
    sheet: Sheet
    eido: int
    motion: Motion
    hit_points: int
    items: dict[str, Belonging]
    nonlethal: int = 0
    conditions: frozenset[Condition] = frozenset()
    grappling: tuple[str, ...] = ()
    pinned_by: str | None = None
    pinning: str | None = None
    away: bool = False
    takes_opportunities: bool = True
    resists: bool = True
    opportunity_taken: bool = False
    turns_down: int = 0

    @property
    def name(self) -> str:
        return self.sheet.name or self.id

    @property
    def dead(self) -> bool:
        return "dead" in self.conditions

    @property
    def helpless(self) -> bool:
        return not _HELPLESS.isdisjoint(self.conditions)

    @property
    def drifting(self) -> bool:
        return self.motion in ("air", "adrift")

    @property
    def at_home(self) -> bool:
        return self.eido == self.sheet.home and not self.drifting

    @property
    def held(self) -> list[Item]:
        return [owned.item for owned in self.items.values() if owned.carried == "held"]

    def has_hands_for(self, item: Item) -> bool:
        return sum(map(hands_needed, self.held)) + hands_needed(item) <= HANDS


def hands_needed(item: Item) -> int:
    return 2 if item.grip == "two_handed" else 1


def belonging(item: Item, carried: Carried) -> Belonging:
    return Belonging(item, carried, stows="loose" if carried == "held" else carried)


def enter(sheet: Sheet, eido: int) -> Character:
    """The character that a completed sheet describes."""
    return Character(
        id=sheet.id,
        sheet=sheet,
        eido=eido,
        motion=sheet.motion or "ground",
        hit_points=sheet.hit_points,
        items={item.id: belonging(item, item.carried) for item in sheet.items},
    )
