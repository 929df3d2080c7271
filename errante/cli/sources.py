"""A SOURCE, which is an exported file or a stored table, and whose eyes it may be read with."""

import asyncio
import io
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path
from typing import IO, Annotated

import typer
from msgspec import Struct

from errante.cli.failure import Failure
from errante.cli.progress import shown_pace
from errante.cli.stores import existing, opened
from projections.table import TableState
from projections.timeline import Timeline
from server.audit.export_reader import read_export
from server.audit.pace import Pace
from server.audit.transcript import NoSuchTable, Transcript, stored_transcript, timeline_of
from server.audit.verdict import Unsound
from server.ledger.loading import is_table_id
from server.rules.seating import GM_SEAT
from server.scenarios.problems import printable

SourceArgument = Annotated[
    str, typer.Argument(metavar="SOURCE", help="An exported file, or a stored table's id.")
]
AsOption = Annotated[
    str | None,
    typer.Option(
        "--as", metavar="SEAT", help="Show only what this seat may see: gm, spectator or a player."
    ),
]


class Source(Struct, frozen=True):
    """The timeline may hold more than `seat` may read."""

    timeline: Timeline
    seat: str
    picture: bytes


def read_source(source: str, data: Path | None, redis: str | None, seat: str | None) -> Source:
    """With no `seat`, a stored table is read as the GM, and an export as its own audience."""

    async def read() -> Source:
        with shown_pace() as pace:
            transcript = await transcript_of(source, data, redis, pace)
            timeline = await timeline_of(transcript, pace)
        return Source(
            timeline, eyes_for(timeline.now, transcript.audience, seat), transcript.picture
        )

    with failing_on(source):
        return asyncio.run(read())


def require_apart(source: str, *outputs: Path | None) -> None:
    """An export may be the only copy of a game, so nothing that is read off it may replace it."""
    files = [Path(source)] if Path(source).is_file() else []
    files += [output for output in outputs if output is not None]
    for one, other in combinations(files, 2):
        both_exist = one.exists() and other.exists()
        if one.samefile(other) if both_exist else one.resolve() == other.resolve():
            raise typer.BadParameter(f"{printable(str(other))} is named twice: use different files")


async def transcript_of(
    source: str, data: Path | None, redis: str | None, pace: Pace
) -> Transcript:
    if not is_table_id(source) or Path(source).is_file():  # noqa: ASYNC240  # Nothing else runs.
        with open_export(source) as file:
            return await read_export(file, pace)
    try:
        async with opened(existing(data, redis)) as store:
            return await stored_transcript(store, source, pace)
    except Failure as failure:
        if data or redis:
            raise
        raise Failure(f"there is no file {source!r}, and no such table: {failure}") from None


@contextmanager
def open_export(name: str) -> Iterator[IO[bytes]]:
    try:
        with Path(name).open("rb") as file:
            yield file if file.seekable() else io.BytesIO(file.read())
    except OSError as error:
        raise Failure(f"cannot read {printable(name)}: {error.strerror or error}") from None


@contextmanager
def failing_on(source: str) -> Iterator[None]:
    """Ends the command with a message if the source turns out unsound or missing."""
    try:
        yield
    except Unsound as unsound:
        raise Failure(printable(f"{source}: {unsound}")) from None
    except NoSuchTable:
        hint = "`errante tables` lists those it has"
        raise Failure(f"this store has no table {source!r}; {hint}") from None


def eyes_for(table: TableState, audience: str, wanted: str | None) -> str:
    """`wanted` is a seat's id, or that of a character whose player is meant."""
    wanted = audience if wanted is None else wanted
    players = (seat for seat in table.seats.values() if wanted in seat.characters and not seat.bot)
    seat = table.seats.get(wanted) or next(players, None)
    if seat is None:
        seats = printable(", ".join(table.seats))
        raise Failure(f"this table has no seat {wanted!r}; its seats are {seats}")
    if audience not in (GM_SEAT, seat.id) and seat.role != "spectator":
        raise Failure(
            f"this is the export of seat {audience!r}, and lacks what seat {seat.id!r} may see;"
            " leave --as out, or use the GM's export"
        )
    return seat.id
