import resource

from tests.cluster.spread import Spread, chat, metric, until, until_healthy
from tests.support.server_process import ServerProcess


def limit_files(node, size):
    resource.prlimit(node.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


async def test_a_disk_that_has_no_room_for_the_store_or_the_output_only_pauses_play(tmp_path):
    with ServerProcess(tmp_path) as node:
        async with Spread(node) as spread:
            gm = await spread.open()
            limit_files(node, 0)
            asked = [await gm.post("command", command=chat(text)) for text in "abc"]
            replies = [await gm.reply() for _ in asked]
            assert [reply["code"] for reply in replies] == ["unavailable"] * 3
            assert node.get("/healthz")[0] == 503
            await until(lambda: metric(node, "errante_store_up") == 0)

            limit_files(node, resource.RLIM_INFINITY)
            await until_healthy(node)
            assert (await gm.attempt(chat("a"), id=asked[0]))["seq"] == 2
            await until(lambda: "store is back" in node.output())
