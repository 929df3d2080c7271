"""Taking a table away, and checking it: exports, verdicts and reports."""

import asyncio

from projections.timeline import Timeline
from server.audit.export import header_line, record_lines
from server.audit.pace import Pace
from server.audit.report import report_html, rolls_csv
from server.audit.transcript import seat_transcript
from server.audit.verify import audit
from server.live import limits
from server.live.audit_replies import ExportReply, ReportReply, VerdictReply
from server.live.audit_requests import AskExport, AskReport, AskVerdict
from server.live.caller import Caller
from server.live.long_work import long_work
from server.live.playing import eyes_of
from server.live.replaying import record_in
from server.live.table import LiveTable
from server.rules.refusal import Refusal
from server.rules.seating import SPECTATOR_SEAT


async def export(caller: Caller, request: AskExport) -> ExportReply:
    """Nothing is kept between pieces, so any node can give the next one."""
    table, seat = await caller.confirmed_seat()
    eyes = eyes_of(table, seat, request.eyes)
    if request.after > 0 and request.end is None:
        raise Refusal("invalid", "protocol_end_missing")
    seq, end = request.after, record_in(table, request.end)
    if seq > end:
        raise Refusal("invalid", "table_no_such_record", seq=seq, head=end)
    piece = bytearray()
    if seq == 0:
        picture = await caller.node.store.picture(table.id)
        piece += await asyncio.to_thread(header_line, table.timeline, eyes, end, picture)
    pace = Pace()
    for line in record_lines(table.timeline, eyes, seq, end):
        piece += line
        seq += 1
        if len(piece) >= limits.MAX_HISTORY_BYTES:
            break
        await pace.step("Exporting", seq, end)
    name = _file_name(table, eyes, "jsonl")
    return ExportReply(request.id, name, piece.decode(), end, seq if seq < end else None)


async def verify(caller: Caller, request: AskVerdict) -> VerdictReply:
    table, seat = await caller.confirmed_seat()
    eyes = eyes_of(table, seat, request.eyes)
    async with long_work(caller, f"read {table.id}") as pace:
        picture = await caller.node.store.picture(table.id)
        transcript = await seat_transcript(table.timeline, eyes, picture, pace)
        found = await audit(transcript, pace, request.head)
    return VerdictReply(request.id, found.verdict)


async def report(caller: Caller, request: AskReport) -> ReportReply:
    table, seat = await caller.confirmed_seat()
    shared = request.eyes in (None, SPECTATOR_SEAT)
    eyes = SPECTATOR_SEAT if shared else eyes_of(table, seat, request.eyes)
    async with long_work(caller, f"read {table.id}"):
        text = await asyncio.to_thread(_written, request, table.timeline, eyes, table.now.seq)
    name = _file_name(table, eyes, request.format)
    return ReportReply(request.id, name, f"text/{request.format}", text)


def _written(request: AskReport, timeline: Timeline, seat: str, end: int) -> str:
    if request.format == "csv":
        return rolls_csv(timeline, seat, end=end)
    return report_html(timeline, seat, language=request.language, end=end)


def _file_name(table: LiveTable, seat: str, suffix: str) -> str:
    plain = "".join(letter if letter.isalnum() else "-" for letter in seat)
    return f"errante-{table.id}-{plain}.{suffix}"
