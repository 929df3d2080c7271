"""Many games summed up. `errante simulate --json` prints this as it stands."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from statistics import mean, median
from typing import get_args

from errante.cli.simulation.games import Series
from errante.cli.simulation.result import Cause, Ending, Happening, Result
from events.values import Value


class Rounds(Value, frozen=True):
    """Eight games in ten last from `p10` to `p90` rounds."""

    min: int
    p10: int
    median: float
    mean: float
    p90: int
    max: int


class Frequency(Value, frozen=True):
    """In how many games something happened, and how many times in all."""

    games: int
    times: int


class Deaths(Value, frozen=True):
    players: dict[Cause, int]
    npcs: dict[Cause, int]


class Summary(Value, frozen=True):
    """`rounds` is of the games that ended, and null if none did. `landings` is by Eido."""

    scenario: str
    seed: int
    games: int
    max_rounds: int
    endings: dict[Ending, int]
    rounds: Rounds | None
    winners: dict[str, int]
    deaths: Deaths
    happenings: dict[Happening, Frequency]
    landings: dict[int, int]


def sum_up(series: Series, results: Sequence[Result]) -> Summary:
    wins = Counter(winner for result in results for winner in result.winners)
    players = [sheet.id for sheet in series.scenario.characters if not (sheet.npc or sheet.reserve)]
    deaths = [death for result in results for death in result.deaths]
    landings: Counter[int] = Counter()
    for result in results:
        landings.update(result.landings)
    return Summary(
        scenario=series.scenario.name,
        seed=series.seed,
        games=len(results),
        max_rounds=series.max_rounds,
        endings=dict(Counter(result.ending for result in results).most_common()),
        rounds=_rounds(sorted(result.rounds for result in results if result.ending != "cut_off")),
        winners={player: wins[player] for player in players},
        deaths=Deaths(
            players=dict(Counter(death.cause for death in deaths if not death.npc).most_common()),
            npcs=dict(Counter(death.cause for death in deaths if death.npc).most_common()),
        ),
        happenings={kind: _frequency(kind, results) for kind in get_args(Happening)},
        landings=dict(sorted(landings.items())),
    )


def _rounds(rising: Sequence[int]) -> Rounds | None:
    if not rising:
        return None

    def percentile(percent: int) -> int:
        return rising[ceil(len(rising) * percent / 100) - 1]

    return Rounds(
        min=rising[0],
        p10=percentile(10),
        median=median(rising),
        mean=round(mean(rising), 1),
        p90=percentile(90),
        max=rising[-1],
    )


def _frequency(kind: Happening, results: Sequence[Result]) -> Frequency:
    counts = [result.happenings[kind] for result in results]
    return Frequency(games=sum(count > 0 for count in counts), times=sum(counts))
