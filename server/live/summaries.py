"""A line about each stored table, for the host."""

from projections.table import TableState
from server.ledger.loading import DamagedTable, load
from server.live.replies import TableSummary
from server.store.port import Head, Store


class Summaries:
    """Loads a table only if its head has moved since it was last summed up."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: dict[tuple[str, Head], TableSummary] = {}

    async def of_all_tables(self) -> tuple[TableSummary, ...]:
        """The last played first."""
        table_ids = await self._store.tables()
        current = {}
        for key in zip(table_ids, await self._store.heads(table_ids), strict=True):
            summary = self._known.get(key) or await self.of_table(key[0])
            if summary is not None:
                current[key] = summary
        self._known = current
        return tuple(sorted(current.values(), key=lambda summary: summary.time, reverse=True))

    async def of_table(self, table_id: str) -> TableSummary | None:
        try:
            timeline = await load(self._store, table_id)
        except DamagedTable as damaged:
            name = damaged.sound.game.scenario.name if damaged.sound else ""
            return TableSummary(table_id, "damaged", name, problem=str(damaged))
        return None if timeline is None else _summary(table_id, timeline.now)


def _summary(table_id: str, table: TableState) -> TableSummary:
    game = table.game
    sheets = {key: character.sheet for key, character in game.characters.items()}
    acting = game.turn.character
    return TableSummary(
        table=table_id,
        state="ended" if game.ending else "paused" if game.paused else "playing",
        name=game.scenario.name,
        seq=table.seq,
        time=table.time,
        origin=table.origin,
        round=game.turn.round,
        turn=sheets[acting].name if acting in sheets and not game.ending else None,
        players=tuple(sheet.name for sheet in sheets.values() if not sheet.npc),
    )
