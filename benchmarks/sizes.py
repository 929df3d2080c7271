"""Memory for connections and for tables that come and go, and the size of a stored record."""

from functools import partial

import redis

from benchmarks.logs import Log, real_play, ring, ring_walk
from benchmarks.playing import LONG_LOG
from benchmarks.runs import Effort, Runs, alternate
from benchmarks.servers import CONTENDERS, Figures, embedded_store, errante_on, redis_store
from server.store.streams.layout import log_key

IDLE_CONNECTIONS = 5000
ARRIVALS_A_SECOND = 5
COMMANDS_A_VISIT = 30


def idle(effort: Effort) -> Runs:
    """Memory for each of 5,000 idle connections, four to a table."""

    def measure(name: str) -> Figures:
        with CONTENDERS[name]() as server:
            return server.load("idle", tables=IDLE_CONNECTIONS // 4, scenario=ring())

    names = ("boardgame.io", "Errante on Redis", "Colyseus")
    return alternate(effort, {name: partial(measure, name) for name in names})


def churn(effort: Effort) -> Runs:
    """Memory over ten minutes of tables coming and going. One run."""
    with errante_on(redis_store()) as server:
        figures = server.load(
            "churn",
            patience=60 * (effort.minutes + 1),
            scenario=ring(),
            rate=ARRIVALS_A_SECOND,
            commands=COMMANDS_A_VISIT,
            minutes=effort.minutes,
        )
    return {"Errante on Redis": [figures]}


def stored(_effort: Effort) -> Runs:
    """Bytes for each record. One run."""
    return {"real play": [_bytes_of(real_play())], "the ring": [_bytes_of(ring_walk(LONG_LOG))]}


def _bytes_of(log: Log) -> Figures:
    sizes = {"content": sum(len(entry.record) + len(entry.secrets) for entry in log.entries)}
    with redis_store() as store, redis.Redis.from_url(store.settings.redis) as client:
        (copy,) = log.install(store.settings)
        sizes["redis_memory"] = client.memory_usage(log_key(copy["table"]), samples=0)
        sizes["redis_disk"] = client.info("persistence")["aof_current_size"]
    with embedded_store() as store:
        log.install(store.settings)
        sizes["sqlite_disk"] = sum(file.stat().st_size for file in store.settings.data.iterdir())
    records = len(log.entries)
    each = {f"{name}_bytes": size / records for name, size in sizes.items()}
    return {"records": records, "events": log.events, **each}
