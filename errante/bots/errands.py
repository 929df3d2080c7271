"""Where a bot wants to be. Each list below is in order of importance."""

import zlib
from collections.abc import Iterable, Iterator
from math import inf
from typing import NamedTuple

from errante.bots.hunting import best_place_to_search
from errante.bots.situation import Situation, coins_of, is_helpless

_CLOSE_BY = 1.2
_WORTH_A_DETOUR = 3.0
_ROUNDS_OF_A_STROLL = 4


class Errand(NamedTuple):
    eido: int
    search: bool = False


def errand_of(situation: Situation) -> Errand:
    wishes = _of_a_thief(situation) if situation.is_thief else _of_a_hunter(situation)
    return next(wishes, Errand(situation.here))


def _of_a_hunter(situation: Situation) -> Iterator[Errand]:
    view = situation.view
    yield from _nearest(situation, _places_to_rescue_from(situation), within=_CLOSE_BY)
    if situation.needs_rest() or (coins_of(situation.me) and view["options"]["goal"] != "open"):
        yield from _home(situation)
    yield from _nearest(situation, _carriers_held(situation), within=_CLOSE_BY)
    yield from _nearest(situation, _coins_to_be_had(situation), within=_WORTH_A_DETOUR)
    if (place := best_place_to_search(situation)) is not None:
        yield Errand(place, search=True)
    yield from _nearest(situation, _coins_to_be_had(situation))
    yield from _nearest(situation, _places_to_rescue_from(situation))
    if any(map(situation.is_npc, situation.others)):
        escorted = [other["eido"] for other in situation.others.values() if coins_of(other)]
        yield from _nearest(situation, escorted)
    yield from _at_leisure(situation)


def _of_a_thief(situation: Situation) -> Iterator[Errand]:
    if situation.needs_rest() or coins_of(situation.me):
        yield from _home(situation)
    yield from _nearest(situation, _coins_to_be_had(situation))
    if any(coin["state"] == "hidden" for coin in situation.view["coins"]):
        # A thief finds no coin for itself, so it trails those who may.
        hunters = [
            other["eido"]
            for name, other in situation.others.items()
            if not (situation.is_ally(name) or other["away"]) and other["motion"] == "ground"
        ]
        yield from _nearest(situation, hunters)
    yield from _at_leisure(situation)


def _at_leisure(situation: Situation) -> Iterator[Errand]:
    me = situation.me
    if (
        situation.view["coins"]
        or me["nonlethal"]
        or me["hit_points"] < situation.sheet["hit_points"]
    ):
        yield from _home(situation)
    outing = f"{situation.name}:{situation.view['turn']['round'] // _ROUNDS_OF_A_STROLL}"
    if land := situation.routes.land:
        yield from _nearest(situation, [land[zlib.crc32(outing.encode()) % len(land)]])


def _home(situation: Situation) -> Iterator[Errand]:
    if (home := situation.sheet["home"]) is not None:
        yield from _nearest(situation, [home])


def _nearest(situation: Situation, eidos: Iterable[int], within: float = inf) -> Iterator[Errand]:
    """Nothing, if none of them can be reached in so many turns."""
    nearest = min(eidos, key=situation.turns_to, default=None)
    if nearest is not None and situation.turns_to(nearest) < within:
        yield Errand(nearest)


def _places_to_rescue_from(situation: Situation) -> Iterator[int]:
    for name in rescues_wanted(situation):
        other = situation.others[name]
        if other["motion"] == "adrift":
            yield from situation.routes.shore_of(other["eido"])
        elif other["motion"] == "ground":
            yield other["eido"]


def rescues_wanted(situation: Situation) -> Iterator[str]:
    """Any ally in trouble. A player saves even a rival from drowning."""
    for name, other in situation.others.items():
        if situation.is_ally(name):
            if other["motion"] == "adrift" or "down" in other["conditions"]:
                yield name
        elif "drowning" in other["conditions"] and not (
            situation.is_thief or situation.is_npc(name)
        ):
            yield name


def _carriers_held(situation: Situation) -> Iterator[int]:
    for name, other in situation.others.items():
        if situation.is_ally(name) and coins_of(other) and other["grappling"]:
            yield other["eido"]


def _coins_to_be_had(situation: Situation) -> Iterator[int]:
    """Those on the ground, on the helpless, and in the wrong hands."""
    yield from (item["eido"] for item in situation.view["lying"] if item["coin"])
    for name, other in situation.others.items():
        in_safe_hands = situation.is_ally(name) and not is_helpless(other)
        if coins_of(other) and other["motion"] == "ground" and not in_safe_hands:
            yield other["eido"]
