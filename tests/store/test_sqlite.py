import asyncio
import resource
import sqlite3
import stat
import sys
import time
from contextlib import closing, contextmanager

import pytest

from server.store.limits import CHUNK_ENTRIES, STAGING_SECONDS
from server.store.port import Entry, Unavailable
from server.store.sqlite.layout import FILE_NAME
from tests.store.logs import PausedLog, append, begin, entries, hash_at, head_at, until

LONG = 3 * CHUNK_ENTRIES


def sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / FILE_NAME, isolation_level=None)) as db:
        return db.execute(statement, values).fetchall()


def rows(folder):
    return {
        name: sql(folder, f"SELECT count(*) FROM {name}")[0][0]
        for name in ("logs", "entries", "pictures")
    }


NO_ROWS = {"logs": 0, "entries": 0, "pictures": 0}


async def test_the_folder_and_its_files_are_private(opened, tmp_path):
    folder = tmp_path / "new" / "odd ?#% name"
    await begin(await opened(data=folder))
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert {file.name: stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()} == {
        FILE_NAME + suffix: 0o600 for suffix in ("", "-wal", "-shm")
    }


async def test_the_layout_is_the_documented_one(opened, tmp_path):
    await begin(await opened(data=tmp_path))
    first = entries(1)[0]
    query = "SELECT name, seq, hash, record, secrets FROM logs JOIN entries USING (log)"
    assert sql(tmp_path, query) == [("t", 1, first.hash, first.record, first.secrets)]
    assert sql(tmp_path, "PRAGMA user_version") == [(1,)]
    assert sql(tmp_path, "PRAGMA journal_mode") == [("wal",)]


@pytest.mark.parametrize("create", [True, False])
async def test_a_newer_layout_is_refused(opened, tmp_path, create):
    await opened(data=tmp_path)
    sql(tmp_path, "PRAGMA user_version = 2")
    with pytest.raises(Unavailable, match=r"has layout 2.*Upgrade Errante"):
        await opened(data=tmp_path, create=create)


async def test_another_programs_file_is_refused_and_left_alone(opened, tmp_path):
    sql(tmp_path, "CREATE TABLE recipes (name)")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(Unavailable, match="is not an Errante store"):
        await opened(data=tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


async def test_an_unusable_folder_is_named(opened, tmp_path):
    (tmp_path / FILE_NAME).write_text("not a database " * 100)
    with pytest.raises(Unavailable, match="file is not a database"):
        await opened(data=tmp_path)
    with pytest.raises(Unavailable, match=r"Cannot use the data folder .*: it is a file"):
        await opened(data=tmp_path / FILE_NAME)
    with pytest.raises(Unavailable, match=r"Cannot use the data folder .*: Not a directory"):
        await opened(data=tmp_path / FILE_NAME / "below")


async def test_waiting_for_replicas_is_not_silently_ignored(opened, tmp_path):
    with pytest.raises(Unavailable, match="no replicas"):
        await opened(data=tmp_path, wait_replicas=1)


async def test_a_held_lock_stops_writes_for_a_bounded_time_and_reads_not_at_all(opened, tmp_path):
    store = await opened(data=tmp_path)
    await begin(store)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as hog:
        hog.execute("BEGIN IMMEDIATE")
        blocked = append(store, 2)
        reader = await opened(data=tmp_path, create=False)
        assert await reader.read("t", 0, 5) == await store.read("t", 0, 5) == entries(1)
        with pytest.raises(Unavailable):
            await blocked
    await until(lambda: append(store, 2))


async def test_a_loop_that_is_never_idle_does_not_starve_the_store(opened, tmp_path):
    store = await opened(data=tmp_path)
    await begin(store, count=LONG)
    work = asyncio.gather(store.read("t", 0, LONG), append(store, LONG + 1))
    while not work.done():
        slice_ends = time.monotonic() + 0.003
        while time.monotonic() < slice_ends:
            pass
        await asyncio.sleep(0)
    assert work.result() == [entries(LONG), True]


async def test_one_failing_call_does_not_fail_those_behind_it(opened, tmp_path):
    store = await opened(data=tmp_path)
    calls = (store.read("t", 2**70, 1), store.heads(["t"]))
    failed, heads = await asyncio.gather(*calls, return_exceptions=True)
    assert isinstance(failed, OverflowError)
    assert heads == [head_at(0)]


@contextmanager
def no_file_grows_past(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


async def test_a_full_disk_refuses_appends_and_recovers(opened, tmp_path):
    store = await opened(data=tmp_path)
    await begin(store)
    with no_file_grows_past((tmp_path / f"{FILE_NAME}-wal").stat().st_size):
        outcomes = await asyncio.gather(append(store, 2), return_exceptions=True)
        outcomes += await asyncio.gather(store.heads([]), return_exceptions=True)
        still_read = await store.read("t", 0, 5)
    assert [type(outcome) for outcome in outcomes] == [Unavailable, Unavailable]
    assert still_read == entries(1)
    assert await store.heads([]) == []
    assert await append(store, 2)
    assert sql(tmp_path, "PRAGMA integrity_check") == [("ok",)]


async def test_a_row_edited_by_hand_is_still_read_as_bytes(opened, tmp_path):
    store = await opened(data=tmp_path)
    await begin(store)
    sql(tmp_path, "UPDATE entries SET record = 'text', secrets = ''")
    assert await store.read("t", 0, 1) == [Entry(1, hash_at(1), b"text")]


async def test_a_delete_and_a_cancelled_install_leave_no_rows(opened, tmp_path):
    store = await opened(data=tmp_path)
    await begin(store, count=LONG, picture=b"picture")
    await store.delete("t")
    assert rows(tmp_path) == NO_ROWS

    log = PausedLog(LONG, pause_after=LONG - 1)
    installing = asyncio.create_task(store.install("t", log, b""))
    await log.paused.wait()
    assert rows(tmp_path)["entries"] > 0
    installing.cancel()
    await asyncio.wait([installing])
    assert rows(tmp_path) == NO_ROWS


async def test_an_abandoned_install_is_swept_and_can_no_longer_finish(opened, tmp_path):
    store = await opened(data=tmp_path)
    log = PausedLog(LONG, pause_after=LONG - 1)
    installing = asyncio.create_task(store.install("t", log, b""))
    await log.paused.wait()
    await store.delete("sweeps, but spares an install that is under way")
    assert rows(tmp_path)["entries"] > 0

    sql(tmp_path, "UPDATE logs SET touched = touched - ?", STAGING_SECONDS + 1)
    await opened(data=tmp_path)
    await until(lambda: rows(tmp_path) == NO_ROWS)
    log.resume.set()
    with pytest.raises(Unavailable, match="unfinished"):
        await installing
    assert rows(tmp_path) == NO_ROWS


RACER = """
import asyncio, os, sys
from pathlib import Path
from server.store.opening import StoreSettings, open_store
from tests.store.logs import entry

async def race(folder, name):
    store = await open_store(StoreSettings(data=Path(folder)))
    wins = 0

    async def attempt():
        nonlocal wins
        (head,) = await store.heads(["t"])
        offered = entry(head.seq + 1, name)
        if await store.append("t", head.hash, offered):
            print(offered.hash, flush=True)
            wins += 1
        return wins == 150

    print("ready", flush=True)
    sys.stdin.readline()
    while not await attempt():
        pass
    os.kill(os.getpid(), 9)

asyncio.run(race(*sys.argv[1:]))
"""


async def test_two_processes_on_one_file_keep_all_they_confirmed_when_killed(
    opened, tmp_path, pytestconfig
):
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    racers = [
        await asyncio.create_subprocess_exec(
            sys.executable, "-c", RACER, tmp_path, name, cwd=pytestconfig.rootpath, **pipes
        )
        for name in "ab"
    ]
    for racer in racers:
        assert await racer.stdout.readline() == b"ready\n"
    outputs = await asyncio.gather(*(racer.communicate(b"go\n") for racer in racers))
    confirmed = [line for output, _ in outputs for line in output.decode().split()]

    stored = await (await opened(data=tmp_path)).read("t", 0, 1000)
    assert [item.seq for item in stored] == list(range(1, 301))
    assert sorted(item.hash for item in stored) == sorted(confirmed)
