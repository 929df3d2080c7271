"""The game's plain values, each with its bounds.

Stored records are decoded with these same types, so a bound may be widened but never narrowed.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MAX_EIDOS = 50_000
MAX_CHARACTERS = 100
MAX_ITEMS = 50
MAX_COINS = 50
MAX_TEXT = 4_000
MAX_NAME = 100
MAX_COORDINATE = 10**9


class Value(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """Immutable, so never part of a cycle: the garbage collector need not look at it."""


class Tagged(Value, frozen=True, tag=True, tag_field="type"):
    """A value whose `type` on the wire and in the log is the name of its class."""


# The colon is kept for the seats that the server names, such as `bot:pip`.
_ID = Meta(min_length=1, max_length=64, pattern=r"^[^:\x00-\x1f\x7f-\x9f]+$(?!\n)")
CharacterId = Annotated[str, _ID]
ItemId = Annotated[str, _ID]
SeatId = Annotated[str, Meta(min_length=1, max_length=80)]
Name = Annotated[str, Meta(max_length=MAX_NAME)]
Prose = Annotated[str, Meta(max_length=MAX_TEXT)]
Text = Annotated[str, Meta(min_length=1, max_length=MAX_TEXT)]
Digest = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$(?!\n)")]

Seq = Annotated[int, Meta(ge=0, le=2**53 - 1)]
EidoNumber = Annotated[int, Meta(ge=0, le=10**9)]
Coordinate = Annotated[int, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Bonus = Annotated[int, Meta(ge=-1000, le=1000)]
Amount = Annotated[int, Meta(ge=1, le=10_000)]
Face = Annotated[int, Meta(ge=1, le=6)]
Formula = Annotated[str, Meta(min_length=1, max_length=40)]

Terrain = Literal["land", "cliff", "gorse", "sea", "reef"]
Motion = Literal["ground", "swimming", "adrift", "air"]
Size = Literal[
    "fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"
]
Feat = Literal["improved_grapple", "improved_disarm", "improved_unarmed_strike"]
ItemKind = Literal["weapon", "component", "gear"]
Carried = Literal["held", "loose", "secured"]
Grip = Literal["light", "one_handed", "two_handed"]
Wound = Literal["none", "shock", "light", "serious", "mortal", "fatal"]
SeaResult = Literal["swim", "stay", "lowest", "highest", "landwards", "drown"]
Condition = Literal["shock", "staggered", "unconscious", "down", "drowning", "dead", "gagged"]
Role = Literal["gm", "player", "spectator"]

SEA_TERRAINS: frozenset[Terrain] = frozenset({"sea", "reef"})
