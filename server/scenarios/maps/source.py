"""What every map's reader gives: Eidos as a scenario would list them, not yet checked."""

from collections.abc import Sequence
from dataclasses import dataclass

from server.scenarios.problems import Locate, Path, Problem

Entry = dict[str, object]
"""One Eido's fields. A reader that cannot make out a value puts an `Unfit` in its place."""


@dataclass(frozen=True)
class MapSource:
    entries: object
    locate: Locate
    notices: Sequence[Problem] = ()


def locate_by_entry(name: str, places: Sequence[str]) -> Locate:
    """For formats in which each Eido has one place, such as `row 4`."""

    def locate(path: Path) -> str:
        if len(path) > 1 and isinstance(path[1], int):
            return f"{name}, {places[path[1]]}"
        return name

    return locate
