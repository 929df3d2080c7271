"""A table in memory: it decides one command at a time, stores the record, and then shows it."""

import asyncio
import secrets
import weakref
from collections.abc import Callable
from time import monotonic, time_ns

from projections.reading import Damaged
from projections.table import TableState
from projections.timeline import Timeline
from server.ledger.loading import entries_of
from server.ledger.writing import command_entry, server_rekey_entry
from server.live import limits, metrics
from server.live.company import Company
from server.live.follower import Follower
from server.live.requests import SendCommand
from server.rules.referee import require_permission
from server.rules.refusal import Refusal
from server.store.port import Entry, Head, Store, Unavailable

MAX_ATTEMPTS = 50


def now_in_milliseconds() -> int:
    return time_ns() // 1_000_000


class LiveTable:
    """Its memory may be behind the store, or wrong, so only the store's word is final.

    `diverged` is called if the log turns out shorter than memory, or different.
    """

    def __init__(
        self,
        table_id: str,
        timeline: Timeline,
        store: Store,
        changed: Callable[["LiveTable"], None],
        diverged: Callable[["LiveTable", Head], None],
    ) -> None:
        self.id = table_id
        self.timeline = timeline
        # Weakly, so that a table that is let go is freed at once, not at some later collection.
        this = weakref.ref(self)
        self.company = Company(lambda: changed(table) if (table := this()) else None)
        self.used_at = monotonic()
        self.confirmed_at = self.used_at
        self.dropped = False
        self._store = store
        self._diverged = diverged
        self._turn = asyncio.Lock()

    @property
    def now(self) -> TableState:
        return self.timeline.now

    @property
    def head(self) -> Head:
        return Head(self.now.seq, self.now.hash)

    async def submit(self, sender: Follower, request: SendCommand) -> int:
        """The seq of the command's record, once that is stored and shown."""
        async with self._turn:
            for _ in range(MAX_ATTEMPTS):
                self._require_current()
                # An answer that adds nothing to the log is only as good as memory: confirm it.
                try:
                    decided = self._decide(sender, request)
                except Refusal:
                    if await self._catch_up():
                        continue
                    raise
                if isinstance(decided, int):
                    await self._catch_up()
                    return decided
                if await self._append(decided, sender):
                    return decided.seq
        raise Unavailable("other nodes kept writing first")

    async def rekey(self) -> None:
        request_id = secrets.token_hex(16)
        async with self._turn:
            for _ in range(MAX_ATTEMPTS):
                entry = server_rekey_entry(self.now, request_id, now_in_milliseconds())
                if await self._append(entry, sender=None):
                    return
        raise Unavailable("other nodes kept writing first")

    async def confirm(self) -> None:
        """Makes sure that memory is the store's head."""
        async with self._turn:
            await self._catch_up()

    def _decide(self, sender: Follower, request: SendCommand) -> Entry | int:
        """A new entry, or the seq of the one that already answered this id."""
        table = self.timeline.now
        seat = sender.seat_in(table)
        if request.dice is not None and table.game.options.dice != "physical":
            raise Refusal("invalid", "protocol_server_dice")
        earlier = self.timeline.seq_of(seat.id, request.id)
        if earlier is not None:
            if self.timeline.reading(earlier).command() != request.command:
                raise Refusal("id_reused", "protocol_id_reused", seq=earlier)
            return earlier
        if table.seq >= limits.MAX_RECORDS:
            raise Refusal("too_large", "protocol_table_full", limit=limits.MAX_RECORDS)
        require_permission(seat, request.command)
        if request.seen is not None and not table.moved_at <= request.seen <= table.seq:
            raise Refusal("stale", "protocol_stale", seen=request.seen, seq=table.seq)
        time = now_in_milliseconds()
        return command_entry(table, seat, request.id, request.command, time, request.dice or ())

    async def _append(self, entry: Entry, sender: Follower | None) -> bool:
        # Read back and folded first, so that nothing is stored that could not be loaded.
        step = self.timeline.prepare(entry)
        started = monotonic()
        if not await self._store.append(self.id, step.before.hash, entry):
            metrics.CONFLICTS.inc()
            await self._catch_up()
            return False
        self.used_at = self.confirmed_at = monotonic()
        metrics.APPEND_SECONDS.observe(self.confirmed_at - started)
        self.timeline.advance(step)
        self.company.broadcast(step, sender)
        return True

    async def _catch_up(self) -> bool:
        """Takes in and shows what other nodes have stored. True if there was anything."""
        self._require_current()
        (head,) = await self._store.heads([self.id])
        behind = head != self.head
        if behind and not await self._follow_to(head):
            self._diverged(self, head)
            raise Unavailable("the log is not what this node remembered")
        self._require_current()
        self.confirmed_at = monotonic()
        return behind

    async def _follow_to(self, head: Head) -> bool:
        """False if the log that ends in `head` does not go on from memory."""
        if head.seq <= self.now.seq:
            return False
        try:
            async for entry in entries_of(self._store, self.id, after=self.now.seq):
                self.company.broadcast(self.timeline.extend(entry), sender=None)
        except Damaged:
            return False
        return self.now.seq >= head.seq

    def _require_current(self) -> None:
        if self.dropped:
            raise Unavailable("the table has left this node's memory")
