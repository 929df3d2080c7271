"""What can be asked of the table around the game: talk, seats and the log itself."""

from typing import Annotated, Literal

from msgspec import Meta

from events.commands import CharacterIds
from events.values import CharacterId, Formula, Name, SeatId, Seq, Tagged, Text


class Talk(Tagged, frozen=True):
    """Sent by any seat but a spectator's, at any time."""


class Chat(Talk, frozen=True):
    """Talk out of character."""

    text: Text


class Roll(Talk, frozen=True):
    """A free roll such as `2d6+1`. A secret one is seen by its sender and the GM."""

    formula: Formula
    secret: bool = False


class Housekeeping(Tagged, frozen=True):
    """Sent by the GM alone, at any time."""


class Narrate(Housekeeping, frozen=True):
    """Tell everyone what happens, or only `seat`."""

    text: Text
    seat: SeatId | None = None


class Note(Housekeeping, frozen=True):
    """Write something down that only the GM reads."""

    text: Text


class Bookmark(Housekeeping, frozen=True):
    """Mark a moment on everyone's timeline."""

    at: Seq
    text: Annotated[str, Meta(min_length=1, max_length=100)]


class Invite(Housekeeping, frozen=True):
    """Add a seat, which takes these characters from the seats that had them."""

    name: Name = ""
    characters: CharacterIds = ()
    role: Literal["player", "spectator"] = "player"


class Assign(Housekeeping, frozen=True):
    """Have a seat play exactly these characters, taking them from the seats that had them."""

    seat: SeatId
    characters: CharacterIds


class Revoke(Housekeeping, frozen=True):
    """Replace a seat's link. With a `name`, this hands the seat over to someone else."""

    seat: SeatId
    name: Name | None = None


class GiveToBot(Housekeeping, frozen=True):
    """Have a bot play a character, or no longer."""

    character: CharacterId
    on: bool = True


class Rewind(Housekeeping, frozen=True):
    """Bring back the game as it stood after record `to`."""

    to: Seq


class Reveal(Housekeeping, frozen=True):
    """Open the coins' places and the clues to all."""


class Rekey(Housekeeping, frozen=True):
    """Start a new secret behind the dice."""


TableCommand = (
    Chat
    | Roll
    | Narrate
    | Note
    | Bookmark
    | Invite
    | Assign
    | Revoke
    | GiveToBot
    | Rewind
    | Reveal
    | Rekey
)
