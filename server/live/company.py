"""Those who are connected to one table on this node, and what they are all told."""

from collections import Counter
from collections.abc import Callable

import msgspec

from projections.table import Seat, TableState
from projections.timeline import Step
from projections.view import is_same_for_all
from server.live import limits
from server.live.commits import commit_for
from server.live.follower import Follower
from server.live.frames import frame_of
from server.live.replies import Presence
from server.live.wire import CloseCode
from server.rules.refusal import Refusal
from server.rules.seating import SPECTATOR_SEAT

_decode_notice = msgspec.json.Decoder(list[str]).decode


class Company:
    """`changed` is called when someone comes or goes, and when the seats change."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._followers: dict[Follower, None] = {}
        self._connections: Counter[str] = Counter()
        self._people = 0
        self._elsewhere: frozenset[str] = frozenset()
        self._present: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self._followers)

    @property
    def has_people(self) -> bool:
        return self._people > 0

    def require_room(self, seat: Seat) -> None:
        watching = seat.role == "spectator"
        limit = limits.MAX_SPECTATOR_CONNECTIONS if watching else limits.MAX_SEAT_CONNECTIONS
        if self._connections[seat.id] >= limit:
            raise Refusal("rate_limited", "protocol_seat_full", limit=limit)

    def add(self, follower: Follower) -> None:
        self._followers[follower] = None
        self._count(follower, +1)
        follower.log.info("joined")

    def remove(self, follower: Follower) -> None:
        if follower in self._followers:
            del self._followers[follower]
            self._count(follower, -1)
            follower.log.info("left")

    def broadcast(self, step: Step, sender: Follower | None) -> None:
        if is_same_for_all(step):
            frame = frame_of(commit_for(step, SPECTATOR_SEAT))
            for follower in self._followers:
                if follower.live:
                    follower.wire.send(frame)
        elif step.before.seats is step.after.seats:
            self._show_each_seat(step)
        else:
            self._turn_away_revoked(step.after, sender)
            self._show_each_seat(step)
            self._changed()

    def dismiss(self, code: CloseCode, reason: str) -> None:
        for follower in list(self._followers):
            follower.wire.close(code, reason)

    def notice(self) -> bytes:
        """The seats that are connected here, for the other nodes."""
        return msgspec.json.encode(list(self._connections)) if self._connections else b""

    def hear(self, notices: list[bytes]) -> None:
        elsewhere = frozenset(seat for notice in notices for seat in _decode_notice(notice))
        if elsewhere != self._elsewhere:
            self._elsewhere = elsewhere
            self._update_presence()

    def tell_presence(self, follower: Follower) -> None:
        if follower.wants_presence and follower.live and follower.told_present != self._present:
            follower.told_present = self._present
            follower.wire.send(frame_of(Presence(self._present)))

    def _show_each_seat(self, step: Step) -> None:
        frames: dict[str, bytes] = {}
        for follower in self._followers:
            if follower.live:
                seat = follower.seat_id
                if seat not in frames:
                    frames[seat] = frame_of(commit_for(step, seat))
                follower.wire.send(frames[seat])

    def _count(self, follower: Follower, change: int) -> None:
        self._connections[follower.seat_id] += change
        if not self._connections[follower.seat_id]:
            del self._connections[follower.seat_id]
        if not follower.is_bot:
            self._people += change
        self._update_presence()
        self._changed()

    def _update_presence(self) -> None:
        present = tuple(sorted(self._elsewhere.union(self._connections)))
        if present != self._present:
            self._present = present
            for follower in self._followers:
                self.tell_presence(follower)

    def _turn_away_revoked(self, table: TableState, sender: Follower | None) -> None:
        if sender is not None:
            # A GM who replaces the GM's own link must stay, to learn the new one.
            sender.generation = table.seats[sender.seat_id].generation
        for follower in [each for each in self._followers if each.is_revoked(table)]:
            follower.wire.close(CloseCode.REVOKED, "The GM has replaced this link.")
