"""One aggregate of many small events, in the eventsourcing library on SQLite, with its defaults.

Usage: event_library.py FILE write|load EVENTS
"""

import json
import sys
from time import perf_counter
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

PIECES = 8
RACE_ID = UUID(int=1)


class Race(Aggregate):
    def __init__(self) -> None:
        self.pieces = [0] * PIECES

    @staticmethod
    def create_id() -> UUID:
        return RACE_ID

    @event("Rolled")
    def roll(self, piece: int, die: int) -> None:
        self.pieces[piece] = (self.pieces[piece] + die) % 57


def write(application: Application, events: int) -> None:
    race = Race()
    for number in range(1, events):
        race.roll(number % PIECES, number % 6 + 1)
    application.save(race)


def load(application: Application, events: int) -> None:
    race = application.repository.get(RACE_ID)
    assert race.version == events


if __name__ == "__main__":
    file, task, count = sys.argv[1:]
    opened = Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": file})
    started = perf_counter()
    {"write": write, "load": load}[task](opened, int(count))
    print(json.dumps({f"{task}_seconds": perf_counter() - started}))
