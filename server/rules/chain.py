"""A random walk with a die, solved exactly."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction


def expected_visits(onward: Sequence[Mapping[int, int]], sides: int) -> list[Fraction]:
    """How often a walk from state 0 is in each state, on average, before it ends.

    `onward[a][b]` is how many faces lead from state a to state b, and the other faces end the
    walk. A trap, from which no end can be reached, is given no visits.
    """
    live = _able_to_end(onward, sides)
    # The visits to a state are the sum of what flows into it. Gaussian elimination takes the
    # states out one by one, the farthest first, which keeps these sums short.
    inflow: list[defaultdict[int, Fraction]] = [defaultdict(Fraction) for _ in onward]
    for origin in live:
        for destination, faces in onward[origin].items():
            if destination in live:
                inflow[destination][origin] = Fraction(faces, sides)

    start = Fraction(0)
    for state in sorted(live, reverse=True):
        returns = 1 / (1 - inflow[state].pop(state, Fraction(0)))
        for origin in inflow[state]:
            inflow[state][origin] *= returns
        for nearer in inflow[:state]:
            if share := nearer.pop(state, None):
                for origin, flow in inflow[state].items():
                    nearer[origin] += share * flow
        if state == 0:
            start = returns

    visits = [start]
    for flows in inflow[1:]:
        visits.append(sum((visits[origin] * flow for origin, flow in flows.items()), Fraction(0)))
    return visits


def _able_to_end(onward: Sequence[Mapping[int, int]], sides: int) -> set[int]:
    live = {state for state, faces in enumerate(onward) if sum(faces.values()) < sides}
    while leading_there := {
        state
        for state, faces in enumerate(onward)
        if state not in live and not live.isdisjoint(faces)
    }:
        live |= leading_there
    return live
