"""Place names, each made of two plain words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

from events.values import Terrain

_OF_LAND = """
    Alder Barley Bracken Bramble Chapel Clover Cricket Crooked Elder Fennel Fern Foxglove Hare Hazel
    Heather Honey Lantern Lark Miller's Moss Nettle Owl Pedlar's Quince Robin Rowan Shepherd's
    Sorrel Tansy Thistle Weaver's Wren
"""
_OF_CLIFFS = """
    Broken Chough Echo Falcon Gale Gannet Granite Gull Hermit's Kestrel Lichen Puffin Raven Signal
    Storm Thrift Thunder Whistling
"""
_OF_GORSE = "Adder Amber Bee Ember Golden Linnet Prickle Saffron Stonechat Tangle Tinder Yellow"
_OF_WATER = """
    Bell Cockle Cormorant Crab Dolphin Eel Glass Grey Herring Kelp Limpet Mackerel Mist Moon Otter
    Oyster Pewter Pilchard Salt Seal Slack Tern Whelk Widow's
"""
_FIRST_WORDS: Mapping[Terrain, str] = {
    "land": _OF_LAND,
    "cliff": _OF_CLIFFS,
    "gorse": _OF_GORSE,
    "sea": _OF_WATER,
    "reef": _OF_WATER,
}
_SECOND_WORDS: Mapping[Terrain, str] = {
    "land": "Acre Brook Copse Croft Cross Dell Field Fold Ford Green Hollow Lane Meadow Well Wood",
    "cliff": "Bluff Crag Drop Edge Head Leap Ledge Scar Spire",
    "gorse": "Bank Brae Brake Brow Slope Thicket",
    "sea": "Bight Channel Deep Pool Race Reach Roads Sound Swell Water",
    "reef": "Fangs Ledges Rocks Shoal Skerries Teeth",
}
_REGIONS = "Commons Dales Downs Heath Hills Marches Moor Pastures Uplands Vale Weald Wolds"
_WATERS = ("Northern Waters", "Eastern Waters", "Southern Waters", "Western Waters")
_TRIES = 20


def waters_at(bearing: float) -> str:
    return _WATERS[round(bearing * 4) % 4]


class PlaceNames:
    """Never gives a name twice, and spreads the words out."""

    def __init__(self, chance: Random) -> None:
        self._chance = chance
        self._uses: Counter[str] = Counter()

    def place(self, terrain: Terrain) -> str:
        return self._name(_FIRST_WORDS[terrain].split(), _SECOND_WORDS[terrain].split())

    def region(self) -> str:
        return self._name(_OF_LAND.split(), _REGIONS.split())

    def _name(self, firsts: Sequence[str], seconds: Sequence[str]) -> str:
        pairs = [(self._pick(firsts), self._pick(seconds)) for _ in range(_TRIES)]
        first, second = min(pairs, key=lambda pair: self._wear(*pair))
        name = f"{first} {second}"
        self._uses.update((first, second, name))
        return name if self._uses[name] == 1 else f"{name} {self._uses[name]}"

    def _wear(self, first: str, second: str) -> tuple[int, int]:
        return self._uses[f"{first} {second}"], self._uses[first] + self._uses[second]

    def _pick(self, words: Sequence[str]) -> str:
        # Only `random()` is promised to give the same numbers in every version of Python.
        return words[int(self._chance.random() * len(words))]
