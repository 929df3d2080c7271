"""What `/metrics` reports. No label holds a table's id or anything that a user wrote."""

from functools import cache

from prometheus_client import Counter, Gauge, Histogram

_COMMANDS = Counter("errante_commands", "Commands answered, by outcome", ["outcome"])
_UNREAD = Counter("errante_unread_frames", "Frames refused before being read", ["code"])
CONFLICTS = Counter("errante_conflicts", "Appends that lost the race to another node")
APPEND_SECONDS = Histogram(
    "errante_append_seconds",
    "Time for the store to confirm a record",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5),
)
CONNECTIONS = Gauge("errante_connections", "Open connections", multiprocess_mode="livesum")
TABLES = Gauge("errante_loaded_tables", "Tables in memory", multiprocess_mode="livesum")
STORE_UP = Gauge("errante_store_up", "1 while the store answers", multiprocess_mode="livemin")


@cache
def _commands_with(outcome: str) -> Counter:
    return _COMMANDS.labels(outcome)


def count_commands(outcome: str, commands: int) -> None:
    _commands_with(outcome).inc(commands)


def count_unread(code: str) -> None:
    _UNREAD.labels(code).inc()
