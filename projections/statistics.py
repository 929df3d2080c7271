"""What each character did, and where it went, in the part of a game that stands."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from events import hunt, play
from events.checks import Checked
from events.record import Event
from events.table import Hidden, Sealed
from projections.timeline import Step

Figure = Literal[
    "turns",
    "walked",
    "blown",
    "checks_won",
    "checks_lost",
    "dealt",
    "taken",
    "grapples",
    "pins",
    "escapes",
    "rescues",
    "coins",
]


@dataclass
class Career:
    """`trails` has a new one wherever the GM moved the character by hand."""

    name: str
    figures: Counter[Figure] = field(default_factory=Counter)
    trails: list[list[int]] = field(default_factory=list)

    def travel(self, origin: int, *entered: int) -> None:
        if not self.trails or self.trails[-1][-1] != origin:
            self.trails.append([origin])
        self.trails[-1] += entered


class Careers:
    """Counts public events only, so the figures are the same for every seat."""

    def __init__(self) -> None:
        self.by_character: dict[str, Career] = {}

    def add(self, step: Step) -> None:
        """Leave out the steps that a rewind has voided."""
        if step.after.seq == 1 or step.after.game.sheets is not step.before.game.sheets:
            for character in step.after.game.characters.values():
                self.by_character.setdefault(character.id, Career(character.name))
        for event in step.reading.record.events:
            if not isinstance(event, (Hidden, Sealed)):
                self._follow(event)
                self._tally(event)

    def _of(self, character: str) -> Career:
        return self.by_character.setdefault(character, Career(character))

    def _count(self, character: str, figure: Figure, amount: int = 1) -> None:
        self._of(character).figures[figure] += amount

    def _follow(self, event: Event) -> None:
        match event:
            case play.Moved():
                self._of(event.character).travel(event.origin, *event.path)
            case play.Blown() | play.Drifted() | play.Fell() if event.origin != event.destination:
                self._of(event.character).travel(event.origin, event.destination)
            case play.Rescued() if event.origin != event.destination:
                self._of(event.target).travel(event.origin, event.destination)
            case play.GrappleMoved():
                for member in event.members:
                    self._of(member).travel(event.origin, event.destination)

    def _tally(self, event: Event) -> None:
        match event:
            case play.TurnStarted():
                self._count(event.character, "turns")
            case play.Moved():
                self._count(event.character, "walked", len(event.path))
            case play.Blown():
                self._count(event.character, "blown")
            case Checked(result="success"):
                self._count(event.character, "checks_won")
            case Checked():
                self._count(event.character, "checks_lost")
            case play.Struck():
                self._count(event.character, "dealt", event.damage)
                self._count(event.target, "taken", event.damage)
            case play.Wounded():
                self._count(event.character, "taken", event.damage)
            case play.Grappled():
                self._count(event.character, "grapples")
            case play.Pinned(renewed=False):
                self._count(event.character, "pins")
            case play.Escaped():
                self._count(event.character, "escapes")
            case play.Rescued() | play.Revived():
                self._count(event.character, "rescues")
            case hunt.CoinFound():
                self._count(event.character, "coins")
