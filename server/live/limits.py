"""The stated limits, and the counting behind those that are rates."""

from time import monotonic

KIB = 1024
MIB = 1024 * KIB

MAX_REQUEST = 512 * KIB
MAX_SCENARIO_REQUEST = 8 * MIB
MAX_FRAME = 16 * MIB
"""A frame over a request's limit is refused. One over this is not even read."""
MAX_UPLOAD = 512 * MIB
MAX_MAP_FILE = 32 * MIB
MAX_UNREAD = 1 * MIB
"""How much may pile up for a client that has stopped reading."""
MAX_HISTORY_COMMITS = 500
MAX_HISTORY_BYTES = 512 * KIB
MAX_RECORDS = 500_000

MAX_CONNECTIONS = 20_000
MAX_SEAT_CONNECTIONS = 32
MAX_SPECTATOR_CONNECTIONS = 5_000

SECONDS_TO_JOIN = 60
SECONDS_TO_CLOSE = 5
PING_AFTER_SECONDS = 20
DEAD_AFTER_SECONDS = 60

DEFAULT_RATE_LIMIT = 100
BURST_SECONDS = 5
"""A connection may send this many seconds' worth of requests at once."""
WRONG_GUESSES = 20
WRONG_GUESSES_A_SECOND = 0.5


class Allowance:
    """A token bucket."""

    __slots__ = ("_burst", "_counted_at", "_left", "_rate")

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = burst
        self._left = burst
        self._counted_at = monotonic()

    def left(self) -> float:
        now = monotonic()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._rate)
        self._counted_at = now
        return self._left

    def spend(self) -> bool:
        if self.left() < 1:
            return False
        self._left -= 1
        return True


class WrongGuesses:
    """How many more wrong keys, or tokens, each address may try."""

    def __init__(self, *, limited: bool) -> None:
        self._limited = limited
        self._by_address: dict[str, Allowance] = {}

    def exhausted(self, address: str) -> bool:
        return address in self._by_address and self._by_address[address].left() < 1

    def count(self, address: str) -> None:
        if self._limited:
            fresh = Allowance(WRONG_GUESSES_A_SECOND, WRONG_GUESSES)
            self._by_address.setdefault(address, fresh).spend()

    def forget_old(self) -> None:
        counted = self._by_address.items()
        self._by_address = {key: each for key, each in counted if each.left() < WRONG_GUESSES}
