"""The outline of a table's history: its rounds, turns and key moments, and what stands of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import Literal, Protocol, TypeVar, get_args

from events import hunt, overrules, play, table
from events.record import Event
from events.values import Value
from projections.reader import Reader
from projections.timeline import Step

MomentKind = Literal[
    "coin",
    "home",
    "clue",
    "lifted",
    "crash",
    "splash",
    "fall",
    "drowning",
    "rescue",
    "down",
    "death",
    "grapple",
    "pin",
    "escape",
    "disarm",
    "overrule",
    "narration",
    "note",
    "rewind",
    "reveal",
    "rekey",
    "continued",
    "ending",
]
SeenKind = Literal["search", "coin", "clue", "reserve", "reveal", "narration"]


class RoundStart(Value, frozen=True):
    seq: int
    round: int


class TurnStart(Value, frozen=True):
    seq: int
    round: int
    character: str


class Moment(Value, frozen=True):
    seq: int
    kind: MomentKind
    character: str | None
    target: str | None
    secret: bool


class Seen(Value, frozen=True):
    """A player learned something here that the GM had hidden, and no rewind takes that back."""

    seq: int
    kind: SeenKind
    character: str | None


class Play(Value, frozen=True):
    """A record that a rewind can void. One that only holds speech has not `moved` the game."""

    seq: int
    moved: bool
    dice_so_far: int


class Rewind(Value, frozen=True):
    seq: int
    to: int


class Voided(Value, frozen=True):
    """The rewind in record `by` has undone what records `first` to `last` did to the game."""

    first: int
    last: int
    by: int


def voided_ranges(rewinds: Sequence[Rewind]) -> tuple[Voided, ...]:
    """In rising order, as the rewinds are. A rewind that is itself voided voids nothing."""
    found: list[Voided] = []
    stands_up_to = None
    for rewind in reversed(rewinds):
        if stands_up_to is None or rewind.seq <= stands_up_to:
            stands_up_to = rewind.to
            if rewind.to + 1 < rewind.seq:
                found.append(Voided(rewind.to + 1, rewind.seq - 1, by=rewind.seq))
    return tuple(reversed(found))


class _Placed(Protocol):
    @property
    def seq(self) -> int: ...


Placed = TypeVar("Placed", bound=_Placed)


def within(items: Sequence[Placed], seqs: range) -> Sequence[Placed]:
    return items[_position(items, seqs.start) : _position(items, seqs.stop)]


def _position(items: Sequence[_Placed], seq: int) -> int:
    return bisect_left(items, seq, key=lambda item: item.seq)


def covering(voided: Sequence[Voided], seq: int) -> Voided | None:
    position = bisect_right(voided, seq, key=lambda each: each.first)
    return voided[position - 1] if position and seq <= voided[position - 1].last else None


class _Told(Value, frozen=True):
    """A moment, and who may know of it: None for everyone."""

    seq: int
    moment: Moment
    audience: str | None


_PLAY_EVENTS = frozenset(get_args(play.PlayEvent)) - {overrules.Paused, overrules.Resumed}


class Outline:
    """Takes the steps of one timeline, in order. All its lists are in the order of the log."""

    def __init__(self) -> None:
        self.seq = 0
        self.rounds: list[RoundStart] = []
        self.turns: list[TurnStart] = []
        self.plays: list[Play] = []
        self.rewinds: list[Rewind] = []
        self.seen: list[Seen] = []
        self._told: list[_Told] = []

    def take(self, step: Step) -> None:
        record = step.reading.record
        assert record.seq == self.seq + 1
        self.seq = record.seq
        kinds = set()
        for event, audience in _events_with_audiences(step):
            kinds.add(type(event))
            self._take_event(step, event, audience)
        if record.seq > 1 and (played := kinds & _PLAY_EVENTS):
            dice = self._dice_in_first(len(self.plays))
            dice += len(record.dice.rolls) if record.dice else 0
            self.plays.append(Play(record.seq, played != {play.Said}, dice))

    def moments(self, seqs: range, reader: Reader) -> list[Moment]:
        return [
            told.moment
            for told in within(self._told, seqs)
            if told.audience is None or reader.may_read(told.audience)
        ]

    def voided(self) -> tuple[Voided, ...]:
        return voided_ranges(self.rewinds)

    def plays_in(self, seqs: range) -> int:
        return _position(self.plays, seqs.stop) - _position(self.plays, seqs.start)

    def dice_in(self, seqs: range) -> int:
        """The game's open dice. A free roll is talk, and no rewind voids it."""
        start, stop = _position(self.plays, seqs.start), _position(self.plays, seqs.stop)
        return self._dice_in_first(stop) - self._dice_in_first(start)

    def _dice_in_first(self, plays: int) -> int:
        return self.plays[plays - 1].dice_so_far if plays else 0

    def _take_event(self, step: Step, event: Event, audience: str | None) -> None:
        seq = self.seq
        if isinstance(event, play.TurnStarted):
            before = step.before.game.turn
            if event.round != before.round or not self.rounds:
                self.rounds.append(RoundStart(seq, event.round))
            self.turns.append(TurnStart(seq, event.round, event.character))
            return
        if isinstance(event, table.Rewound):
            self.rewinds.append(Rewind(seq, event.to))
        if seq == 1:
            return
        character = getattr(event, "character", None)
        if kind := _moment_kind(step, event):
            target = getattr(event, "target", None)
            moment = Moment(seq, kind, character, target, secret=audience is not None)
            self._told.append(_Told(seq, moment, audience))
        if seen := _seen_kind(step, event):
            self.seen.append(Seen(seq, seen, character))


def _events_with_audiences(step: Step) -> Iterator[tuple[Event, str | None]]:
    for event in step.reading.record.events:
        if not isinstance(event, (table.Hidden, table.Sealed)):
            yield event, None
        elif body := step.reading.secrets.get(event.digest):
            yield body.secret.event, body.secret.audience


_ALWAYS_A_MOMENT: dict[type, MomentKind] = {
    hunt.CoinFound: "coin",
    hunt.CoinBroughtHome: "home",
    hunt.ClueGiven: "clue",
    play.Lifted: "lifted",
    play.Fell: "fall",
    play.Drowning: "drowning",
    play.Rescued: "rescue",
    play.Revived: "rescue",
    play.Died: "death",
    play.Drowned: "death",
    play.Grappled: "grapple",
    play.Escaped: "escape",
    play.ItemSeized: "disarm",
    play.ItemKnockedAway: "disarm",
    play.GameEnded: "ending",
    table.Narrated: "narration",
    table.Noted: "note",
    table.Rewound: "rewind",
    table.Revealed: "reveal",
    table.TableContinued: "continued",
}


def _moment_kind(step: Step, event: Event) -> MomentKind | None:
    match event:
        case play.Landed(how="crash" | "splash" as how):
            return how
        case play.Pinned(renewed=False):
            return "pin"
        case play.ConditionGained(condition="down" | "unconscious"):
            return "down"
        case table.DiceKeyed() if step.reading.record.command is not None:
            return "rekey"
        case overrules.Ruling() if type(event) in _PLAY_EVENTS:
            return "overrule"
        case _:
            return _ALWAYS_A_MOMENT.get(type(event))


def _seen_kind(step: Step, event: Event) -> SeenKind | None:
    game = step.before.game
    match event:
        case hunt.Searched(result="nothing") if game.coins:
            searcher = game.characters.get(event.character)
            return None if searcher is None or searcher.sheet.npc else "search"
        case hunt.CoinFound():
            return "coin"
        case hunt.ClueGiven():
            return "clue"
        case overrules.CharacterAdded() if event.character in game.reserves:
            return "reserve"
        case table.Revealed():
            return "reveal"
        case table.Narrated() if event.seat is not None:
            return "narration"
        case _:
            return None
