"""From command to all four clients at a steady rate, alone and beside the costliest requests."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from benchmarks.logs import Log, Writer, real_play, ring
from benchmarks.playing import USUAL_TABLES
from benchmarks.runs import Effort, Runs, alternate
from benchmarks.servers import Figures, errante, redis_store
from events.values import MAX_CHARACTERS, MAX_ITEMS
from server.scenarios.reader import read_scenario

STEADY_RATE = 1000
WIDE_BOARD = 20_000


def latency(effort: Effort) -> Runs:
    """From command to all four clients, at a steady 1,000 commands a second."""
    cases = {
        "steady": partial(_measure, effort),
        "beside a cold load and a verify": partial(
            _measure, effort, real_play, steps=["join", "verify"]
        ),
    }
    return alternate(effort, cases)


def stalls(effort: Effort) -> Runs:
    """The same, beside each of the other costly requests."""
    measure = partial(_measure, effort)
    cases = {
        "forking the long table": partial(measure, real_play, steps=["fork"]),
        "opening 20,000 Eidos": partial(measure, steps=["create"], scenario=_wide_scenario()),
        "loading 20,000 Eidos, and a forecast there": partial(
            measure, _wide_table, steps=["join", "actions"], character="pip"
        ),
        "actions among 100 characters with 50 items each": partial(
            measure, _crowded_table, steps=["join", "actions"], character="c0"
        ),
    }
    return alternate(effort, cases)


def _measure(effort: Effort, log: Callable[[], Log] | None = None, **costly: object) -> Figures:
    with redis_store() as store:
        if log is not None:
            (costly["stored"],) = log().install(store.settings)
        with errante(store) as server:
            return server.load(
                "scheduled",
                tables=USUAL_TABLES,
                scenario=ring(),
                rate=STEADY_RATE,
                warm=effort.warm,
                seconds=effort.seconds,
                costly=costly or None,
            )


def _wide_scenario() -> dict[str, object]:
    """Each Eido touches six others, as on a map, and Pip is in the wind."""
    eidos = [
        {
            "number": number,
            "terrain": "sea" if number % 5 == 0 else "land",
            "neighbours": [(number + step) % WIDE_BOARD for step in (1, 140, 141)],
            "x": number % 140,
            "y": number // 140,
        }
        for number in range(WIDE_BOARD)
    ]
    pip = {"id": "pip", "eido": WIDE_BOARD // 2 + 1, "windborne": True, "motion": "air"}
    return {"name": "wide", "eidos": eidos, "characters": [pip]}


@cache
def _wide_table() -> Log:
    return Writer(read_scenario(_wide_scenario())).log


@cache
def _crowded_table() -> Log:
    return Writer(read_scenario(ring() | {"characters": list(_crowd())})).log


def _crowd() -> Iterator[dict[str, object]]:
    weapon = {"kind": "weapon", "grip": "light", "damage": "1d4"}
    for number in range(MAX_CHARACTERS):
        items = [weapon | {"id": f"knife{number}-{each}"} for each in range(MAX_ITEMS)]
        yield {"id": f"c{number}", "eido": 0, "items": items}
