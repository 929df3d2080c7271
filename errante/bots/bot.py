"""A bot's choice of one command."""

from math import inf

from errante.bots.errands import errand_of, rescues_wanted
from errante.bots.fighting import Wishes, in_a_grapple, pick_a_fight
from errante.bots.routes import Routes
from errante.bots.situation import Offers, Situation, coins_of
from errante.client.wire import Board, Message, Offer, View


class Bot:
    """It keeps nothing of the game, so a rewind or another hand on its character cannot mislead it.

    Each command that it sends spends part of the turn or cannot be repeated, so every turn ends.
    """

    def __init__(self, board: Board) -> None:
        self._routes = Routes(board)

    def choose(self, view: View, character: str, offers: Offers) -> Message:
        """One of the offers, on the character's turn at an unpaused table."""
        wishes = _wishes(Situation(view, character, offers, self._routes))
        return next(offer for offer in wishes if offer is not None)["command"]


def _wishes(situation: Situation) -> Wishes:
    yield situation.offer("Drift")
    if situation.me["grappling"]:
        yield from in_a_grapple(situation)
    else:
        yield from _rescue(situation)
        yield from _pick_up_coins(situation)
        yield from pick_a_fight(situation)
        yield from _run_errand(situation)
        yield from _put_coins_away(situation)
    yield situation.offer("EndTurn")


def _rescue(situation: Situation) -> Wishes:
    for name in rescues_wanted(situation):
        drowning = "drowning" in situation.others[name]["conditions"]
        if drowning or situation.me["motion"] == "ground":
            yield situation.offer("Rescue", target=name)


def _pick_up_coins(situation: Situation) -> Wishes:
    coins = {coin["id"] for coin in situation.view["coins"]}
    yield from (offer for offer in situation.offers("Take") if offer["command"]["item"] in coins)


def _put_coins_away(situation: Situation) -> Wishes:
    """A thief would rather admire them."""
    if not situation.is_thief:
        yield from (situation.offer("Stow", item=coin) for coin in coins_of(situation.me))


def _run_errand(situation: Situation) -> Wishes:
    roll, search = situation.offer("RollMovement"), situation.offer("Search")
    moves = situation.offers("Move")
    if not (roll or search or moves):
        return
    errand = errand_of(situation)
    if errand.eido == situation.here:
        yield search if errand.search else None
        return
    yield roll
    turns_left = situation.routes.turns_to(errand.eido, situation.legs)

    def turns_after(move: Offer) -> float:
        return turns_left.get(move["command"]["path"][-1], inf)

    best = min(moves, key=turns_after, default=None)
    if best is not None and turns_after(best) < turns_left[situation.here]:
        yield best
