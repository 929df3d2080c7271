"""What can be asked of the game: a character's actions, and the GM's hand."""

from typing import Annotated

from msgspec import Meta

from events.scenario import Item, Sheet
from events.values import (
    MAX_CHARACTERS,
    Amount,
    CharacterId,
    EidoNumber,
    ItemId,
    Motion,
    Tagged,
    Text,
)

CharacterIds = Annotated[tuple[CharacterId, ...], Meta(max_length=MAX_CHARACTERS)]


class Action(Tagged, frozen=True):
    """Sent by the seat that plays `character`, or by the GM."""

    character: CharacterId


class Drift(Action, frozen=True):
    """Roll for the wind or the sea (W2, S1)."""


class RollMovement(Action, frozen=True):
    """Roll for how far to move (M1)."""


class Move(Action, frozen=True):
    """Enter these Eidos, in order (M1)."""

    path: Annotated[tuple[EidoNumber, ...], Meta(max_length=100)]


class Search(Action, frozen=True):
    """Look for a coin in this Eido (E4)."""


class EndTurn(Action, frozen=True):
    """Settle the turn and pass it on (T1)."""


class Rescue(Action, frozen=True):
    """Pull someone from the water, or bring them round (S4)."""

    target: CharacterId


class Attack(Action, frozen=True):
    """Strike with `item`, or unarmed (F2)."""

    target: CharacterId
    item: ItemId | None = None


class Disarm(Action, frozen=True):
    """Take an item from someone, or knock it away (F5, P4)."""

    target: CharacterId
    item: ItemId
    keep: bool = True


class Grapple(Action, frozen=True):
    """Start or join a grapple (G2, G3)."""

    target: CharacterId


class Damage(Action, frozen=True):
    """Hurt someone in a hold (G5)."""

    target: CharacterId
    lethal: bool = False


class Pin(Action, frozen=True):
    """Pin someone in a hold, or renew the pin (G5, P1)."""

    target: CharacterId


class BreakPin(Action, frozen=True):
    """Free the victim of the pinner `target` (G5)."""

    target: CharacterId


class UseWeapon(Action, frozen=True):
    """Turn an opponent's light weapon on them (G5)."""

    target: CharacterId


class Escape(Action, frozen=True):
    """Get out of a pin or a grapple; with `skill`, by Escape Artist (G5, P8)."""

    skill: bool = False


class MoveGrapple(Action, frozen=True):
    """Drag the whole grapple to a neighbouring Eido (G5)."""

    destination: EidoNumber


class Gag(Action, frozen=True):
    """Start or stop silencing the pinned victim (P3)."""

    on: bool = True


class Release(Action, frozen=True):
    """Let the pinned victim go (P5)."""


class Draw(Action, frozen=True):
    """Take one's own item in hand (B5)."""

    item: ItemId


class Stow(Action, frozen=True):
    """Put a held item back (B5)."""

    item: ItemId


class Drop(Action, frozen=True):
    """Let an item fall (B5)."""

    item: ItemId


class Take(Action, frozen=True):
    """Pick an item up from the Eido, or off someone helpless (B5)."""

    item: ItemId


class Retrieve(Action, frozen=True):
    """Bring a spell component to hand in a grapple (G5)."""

    item: ItemId


class Cast(Action, frozen=True):
    """Cast a spell. The server judges whether it goes off, and the GM what it does (G5)."""

    spell: Annotated[str, Meta(min_length=1, max_length=100)]
    level: Annotated[int, Meta(ge=0, le=9)]
    verbal: bool = False
    somatic: bool = False
    material: bool = False


class Say(Action, frozen=True):
    """Speak in character."""

    text: Text


class Orders(Action, frozen=True):
    """Change the standing orders (T4). One that is left out stays as it is."""

    opportunities: bool | None = None
    resist: bool | None = None


class Overrule(Tagged, frozen=True):
    """Sent by the GM alone (T5)."""


class Gust(Overrule, frozen=True):
    """Lift a windborne character from land (W1)."""

    character: CharacterId


class Place(Overrule, frozen=True):
    """Put a character, or one from the reserve, in an Eido."""

    character: CharacterId
    eido: EidoNumber
    motion: Motion | None = None


class Heal(Overrule, frozen=True):
    """Give back hit points, and take away as much nonlethal damage."""

    character: CharacterId
    amount: Amount


class Harm(Overrule, frozen=True):
    """Deal damage."""

    character: CharacterId
    amount: Amount
    nonlethal: bool = False


class AddCharacter(Overrule, frozen=True):
    """Bring in a new character; in secret if its sheet says `reserve`."""

    sheet: Sheet


class RemoveCharacter(Overrule, frozen=True):
    """Take a character out of the game."""

    character: CharacterId


class Give(Overrule, frozen=True):
    """Give a character a new item."""

    character: CharacterId
    item: Item


class EndHold(Overrule, frozen=True):
    """Part two characters."""

    character: CharacterId
    target: CharacterId


class SetOrder(Overrule, frozen=True):
    """Set the order of turns, naming every character once."""

    order: CharacterIds


class RollInitiative(Overrule, frozen=True):
    """Set the order of turns by d20 + Dexterity."""


class SkipTurn(Overrule, frozen=True):
    """End the current turn, whatever it still owes."""


class MarkAway(Overrule, frozen=True):
    """Have a character's turns skipped, or no longer (T1)."""

    character: CharacterId
    away: bool = True


class Pause(Overrule, frozen=True):
    """Stop play. Talk goes on."""


class Resume(Overrule, frozen=True):
    """Go on after a pause."""


class EndGame(Overrule, frozen=True):
    """End the game, with or without winners."""

    winners: CharacterIds = ()


CharacterCommand = (
    Drift
    | RollMovement
    | Move
    | Search
    | EndTurn
    | Rescue
    | Attack
    | Disarm
    | Grapple
    | Damage
    | Pin
    | BreakPin
    | UseWeapon
    | Escape
    | MoveGrapple
    | Gag
    | Release
    | Draw
    | Stow
    | Drop
    | Take
    | Retrieve
    | Cast
    | Say
    | Orders
)
GmCommand = (
    Gust
    | Place
    | Heal
    | Harm
    | AddCharacter
    | RemoveCharacter
    | Give
    | EndHold
    | SetOrder
    | RollInitiative
    | SkipTurn
    | MarkAway
    | Pause
    | Resume
    | EndGame
)
GameCommand = CharacterCommand | GmCommand
