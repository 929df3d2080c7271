"""Checking a sheet or an item, and filling in its defaults, wherever it enters a game."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from events.formula import parse_formula
from events.scenario import Item, Sheet
from events.values import SEA_TERRAINS, Motion, Terrain, Value
from projections.catalogue import refusal_text
from projections.character import HANDS, hands_needed
from projections.game import COIN_PREFIX
from projections.modifiers import ability


class Fault(Value, frozen=True):
    """`field` is a path such as `items[0].damage`, and `reason` a key among the refusals."""

    field: str
    reason: str
    values: dict[str, str | int]

    def __str__(self) -> str:
        return refusal_text(self.reason).format_map(self.values)


def natural_motion(sheet: Sheet, terrain: Terrain) -> Motion:
    """B3, M3: what the terrain implies."""
    if terrain not in SEA_TERRAINS:
        return "ground"
    return "adrift" if sheet.swim is None else "swimming"


def complete_item(item: Item) -> Item:
    return replace(item, name=item.name or item.id)


def complete_sheet(sheet: Sheet, terrain_at: Mapping[int, Terrain]) -> Sheet:
    """The motion of a reserve without an Eido stays open until it is placed."""
    motion = sheet.motion
    if motion is None and sheet.eido is not None and sheet.eido in terrain_at:
        motion = natural_motion(sheet, terrain_at[sheet.eido])
    skill = ability(sheet.dexterity) if sheet.escape_artist is None else sheet.escape_artist
    return replace(
        sheet,
        name=sheet.name or sheet.id,
        motion=motion,
        escape_artist=skill,
        items=tuple(map(complete_item, sheet.items)),
    )


def item_faults(item: Item) -> list[Fault]:
    values: dict[str, str | int] = {"item": item.name or item.id}
    faults = []
    if item.id.startswith(COIN_PREFIX):
        faults.append(Fault("id", "item_id_for_coins", {"prefix": COIN_PREFIX}))
    if item.kind != "weapon":
        if item.damage is not None or item.grip is not None:
            faults.append(Fault("kind", "item_not_a_weapon", values))
        return faults
    if item.damage is None:
        faults.append(Fault("damage", "weapon_needs_damage", values))
    elif parse_formula(item.damage) is None:
        faults.append(Fault("damage", "weapon_bad_damage", values | {"damage": item.damage}))
    if item.grip is None:
        faults.append(Fault("grip", "weapon_needs_grip", values))
    return faults


def sheet_faults(sheet: Sheet, terrain_at: Mapping[int, Terrain]) -> list[Fault]:
    return [*_place_faults(sheet, terrain_at), *_inventory_faults(sheet)]


def motion_fault(sheet: Sheet, motion: Motion | None, eido: int, terrain: Terrain) -> Fault | None:
    values: dict[str, str | int] = {"character": sheet.name or sheet.id, "eido": eido}
    at_sea = terrain in SEA_TERRAINS
    if motion == "air" and not sheet.windborne:
        return Fault("motion", "motion_not_windborne", values)
    if motion == "ground" and at_sea:
        return Fault("motion", "motion_ground_at_sea", values)
    if motion in ("swimming", "adrift") and not at_sea:
        return Fault("motion", "motion_water_on_land", values)
    if motion == "swimming" and sheet.swim is None:
        return Fault("motion", "motion_cannot_swim", values)
    return None


def _place_faults(sheet: Sheet, terrain_at: Mapping[int, Terrain]) -> Iterator[Fault]:
    if sheet.eido is None:
        if not sheet.reserve:
            yield Fault("eido", "sheet_needs_eido", {"character": sheet.name or sheet.id})
    elif sheet.eido not in terrain_at:
        yield Fault("eido", "no_such_eido", {"eido": sheet.eido})
    elif fault := motion_fault(sheet, sheet.motion, sheet.eido, terrain_at[sheet.eido]):
        yield fault
    if sheet.home is not None and sheet.home not in terrain_at:
        yield Fault("home", "no_such_eido", {"eido": sheet.home})


def _inventory_faults(sheet: Sheet) -> Iterator[Fault]:
    seen = set()
    for index, item in enumerate(sheet.items):
        for fault in item_faults(item):
            yield replace(fault, field=f"items[{index}].{fault.field}")
        if item.id in seen:
            yield Fault(f"items[{index}].id", "item_id_taken", {"item": item.id})
        seen.add(item.id)
    if sum(hands_needed(item) for item in sheet.items if item.carried == "held") > HANDS:
        yield Fault("items", "too_much_held", {"character": sheet.name or sheet.id})
