"""Which function answers which request."""

from collections.abc import Awaitable
from typing import assert_never

from server.live import auditing, branching, checking, hosting, playing, replaying, sharing
from server.live.audit_requests import (
    AskExport,
    AskReport,
    AskRewindPreview,
    AskTimeline,
    AskVerdict,
    Fork,
    Import,
)
from server.live.caller import Caller
from server.live.replies import Pong, Reply
from server.live.request_union import Request
from server.live.requests import (
    AskActions,
    AskHistory,
    AskLinks,
    AskQr,
    AskScenarios,
    AskTables,
    AskView,
    Check,
    Create,
    HostRequest,
    Join,
    Ping,
    SendCommand,
    Upload,
)


def answer(caller: Caller, request: Request) -> Awaitable[Reply]:
    """The reply to a request. Either this call or awaiting its result may raise a `Refusal`."""
    if isinstance(request, HostRequest):
        caller.require_host(request.key)
    match request:
        case SendCommand():
            return playing.command(caller, request)
        case AskActions():
            return playing.actions(caller, request)
        case Join():
            return playing.join(caller, request)
        case AskView():
            return playing.view(caller, request)
        case AskHistory():
            return playing.history(caller, request)
        case Ping():
            return _pong(request)
        case AskLinks():
            return sharing.links(caller, request)
        case AskQr():
            return sharing.qr(caller, request)
        case Create():
            return hosting.create(caller, request)
        case AskTables():
            return hosting.tables(caller, request)
        case AskScenarios():
            return hosting.scenarios(request)
        case Upload():
            return hosting.upload(caller, request)
        case Check():
            return checking.check(caller, request)
        case AskTimeline():
            return replaying.timeline(caller, request)
        case AskRewindPreview():
            return replaying.rewind_preview(caller, request)
        case Fork():
            return branching.fork(caller, request)
        case Import():
            return branching.import_upload(caller, request)
        case AskExport():
            return auditing.export(caller, request)
        case AskVerdict():
            return auditing.verify(caller, request)
        case AskReport():
            return auditing.report(caller, request)
        case _:
            assert_never(request)


async def _pong(request: Ping) -> Pong:
    return Pong(request.id)
