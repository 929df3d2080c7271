"""Playing the games, on as many cores as asked. A game depends on its seed and number alone."""

import os
import signal
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing import get_context, parent_process
from threading import Thread

from msgspec.structs import replace

from errante.bots import Bot
from errante.cli.failure import Failure
from errante.cli.simulation.result import Result
from errante.cli.simulation.table import LocalTable
from events.scenario import Scenario
from events.values import Value

_GAMES_A_BATCH = 10


class Series(Value, frozen=True):
    scenario: Scenario
    seed: int
    games: int
    max_rounds: int


def play_series(series: Series, jobs: int) -> Iterator[Result]:
    """The results, in the games' order."""
    numbers = range(series.games)
    batches = [numbers[first : first + _GAMES_A_BATCH] for first in numbers[::_GAMES_A_BATCH]]
    if (workers := min(jobs, len(batches))) == 1:
        yield from _play_games(series, numbers)
        return
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _follow_the_parent)
    try:
        for results in pool.map(_play_batch, [series] * len(batches), batches):
            yield from results
    except BrokenExecutor:
        raise Failure("a process that played games was killed. Try fewer --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_the_parent() -> None:
    """Ctrl-C is the parent's to deal with, and a worker ends with it, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_after_the_parent, daemon=True).start()


def _exit_after_the_parent() -> None:
    if (parent := parent_process()) is not None:
        parent.join()
        os._exit(1)


def _play_batch(series: Series, numbers: range) -> list[Result]:
    return list(_play_games(series, numbers))


def _play_games(series: Series, numbers: range) -> Iterator[Result]:
    # There is no GM here to resume the table.
    scenario = replace(
        series.scenario, options=replace(series.scenario.options, start_paused=False)
    )
    bot: Bot | None = None
    for number in numbers:
        table = LocalTable(scenario, seed=f"{series.seed}:{number}")
        result = Result()
        while (character := _due(table, series.max_rounds)) is not None:
            view = table.views[character]
            bot = bot or Bot(view["board"])  # It remembers only the board, so one serves all.
            command = bot.choose(view, character, table.offers(character))
            result.count(table.send(command), table.game)
        result.rounds = min(table.game.turn.round, series.max_rounds)
        if (ending := table.game.ending) is not None:
            result.ending, result.winners = ending.reason, ending.winners
        yield result


def _due(table: LocalTable, max_rounds: int) -> str | None:
    game = table.game
    return game.turn.character if game.ending is None and game.turn.round <= max_rounds else None
