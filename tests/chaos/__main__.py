"""The fault run: `make chaos`. Exits 1 if anything was lost, doubled, skipped, leaked or slow."""

import argparse
import multiprocessing
import os
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from time import monotonic

from tests.chaos.figures import print_figures, problems_in
from tests.chaos.run import Plan, run_and_check
from tests.chaos.sites import SITES


def options():
    parser = argparse.ArgumentParser("python -m tests.chaos", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=200, help="at least this many, in all")
    parser.add_argument("--commands", type=int, default=100_000, help="at least this many, in all")
    parser.add_argument("--seconds", type=float, default=900, help="give up after this long")
    parser.add_argument("--site", choices=SITES, action="append", help="default: all, side by side")
    parser.add_argument(
        "--break-head-check", action="store_true", help="run careless nodes, so that the run fails"
    )
    return parser.parse_args()


def main():
    asked = options()
    sites = list(dict.fromkeys(asked.site or SITES))
    folder = Path(tempfile.mkdtemp(prefix="errante-chaos-"))
    plans = [
        Plan(
            site,
            folder / site,
            asked.seed,
            faults=-(-asked.faults // len(sites)),
            commands=-(-asked.commands // len(sites)),
            seconds=asked.seconds,
            careless=asked.break_head_check,
        )
        for site in sites
    ]
    began = monotonic()
    with ProcessPoolExecutor(len(plans), multiprocessing.get_context("spawn")) as pool:
        results = list(pool.map(run_and_check, plans))

    print_figures(results)
    print(
        f"\nSeed {asked.seed}, {monotonic() - began:.0f} s on {os.cpu_count()} cores, "
        f"load average {os.getloadavg()[1]:.1f} over the last 5 minutes."
    )
    problems = problems_in(results)
    if problems:
        print("\nFailed:", *problems, f"\nThe evidence is in {folder}.", sep="\n")
        sys.exit(1)
    shutil.rmtree(folder)
    print("Passed.")


if __name__ == "__main__":
    main()
