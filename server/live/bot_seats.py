"""Keeps a bot running for each bot's seat, at tables where a person is connected to this node.

Several nodes may run the same bot. Each command says what it has `seen`, so only one counts.
"""

import asyncio
from collections.abc import Awaitable, Callable

import structlog

from server.ledger.keys import token_of
from server.live.background import Background
from server.live.table import LiveTable

log = structlog.get_logger()

RunBot = Callable[[str, str], Awaitable[None]]
"""Plays a seat, given a table's id and the seat's token, until it is cancelled."""

SECONDS_BEFORE_RESTART = 3


class BotSeats:
    def __init__(self, background: Background, run_bot: RunBot) -> None:
        self._background = background
        self._run_bot = run_bot
        self._running: dict[LiveTable, dict[str, asyncio.Task[None]]] = {}

    def review(self, table: LiveTable) -> None:
        seats = table.now.seats.values() if table.company.has_people else ()
        wanted = {seat.id: seat for seat in seats if seat.bot and seat.characters}
        running = self._running.pop(table, {})
        for seat_id in running.keys() - wanted.keys():
            running.pop(seat_id).cancel()
        for seat_id in wanted.keys() - running.keys():
            token = token_of(table.now, wanted[seat_id])
            running[seat_id] = self._background.start(self._keep_playing(table.id, seat_id, token))
        if running:
            self._running[table] = running

    async def _keep_playing(self, table_id: str, seat_id: str, token: str) -> None:
        while True:
            try:
                await self._run_bot(table_id, token)
                return
            except Exception:
                log.exception("bot failed", table=table_id, seat=seat_id)
            await asyncio.sleep(SECONDS_BEFORE_RESTART)
