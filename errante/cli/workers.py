"""`--workers`: several nodes on one port, and the process that keeps them running.

Each worker holds a pipe to its parent. It stops when that closes, so also if the parent is killed.
"""

import asyncio
import multiprocessing
import os
import shutil
import signal
import socket
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection, wait

import structlog
from prometheus_client import multiprocess

from errante.cli.failure import Failure
from errante.cli.running import NodeSettings, announce, prepare, run_loop, server_on
from errante.cli.stores import opened
from server.live.logs import configure_logging

log = structlog.get_logger()

METRICS_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
READY = ""
"""What a worker reports once it serves. Any other report says why it cannot."""

POLL_SECONDS = 0.1
SECONDS_BETWEEN_STARTS = 1
SECONDS_TO_STOP = 15


def run_workers(settings: NodeSettings, listening: socket.socket, count: int) -> None:
    configure_logging(settings.log_level)
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: signals.append(number))
    host_key = asyncio.run(_prepare_store(settings, listening))

    with ExitStack() as stack:
        metrics_folder = tempfile.TemporaryDirectory(prefix="errante-metrics-")
        os.environ[METRICS_FOLDER] = stack.enter_context(metrics_folder)
        sockets = _socket_for_each(listening, count)
        workers: list[Worker] = []
        stack.callback(_stop, workers, sockets)
        workers.extend(Worker(settings, each, host_key) for each in sockets)

        while not signals and not all(worker.is_ready for worker in workers):
            for worker in _with_news(workers):
                if cause := worker.hear():
                    raise Failure(cause)
        if not signals:
            announce(settings, sockets[0], host_key)
        while not signals:
            _replace_the_dead(workers)
    log.info("stopped")


class Worker:
    """One place for a process. Its socket stays open, so connections wait for a replacement."""

    def __init__(self, settings: NodeSettings, listening: socket.socket, host_key: str) -> None:
        self._arguments = (settings, listening, host_key)
        self.start()

    def start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_work, args=(*self._arguments, far_end))
        self.is_ready = False
        self.started_at = time.monotonic()
        # Ctrl-C reaches the whole group. A worker ignores it from birth, and is told by its parent.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self.process.start()
        finally:
            signal.signal(signal.SIGINT, handler)
            far_end.close()

    def hear(self) -> str | None:
        """Takes in its news. Returns the cause if it has ended."""
        report = None
        with suppress(EOFError):
            report = self.pipe.recv()
        if report == READY:
            self.is_ready = True
            log.info("worker started", pid=self.process.pid)
            return None
        self.pipe.close()
        self.finish(time.monotonic() + SECONDS_TO_STOP)
        return report or f"a worker ended with the exit code {self.process.exitcode}"

    def finish(self, deadline: float) -> None:
        self.process.join(max(0, deadline - time.monotonic()))
        self.process.kill()
        self.process.join()
        multiprocess.mark_process_dead(self.process.pid)  # type: ignore[no-untyped-call]


def _with_news(workers: Sequence[Worker]) -> list[Worker]:
    pipes = wait([worker.pipe for worker in workers if not worker.pipe.closed], POLL_SECONDS)
    return [worker for worker in workers if worker.pipe in pipes]


def _replace_the_dead(workers: Sequence[Worker]) -> None:
    for worker in workers:
        if worker.pipe.closed and time.monotonic() > worker.started_at + SECONDS_BETWEEN_STARTS:
            worker.start()
    for worker in _with_news(workers):
        if cause := worker.hear():
            log.error("worker ended", pid=worker.process.pid, cause=cause)


def _stop(workers: Sequence[Worker], sockets: Sequence[socket.socket]) -> None:
    for listening in sockets:
        listening.close()
    for worker in workers:
        worker.pipe.close()
    deadline = time.monotonic() + SECONDS_TO_STOP
    for worker in workers:
        worker.finish(deadline)


def _socket_for_each(listening: socket.socket, count: int) -> list[socket.socket]:
    """Linux deals connections out evenly among sockets. Elsewhere the workers race for them."""
    if sys.platform != "linux":
        return [listening] * count
    # The first socket was not shareable, and so has proved that no other server has the port.
    address, family = listening.getsockname(), listening.family
    listening.close()
    return [socket.create_server(address, family=family, reuse_port=True) for _ in range(count)]


async def _prepare_store(settings: NodeSettings, listening: socket.socket) -> str:
    async with opened(settings.store) as store:
        return await prepare(store, settings, listening)


def _work(
    settings: NodeSettings, listening: socket.socket, host_key: str, parent: Connection
) -> None:
    configure_logging(settings.log_level)
    try:
        run_loop(_serve(settings, listening, host_key, parent))
    except Failure as failure:
        _report(parent, str(failure))
    starter = multiprocessing.parent_process()
    if starter is not None and not starter.is_alive():  # It was killed, and cannot tidy up.
        shutil.rmtree(os.environ[METRICS_FOLDER], ignore_errors=True)


async def _serve(
    settings: NodeSettings, listening: socket.socket, host_key: str, parent: Connection
) -> None:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()

    def pipe_closed() -> None:
        loop.remove_reader(parent.fileno())
        stop.set()

    loop.add_reader(parent.fileno(), pipe_closed)
    loop.add_signal_handler(signal.SIGTERM, stop.set)
    async with opened(settings.store) as store:
        _report(parent, READY)
        await server_on(store, settings, listening, host_key).run(listening, stop)


def _report(parent: Connection, report: str) -> None:
    with suppress(OSError):  # The parent is stopping, or gone.
        parent.send(report)
