"""Taking turns: a machine's speed drifts, so what is compared runs alternately."""

import statistics
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from benchmarks.servers import Figures

Runs = dict[str, list[Figures]]
"""The figures of each run, by what was measured."""


@dataclass(frozen=True)
class Effort:
    runs: int = 5
    warm: float = 3
    seconds: float = 6
    minutes: int = 10


def alternate(effort: Effort, cases: Mapping[str, Callable[[], Figures]]) -> Runs:
    runs: Runs = {name: [] for name in cases}
    for number in range(1, effort.runs + 1):
        for name, measure in cases.items():
            print(f"  run {number} of {effort.runs}: {name}", file=sys.stderr, flush=True)
            runs[name].append(_with_stolen_time(measure))
    return runs


def _with_stolen_time(measure: Callable[[], Figures]) -> Figures:
    """A virtual machine waits while its host runs others, and that shows in every latency."""
    before = _cpu_ticks()
    figures = measure()
    spent = [now - then for now, then in zip(_cpu_ticks(), before, strict=True)]
    return figures | {"stolen_percent": 100 * spent[-1] / max(1, sum(spent))}


def _cpu_ticks() -> list[int]:
    """The whole machine's, by kind. The last kind is stolen time."""
    return [int(ticks) for ticks in Path("/proc/stat").read_text().split()[1:9]]


def medians(runs: list[Figures]) -> Figures:
    return {figure: statistics.median(run[figure] for run in runs) for figure in runs[0]}
