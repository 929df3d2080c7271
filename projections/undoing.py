"""Where a GM would want to rewind to, and what a rewind would undo."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeVar

from events.values import Value
from projections.moments import (
    Outline,
    Play,
    Rewind,
    Seen,
    TurnStart,
    Voided,
    covering,
    voided_ranges,
    within,
)
from projections.timeline import Timeline

MOST_SEEN = 50


class Preview(Value, frozen=True):
    """A rewind to record `to` voids `commands` and their `dice`, and brings `restored` ones back.

    `seen` holds the latest of the `seen_count` secrets that players learned in what it voids.
    The characters in `removed` leave the game, from the board or from the reserve. Those in
    `to_reserve` leave the board for the reserve.
    """

    to: int
    commands: int
    dice: int
    restored: int
    seen: tuple[Seen, ...]
    seen_count: int
    removed: tuple[str, ...]
    to_reserve: tuple[str, ...]


def before_last_command(outline: Outline) -> int | None:
    """Undoing again and again walks back through the commands that still stand."""
    moves = (play for play in _standing(outline.plays, outline.voided()) if play.moved)
    last = next(moves, None)
    return None if last is None else last.seq - 1


def start_of_turn(outline: Outline) -> int | None:
    """None while nothing has been done in this turn."""
    turn = next(_standing(outline.turns, outline.voided()), None)
    undo = before_last_command(outline)
    return None if turn is None or undo is None or undo < turn.seq else turn.seq


def preview(history: Timeline, outline: Outline, to: int) -> Preview:
    now = outline.voided()
    then = voided_ranges([*outline.rewinds, Rewind(outline.seq + 1, to)])
    lost = list(_only_in(then, now))
    seen = [each for seqs in lost for each in within(outline.seen, seqs)]
    game, earlier = history.now.game, history.at(to).game
    kept = earlier.characters.keys() | earlier.reserves.keys()
    return Preview(
        to=to,
        commands=sum(map(outline.plays_in, lost)),
        dice=sum(map(outline.dice_in, lost)),
        restored=sum(map(outline.plays_in, _only_in(now, then))),
        seen=tuple(seen[-MOST_SEEN:]),
        seen_count=len(seen),
        removed=tuple(each for each in (*game.order, *game.reserves) if each not in kept),
        to_reserve=tuple(each for each in game.order if each in earlier.reserves),
    )


_Item = TypeVar("_Item", Play, TurnStart)


def _standing(items: Sequence[_Item], voided: Sequence[Voided]) -> Iterator[_Item]:
    """The latest first."""
    position = len(items)
    while position:
        item = items[position - 1]
        if void := covering(voided, item.seq):
            position = bisect_left(items, void.first, key=lambda each: each.seq)
        else:
            yield item
            position -= 1


def _only_in(these: Sequence[Voided], those: Sequence[Voided]) -> Iterator[range]:
    edges = {edge for void in (*these, *those) for edge in (void.first, void.last + 1)}
    for start, stop in pairwise(sorted(edges)):
        if covering(these, start) and not covering(those, start):
            yield range(start, stop)
