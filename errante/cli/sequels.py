"""New tables from old logs: importing a file, to a server or into a store, and forking."""

import asyncio
import secrets
import sys
from pathlib import Path
from typing import IO, Literal

import msgspec

from errante.cli import addresses
from errante.cli.failure import Failure
from errante.cli.hosting import find_server, hosting, print_links, print_links_from
from errante.cli.output import say
from errante.cli.progress import QUIET_SECONDS, progress_line, shown_pace
from errante.cli.sources import open_export
from errante.cli.stores import opened
from errante.cli.verdicts import conclusion, warning_for
from errante.client.host import Host
from projections.table import TableState
from server.audit.continuing import Sequel, continue_from, importable, require_importable
from server.audit.transcript import stored_transcript, timeline_of
from server.audit.verdict import Verdict
from server.ledger.loading import table_id_for
from server.live.audit_replies import Imported
from server.live.limits import MAX_RECORDS
from server.rules.seating import HOST
from server.store.opening import StoreSettings
from server.store.port import Store


async def import_into_store(name: str, settings: StoreSettings, as_json: bool) -> None:
    sequel = _new_sequel("import")
    with open_export(name) as file, shown_pace() as pace:
        found = await importable(file, pace, MAX_RECORDS)
    async with opened(settings) as store:
        with shown_pace() as pace:
            count = found.verdict.count
            start = await continue_from(store, found.timeline, count, found.picture, sequel, pace)
        _tell(found.verdict)
        await _print_links_in(store, sequel.table, start, as_json)


async def import_to_server(
    name: str, url: str | None, key: str | None, data: Path | None, redis: str | None, as_json: bool
) -> None:
    with open_export(name) as file:
        require_importable(file, MAX_RECORDS)
        server = await find_server(url, key, data, redis)
        async with hosting(server) as host:
            imported = await _sent(host, file)
            if imported.verdict is not None:
                _tell(imported.verdict)
            await print_links_from(host, server, imported.table, as_json)


async def fork_in_store(table: str, at: int | None, settings: StoreSettings, as_json: bool) -> None:
    """Nothing after `at` is read, so a damaged table can be forked from before the damage."""
    sequel = _new_sequel("fork")
    async with opened(settings) as store:
        with shown_pace() as pace:
            transcript = await stored_transcript(store, table, pace, end=at)
            timeline = await timeline_of(transcript, pace)
            count = timeline.now.seq
            if at not in (None, count):
                raise Failure(f"there is no record {at}: table {table} runs from 1 to {count}")
            start = await continue_from(store, timeline, count, transcript.picture, sequel, pace)
        await _print_links_in(store, sequel.table, start, as_json)


def _new_sequel(how: Literal["fork", "import"]) -> Sequel:
    request_id = secrets.token_hex(12)
    return Sequel(table_id_for(how, request_id), how, HOST, request_id)


async def _sent(host: Host, file: IO[bytes]) -> Imported:
    size = file.seek(0, 2)
    sending = asyncio.create_task(host.request_with(file, "import"))
    with progress_line() as progress:
        while (await asyncio.wait([sending], timeout=QUIET_SECONDS / 4))[1]:
            sent = file.tell()
            progress("Bytes sent" if sent < size else "The server is verifying it", sent, size)
    return msgspec.convert(sending.result(), Imported)


def _tell(verdict: Verdict) -> None:
    say(conclusion(verdict), sys.stderr)
    if warning := warning_for(verdict):
        say(warning, sys.stderr)


async def _print_links_in(store: Store, table_id: str, table: TableState, as_json: bool) -> None:
    from server.live.sharing import seat_links

    url = await store.setting(addresses.LINK_URL_SETTING) or addresses.DEFAULT_URL
    print_links(url, table_id, seat_links(table), as_json)
