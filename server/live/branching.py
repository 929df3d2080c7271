"""New tables from old logs: forks and imports. A repeat of either gets its first answer."""

import asyncio

import structlog

from projections.table import TableState
from server.audit.continuing import Sequel, continue_from, importable, require_importable
from server.audit.verdict import Unsound
from server.ledger.loading import DamagedTable, table_id_for
from server.live import limits
from server.live.audit_replies import Imported
from server.live.audit_requests import Fork, Import
from server.live.caller import Caller, refusal_for
from server.live.long_work import long_work
from server.live.replaying import record_in
from server.live.replies import Created
from server.live.sharing import tokens_of
from server.rules.refusal import Refusal
from server.rules.seating import GM_SEAT, HOST
from server.scenarios.problems import printable
from server.store.port import Unavailable

log = structlog.get_logger()


async def fork(caller: Caller, request: Fork) -> Created:
    source = await caller.table_for(request.key, request.table)
    at = record_in(source, request.at)
    seat = GM_SEAT if request.key is None else HOST
    # The id stands in the fork's log for all to read, so the host's must not find the GM's fork.
    sequel = Sequel(table_id_for("fork", source.id, seat, request.id), "fork", seat, request.id)
    store = caller.node.store
    if not await _exists(caller, sequel):
        async with long_work(caller, f"fork {source.id}") as pace:
            picture = await store.picture(source.id)
            await continue_from(store, source.timeline, at, picture, sequel, pace)
        log.info("table forked", table=sequel.table, source=source.id, seq=at)
    start = await _start_of(caller, sequel)
    if request.at not in (None, start.seq - 1):
        raise Refusal("id_reused", "protocol_sequel_id_reused")
    return Created(request.id, sequel.table, tokens_of(start))


async def import_upload(caller: Caller, request: Import) -> Imported:
    sequel = Sequel(table_id_for("import", request.id), "import", HOST, request.id)
    verdict = head = None
    try:
        if not await _exists(caller, sequel):
            file = caller.uploaded().rewound()
            async with long_work(caller, "import") as pace:
                found = await importable(file, pace, limits.MAX_RECORDS)
                store, verdict = caller.node.store, found.verdict
                await continue_from(
                    store, found.timeline, verdict.count, found.picture, sequel, pace
                )
            log.info("table imported", table=sequel.table, seq=verdict.count)
        elif caller.upload is not None:
            file = caller.upload.rewound()
            head = await asyncio.to_thread(require_importable, file, limits.MAX_RECORDS)
    except Unsound as unsound:
        line, cause = unsound.problem.line or 1, printable(unsound.problem.cause)
        raise Refusal("invalid", "protocol_bad_export", line=line, cause=cause) from None
    start = await _start_of(caller, sequel, following=head)
    return Imported(request.id, sequel.table, tokens_of(start), verdict)


async def _exists(caller: Caller, sequel: Sequel) -> bool:
    (head,) = await caller.node.store.heads([sequel.table])
    return head.seq > 0


async def _start_of(caller: Caller, sequel: Sequel, following: str | None = None) -> TableState:
    """The new table as it was made, on the record whose hash is `following` if that is given."""
    try:
        table = await caller.node.hall.open(sequel.table)
    except DamagedTable as damaged:
        raise refusal_for(damaged) from None
    if table is None:
        raise Unavailable("the new table was deleted at once")
    seq = table.timeline.seq_of(sequel.seat, sequel.request_id)
    if seq is None or following not in (None, table.timeline.hash_at(seq - 1)):
        raise Refusal("id_reused", "protocol_sequel_id_reused")
    return table.timeline.at(seq)
