"""Long logs to measure with, written by the server's own rules, dice and hashes."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256

import msgspec

from errante.bots import Bot
from errante.cli.simulation.table import LocalTable
from errante.client.wire import apply_changes
from events import commands
from events.scenario import Scenario
from events.table import Command, SecretsMade
from events.table_commands import Rewind
from projections.table import Seat
from projections.timeline import Step, Timeline
from projections.view import changes_for, view_of
from server.ledger.writing import command_entry, opening_entry
from server.live.sharing import tokens_of
from server.scenarios.bundled import bundled_scenario
from server.scenarios.reader import read_scenario
from server.store.opening import StoreSettings, open_store
from server.store.port import Entry

USUAL_EIDOS = 100
REAL_EVENTS = 100_000
MAX_ROUNDS = 200
_START = 1_800_000_000_000


def ring(eidos: int = USUAL_EIDOS) -> dict[str, object]:
    """The scenario of the load."""
    return {
        "name": "ring",
        "eidos": [
            {"number": number, "terrain": "land", "neighbours": [(number + 1) % eidos]}
            for number in range(eidos)
        ],
        "characters": [{"id": f"p{seat}", "eido": 0, "windborne": True} for seat in range(4)],
    }


@dataclass
class Log:
    """`tokens` are as `created` gives them."""

    tokens: object
    entries: list[Entry] = field(default_factory=list)
    events: int = 0

    def install(self, settings: StoreSettings, copies: int = 1) -> list[dict[str, object]]:
        """Stores it as so many tables, and says how a load can join them."""
        tables = [f"stored{number}" for number in range(copies)]
        asyncio.run(self._install(settings, tables))
        return [{"table": table, "tokens": self.tokens} for table in tables]

    async def _install(self, settings: StoreSettings, tables: Sequence[str]) -> None:
        async def entries() -> AsyncIterator[Entry]:
            for entry in self.entries:
                yield entry

        store = await open_store(settings)
        try:
            for table in tables:
                await store.install(table, entries(), b"")
        finally:
            await store.close()


class Writer:
    """A table with no server round it. The same commands give the same log."""

    def __init__(self, scenario: Scenario) -> None:
        secrets = SecretsMade(dice=_made_up("dice"), tokens=_made_up("tokens"))
        first = opening_entry(scenario, _made_up(1)[:32], _START, secrets)
        self.timeline = Timeline(first)
        self.log = Log(msgspec.to_builtins(tokens_of(self.timeline.now)), [first])
        self.log.events = len(self.timeline.reading(1).record.events)

    def seat_of(self, character: str | None) -> Seat:
        seats = self.timeline.now.seats
        return next((seat for seat in seats.values() if character in seat.characters), seats["gm"])

    def send(self, command: Command) -> Step:
        table, seat = self.timeline.now, self.seat_of(getattr(command, "character", None))
        command_id = _made_up(table.seq + 1)[:32]
        entry = command_entry(table, seat, command_id, command, _START + 1000 * table.seq)
        step = self.timeline.extend(entry)
        self.log.entries.append(entry)
        self.log.events += len(step.reading.record.events)
        return step


@cache
def ring_walk(records: int) -> Log:
    """The load's own commands, so that it can go on from where this ends."""
    writer = Writer(read_scenario(ring()))
    while len(writer.log.entries) < records:
        turn = writer.timeline.now.game.turn
        writer.send(commands.RollMovement(turn.character))
        writer.send(commands.Move(turn.character, (turn.round % USUAL_EIDOS,)))
        writer.send(commands.EndTurn(turn.character))
    return writer.log


@cache
def real_play() -> Log:
    """Bots hunt coins. When a game is over, the GM rewinds to its start, and they play another."""
    scenario = bundled_scenario("coin-hunt")
    writer, adviser = Writer(scenario), LocalTable(scenario, seed="")
    view = msgspec.to_builtins(view_of(writer.timeline.now, "spectator"))
    bot = Bot(view["board"])
    while writer.log.events < REAL_EVENTS:
        game = adviser.game = writer.timeline.now.game
        character = game.turn.character
        if game.ending is not None or character is None or game.turn.round > MAX_ROUNDS:
            step = writer.send(Rewind(to=1))
        else:
            choice = bot.choose(view, character, adviser.offers(character))
            step = writer.send(msgspec.convert(choice, commands.CharacterCommand))
        view = apply_changes(view, msgspec.to_builtins(changes_for(step, "spectator")))
    return writer.log


def _made_up(label: object) -> str:
    return sha256(str(label).encode()).hexdigest()
