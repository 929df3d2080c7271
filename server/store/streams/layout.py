"""The keys in Redis. This is a lasting format: a change needs a new `VERSION`."""

VERSION = 1
VERSION_KEY = "errante:layout"
SETTINGS_KEY = "errante:settings"
FENCE_CHANNEL = "errante:fence"


def log_key(table: str) -> str:
    """The table's stream. Its doorbell is the channel of the same name."""
    return f"errante:{{{table}}}:log"


def table_of(log: bytes) -> str:
    return log.removeprefix(b"errante:{").removesuffix(b"}:log").decode(errors="replace")


def picture_key(table: str) -> str:
    return f"errante:{{{table}}}:picture"


def notices_key(table: str) -> str:
    return f"errante:{{{table}}}:notices"


def staging_key(table: str, attempt: str) -> str:
    return f"errante:{{{table}}}:staging:{attempt}"
