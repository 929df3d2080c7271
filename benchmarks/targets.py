"""The ratios that Errante is held to."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from benchmarks.servers import Figures

REDIS, EMBEDDED = "Errante on Redis", "Errante, embedded"
RATE, MEMORY = "commands_per_cpu_second", "kib_per_connection"


@dataclass(frozen=True)
class Target:
    """The ratio of a figure in one case to the same in another. Higher is better."""

    figure: str
    case: str
    against: str
    floor: float | None
    aim: float


TARGETS = {
    "rate": [
        Target(RATE, REDIS, "boardgame.io", floor=2, aim=3),
        Target(RATE, EMBEDDED, "boardgame.io", floor=1.5, aim=2.5),
        Target(RATE, REDIS, "Colyseus", floor=None, aim=0.5),
    ],
    "scale": [
        Target(RATE, case, "usual", floor=0.8, aim=1)
        for case in ("10 times the records", "10 times the Eidos", "500 tables")
    ],
    "loading": [Target("load_seconds", "eventsourcing", REDIS, floor=3, aim=6)],
    "idle": [
        Target(MEMORY, "Colyseus", REDIS, floor=1, aim=1),
        Target(MEMORY, "boardgame.io", REDIS, floor=None, aim=1),
    ],
}


def verdicts(part: str, medians: Mapping[str, Figures]) -> Iterator[str]:
    for target in TARGETS.get(part, ()):
        ratio = medians[target.case][target.figure] / medians[target.against][target.figure]
        what = f"{target.figure}, {target.case} / {target.against}"
        yield _verdict(what, ratio, target.floor, target.aim)
    if part == "loading":
        ratio = 1000 * medians[REDIS]["load_seconds"] / medians[REDIS]["seek_worst_ms"]
        yield _verdict("loading / the slowest seek", ratio, floor=50, aim=200)


def _verdict(what: str, ratio: float, floor: float | None, aim: float) -> str:
    if floor is not None and ratio < floor:
        return f"{what}: {ratio:.2f}, BELOW the floor of {floor}"
    return f"{what}: {ratio:.2f}, {'reaches' if ratio >= aim else 'short of'} the aim of {aim}"
