"""The requests of a seat: joining, commanding, and looking at the game."""

import asyncio

from projections.game import Game
from projections.table import Seat
from projections.view import view_of
from server.ledger.turns import Turns
from server.live import limits
from server.live.caller import Caller
from server.live.commits import commit_for
from server.live.follower import Follower
from server.live.replies import (
    PROTOCOL,
    Accepted,
    ActionsReply,
    Commit,
    HistoryReply,
    Joined,
    ViewReply,
)
from server.live.requests import AskActions, AskHistory, AskView, Join, SendCommand
from server.live.table import LiveTable
from server.rules.action_types import Actions
from server.rules.actions import gathered, weighed
from server.rules.drift import will_drift
from server.rules.refusal import Refusal


async def join(caller: Caller, request: Join) -> Joined:
    """The session sends the backlog once it has sent this reply."""
    if request.hash is not None and request.after is None:
        raise Refusal("invalid", "protocol_hash_without_after")
    if caller.follower is not None:
        raise Refusal("invalid", "protocol_already_joined")
    table, seat = await caller.find_seat(request.table, request.token)
    table.company.require_room(seat)
    after = table.now.seq if request.after is None else request.after
    _require_in_log(table, after)
    then = table.timeline.at(after)
    if request.hash not in (None, then.hash):
        raise Refusal("diverged", "protocol_other_hash", seq=after)
    caller.table = table
    caller.follower = Follower(caller.wire, table.id, table.timeline, seat, after, request.presence)
    table.company.add(caller.follower)
    return Joined(
        id=request.id,
        protocol=PROTOCOL,
        seat=seat.id,
        role=seat.role,
        seq=then.seq,
        hash=then.hash,
        head=table.now.seq,
        view=view_of(then, seat.id),
    )


async def command(caller: Caller, request: SendCommand) -> Accepted:
    table, follower = caller.seated()
    return Accepted(request.id, await table.submit(follower, request))


async def view(caller: Caller, request: AskView) -> ViewReply:
    table, seat = await caller.confirmed_seat()
    eyes = eyes_of(table, seat, request.eyes)
    seq = moment_in(table, request.at)
    return ViewReply(request.id, seq, view_of(table.timeline.at(seq), eyes))


async def history(caller: Caller, request: AskHistory) -> HistoryReply:
    table, seat = await caller.confirmed_seat()
    eyes = eyes_of(table, seat, request.eyes)
    _require_in_log(table, request.after)
    limit = min(request.limit, limits.MAX_HISTORY_COMMITS)
    commits: list[Commit] = []
    size = 0
    turns = Turns()
    for step in table.timeline.steps(request.after):
        if len(commits) >= limit or size >= limits.MAX_HISTORY_BYTES:
            break
        commits.append(commit_for(step, eyes))
        size += len(step.reading.stored.record) + sum(map(len, commits[-1].secrets))
        if turns.is_over():
            await turns.give_way()
    return HistoryReply(request.id, tuple(commits), table.now.seq)


async def actions(caller: Caller, request: AskActions) -> ActionsReply:
    """Any seat may ask about any character, since the answer rests on nothing secret."""
    table, _ = await caller.confirmed_seat()
    seq = moment_in(table, request.at)
    game = table.timeline.at(seq).game
    if request.character not in game.characters:
        raise Refusal("illegal", "table_no_such_character", character=request.character)
    found = await _actions_in_turns(game, request.character)
    return ActionsReply(
        request.id,
        seq,
        request.character,
        found.offers,
        found.ruled_out,
        found.reach,
        found.forecast,
    )


def eyes_of(table: LiveTable, seat: Seat, wanted: str | None) -> str:
    """The seat to look as: one's own, or any for the GM."""
    if wanted is None or wanted == seat.id:
        return seat.id
    if seat.role != "gm":
        raise Refusal("forbidden", "protocol_gm_only")
    if wanted not in table.now.seats:
        raise Refusal("invalid", "table_no_such_seat", seat=wanted)
    return wanted


def moment_in(table: LiveTable, at: int | None) -> int:
    if at is not None and at > table.now.seq:
        raise Refusal("invalid", "table_no_such_record", seq=at, head=table.now.seq)
    return table.now.seq if at is None else at


async def _actions_in_turns(game: Game, character: str) -> Actions:
    """A crowded Eido gives thousands of commands to weigh, and a wide sea a long forecast."""
    turns = Turns()
    answers = []
    for answer in weighed(game, character):
        answers.append(answer)
        if turns.is_over():
            await turns.give_way()
    if will_drift(game.characters[character]):
        return await asyncio.to_thread(gathered, game, character, answers)
    return gathered(game, character, answers)


def _require_in_log(table: LiveTable, after: int) -> None:
    if after > table.now.seq:
        raise Refusal("diverged", "table_no_such_record", seq=after, head=table.now.seq)
