"""One site's share of the fault run: play, break things, and hand the evidence to the checker."""

import asyncio
import random
from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import chain, count, islice
from pathlib import Path
from time import monotonic

import uvloop

from tests.chaos import checker
from tests.chaos.careless_node import careless_nodes
from tests.chaos.play import Room
from tests.chaos.sites import PASSWORD, SITES
from tests.support.server_process import HOST_KEY


@dataclass(frozen=True)
class Plan:
    """The seed fixes the faults and the players' choices, but not how they interleave."""

    site: str
    folder: Path
    seed: int
    faults: int
    commands: int
    rooms: int = 8
    beat: float = 0.25
    """The seconds from one moment at which a table's seats all send to the next."""
    longest_fault: float = 3.0
    seconds: float = 600
    careless: bool = False
    kinds: tuple[str, ...] = ()
    """The faults to choose from, if not all of the site's."""


@dataclass(frozen=True)
class Recovery:
    """`seconds` run from the fault's end until every seat has had a new command accepted."""

    fault: str
    lasted: float
    seconds: float


@dataclass
class Evidence:
    logs: dict
    journals: list
    outputs: list
    recoveries: list = field(default_factory=list)
    stopped_by: str | None = None
    """Why play ended early, if it did."""

    def verdict(self):
        return checker.check(self.logs, self.journals, self.outputs, [HOST_KEY, PASSWORD])


@dataclass(frozen=True)
class Result:
    site: str
    verdict: checker.Verdict
    recoveries: list
    stopped_by: str | None


def run_and_check(plan):
    evidence = gather_evidence(plan)
    return Result(plan.site, evidence.verdict(), evidence.recoveries, evidence.stopped_by)


def gather_evidence(plan):
    with careless_nodes() if plan.careless else nullcontext():
        return uvloop.run(_play_through_faults(plan))


async def _play_through_faults(plan):
    chance = random.Random(f"{plan.seed}:{plan.site}")
    journals = plan.folder / "journals"
    journals.mkdir(parents=True)
    recoveries = []
    stopped_by = None
    async with SITES[plan.site](plan.folder, chance, plan.longest_fault) as site:
        urls = [f"http://127.0.0.1:{door.port}" for door in site.doors]
        rooms = [Room(number, plan, urls, journals) for number in range(plan.rooms)]
        try:
            async with asyncio.timeout(plan.seconds), asyncio.TaskGroup() as playing:
                for room in rooms:
                    playing.create_task(room.play())
                async for recovery in _break_things(plan, site, rooms):
                    recoveries.append(recovery)
                    print(
                        f"{plan.site} {len(recoveries)}/{plan.faults}: {recovery.fault}, "
                        f"playing again after {recovery.seconds:.2f} s",
                        flush=True,
                    )
                for room in rooms:
                    room.closing = True
        except TimeoutError:
            stopped_by = f"it was not over within {plan.seconds:g} s"
        except ExceptionGroup as errors:
            stopped_by = _first_cause(errors)
        outputs = [node.output() for node in site.nodes]
        return Evidence(site.logs(), sorted(journals.iterdir()), outputs, recoveries, stopped_by)


def _first_cause(error):
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
    return f"{type(error).__name__}: {str(error)[-500:]}"


async def _break_things(plan, site, rooms):
    """Spreads the faults evenly over the commands."""

    async def until_accepted(commands):
        await _until(lambda: sum(room.accepted for room in rooms) >= commands)

    async def until_all_play(since):
        await _until(lambda: all(min(room.last_success.values()) > since for room in rooms))

    await until_all_play(since=0)
    for number, fault in enumerate(islice(_shuffled_faults(site, plan.kinds), plan.faults)):
        await until_accepted(plan.commands * number // plan.faults)
        began = monotonic()
        await getattr(site, fault)()
        ended = monotonic()
        await until_all_play(since=ended)
        yield Recovery(fault, lasted=ended - began, seconds=monotonic() - ended)
    await until_accepted(plan.commands)


def _shuffled_faults(site, only):
    """Dealt like cards: each kind once to begin with, and then the whole deck, again and again."""
    deck = only or [*site.node_faults, *site.store_faults]
    kinds = sorted(set(deck))
    decks = (site.chance.sample(deck, len(deck)) for _ in count())
    return chain(site.chance.sample(kinds, len(kinds)), chain.from_iterable(decks))


async def _until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.01)
