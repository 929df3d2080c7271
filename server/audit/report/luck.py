"""How some dice fell, beside how fair dice are expected to."""

from collections.abc import Sequence
from math import ceil, erfc, exp, lgamma, log, log1p, sqrt

from events.values import Value

MOST_BARS = 20
LEAST_EXPECTED = 5
"""With fewer rolls expected in a bar, Pearson's test is no guide."""
UNUSUAL = 0.05


class Bar(Value, frozen=True):
    """Faces `first` to `last`. A fair die's count is `low` to `high` at least 19 times in 20."""

    first: int
    last: int
    count: int
    expected: float
    low: int
    high: int


class Luck(Value, frozen=True):
    """`chance` is how often fair dice fall at least this unevenly; None under `needed` rolls."""

    sides: int
    count: int
    mean: float
    bars: tuple[Bar, ...]
    needed: int
    chance: float | None

    @property
    def expected_mean(self) -> float:
        return (self.sides + 1) / 2


def luck_of(sides: int, faces: Sequence[int]) -> Luck:
    """A die of many sides has several faces to a bar."""
    width = ceil(sides / MOST_BARS)
    bars = tuple(
        _bar(first, min(first + width - 1, sides), sides, faces)
        for first in range(1, sides + 1, width)
    )
    narrowest = min(bar.last - bar.first + 1 for bar in bars)
    needed = ceil(LEAST_EXPECTED * sides / narrowest)
    chance = None
    if len(faces) >= needed:
        unevenness = sum((bar.count - bar.expected) ** 2 / bar.expected for bar in bars)
        chance = chi_square_tail(unevenness, len(bars) - 1)
    return Luck(sides, len(faces), sum(faces) / len(faces), bars, needed, chance)


def chi_square_tail(statistic: float, freedom: int) -> float:
    """The chance of at least this statistic. With whole degrees of freedom it is a finite sum."""
    if statistic <= 0:
        return 1.0
    half = statistic / 2
    odd = freedom % 2
    powers = (index + odd / 2 for index in range(freedom // 2))
    terms = (exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, (erfc(sqrt(half)) if odd else 0.0) + sum(terms))


def _bar(first: int, last: int, sides: int, faces: Sequence[int]) -> Bar:
    share = (last - first + 1) / sides
    return Bar(
        first=first,
        last=last,
        count=sum(first <= face <= last for face in faces),
        expected=len(faces) * share,
        low=_binomial_quantile(len(faces), share, UNUSUAL / 2),
        high=_binomial_quantile(len(faces), share, 1 - UNUSUAL / 2),
    )


def _binomial_quantile(rolls: int, share: float, level: float) -> int:
    reached = 0.0
    for count in range(rolls):
        ways = lgamma(rolls + 1) - lgamma(count + 1) - lgamma(rolls - count + 1)
        reached += exp(ways + count * log(share) + (rolls - count) * log1p(-share))
        if reached >= level:
            return count
    return rolls
