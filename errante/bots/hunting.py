"""Where to look for a hidden coin next."""

from collections import defaultdict
from math import inf

from errante.bots.situation import Situation

_TURNS_SPENT_SEARCHING = 3
"""A hunter searches several Eidos once it has arrived, so a likely district is worth a walk."""

_CLIFF_HUNCH = 8
"""The terrains that hide coins are the GM's secret, so a bot guesses that cliffs are likeliest."""

_LEFT_TO_AN_ALLY = 0.4


def best_place_to_search(situation: Situation) -> int | None:
    """The most chance of a coin for the time spent, leaving to allies what is nearer to them."""
    routes = situation.routes
    mine = routes.turns_from(situation.here, situation.legs)
    theirs = [
        routes.turns_from(situation.others[ally]["eido"], situation.legs_of(ally))
        for ally in situation.free_allies()
    ]
    best, best_worth = None, 0.0
    for eido, chance in _chances_of_a_coin(situation).items():
        turns = mine.get(eido, inf)
        worth = chance / (turns + _TURNS_SPENT_SEARCHING)
        if worth > best_worth and any(ally.get(eido, inf) < turns for ally in theirs):
            worth *= _LEFT_TO_AN_ALLY
        if worth > best_worth:
            best, best_worth = eido, worth
    return best


def _chances_of_a_coin(situation: Situation) -> dict[int, float]:
    view, terrain = situation.view, situation.routes.terrain
    searched = set(view["searched"])
    by_latest_clue = {clue["coin"]: clue["eidos"] for clue in view["clues"]}
    chances: defaultdict[int, float] = defaultdict(float)
    for coin in view["coins"]:
        if coin["state"] == "hidden":
            possible = by_latest_clue.get(coin["id"], situation.routes.land)
            left = [eido for eido in possible if eido not in searched]
            hunches = [_CLIFF_HUNCH if terrain[eido] == "cliff" else 1 for eido in left]
            in_all = sum(hunches)
            for eido, hunch in zip(left, hunches, strict=True):
                chances[eido] += hunch / in_all
    return chances
