"""One WebSocket's requests: admitted, queued, answered in order, and each replied to once."""

import asyncio
from time import monotonic

import structlog

from server.live import limits, metrics
from server.live.caller import Caller
from server.live.decoding import decode_request, id_in
from server.live.dispatch import answer
from server.live.frames import frame_of
from server.live.replies import Accepted, Pong, Refused
from server.live.request_union import Request
from server.live.requests import Ping, SendCommand
from server.live.wire import CloseCode
from server.rules.refusal import Refusal
from server.store.port import Unavailable

log = structlog.get_logger()


class Session:
    """Has a task only while it has requests to answer, and for a moment after a command."""

    def __init__(self, caller: Caller) -> None:
        self._caller = caller
        self._wire = caller.wire
        self._opened_at = monotonic()
        self._waiting: list[Request] = []
        self._waiting_bytes = 0
        self._holding = False
        self._worker: asyncio.Task[None] | None = None
        self._lingering: asyncio.Future[None] | None = None
        rate = caller.node.rate_limit
        self._allowance = limits.Allowance(rate, rate * limits.BURST_SECONDS) if rate else None

    def received(self, message: bytes, *, text: bool) -> None:
        try:
            if self._allowance is not None and not self._allowance.spend():
                raise Refusal("rate_limited", "protocol_too_fast")
            request = decode_request(message, text=text)
        except Refusal as refusal:
            metrics.count_unread(refusal.code)
            self._refuse(id_in(message), refusal)
            return
        if isinstance(request, Ping):
            self._wire.send(frame_of(Pong(request.id)))
            return
        self._waiting.append(request)
        self._waiting_bytes += len(message)
        if self._worker is None:
            self._worker = self._caller.node.requests.start(self._work())
        elif self._lingering is not None:
            self.stop_lingering()
        elif self._waiting_bytes > limits.MAX_REQUEST and not self._holding:
            self._holding = True
            self._wire.hold_reading()

    def ended(self) -> None:
        self._caller.leave()
        self.stop_lingering()
        if self._worker is None:  # Otherwise a request may be reading it.
            self._caller.discard_upload()

    def stop_lingering(self) -> None:
        """Wakes a task that is waiting for the next command. With nothing to answer, it ends."""
        lingering, self._lingering = self._lingering, None
        if lingering is not None and not lingering.done():
            lingering.set_result(None)

    def enforce_joining(self, now: float) -> None:
        if not self._caller.is_known and now - self._opened_at > limits.SECONDS_TO_JOIN:
            self._wire.close(CloseCode.NOT_JOINED, "Join a table first.")

    async def _work(self) -> None:
        caller, wire = self._caller, self._wire
        try:
            while self._waiting:
                if self._holding:
                    self._holding = False
                    wire.release_reading()
                requests, self._waiting, self._waiting_bytes = self._waiting, [], 0
                for request in requests:
                    if not wire.is_drained:
                        await wire.drained()
                    if caller.node.stopping:
                        return  # The client sends it again to whichever node it reaches next.
                    await self._reply_to(request)
                    if caller.follower is not None and not caller.follower.live:
                        table, follower = caller.seated()
                        await follower.send_backlog()
                        table.company.tell_presence(follower)
                # Commands come in runs, and a new task for each would be a twentieth of its cost.
                more_may_come = wire.is_open and not caller.node.stopping
                if isinstance(request, SendCommand) and more_may_come and not self._waiting:
                    self._lingering = asyncio.get_running_loop().create_future()
                    await self._lingering
        finally:
            self._worker = None
            if not wire.is_open:
                self.ended()

    async def _reply_to(self, request: Request) -> None:
        try:
            reply: object = await answer(self._caller, request)
            self._wire.send(frame_of(reply))
        except Refusal as refusal:
            reply = self._refuse(request.id, refusal)
        except Unavailable:
            reply = self._refuse(request.id, Refusal("unavailable", "protocol_unavailable"))
        except Exception:
            log.exception("request failed", request=type(request).__name__, id=request.id)
            reply = self._refuse(request.id, Refusal("server_error", "protocol_server_error"))
        if isinstance(request, SendCommand) and isinstance(reply, (Accepted, Refused)):
            follower = self._caller.follower
            self._caller.node.answered.add((log if follower is None else follower.log, reply))

    def _refuse(self, request_id: str | None, refusal: Refusal) -> Refused:
        refused = _refused(request_id, refusal)
        self._wire.send(frame_of(refused))
        return refused


def _refused(request_id: str | None, refusal: Refusal) -> Refused:
    values = refusal.values
    if refusal.code != "need_die":
        return Refused(request_id, refusal.code, str(refusal), refusal.reason, values, refusal.rule)
    return Refused(
        request_id,
        refusal.code,
        str(refusal),
        refusal.reason,
        values,
        sides=int(values["sides"]),
        purpose=str(values["purpose"]),
        character=str(values["character"]) if "character" in values else None,
    )
