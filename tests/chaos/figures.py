"""What the fault run prints."""

from collections import defaultdict
from statistics import median

from tests.chaos.checker import KINDS

RECOVERY_SECONDS = 5
FINDINGS_SHOWN = 3


def print_figures(results):
    print()
    _print_row("", *(result.site for result in results), "all")
    _print_counts("faults", [len(result.recoveries) for result in results])
    for name in sorted({name for result in results for name in result.verdict.checked}):
        _print_counts(name, [result.verdict.checked[name] for result in results])
    print()
    for kind in KINDS:
        _print_counts(kind, [len(result.verdict.findings.get(kind, ())) for result in results])

    print("\nSeconds that a fault lasted, and then until every seat had a new command accepted:")
    _print_row("", "times", "lasted", "median", "longest")
    by_fault = defaultdict(list)
    for result in results:
        for recovery in result.recoveries:
            by_fault[recovery.fault].append(recovery)
            by_fault["all"].append(recovery)
    for fault, recoveries in sorted(by_fault.items()):
        waits = [recovery.seconds for recovery in recoveries]
        lasted = median(recovery.lasted for recovery in recoveries)
        seconds = (f"{figure:.2f}" for figure in (lasted, median(waits), max(waits)))
        _print_row(fault.replace("_", " "), len(recoveries), *seconds)


def problems_in(results):
    problems = []
    for result in results:
        if result.stopped_by:
            problems.append(f"{result.site}: play stopped: {result.stopped_by}")
        for kind, details in result.verdict.findings.items():
            problems += (f"{result.site}: {kind}: {each}" for each in details[:FINDINGS_SHOWN])
        problems += (
            f"{result.site}: play took {recovery.seconds:.1f} s to go on after {recovery.fault}"
            for recovery in result.recoveries
            if recovery.seconds > RECOVERY_SECONDS
        )
    return problems


def _print_counts(name, counts):
    _print_row(name, *(f"{each:,}" for each in (*counts, sum(counts))))


def _print_row(name, *cells):
    print(f"{name:<32}", *(f"{cell:>9}" for cell in cells))
