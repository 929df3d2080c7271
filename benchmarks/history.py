"""Loading a long table, and seeking in it."""

import json
import statistics
import subprocess
import sys
from pathlib import Path
from random import Random
from time import perf_counter

import uvloop

from benchmarks.logs import real_play
from benchmarks.runs import Effort, Runs, alternate
from benchmarks.servers import (
    HERE,
    PEERS_BIN,
    SERVER_CORE,
    Figures,
    embedded_store,
    on_core,
    redis_store,
    scratch_folder,
)
from server.ledger.loading import load
from server.store.opening import StoreSettings, open_store

SEEKS = 1000


def loading(effort: Effort) -> Runs:
    """100,000 events of real play, beside the eventsourcing library, each run in a new process."""
    log = real_play()
    with redis_store() as redis, embedded_store() as embedded, scratch_folder() as folder:
        (copy,) = log.install(redis.settings)
        log.install(embedded.settings)
        ours = [sys.executable, "-m", "benchmarks.history", copy["table"]]
        theirs = [PEERS_BIN / "python", HERE / "peers" / "event_library.py", folder / "events.db"]
        _figures_of(*theirs, "write", log.events)
        cases = {
            "eventsourcing": lambda: _figures_of(*theirs, "load", log.events),
            "Errante on Redis": lambda: _figures_of(*ours, "redis", redis.settings.redis),
            "Errante, embedded": lambda: _figures_of(*ours, "data", embedded.settings.data),
        }
        return alternate(effort, cases)


def _figures_of(*command: object) -> Figures:
    return json.loads(subprocess.check_output(on_core(SERVER_CORE, *command), cwd=HERE.parent))


async def _load_and_seek(table: str, settings: StoreSettings) -> Figures:
    store = await open_store(settings)
    try:
        started = perf_counter()
        timeline = await load(store, table)
        seconds = perf_counter() - started
    finally:
        await store.close()
    seeks = []
    for seq in Random(0).sample(range(1, timeline.now.seq), SEEKS):
        started = perf_counter()
        timeline.at(seq)
        seeks.append(1000 * (perf_counter() - started))
    return {
        "load_seconds": seconds,
        "seek_p50_ms": statistics.median(seeks),
        "seek_worst_ms": max(seeks),
    }


if __name__ == "__main__":
    name, kind, place = sys.argv[1:]
    chosen = StoreSettings(redis=place) if kind == "redis" else StoreSettings(data=Path(place))
    print(json.dumps(uvloop.run(_load_and_seek(name, chosen))))
