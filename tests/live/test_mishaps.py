"""What goes wrong with one connection or one chore stays there."""

import asyncio
import base64
import os
import subprocess
import sys

from server.audit import continuing
from server.live import playing, serving
from server.live.replies import ViewReply
from tests.live.test_limits import InProcess
from tests.support.peer import SECONDS
from tests.support.server_process import HOST_KEY, clean_environment


async def test_tables_are_still_tended_after_a_notice_that_cannot_be_read(tmp_path, monkeypatch):
    monkeypatch.setattr(serving, "POLL_SECONDS", 0.01)
    async with InProcess(tmp_path) as room:
        await room.open()
        watcher = await room.join("spectator", presence=True)

        async def post(notice):
            return (await room.server.store.exchange("other", {room.table: notice})).get(room.table)

        async with asyncio.timeout(SECONDS):
            await post(b"{}")
            await room.join("ana")
            while b"ana" not in b"".join(await post(b"{}") or []):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        await post(b'["pip"]')
        while "pip" not in (await watcher.next())["seats"]:
            pass


async def test_a_reply_that_cannot_be_written_is_still_answered(tmp_path, monkeypatch):
    async def unwritable(caller, request):
        return ViewReply(request.id, 1, view=object())

    monkeypatch.setattr(playing, "view", unwritable)
    async with InProcess(tmp_path) as room:
        gm = await room.open()
        await gm.post("view")
        await gm.post("history")
        assert (await gm.reply())["code"] == "server_error"
        assert (await gm.reply())["type"] == "history"


async def test_an_upload_outlives_its_connection_while_it_is_being_read(tmp_path, monkeypatch):
    closed_under_the_reader = asyncio.get_running_loop().create_future()
    read_export = continuing.read_export

    async def read_after_a_hang_up(file, pace):
        host.socket.transport.abort()
        while "gm" in (await watcher.next())["seats"]:
            pass
        closed_under_the_reader.set_result(file.closed)
        return await read_export(file, pace)

    monkeypatch.setattr(continuing, "read_export", read_after_a_hang_up)
    async with InProcess(tmp_path) as room:
        host = await room.open()
        watcher = await room.join("spectator", presence=True)
        data = base64.b64encode((await host.ask("export"))["text"].encode()).decode()
        await host.ask("upload", key=HOST_KEY, offset=0, data=data)
        await host.post("import", key=HOST_KEY)
        assert not await asyncio.wait_for(closed_under_the_reader, SECONDS)


def test_a_name_that_the_terminal_cannot_show_is_spelt_out_in_the_log():
    program = (
        "import structlog; from server.live.logs import configure_logging; configure_logging();"
        "structlog.get_logger().info('joined', seat=chr(0x42F))"
    )
    screen, terminal = os.openpty()
    with os.fdopen(screen, "rb", buffering=0) as shown, os.fdopen(terminal, "wb") as output:
        environment = clean_environment(PYTHONIOENCODING="cp1252")
        subprocess.run([sys.executable, "-c", program], stdout=output, env=environment, check=True)
        assert rb"\u042f" in shown.read(1000)
