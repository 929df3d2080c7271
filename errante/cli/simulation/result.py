"""What one game came to, counted from its events."""

from collections import Counter
from typing import Literal

from msgspec import Struct, field

from events import hunt, play
from events.play import PlayEvent
from projections.game import Game

Ending = Literal["together", "race", "all_dead", "round_limit", "gm", "cut_off"]
Cause = Literal["drowning", "crash", "fall", "stumble", "reef", "blows"]
Happening = Literal[
    "lifted", "crashed", "drowning", "rescued", "grappled", "joined", "pinned", "robbed", "died"
]


class Death(Struct, frozen=True):
    cause: Cause
    npc: bool


class Result(Struct):
    """`died` counts players' characters only. `robbed` is a coin taken from the other side."""

    ending: Ending = "cut_off"
    rounds: int = 0
    winners: tuple[str, ...] = ()
    deaths: list[Death] = field(default_factory=list)
    happenings: Counter[Happening] = field(default_factory=Counter)
    landings: Counter[int] = field(default_factory=Counter)

    def count(self, events: list[PlayEvent], game: Game) -> None:
        """`events` are one command's, and `game` is what they led to."""
        harm: Cause = "blows"
        for event in events:
            harm = _harm_in(event) or harm
            if isinstance(event, (play.Died, play.Drowned)):
                npc = game.sheets[event.character].npc
                self.deaths.append(Death(harm, npc))
                self.happenings["died"] += not npc
            if isinstance(event, play.Landed):
                self.landings[event.eido] += 1
            self.happenings.update(_happenings_in(event, game))


def _harm_in(event: PlayEvent) -> Cause | None:
    """What a death that followed this event would be put down to."""
    match event:
        case play.Drowned():
            return "drowning"
        case play.Landed():
            return "crash"
        case play.Fell():
            return "fall"
        case hunt.EventRolled():
            return "stumble"
        case play.Drifted():
            return "reef"
        case play.Struck():
            return "blows"
        case _:
            return None


def _happenings_in(event: PlayEvent, game: Game) -> tuple[Happening, ...]:
    match event:
        case play.Lifted():
            return ("lifted",)
        case play.Landed(how="crash"):
            return ("crashed",)
        case play.Drowning():
            return ("drowning",)
        case play.Rescued() | play.Revived():
            return ("rescued",)
        case play.Grappled():
            return ("grappled", "joined") if event.joined else ("grappled",)
        case play.Pinned(renewed=False):
            return ("pinned",)
        case play.ItemSeized() | play.ItemKnockedAway() if event.item in game.coins:
            sides = {game.sheets[event.character].npc, game.sheets[event.target].npc}
            return ("robbed",) if len(sides) == 2 or game.options.goal == "race" else ()
        case _:
            return ()
