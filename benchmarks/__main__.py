"""`make bench`, or `make bench ARGS="rate loading --runs 3"` for some parts."""

import argparse
import json
import resource
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from benchmarks import grappling, history, latency, playing, profiling, sizes
from benchmarks.runs import Effort, Runs, medians
from benchmarks.servers import HERE
from benchmarks.targets import verdicts

PARTS: dict[str, Callable[[Effort], Runs]] = {
    "rate": playing.rate,
    "scale": playing.scale,
    "loading": history.loading,
    "idle": sizes.idle,
    "latency": latency.latency,
    "stalls": latency.stalls,
    "grapple": grappling.grapple,
    "spectators": playing.spectators,
    "stored": sizes.stored,
    "churn": sizes.churn,
    "profile": profiling.profile,
}


def main() -> None:
    options = _options()
    effort = Effort(options.runs, options.warm, options.seconds, options.minutes)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers are stopped.
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    options.output.mkdir(parents=True, exist_ok=True)
    for part in options.parts or PARTS:
        print(f"\n{part}: {PARTS[part].__doc__}", flush=True)
        runs = PARTS[part](effort)
        raw = json.dumps({"effort": vars(effort), "runs": runs}, indent=2)
        (options.output / f"{part}.json").write_text(raw + "\n")
        _show(part, runs)
    print(f"\nEvery run's figures are in {options.output}.")


def _show(part: str, runs: Runs) -> None:
    middle = {case: medians(figures) for case, figures in runs.items()}
    for case, figures in middle.items():
        print(f"\n  {case}: median (least to most)")
        for figure, median in figures.items():
            values = [run[figure] for run in runs[case]]
            print(f"    {figure:<24} {median:>10,.2f}  ({min(values):,.2f} to {max(values):,.2f})")
    print("", *verdicts(part, middle), sep="\n  ", flush=True)


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="\n".join(f"{name:<11} {part.__doc__}" for name, part in PARTS.items()),
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="default: all of those below")
    parser.add_argument("--runs", type=int, default=Effort.runs, help="runs of each case")
    parser.add_argument("--warm", type=float, default=Effort.warm, help="seconds not counted")
    parser.add_argument("--seconds", type=float, default=Effort.seconds, help="seconds counted")
    parser.add_argument("--minutes", type=int, default=Effort.minutes, help="length of churn")
    parser.add_argument("--output", type=Path, default=HERE.parent / "build" / "bench")
    options = parser.parse_args()
    if unknown := [part for part in options.parts if part not in PARTS]:
        parser.error(f"there is no part {unknown[0]}: choose from {', '.join(PARTS)}")
    if min(options.runs, options.seconds, options.minutes) <= 0:
        parser.error("--runs, --seconds and --minutes must be above 0")
    return options


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
