"""A table whose seats are on several nodes, and ways to watch those nodes."""

import asyncio

from prometheus_client.parser import text_string_to_metric_families

from tests.live.room import Room

SECONDS = 60


class Spread(Room):
    def on(self, node):
        """Has the connections that follow go to `node`."""
        self.server = node
        return self


async def until(condition):
    """`condition` runs in a thread, so it may wait for a node behind a proxy of this loop's."""
    async with asyncio.timeout(SECONDS):
        while not await asyncio.to_thread(condition):  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def until_healthy(*nodes):
    await until(lambda: all(node.get("/healthz")[0] == 200 for node in nodes))


def metric(node, name, **labels):
    _, body = node.get("/metrics")
    families = text_string_to_metric_families(body.decode())
    samples = (sample for family in families for sample in family.samples)
    return sum(each.value for each in samples if (each.name, each.labels) == (name, labels))


def chat(text):
    return {"type": "Chat", "text": text}
