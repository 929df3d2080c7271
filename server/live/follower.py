"""A connection that has taken a seat, and gets every commit once and in order."""

import structlog

from projections.table import Seat, TableState
from projections.timeline import Timeline
from server.ledger.turns import Turns
from server.live.commits import commit_for
from server.live.frames import frame_of
from server.live.wire import Wire
from server.rules.refusal import Refusal


class Follower:
    """It is sent its backlog first. Only once that is done is it `live`, and broadcast to."""

    def __init__(
        self, wire: Wire, table_id: str, timeline: Timeline, seat: Seat, after: int, presence: bool
    ) -> None:
        self.wire = wire
        self.seat_id = seat.id
        self.generation = seat.generation
        self.is_bot = seat.bot
        self.wants_presence = presence
        self.told_present: tuple[str, ...] | None = None
        self.live = False
        self.log = structlog.get_logger().bind(table=table_id, seat=seat.id)
        self._timeline = timeline
        self._after = after

    def is_revoked(self, table: TableState) -> bool:
        return table.seats[self.seat_id].generation != self.generation

    def seat_in(self, table: TableState) -> Seat:
        if self.is_revoked(table):
            raise Refusal("unauthorized", "protocol_unauthorized")
        return table.seats[self.seat_id]

    async def send_backlog(self) -> None:
        """At the socket's pace. Nothing is awaited between the last step and going live."""
        turns = Turns()
        for step in self._timeline.steps(self._after):
            if not self.wire.is_open:
                break
            self.wire.send(frame_of(commit_for(step, self.seat_id)))
            await self.wire.drained()
            if turns.is_over():
                await turns.give_way()
        self.live = True
