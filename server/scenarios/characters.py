"""The cast as a whole. What makes one sheet sound is in `projections.sheets`."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from events.scenario import Eido, Item, Sheet
from events.values import SEA_TERRAINS, Terrain
from projections.sheets import complete_sheet, sheet_faults
from server.scenarios.problems import Findings, Path, printable, quoted

_ID_BEFORE_SUFFIX = 58


def finished_characters(
    sheets: Sequence[Sheet], eidos: Sequence[Eido], findings: Findings
) -> tuple[Sheet, ...]:
    terrain_at = {eido.number: eido.terrain for eido in eidos}
    _check_ids(sheets, findings)
    if sheets and all(sheet.reserve for sheet in sheets):
        message = "every character is in reserve, so nobody has the first turn"
        findings.consequence(("characters",), message, "put one on the board")
    for index, sheet in enumerate(sheets):
        _check_sheet(sheet, ("characters", index), terrain_at, findings)
    completed = [complete_sheet(sheet, terrain_at) for sheet in sheets]
    return _with_distinct_items(completed, findings)


def _check_ids(sheets: Sequence[Sheet], findings: Findings) -> None:
    seen: set[str] = set()
    for index, sheet in enumerate(sheets):
        if sheet.id in seen:
            message = f"the id {quoted(sheet.id)} is used twice"
            findings.consequence(("characters", index, "id"), message, "give each its own")
        seen.add(sheet.id)


def _check_sheet(
    sheet: Sheet, at: Path, terrain_at: Mapping[int, Terrain], findings: Findings
) -> None:
    for fault in sheet_faults(sheet, terrain_at):
        if fault.reason == "no_such_eido" and not terrain_at:
            continue  # The board could not be read, which has been said.
        steps = [int(step) if step.isdigit() else step for step in re.findall(r"\w+", fault.field)]
        advice = "name one that is on the board" if fault.reason == "no_such_eido" else ""
        sentence = printable(str(fault))
        findings.consequence((*at, *steps), sentence.rstrip(".") if advice else sentence, advice)
    if sheet.home is not None and terrain_at.get(sheet.home) in SEA_TERRAINS:
        findings.notice((*at, "home"), f"the home of {quoted(sheet.id)} is at sea")


def _with_distinct_items(sheets: Sequence[Sheet], findings: Findings) -> tuple[Sheet, ...]:
    """Items change hands, so ids must differ. Two guards may still both list a `spear`."""
    written = {item.id for sheet in sheets for item in sheet.items}
    owners: dict[str, int] = {}
    last_suffix: dict[str, int] = {}

    def distinct(item: Item, owner: int, position: int) -> Item:
        if owners.setdefault(item.id, owner) == owner:
            return item
        stem, fresh = item.id[:_ID_BEFORE_SUFFIX], item.id
        while fresh in written:
            last_suffix[stem] = last_suffix.get(stem, 1) + 1
            fresh = f"{stem}-{last_suffix[stem]}"
        message = f"another character has {quoted(item.id)}, so this one is {quoted(fresh)}"
        findings.notice(("characters", owner, "items", position, "id"), message)
        return replace(item, id=fresh)

    return tuple(
        replace(
            sheet, items=tuple(distinct(item, owner, at) for at, item in enumerate(sheet.items))
        )
        for owner, sheet in enumerate(sheets)
    )
