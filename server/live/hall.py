"""The tables that this node has in memory: loading them, keeping them current, letting them go."""

import asyncio
import secrets
from contextlib import suppress
from time import monotonic

import structlog

from server.ledger.loading import DamagedTable, load
from server.live import metrics
from server.live.background import Background
from server.live.bot_seats import BotSeats
from server.live.table import LiveTable
from server.live.wire import CloseCode
from server.store.port import Head, Store, Unavailable

log = structlog.get_logger()

POLL_SECONDS = 1.0


class Hall:
    def __init__(
        self, store: Store, background: Background, bots: BotSeats, idle_seconds: float
    ) -> None:
        self._store = store
        self._background = background
        self._bots = bots
        self._idle_seconds = idle_seconds
        self._node_id = secrets.token_hex(8)
        self._tables: dict[str, LiveTable] = {}
        self._loading: dict[str, asyncio.Task[LiveTable | DamagedTable | Unavailable | None]] = {}
        self._rung: set[str] = set()
        self._announced: set[str] = set()
        self._owed_rekey: set[str] = set()

    def loaded(self, table_id: str) -> LiveTable | None:
        return self._tables.get(table_id)

    async def open(self, table_id: str) -> LiveTable | None:
        """The table, confirmed against the store; None if there is none. Raises `DamagedTable`."""
        table = self._tables.get(table_id)
        if table is not None:
            table.used_at = monotonic()
            try:
                await table.confirm()
                return table
            except Unavailable:
                if not table.dropped:
                    raise
        if table_id not in self._loading:
            self._loading[table_id] = self._background.start(self._load(table_id))
        found = await asyncio.shield(self._loading[table_id])
        if isinstance(found, Exception):
            raise found
        if found is not None:
            await found.confirm()
        return found

    async def tend(self) -> None:
        """Every second: lets idle tables go, and checks on those that someone is watching."""
        now = monotonic()
        for table in list(self._tables.values()):
            if table.company:
                table.used_at = now
            elif now - table.used_at > self._idle_seconds:
                self._drop(table)
        watched = [table for table in self._tables.values() if table.company]
        unconfirmed = [table for table in watched if now - table.confirmed_at > POLL_SECONDS / 2]
        heads = await self._store.heads([table.id for table in unconfirmed])
        for table, head in zip(unconfirmed, heads, strict=True):
            if head != table.head:
                self._ring(table)
        await self._exchange_presence(watched)
        for table_id in self._owed_rekey - self._loading.keys():
            self._background.start(self._reopen(table_id))

    async def _load(self, table_id: str) -> LiveTable | DamagedTable | Unavailable | None:
        """Returns its failure, since all who wait for it may have gone by then."""
        try:
            timeline = await load(self._store, table_id)
            if timeline is None:
                self._owed_rekey.discard(table_id)
                return None
            table = LiveTable(table_id, timeline, self._store, self._bots.review, self._diverged)
            if table_id in self._owed_rekey:
                await table.rekey()
                self._owed_rekey.discard(table_id)
            self._tables[table_id] = table
            self._store.watch(table_id, lambda: self._ring(table))
            metrics.TABLES.set(len(self._tables))
            return table
        except DamagedTable as damaged:
            self._owed_rekey.discard(table_id)
            log.error("table is damaged", table=table_id, record=damaged.damage.seq)
            return damaged
        except Unavailable as unavailable:
            return unavailable
        finally:
            del self._loading[table_id]

    async def _reopen(self, table_id: str) -> None:
        with suppress(Unavailable, DamagedTable):
            await self.open(table_id)

    def _ring(self, table: LiveTable) -> None:
        if table.id not in self._rung:
            self._rung.add(table.id)
            self._background.start(self._answer_ring(table))

    async def _answer_ring(self, table: LiveTable) -> None:
        self._rung.discard(table.id)
        with suppress(Unavailable):  # The next poll asks again.
            await table.confirm()

    async def _exchange_presence(self, watched: list[LiveTable]) -> None:
        notices = dict.fromkeys(self._announced, b"")
        notices |= {table.id: table.company.notice() for table in watched}
        if not notices:
            return
        heard = await self._store.exchange(self._node_id, notices)
        self._announced = {table.id for table in watched}
        for table in watched:
            table.company.hear(heard.get(table.id, []))

    def _diverged(self, table: LiveTable, head: Head) -> None:
        self._drop(table)
        if head.seq == 0:
            log.info("table is gone", table=table.id)
            table.company.dismiss(CloseCode.DELETED, "This table is no longer stored.")
            return
        log.error("log has diverged", table=table.id, remembered=table.now.seq, stored=head.seq)
        # Players have seen the dice keys of the lost records.
        self._owed_rekey.add(table.id)
        table.company.dismiss(CloseCode.DIVERGED, "diverged")

    def _drop(self, table: LiveTable) -> None:
        table.dropped = True
        if self._tables.get(table.id) is table:
            del self._tables[table.id]
            self._store.unwatch(table.id)
            metrics.TABLES.set(len(self._tables))
