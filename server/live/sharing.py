"""Getting people to the table: tokens, links and QR codes."""

import asyncio

import segno

from projections.table import TableState
from server.ledger.keys import token_of
from server.live.caller import Caller
from server.live.replies import LinksReply, QrReply, SeatLink, Tokens
from server.live.requests import AskLinks, AskQr
from server.rules.seating import GM_SEAT, SPECTATOR_SEAT


def seat_links(table: TableState) -> tuple[SeatLink, ...]:
    return tuple(
        SeatLink(seat.id, seat.role, seat.name, seat.characters, token_of(table, seat))
        for seat in table.seats.values()
        if not seat.bot
    )


def tokens_of(table: TableState) -> Tokens:
    return Tokens(
        gm=token_of(table, table.seats[GM_SEAT]),
        spectator=token_of(table, table.seats[SPECTATOR_SEAT]),
        players={each: link.token for link in seat_links(table) for each in link.characters},
    )


async def links(caller: Caller, request: AskLinks) -> LinksReply:
    table = await caller.table_for(request.key, request.table)
    return LinksReply(request.id, table.id, seat_links(table.now), caller.node.public_url)


async def qr(caller: Caller, request: AskQr) -> QrReply:
    if request.key is None:
        caller.seated()
    else:
        caller.require_host(request.key)
    code = await asyncio.to_thread(segno.make_qr, request.text, error="m")
    return QrReply(request.id, tuple("".join(map(str, row)) for row in code.matrix))
