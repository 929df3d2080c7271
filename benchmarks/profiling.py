"""Where the server's time goes under the usual load, by py-spy."""

import math
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from benchmarks.playing import closed_load
from benchmarks.runs import Effort, Runs
from benchmarks.servers import (
    LOAD_CORE,
    PEERS_BIN,
    errante_on,
    on_core,
    redis_store,
    scratch_folder,
)

# A sample belongs to the innermost of its frames that is named here.
PLACES = {
    "socket writes": ("Wire.write_now (",),
    "WebSocket framing": ("websockets/", "live/wire.py", "live/frames.py", "live/inbox.py"),
    "store": ("store/", "streams/", "redis/"),
    "logging and metrics": ("structlog/", "prometheus_client/", "log.py", "logs.py", "metrics.py"),
    "dice, hashing and encoding": ("ledger/",),
    "rules": ("rules/",),
    "reading back and folding": ("projections/timeline.py",),
    "views": ("live/commits.py", "projections/view.py"),
    "sessions and tables": ("live/",),
}
ELSEWHERE = "event loop and socket reads"
EVENT_LOOP = "Runner.run ("
SECONDS_TO_SPARE = 2
"""For the load to open its tables before the sampling starts."""


def profile(effort: Effort) -> Runs:
    """Percent of the server's time, on Redis. One run; it needs leave to trace a process."""
    samples: Counter[str] = Counter()
    for line in _sampled_stacks(effort):
        stack, _, count = line.rpartition(" ")
        if EVENT_LOOP in stack:  # py-spy takes a thread that waits for work for a busy one.
            samples[_place_of(stack.split(";"))] += int(count)
    total = samples.total()
    return {"percent": [{place: 100 * count / total for place, count in samples.most_common()}]}


def _sampled_stacks(effort: Effort) -> list[str]:
    with errante_on(redis_store()) as server, scratch_folder() as folder:
        # It stops the server for each sample. Otherwise it would drop the deepest stacks.
        command = [PEERS_BIN / "py-spy", "record", "--pid", server.pid]
        command += ["--duration", math.ceil(effort.seconds), "--rate", 250]
        command += ["--format", "raw", "--output", folder / "stacks"]
        with ThreadPoolExecutor() as beside:
            longer = replace(effort, warm=effort.warm + SECONDS_TO_SPARE)
            load = beside.submit(closed_load, server, longer)
            time.sleep(longer.warm)
            subprocess.run(on_core(LOAD_CORE, *command), stdout=subprocess.DEVNULL, check=True)
            load.result()
        return (folder / "stacks").read_text().splitlines()


def _place_of(frames: list[str]) -> str:
    for frame in reversed(frames):
        for place, marks in PLACES.items():
            if any(mark in frame for mark in marks):
                return place
    return ELSEWHERE
