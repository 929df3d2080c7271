"""Robbing, and not being robbed. Each function yields what it would do, best first."""

from collections.abc import Iterator

from errante.bots.situation import Situation, coins_of, is_helpless, odds
from errante.client.wire import Offer

Wishes = Iterator[Offer | None]
"""None stands for something that the bot would have liked, and was not offered."""

_FAIR_CHANCE = 0.3


def in_a_grapple(situation: Situation) -> Wishes:
    business = [name for name in situation.me["grappling"] if _has_business_with(situation, name)]
    for name in business:
        if _has_loot(situation, name):
            yield from _rob(situation, name)
        elif _is_pinned_by_me(situation, name) and _would_spar_with(situation, name):
            if situation.view["turn"]["attacks"]:  # The pin has stood a round: the bout is won.
                yield situation.offer("Release")
        else:
            yield situation.offer("Pin", target=name)
    if not business:
        yield from _get_away(situation)


def pick_a_fight(situation: Situation) -> Wishes:
    if situation.needs_rest() and situation.sheet["home"] is not None:
        return
    for name, other in situation.others.items():
        if other["eido"] != situation.here or is_helpless(other):
            continue
        if _has_loot(situation, name):
            yield from _rob(situation, name)
        elif _is_robbing_an_ally(situation, name):
            yield _if_fair(situation.offer("Grapple", target=name))
            yield from _draw_a_weapon(situation, against=name)
            yield _strike(situation, name)
        elif _would_spar_with(situation, name) and other["nonlethal"] == 0:
            yield _if_fair(situation.offer("Grapple", target=name))


def _get_away(situation: Situation) -> Wishes:
    yield situation.offer("Release")
    escape = situation.offer("Escape")
    yield _if_fair(escape)
    for name in situation.me["grappling"]:
        yield _if_fair(_strike(situation, name))
    yield escape


def _rob(situation: Situation, name: str) -> Wishes:
    coin = coins_of(situation.others[name])[0]
    snatch = situation.offer("Disarm", target=name, item=coin, keep=True)
    if _is_pinned_by_me(situation, name):
        if situation.is_thief:
            yield situation.offer("Gag", on=True)
        if odds(snatch) > 0:
            yield snatch
        yield situation.offer("Damage", target=name, lethal=False)
        return
    hold = situation.offer("Pin", target=name) or situation.offer("Grapple", target=name)
    if not _would_be_robbed_again(situation, name):
        yield _if_fair(snatch)
        yield _if_fair(hold)
    yield from _draw_a_weapon(situation, against=name)
    blow = _strike(situation, name)
    yield _if_fair(blow)
    long_shot = max(snatch, hold, blow, situation.offer("Damage", target=name), key=odds)
    if odds(long_shot) > 0:
        yield long_shot


def _would_be_robbed_again(situation: Situation, name: str) -> bool:
    """With no ally left to help, a thief that wrestles better has to be knocked down first."""
    alone = not any(
        situation.is_ally(ally) and not other["away"] for ally, other in situation.others.items()
    )
    stronger = situation.others[name]["grapple_modifier"] > situation.me["grapple_modifier"]
    together = situation.view["options"]["goal"] == "together"
    return together and alone and stronger and _may_wound(situation, name)


def _strike(situation: Situation, name: str) -> Offer | None:
    if not _may_wound(situation, name):
        return None
    armed = [situation.offer("Attack", target=name, item=item) for item in _weapons(situation)]
    return max(armed, key=odds, default=None) or situation.offer("Attack", target=name)


def _draw_a_weapon(situation: Situation, against: str) -> Wishes:
    weapons = _weapons(situation)
    armed = any(situation.me["items"][item]["carried"] == "held" for item in weapons)
    if _may_wound(situation, against) and not armed and not situation.me["grappling"]:
        yield from (situation.offer("Draw", item=item) for item in weapons)


def _may_wound(situation: Situation, name: str) -> bool:
    """No bot picks up a weapon against a player's character. It only wrestles them."""
    return situation.is_npc(name) and not situation.is_ally(name)


def _weapons(situation: Situation) -> list[str]:
    return [name for name, item in situation.me["items"].items() if item["kind"] == "weapon"]


def _has_business_with(situation: Situation, name: str) -> bool:
    reasons = (_has_loot, _is_robbing_an_ally, _would_spar_with)
    return any(reason(situation, name) for reason in reasons)


def _has_loot(situation: Situation, name: str) -> bool:
    return _may_cross(situation, name) and bool(coins_of(situation.others[name]))


def _is_robbing_an_ally(situation: Situation, name: str) -> bool:
    return _may_cross(situation, name) and any(
        situation.is_ally(victim) and coins_of(other) and name in other["grappling"]
        for victim, other in situation.others.items()
    )


def _may_cross(situation: Situation, name: str) -> bool:
    """A bot that carries a coin has better things to do than fight."""
    return not (situation.is_ally(name) or coins_of(situation.me))


def _would_spar_with(situation: Situation, name: str) -> bool:
    """With no coins to hunt, the better wrestler has a bout for the sport of it."""
    stronger = situation.me["grapple_modifier"] > situation.others[name]["grapple_modifier"]
    return stronger and not situation.view["coins"]


def _is_pinned_by_me(situation: Situation, name: str) -> bool:
    return situation.others[name]["pinned_by"] == situation.name


def _if_fair(offer: Offer | None) -> Offer | None:
    return offer if odds(offer) >= _FAIR_CHANCE else None
