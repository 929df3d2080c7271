"""A scenario's own damage table (D2) and its texts for regions (E2)."""

from collections.abc import Sequence

from msgspec.structs import replace

from events.scenario import DAMAGE_TABLE, DamageRow, Eido, Region
from server.scenarios.problems import Findings, closest, quoted

_MOST_REGIONS_TO_COMPARE = 200


def finished_damage_table(rows: Sequence[DamageRow], findings: Findings) -> tuple[DamageRow, ...]:
    """A row that gives no damage costs what its wound usually does."""
    previous: int | None = None
    for index, row in enumerate(rows):
        at = ("damage_table", index, "up_to")
        if index == len(rows) - 1:
            if row.up_to is not None:
                message = f"no row takes the figures above {row.up_to}"
                findings.consequence(at, message, "leave 'up_to' out of the last row")
        elif row.up_to is None:
            findings.consequence(at, "'up_to' is missing", "only the last row goes without it")
        elif previous is not None and row.up_to <= previous:
            message = f"up_to {row.up_to} comes after {previous}"
            findings.consequence(at, message, "list the rows from the lowest figure to the highest")
        previous = previous if row.up_to is None else row.up_to
    usual = {row.wound: row.damage for row in DAMAGE_TABLE}
    return tuple(
        replace(row, damage=usual[row.wound]) if row.damage is None else row for row in rows
    )


def check_regions(regions: Sequence[Region], eidos: Sequence[Eido], findings: Findings) -> None:
    on_board = dict.fromkeys(eido.region for eido in eidos)
    seen: set[str] = set()
    for index, region in enumerate(regions):
        at = ("regions", index, "name")
        if region.name in seen:
            message = f"the region {quoted(region.name)} has texts twice"
            findings.consequence(at, message, "join them in one entry")
        elif region.name not in on_board:
            few = len(regions) * len(on_board) <= _MOST_REGIONS_TO_COMPARE
            guess = closest(region.name, on_board) if few else None
            advice = f"did you mean {quoted(guess)}?" if guess else "its texts will not be used"
            findings.notice(at, f"no Eido is in the region {quoted(region.name)}", advice)
        seen.add(region.name)
