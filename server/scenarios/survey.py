"""A board as a whole: what it is made of, and where its coast runs."""

from collections import Counter
from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from events.scenario import Eido
from events.values import SEA_TERRAINS, Terrain
from server.scenarios.links import parts_of
from server.scenarios.problems import printable

REGIONS_TO_NAME = 12


def coast_of(eidos: Sequence[Eido]) -> set[int]:
    """The land Eidos that touch the sea."""
    sea = {eido.number for eido in eidos if eido.terrain in SEA_TERRAINS}
    return {eido.number for eido in eidos if not sea.isdisjoint(eido.neighbours)} - sea


def with_coast_as_cliffs(eidos: Sequence[Eido]) -> tuple[Eido, ...]:
    """Gorse is a cliff already, and stays as it is."""
    coast = coast_of(eidos)
    return tuple(
        replace(eido, terrain="cliff") if eido.number in coast and eido.terrain == "land" else eido
        for eido in eidos
    )


def summary_of(eidos: Sequence[Eido]) -> list[str]:
    numbers = [eido.number for eido in eidos]
    terrains = Counter(eido.terrain for eido in eidos)
    sea = sum(terrains[terrain] for terrain in SEA_TERRAINS)
    links = {eido.number: set(eido.neighbours) for eido in eidos}
    parts = len(set(parts_of(links).values()))
    counted = (f"{terrains[kind]:,} {kind}" for kind in get_args(Terrain) if terrains[kind])
    lines = [
        f"{len(eidos):,} Eidos, numbered {min(numbers)} to {max(numbers)}:"
        f" {len(eidos) - sea:,} on land and {sea:,} at sea",
        f"Terrain: {', '.join(counted)}",
        f"Links: {sum(map(len, links.values())) // 2:,}",
        f"Coast: {len(coast_of(eidos)):,} of the land Eidos",
    ]
    if parts > 1:
        lines.append(f"Separate parts, with no link between them: {parts:,}")
    if regions := sorted({printable(eido.region) for eido in eidos if eido.region}):
        more = ", …" if len(regions) > REGIONS_TO_NAME else ""
        lines.append(f"Regions: {', '.join(regions[:REGIONS_TO_NAME])}{more}")
    return lines
