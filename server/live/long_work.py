"""Work that goes through a whole log takes turns, so that no number of requests slows play."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakKeyDictionary, WeakValueDictionary

from server.audit.pace import Pace
from server.live.caller import Caller
from server.live.node import Node
from server.store.port import Unavailable

AT_ONCE = 2


class _Turns:
    def __init__(self) -> None:
        self.of_the_node = asyncio.Semaphore(AT_ONCE)
        self.of_queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


_turns: WeakKeyDictionary[Node, _Turns] = WeakKeyDictionary()


@asynccontextmanager
async def long_work(caller: Caller, queue: str) -> AsyncIterator[Pace]:
    """Each `queue` has one turn at a time, so a crowd in one holds up no other for long.

    The work stops once nobody waits for it.
    """

    def require_wanted(*_: object) -> None:
        if not caller.wire.is_open or caller.node.stopping:
            raise Unavailable("the connection or the node is closing")

    turns = _turns.setdefault(caller.node, _Turns())
    async with turns.of_queues.setdefault(queue, asyncio.Lock()), turns.of_the_node:
        require_wanted()
        yield Pace(require_wanted)
