"""What happens in the game. Each event carries its outcome, so that a fold asks no rule.

`character` is who acts or whom it befalls, and `target` is the other one. `hit_points` and
`nonlethal` are the totals afterwards.
"""

from typing import Literal

from events.checks import Checked as Checked
from events.checks import Modifier
from events.hunt import Clue as Clue
from events.hunt import ClueGiven as ClueGiven
from events.hunt import CoinHidden as CoinHidden
from events.hunt import HuntEvent
from events.overrules import GmEvent
from events.values import Carried, Condition, Motion, Tagged, Wound

EndReason = Literal["together", "race", "all_dead", "round_limit", "gm"]
PinEnd = Literal["expired", "broken", "pinned", "parted"]


class TurnStarted(Tagged, frozen=True):
    round: int
    character: str
    attacks: int = 1
    must_drift: bool = False


class TurnsSuspended(Tagged, frozen=True):
    """Nobody can take a turn. When someone can, it will be in this round."""

    round: int


class ActionSpent(Tagged, frozen=True):
    """`standard`, `move` and `attacks` are what is left of the turn."""

    character: str
    cost: Literal["move", "standard", "attack", "full_round"]
    standard: bool
    move: bool
    attacks: int


class GameEnded(Tagged, frozen=True):
    reason: EndReason
    winners: tuple[str, ...]


class Said(Tagged, frozen=True):
    character: str
    text: str


class OrdersChanged(Tagged, frozen=True):
    character: str
    opportunities: bool
    resist: bool


class MovementRolled(Tagged, frozen=True):
    character: str
    face: int


class Moved(Tagged, frozen=True):
    character: str
    origin: int
    destination: int
    path: tuple[int, ...]
    motion: Motion


class Lifted(Tagged, frozen=True):
    character: str
    eido: int


class Anchored(Tagged, frozen=True):
    """The wind would have lifted the character, but for its hold with `target`."""

    character: str
    target: str


class Blown(Tagged, frozen=True):
    character: str
    origin: int
    destination: int


class Landed(Tagged, frozen=True):
    character: str
    eido: int
    how: Literal["gentle", "crash", "splash"]
    motion: Motion


class Drifted(Tagged, frozen=True):
    """What the sea did. With `stay` and `swim`, `destination` is `origin`."""

    character: str
    origin: int
    destination: int
    how: Literal["stay", "swim", "carried", "ashore"]
    motion: Motion


class SetAdrift(Tagged, frozen=True):
    """A swimmer has become helpless."""

    character: str
    eido: int


class Drowning(Tagged, frozen=True):
    character: str
    eido: int


class Drowned(Tagged, frozen=True):
    """The character is dead, and has no other condition."""

    character: str
    eido: int


class Rescued(Tagged, frozen=True):
    """`target` is pulled in, and is not drowning."""

    character: str
    target: str
    origin: int
    destination: int
    motion: Motion


class Revived(Tagged, frozen=True):
    character: str
    target: str
    hit_points: int


class Fell(Tagged, frozen=True):
    character: str
    origin: int
    destination: int
    motion: Motion


class Wounded(Tagged, frozen=True):
    """A figure was read on the damage table. The wound may be `none`."""

    character: str
    figure: int
    wound: Wound
    damage: int
    hit_points: int


class Struck(Tagged, frozen=True):
    """A blow, with `item` or unarmed. `modifiers` count `times` times. It deals at least 1."""

    character: str
    target: str
    item: str | None
    how: Literal["lethal", "nonlethal"]
    faces: tuple[int, ...]
    modifiers: tuple[Modifier, ...]
    times: int
    damage: int
    hit_points: int
    nonlethal: int


class ConditionGained(Tagged, frozen=True):
    character: str
    condition: Literal["shock", "staggered", "unconscious", "down"]


class ConditionLost(Tagged, frozen=True):
    character: str
    condition: Condition


class Died(Tagged, frozen=True):
    """The character is dead, and has no other condition."""

    character: str
    eido: int


class Recovered(Tagged, frozen=True):
    character: str
    how: Literal["rest", "came_round"]
    hit_points: int
    nonlethal: int


class StayedDown(Tagged, frozen=True):
    """The character has now ended this many turns down on land."""

    character: str
    turns: int


class OpportunityTaken(Tagged, frozen=True):
    character: str
    target: str


class Grappled(Tagged, frozen=True):
    character: str
    target: str
    joined: bool


class Escaped(Tagged, frozen=True):
    """Out of a `pin` the holds stay. Out of a `grapple`, all of the character's holds are over."""

    character: str
    out_of: Literal["pin", "grapple"]


class HoldEnded(Tagged, frozen=True):
    character: str
    target: str


class GrappleMoved(Tagged, frozen=True):
    """`character` drags all the `members`, itself among them."""

    character: str
    origin: int
    destination: int
    members: tuple[str, ...]


class Pinned(Tagged, frozen=True):
    character: str
    target: str
    renewed: bool


class PinEnded(Tagged, frozen=True):
    """`character` no longer pins `target`. With `pinned`, it has been pinned itself."""

    character: str
    target: str
    how: PinEnd


class Released(Tagged, frozen=True):
    """The pin and the hold between the two are over."""

    character: str
    target: str


class Gagged(Tagged, frozen=True):
    character: str
    target: str


class Ungagged(Tagged, frozen=True):
    character: str
    target: str


class SpellCast(Tagged, frozen=True):
    character: str
    spell: str
    level: int
    result: Literal["success", "failure"]


class ItemDrawn(Tagged, frozen=True):
    character: str
    item: str


class ItemStowed(Tagged, frozen=True):
    character: str
    item: str
    carried: Carried


class ItemDropped(Tagged, frozen=True):
    """The item now lies in `eido`, which is ashore if it fell in the sea."""

    character: str
    item: str
    eido: int


class ItemTaken(Tagged, frozen=True):
    """The item was lying in the Eido."""

    character: str
    item: str
    carried: Carried


class ItemSeized(Tagged, frozen=True):
    character: str
    target: str
    item: str
    how: Literal["disarm", "helpless"]
    carried: Carried


class ItemKnockedAway(Tagged, frozen=True):
    character: str
    target: str
    item: str
    eido: int


TurnEvent = TurnStarted | TurnsSuspended | ActionSpent | GameEnded | Said | OrdersChanged
TravelEvent = (
    MovementRolled
    | Moved
    | Lifted
    | Anchored
    | Blown
    | Landed
    | Drifted
    | SetAdrift
    | Rescued
    | Fell
)
HealthEvent = (
    Wounded
    | Struck
    | ConditionGained
    | ConditionLost
    | Drowning
    | Drowned
    | Died
    | Revived
    | Recovered
    | StayedDown
)
FightEvent = (
    Checked
    | OpportunityTaken
    | Grappled
    | Escaped
    | HoldEnded
    | GrappleMoved
    | Pinned
    | PinEnded
    | Released
    | Gagged
    | Ungagged
    | SpellCast
)
ItemEvent = ItemDrawn | ItemStowed | ItemDropped | ItemTaken | ItemSeized | ItemKnockedAway
PlayEvent = TurnEvent | TravelEvent | HealthEvent | FightEvent | ItemEvent | HuntEvent | GmEvent
