"""How many commands a server takes."""

from functools import partial

from benchmarks.logs import USUAL_EIDOS, ring, ring_walk
from benchmarks.runs import Effort, Runs, alternate
from benchmarks.servers import CONTENDERS, Figures, Server, errante, errante_on, redis_store

USUAL_TABLES = 50
LONG_LOG = 15_000
"""Records: at least ten times as many as a table has by the end of a usual run."""


def closed_load(server: Server, effort: Effort, **changes: object) -> Figures:
    usual = {"tables": USUAL_TABLES, "scenario": ring()}
    return server.load("closed", warm=effort.warm, seconds=effort.seconds, **usual | changes)


def rate(effort: Effort) -> Runs:
    """Commands for each second of the server's CPU, beside the peers."""

    def measure(name: str) -> Figures:
        with CONTENDERS[name]() as server:
            return closed_load(server, effort)

    return alternate(effort, {name: partial(measure, name) for name in CONTENDERS})


def scale(effort: Effort) -> Runs:
    """The same on Redis, with ten times the records, the Eidos or the tables."""

    with redis_store() as store:
        stored = ring_walk(LONG_LOG).install(store.settings, copies=USUAL_TABLES)

        def with_long_logs() -> Figures:
            with errante(store) as server:
                return closed_load(server, effort, stored=stored)

        cases = {
            "usual": partial(_on_redis, effort),
            "10 times the records": with_long_logs,
            "10 times the Eidos": partial(_on_redis, effort, scenario=ring(10 * USUAL_EIDOS)),
            "500 tables": partial(_on_redis, effort, tables=10 * USUAL_TABLES),
        }
        return alternate(effort, cases)


def spectators(effort: Effort) -> Runs:
    """One table with 1,000 spectators."""
    crowded = partial(_on_redis, effort, tables=1, spectators=1000)
    return alternate(effort, {"1,000 spectators": crowded})


def _on_redis(effort: Effort, **changes: object) -> Figures:
    with errante_on(redis_store()) as server:
        return closed_load(server, effort, **changes)
