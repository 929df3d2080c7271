"""`errante export`, `verify`, `import`, `fork` and `copy`, on both stores."""

import asyncio
import json
import os
import sys

import pytest
from msgspec.structs import replace

from errante.cli import progress
from errante.cli.app import main
from errante.cli.failure import Failure
from errante.cli.sources import read_source
from errante.cli.stores import opened
from errante.cli.whole_files import whole_file
from errante.client.links import read_link
from events import commands as do
from events import table_commands as ask
from server.ledger import turns
from server.store.opening import StoreSettings
from tests.audit.forging import Forgery
from tests.audit.tables import PICTURE, Table, hunt, pictured
from tests.support.peer import Peer
from tests.support.server_process import HOST_KEY


class Ran:
    def __init__(self, code, captured):
        self.code, self.out, self.err = code, captured.out, captured.err


@pytest.fixture
def errante(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("ERRANTE_")]:
        monkeypatch.delenv(name)

    def run(*arguments, code=0):
        monkeypatch.setattr(sys, "argv", ["errante", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        ran = Ran(ended.value.code, capsys.readouterr())
        assert ran.code == code, ran.out + ran.err
        return ran

    return run


class Place:
    """A store, as the commands name it and as the tests look into it."""

    def __init__(self, kind, where):
        self.options, self.as_target = (f"--{kind}", where), (f"--to-{kind}", where)
        self._settings = StoreSettings(**{kind: where})

    def do(self, action):
        async def act():
            async with opened(self._settings) as store:
                return await action(store)

        return asyncio.run(act())

    def put(self, table, table_id="game"):
        self.do(lambda store: store.delete(table_id))
        self.do(lambda store: table.install(store, table_id))

    def entries(self, table_id="game"):
        return self.do(lambda store: store.read(table_id, 0, 10_000))

    def tables(self):
        return sorted(self.do(lambda store: store.tables()))


@pytest.fixture
def places(tmp_path, redis):
    redis.call("FLUSHALL")
    return {"data": Place("data", tmp_path / "data"), "redis": Place("redis", redis.url)}


@pytest.fixture(params=["data", "redis"])
def place(request, places):
    return places[request.param]


@pytest.fixture
def elsewhere(places, place):
    return next(other for other in places.values() if other is not place)


@pytest.fixture
def table(place):
    table = Table(pictured(hunt()), picture=PICTURE)
    table.send(do.RollMovement("ana"), "ana")
    table.send(ask.Narrate("For Ana.", "ana"))
    table.send(ask.Rekey())
    table.send(ask.Roll("2d6", secret=True))
    place.put(table)
    return table


@pytest.fixture
def file(tmp_path):
    def write(content):
        (tmp_path / "game.jsonl").write_bytes(content)
        return "game.jsonl"

    return write


def damaged(table, seq):
    entry = table.entries[seq - 1]
    table.entries[seq - 1] = replace(entry, record=entry.record.replace(b'"time":1', b'"time":2'))
    return table


def test_an_export_is_the_gms_unless_a_seat_is_named(errante, place, table, tmp_path):
    for seat, options in [("gm", []), ("ana", ["--as", "ana"])]:
        errante("export", "game", "--output", "out.jsonl", *options, *place.options)
        assert (tmp_path / "out.jsonl").read_bytes() == table.export(seat)
    printed = errante("export", "game", "--output", "-", "--as", "spectator", *place.options)
    assert printed.out.encode() == table.export("spectator")


def test_an_export_that_fails_leaves_the_old_file(errante, place, table, tmp_path):
    output = tmp_path / "kept" / "out.jsonl"
    export = ["export", "game", "--output", output, *place.options]
    assert "cannot write" in errante(*export, code=1).err
    output.parent.mkdir()
    output.write_text("old")
    assert "its seats are gm, spectator, ana" in errante(*export, "--as", "eve", code=1).err
    place.put(damaged(table, 3))
    assert "game: record 3: its hash" in errante(*export, code=1).err
    with pytest.raises(KeyboardInterrupt), whole_file(output) as draft:
        draft.write(b"half")
        raise KeyboardInterrupt
    assert [each.read_text() for each in output.parent.iterdir()] == ["old"]


def test_a_store_also_proves_its_secret_draws(errante, place, table):
    verdict = json.loads(errante("verify", "game", "--strict", "--json", *place.options).out)
    assert (verdict["dice"]["secret"], verdict["dice"]["secret_verified"]) == (3, 3)
    place.put(damaged(table, 3))
    assert errante("verify", "game", *place.options, code=1).out.startswith("NOT SOUND: record 3:")
    assert "no table 'other'" in errante("verify", "other", *place.options, code=1).err


def test_verify_exits_as_promised(errante, file):
    table = Table()
    table.send(ask.Roll("d6"))
    assert "Sound: all 2 records" in errante("verify", file(table.export()), "--strict").out
    source = file(table.export("pip"))
    assert "record 1: hidden events" in errante("verify", source).out
    assert "NOT PROVEN" in errante("verify", source, "--strict", code=1).out
    head = table.timeline.hash_at(1).upper()
    assert "that of record 1" in errante("verify", source, "--head", head).out
    assert "no record has the hash" in errante("verify", source, "--head", "0" * 64, code=1).out
    errante("verify", source, "--head", "abc", code=2)
    assert "cannot read gone.jsonl" in errante("verify", "gone.jsonl", code=1).err
    assert "line 1: this is not" in errante("verify", file(b"Dear diary"), code=1).out


def test_a_files_text_cannot_steer_the_terminal(errante, file):
    forgery = Forgery(Table().export())
    forgery.append("gm", [], {"type": "Place", "character": "pip", "eido": 3, "\x1b[2J": 1})
    for command in (["verify"], ["import", "--data", "data"]):
        ran = errante(*command, file(forgery.rehashed()), code=1)
        assert "record 2 (line 3)" in ran.out + ran.err
        assert "\x1b" not in ran.out + ran.err


def test_an_export_is_read_with_its_own_eyes_or_a_spectators(file, tmp_path):
    table = Table()

    def eyes(audience, wanted):
        path = tmp_path / file(table.export(audience))
        return read_source(str(path), None, None, wanted).seat

    assert [eyes("pip", wanted) for wanted in (None, "spectator")] == ["pip", "spectator"]
    assert [eyes("gm", wanted) for wanted in (None, "ana")] == ["gm", "ana"]
    for wanted in ("gm", "ana"):
        with pytest.raises(Failure, match="this is the export of seat 'pip'"):
            eyes("pip", wanted)


def test_an_import_into_a_store_has_no_old_seal_and_is_whole_or_absent(errante, file, place, table):
    assert "line 6" in errante("import", file(table.export()[:-9]), *place.options, code=1).err
    assert place.tables() == ["game"]
    made = json.loads(errante("import", file(table.export()), "--json", *place.options).out)
    entries = place.entries(made["table"])
    assert [entry.record for entry in entries[:-1]] == [entry.record for entry in table.entries]
    assert [entry.seq for entry in entries if b"SecretsMade" in entry.secrets] == [6]
    assert place.do(lambda store: store.picture(made["table"])) == PICTURE
    assert json.loads(errante("links", made["table"], "--json", *place.options).out) == made
    errante("verify", made["table"], "--strict", *place.options)


def test_a_store_on_the_command_line_beats_a_server_in_the_environment(
    errante, file, places, embedded_server, monkeypatch
):
    monkeypatch.setenv("ERRANTE_URL", embedded_server.url)
    errante("import", file(Table().export()), *places["data"].options)
    assert len(places["data"].tables()) == 1


def test_an_import_to_a_running_server_prints_links_that_work(errante, file, embedded_server):
    server = ["--url", embedded_server.url, "--host-key", HOST_KEY]
    ran = errante("import", file(Table().export()), "--json", *server)
    assert "Sound: all 1 records" in ran.err
    link = read_link(json.loads(ran.out)["links"]["pip"])

    async def join():
        peer = await Peer.open(embedded_server.port)
        async with peer.socket:
            return await peer.ask("join", table=link.table, token=link.token)

    assert asyncio.run(join())["seat"] == "pip"
    assert "Line 2" in errante("import", file(Table().export()[:-9]), *server, code=1).err


def test_a_fork_leaves_the_seals_behind_and_can_start_before_damage(errante, place, table):
    assert "no record 9" in errante("fork", "game", "--at", 9, *place.options, code=1).err
    place.put(damaged(table, 5))
    assert "record 5" in errante("fork", "game", *place.options, code=1).err
    assert place.tables() == ["game"]
    fork = json.loads(errante("fork", "game", "--at", 4, "--json", *place.options).out)["table"]
    assert [entry.seq for entry in place.entries(fork) if b"SecretsMade" in entry.secrets] == [5]
    assert place.do(lambda store: store.picture(fork)) == PICTURE
    errante("verify", fork, "--strict", "--head", table.timeline.hash_at(4), *place.options)


def test_a_copy_keeps_the_links_the_picture_and_the_host_key(errante, place, elsewhere, table):
    place.do(lambda store: store.set_setting("host_key", "the-old-key"))
    errante("copy", *place.options, *elsewhere.as_target)
    assert elsewhere.entries() == table.entries
    assert elsewhere.do(lambda store: store.picture("game")) == PICTURE
    assert elsewhere.do(lambda store: store.setting("host_key")) == "the-old-key"
    links = [errante("links", "game", *each.options).out for each in (place, elsewhere)]
    assert links[0] == links[1]

    elsewhere.do(lambda store: store.set_setting("host_key", "its-own"))
    assert "already there" in errante("copy", *place.options, *elsewhere.as_target).out
    assert elsewhere.do(lambda store: store.setting("host_key")) == "its-own"


def test_a_backup_is_brought_up_to_date_but_never_overwritten(errante, place, elsewhere, table):
    elsewhere.put(table)
    for _ in range(20):
        table.send(ask.Chat("Later."))
    place.put(table)
    assert "played on" in errante("copy", *elsewhere.options, *place.as_target, code=1).err
    assert "from record 5 to 25" in errante("copy", *place.options, *elsewhere.as_target).out
    assert elsewhere.entries() == table.entries
    place.put(Table(seed=1))
    assert "another history" in errante("copy", *place.options, *elsewhere.as_target, code=1).err
    assert elsewhere.entries() == table.entries


def test_a_damaged_table_is_not_copied_and_the_others_are(errante, place, elsewhere, table):
    long = Table()
    for _ in range(600):
        long.send(ask.Chat("More than is stored in one go."))
    place.put(damaged(long, 590), "broken")
    ran = errante("copy", *place.options, *elsewhere.as_target, code=1)
    assert "broken  not copied: it is damaged at record 590" in ran.err
    assert elsewhere.tables() == ["game"]
    errante("copy", *place.options, code=2)
    assert "no table 'x'" in errante("copy", "x", *place.options, *elsewhere.as_target, code=1).err


def test_only_long_work_shows_its_progress(errante, file, monkeypatch):
    source = file(Table().export())
    monkeypatch.setattr(turns, "SECONDS_A_TURN", -1)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 1000)
    assert errante("verify", source).err == ""
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    assert errante("verify", source).err.startswith("Reading: 1 of 1 (100%)")


@pytest.mark.parametrize("command", ["export", "report"])
def test_nothing_read_off_an_export_replaces_it(errante, table, file, tmp_path, command):
    name = file(table.export("gm"))
    (tmp_path / "alias").symlink_to(name)
    for output in (name, tmp_path / name, "alias"):
        refused = errante(command, name, "--output", output, "--as", "spectator", code=2)
        assert "twice" in refused.err
    assert (tmp_path / name).read_bytes() == table.export("gm")
