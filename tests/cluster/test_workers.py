import json
import os
import signal
from pathlib import Path

import pytest

from tests.cluster.spread import Spread, metric, until
from tests.support.server_process import ServerProcess, run_errante


def logged(node, event):
    lines = (line for line in node.output().splitlines() if line.startswith("{"))
    return [entry for entry in map(json.loads, lines) if entry["event"] == event]


async def workers_of(node, count=2):
    await until(lambda: logged(node, "serving") and len(logged(node, "worker started")) == count)
    return [entry["pid"] for entry in logged(node, "worker started")]


def clients_of(pid, port):
    """How many of the connections to `port` this process holds."""
    rows = (line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:])
    accepted = {row[9] for row in rows if row[1].endswith(f":{port:04X}") and row[3] == "01"}
    held = (os.path.realpath(link) for link in Path(f"/proc/{pid}/fd").iterdir())
    return sum(name.rpartition("socket:[")[2][:-1] in accepted for name in held)


def is_running(pid):
    try:
        return "State:\tZ" not in Path(f"/proc/{pid}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """The folder in which the server keeps its workers' metrics."""
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


@pytest.mark.parametrize(
    ("store", "stopping"), [("embedded", signal.SIGINT), ("redis", signal.SIGTERM)]
)
async def test_workers_share_a_port_and_stop_together(store, stopping, request, temporary):
    url = request.getfixturevalue("redis").url if store == "redis" else None
    with ServerProcess(temporary.parent, "--workers", 2, "--show-key", redis=url) as node:
        workers = await workers_of(node)
        async with Spread(node) as spread:
            await spread.open()
            tabs = [await spread.join("ana") for _ in range(30)]
            held = [clients_of(pid, node.port) for pid in workers]
            assert sum(held) == 32
            assert min(held) > 0

            for tab in tabs:
                await tab.do("Chat", text="here")
            for tab in tabs:
                await tab.reach(31)
                assert tab.commits == tabs[0].commits
            for _ in range(6):  # Either worker may answer.
                assert metric(node, "errante_commands_total", outcome="accepted") == 30
            await until(lambda: metric(node, "errante_connections") == 32)

            # A terminal sends Ctrl-C to the whole group.
            for pid in [node.process.pid, *(workers if stopping == signal.SIGINT else ())]:
                os.kill(pid, stopping)
            assert {await tab.close_code() for tab in tabs} == {1012}
        await until(lambda: node.process.poll() is not None)

    assert node.process.returncode == 0
    assert not any(map(is_running, workers))
    assert node.output().count("#key=") == len(logged(node, "stopped")) == 1
    assert len(logged(node, "worker started")) == 2
    assert "Traceback" not in node.output()
    assert list(temporary.iterdir()) == []


async def test_a_dead_worker_is_replaced_and_none_outlives_a_killed_parent(temporary):
    with ServerProcess(temporary.parent, "--workers", 2) as node:
        first, second = await workers_of(node)
        os.kill(first, signal.SIGKILL)
        await until(lambda: logged(node, "worker ended"))
        assert [node.get("/healthz")[0] for _ in range(20)] == [200] * 20
        *_, replacement = await workers_of(node, count=3)
        assert [entry["pid"] for entry in logged(node, "worker ended")] == [first]

        rival = run_errante("serve", "--port", node.port, "--workers", 2, *node.store_arguments)
        assert rival.returncode == 1
        assert "cannot listen" in rival.stderr

        node.kill()
        await until(lambda: not is_running(second) and not is_running(replacement))
    assert node.get("/healthz")[0] == 0
    assert list(temporary.iterdir()) == []
