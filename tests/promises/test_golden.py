"""What format 1 stored or exported opens whole. The files in `golden` are never made again."""

import json
import shutil
from hashlib import sha256
from pathlib import Path

import pytest

from errante import Client, Host
from tests.support.redis_server import RedisServer
from tests.support.server_process import HOST_KEY, ServerProcess, run_errante

GOLDEN = Path(__file__).parent / "golden" / "format-1"
EXPECTED = json.loads((GOLDEN / "expected.json").read_text())


def as_known(actual, known):
    """`actual` without the fields that have been added since `known` was written."""
    if isinstance(actual, list) and isinstance(known, list) and len(actual) == len(known):
        return [as_known(*pair) for pair in zip(actual, known, strict=True)]
    if isinstance(actual, dict) and isinstance(known, dict):
        keyed_by_id = all(isinstance(each, dict) for each in known.values())
        kept = [key for key in actual if key in known or keyed_by_id]
        return {key: as_known(actual[key], known.get(key)) for key in kept}
    return actual


def redis_commands():
    for line in (GOLDEN / "redis.jsonl").read_text().splitlines():
        yield [word.encode("utf-8", "surrogateescape") for word in json.loads(line)]


async def assert_views(gm, expected):
    for moment in expected["views"]:
        view = (await gm.request("view", at=moment["seq"], **{"as": moment["seat"]}))["view"]
        assert as_known(view, moment["view"]) == moment["view"], (moment["seat"], moment["seq"])


@pytest.fixture(params=["embedded", "redis"])
def golden_server(request, tmp_path):
    if request.param == "embedded":
        (tmp_path / "data").mkdir()
        shutil.copy(GOLDEN / "errante.sqlite3", tmp_path / "data")
        with ServerProcess(tmp_path, key=None) as server:
            yield server
    else:
        with RedisServer(tmp_path) as redis:
            for command in redis_commands():
                redis.call(*command)
            with ServerProcess(tmp_path, key=None, redis=redis.url) as server:
                yield server


async def test_a_store_gives_its_views_keeps_its_links_and_plays_on(golden_server):
    async with Host(golden_server.url, "the-golden-host-key") as host:
        listed = (await host.request("tables"))["tables"]
    assert {each["table"]: each["seq"] for each in listed} == {
        table: expected["count"] for table, expected in EXPECTED.items()
    }
    for table, expected in EXPECTED.items():
        for seat, token in expected["tokens"].items():
            async with Client(golden_server.url, table, token) as client:
                assert (client.seat, client.hash) == (seat, expected["head"])
        async with Client(golden_server.url, table, expected["tokens"]["gm"]) as gm:
            await assert_views(gm, expected)
            await gm.command("Rewind", to=1)
            physical = gm.view["options"]["dice"] == "physical"
            await gm.send(
                {"type": "RollMovement", "character": "a"}, dice=[1] if physical else None
            )
            assert (await gm.request("verify"))["verdict"]["problem"] is None
    digest = EXPECTED["golden"]["picture"]
    assert sha256(golden_server.get(f"/pictures/golden/{digest}")[1]).hexdigest() == digest


@pytest.mark.parametrize("seat", ["gm", "a"])
def test_an_export_verifies_and_replays(seat):
    export, expected = GOLDEN / f"export-{seat}.jsonl", EXPECTED["golden"]
    verified = run_errante("verify", export, "--head", expected["head"])
    assert verified.returncode == 0, verified.stdout
    last = [moment["view"] for moment in expected["views"] if moment["seat"] == seat][-1]
    assert as_known(json.loads(run_errante("replay", export, "--json").stdout), last) == last


async def test_a_gms_export_is_imported_whole(tmp_path):
    with ServerProcess(tmp_path) as server, (GOLDEN / "export-gm.jsonl").open("rb") as export:
        async with Host(server.url, HOST_KEY) as host:
            imported = await host.request_with(export, "import")
        async with Client(server.url, imported["table"], imported["tokens"]["gm"]) as gm:
            await assert_views(gm, EXPECTED["golden"])


def test_the_data_holds_every_event_of_format_1():
    released = Path(__file__).parent / "released" / "1.0" / "record.schema.json"
    events = json.loads(released.read_text())["$defs"]["Record"]["properties"]["events"]
    names = {choice["$ref"].split("/")[-1] for choice in events["items"]["anyOf"]}
    stored = b"".join(word for command in redis_commands() for word in command).decode("latin-1")
    assert len(names) > 70
    assert {name for name in names if f'"type":"{name}"' not in stored} == set()
