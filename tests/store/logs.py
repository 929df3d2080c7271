"""Made-up logs, and ways to wait for a store."""

import asyncio
import hashlib
import inspect
from contextlib import suppress

import redis

from server.store.port import NO_HASH, Entry, Head, Unavailable

WAIT_SECONDS = 30


def entry(seq, author=""):
    record = f"record {seq} {author}".encode()
    secrets = b"\x00\xff\r\n" if seq % 2 else b""
    return Entry(seq, hashlib.sha256(record).hexdigest(), record, secrets)


def entries(count):
    return [entry(seq) for seq in range(1, count + 1)]


def hash_at(seq):
    return entry(seq).hash if seq else NO_HASH


def head_at(seq):
    return Head(seq, hash_at(seq))


async def flow(items):
    for item in items:
        yield item


async def begin(store, table="t", count=1, picture=b""):
    assert await store.install(table, flow(entries(count)), picture)


def append(store, seq, table="t", author=""):
    return store.append(table, hash_at(seq - 1), entry(seq, author))


async def until(condition):
    """Waits for a true answer, through any outage."""
    async with asyncio.timeout(WAIT_SECONDS):
        while True:
            with suppress(Unavailable, redis.ConnectionError):
                answer = condition()
                if await answer if inspect.isawaitable(answer) else answer:
                    return
            await asyncio.sleep(0.01)


class PausedLog:
    """Entries that stop coming part of the way, until `resume` is set."""

    def __init__(self, count, pause_after):
        self.count = count
        self.pause_after = pause_after
        self.paused = asyncio.Event()
        self.resume = asyncio.Event()

    async def __aiter__(self):
        for item in entries(self.count):
            yield item
            if item.seq == self.pause_after:
                self.paused.set()
                await self.resume.wait()
