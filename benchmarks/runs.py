"""Taking turns: a machine's speed drifts, so what is compared runs alternately."""

import statistics
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass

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
            runs[name].append(measure())
    return runs


def medians(runs: list[Figures]) -> Figures:
    return {figure: statistics.median(run[figure] for run in runs) for figure in runs[0]}
