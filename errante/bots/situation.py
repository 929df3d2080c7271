"""All that a bot knows when it chooses: its seat's view, and what it is offered."""

from collections.abc import Callable, Sequence
from math import inf

from errante.bots.routes import Legs, Routes
from errante.client.wire import Character, Offer, View

Offers = Callable[[str], Sequence[Offer]]
"""The offers of `actions` whose command has a given type."""

_A_THIEFS_NERVE = 2 / 3
_RESTED = 1 / 2


def by_type(offers: Sequence[Offer]) -> Offers:
    return lambda kind: [offer for offer in offers if offer["command"]["type"] == kind]


def odds(offer: Offer | None) -> float:
    """What is not offered has no chance, and what cannot fail is certain."""
    if offer is None:
        return 0.0
    return 1.0 if offer["chance"] is None else offer["chance"]["value"]


def coins_of(character: Character) -> list[str]:
    return [item_id for item_id, item in character["items"].items() if item["coin"]]


def is_helpless(character: Character) -> bool:
    return any(state in character["conditions"] for state in ("down", "unconscious", "dead"))


class Situation:
    def __init__(self, view: View, name: str, offers: Offers, routes: Routes) -> None:
        self.view = view
        self.name = name
        self.routes = routes
        self.me = view["characters"][name]
        self.sheet = view["sheets"][name]
        self.here = self.me["eido"]
        self.is_thief = self.sheet["npc"]
        self.legs = self.legs_of(name)
        self.others = {
            other: view["characters"][other]
            for other in view["order"]
            if other != name and "dead" not in view["characters"][other]["conditions"]
        }
        self.offers = offers

    def offer(self, kind: str, **fields: object) -> Offer | None:
        """The likeliest to succeed among the offers of this kind that have these fields."""
        fitting = [
            offer
            for offer in self.offers(kind)
            if all(offer["command"].get(field) == value for field, value in fields.items())
        ]
        return max(fitting, key=odds, default=None)

    def needs_rest(self) -> bool:
        """A thief soon loses heart. Anyone who has gone home to rest stays until half mended."""
        stamina = (self.me["hit_points"] - self.me["nonlethal"]) / self.sheet["hit_points"]
        if self.is_thief:
            return stamina < _A_THIEFS_NERVE
        return stamina < _RESTED if self.here == self.sheet["home"] else stamina <= 0

    def is_npc(self, character: str) -> bool:
        return self.view["sheets"][character]["npc"]

    def is_ally(self, other: str) -> bool:
        """NPCs are on one side. Players are on the other, unless they race."""
        if self.is_thief or self.is_npc(other):
            return self.is_thief and self.is_npc(other)
        return self.view["options"]["goal"] != "race"

    def legs_of(self, character: str) -> Legs:
        sheet = self.view["sheets"][character]
        return Legs(sheet["climb"], sheet["swim"])

    def turns_to(self, eido: int) -> float:
        return self.routes.turns_from(self.here, self.legs).get(eido, inf)

    def free_allies(self) -> list[str]:
        """Those who could take on an errand."""
        return [
            name
            for name, other in self.others.items()
            if self.is_ally(name)
            and other["motion"] in ("ground", "swimming")
            and not (other["away"] or other["grappling"] or is_helpless(other) or coins_of(other))
        ]
