"""Loading a long table, and seeking in it."""

import json
import subprocess
from functools import partial

from benchmarks.logs import real_play
from benchmarks.runs import Effort, Runs, alternate
from benchmarks.servers import (
    HERE,
    PEERS_BIN,
    SERVER_CORE,
    Figures,
    Store,
    embedded_store,
    errante,
    on_core,
    redis_store,
    scratch_folder,
)

STRIDE = 101
"""Records between two seeks. A prime, so that they fall at every distance from a checkpoint."""


def loading(effort: Effort) -> Runs:
    """100,000 events of real play, beside the eventsourcing library, each run in a new process."""
    log = real_play()
    with redis_store() as redis, embedded_store() as embedded, scratch_folder() as folder:
        stored = log.install(redis.settings)
        log.install(embedded.settings)

        def ours(store: Store) -> Figures:
            with errante(store) as server:
                return server.load("seeking", stored=stored, stride=STRIDE)

        def theirs(task: str) -> Figures:
            script = HERE / "peers" / "event_library.py"
            command = [PEERS_BIN / "python", script, folder / "events.db", task, log.events]
            return json.loads(subprocess.check_output(on_core(SERVER_CORE, *command)))

        theirs("write")
        cases = {
            "eventsourcing": partial(theirs, "load"),
            "Errante on Redis": partial(ours, redis),
            "Errante, embedded": partial(ours, embedded),
        }
        return alternate(effort, cases)
