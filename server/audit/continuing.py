"""Forks and imports: a new table that starts from a copy of a log, with new tokens and dice."""

import asyncio
from collections.abc import AsyncIterator
from time import time_ns
from typing import IO, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from events import audience
from events.overrules import Prepared
from events.record import join_secrets
from events.values import Value
from projections.reading import read
from projections.table import TableState, fold
from projections.timeline import Timeline
from projections.view import view_of
from server.audit.export_reader import read_export, read_header
from server.audit.pace import Pace
from server.audit.verdict import UNFIT, Flaw, Unsound, Verdict
from server.audit.verify import audit
from server.ledger.writing import continuing_entry
from server.rules.seating import GM_SEAT, SPECTATOR_SEAT
from server.scenarios.picture import picture_type
from server.scenarios.problems import ScenarioError
from server.scenarios.reader import read_scenario
from server.store.port import Entry, Store


class Sequel(Value, frozen=True):
    """The table to be made, and who signs the record with which it parts from the copied log."""

    table: str
    how: Literal["fork", "import"]
    seat: str
    request_id: str


class Importable(Struct, frozen=True):
    """A GM's export that has passed its audit."""

    timeline: Timeline
    picture: bytes
    verdict: Verdict


async def continue_from(
    store: Store, timeline: Timeline, at: int, picture: bytes, sequel: Sequel, pace: Pace
) -> TableState:
    """Stores records 1 to `at` and one more, unless that table exists. Returns them, folded."""
    before, now = timeline.at(at), time_ns() // 1_000_000
    parting = continuing_entry(before, sequel.how, sequel.seat, sequel.request_id, now)

    async def entries() -> AsyncIterator[Entry]:
        for seq in range(1, at + 1):
            reading = timeline.reading(seq)
            bodies = reading.secrets.values()
            kept = (body.encoded for body in bodies if body.secret.audience != audience.SERVER)
            yield Entry(seq, reading.stored.hash, reading.stored.record, join_secrets(kept))
            await pace.step("Storing", seq, at)
        yield parting

    await store.install(sequel.table, entries(), picture)
    return fold(before, read(parting, at + 1, before.hash), lambda seq: timeline.at(seq).game)


def require_importable(file: IO[bytes], most_records: int) -> str:
    """What the header alone can tell. Returns its head. Raises `Unsound`."""
    header = read_header(file)
    if header.audience != GM_SEAT:
        cause = (
            f"this is the export of seat {header.audience!r}, which lacks the GM's secrets."
            " It can be replayed and verified, but only the GM's export can be imported"
        )
        raise Unsound(Flaw("file", cause).at(line=1))
    if header.count >= most_records:
        cause = f"it has {header.count} records, and a table must stay under {most_records}"
        raise Unsound(Flaw("file", cause).at(line=1))
    return header.head


async def importable(file: IO[bytes], pace: Pace, most_records: int) -> Importable:
    """Raises `Unsound`."""
    await asyncio.to_thread(require_importable, file, most_records)
    transcript = await read_export(file, pace)
    found = await audit(transcript, pace)
    if found.timeline is None:
        assert found.verdict.problem is not None
        raise Unsound(found.verdict.problem)
    try:
        await asyncio.to_thread(_require_playable, found.timeline, transcript.picture)
    except Flaw as flaw:
        raise Unsound(flaw.at(1, transcript.line_of(1))) from None
    return Importable(found.timeline, transcript.picture, found.verdict)


def _require_playable(timeline: Timeline, picture: bytes) -> None:
    """An audit takes the scenario as it finds it, but a server has to play it."""
    table = timeline.now
    scenario = table.game.scenario
    for event in timeline.reading(1).events():
        if isinstance(event, Prepared):
            characters = scenario.characters + event.reserves
            scenario = replace(scenario, characters=characters, coins=event.coins)
    roles = {seat.id: seat.role for seat in table.seats.values()}
    if (roles.get(GM_SEAT), roles.get(SPECTATOR_SEAT)) != ("gm", "spectator"):
        raise Flaw("structure", "the table has no seat for its GM, or none for spectators")
    try:
        if read_scenario(msgspec.to_builtins(scenario)).eidos != scenario.eidos:
            raise Flaw("structure", "its board's links are not all listed on both sides, in order")
        if picture:
            picture_type(picture)
        view_of(table, GM_SEAT)
    except (ScenarioError, *UNFIT) as error:
        raise Flaw("structure", f"its scenario cannot be played: {error}") from None
