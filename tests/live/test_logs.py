"""Routine lines are gathered. None may be lost, cut or moved for it."""

import json
import socket
import subprocess
import sys

from tests.support.server_process import clean_environment

PROGRAM = """
import asyncio, os, structlog
from server.live.logs import configure_logging
configure_logging()
log = structlog.get_logger()
async def main():
    for number in range(300):
        log.info("routine", number=number, padding="x" * (number % 7 * 40))
    {ending}
log.info("before")
asyncio.run(main())
log.info("after")
"""


def writes_of(ending):
    """Each write by itself: a packet socket keeps their bounds."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    command = [sys.executable, "-c", PROGRAM.format(ending=ending)]
    with ours, subprocess.Popen(command, stdout=theirs, env=clean_environment()):
        theirs.close()
        return list(iter(lambda: ours.recv(2**16), b""))


def events_in(writes):
    lines = [json.loads(line) for write in writes for line in write.splitlines()]
    return [line.get("number", line["event"]) for line in lines]


def test_lines_share_writes_that_a_pipe_keeps_whole():
    writes = writes_of("pass")
    assert events_in(writes) == ["before", *range(300), "after"]
    assert len(writes) < 50
    assert all(write.endswith(b"\n") and len(write) <= 4096 for write in writes)


def test_an_error_and_all_before_it_survive_a_sudden_end():
    writes = writes_of("log.error('trouble'); os._exit(1)")
    assert events_in(writes) == ["before", *range(300), "trouble"]
