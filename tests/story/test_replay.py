"""`errante replay`, on an export and on a store."""

import json
import subprocess
from pathlib import Path

import msgspec
import pytest
from typer.testing import CliRunner

from errante.cli.app import app
from errante.cli.failure import Failure
from events import commands as do
from events import table_commands as ask
from projections.view import view_of
from server.store.opening import StoreSettings, open_store
from tests.story import games
from tests.support.server_process import ERRANTE, clean_environment, run_errante


@pytest.fixture
def export(tmp_path):
    return games.short_game().export(tmp_path / "game.jsonl")


def replay(*arguments):
    result = CliRunner().invoke(app, ["replay", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def sentences(output):
    """The rows that start with a seq."""
    rows = (row.strip() for row in output.splitlines())
    return [row for row in rows if row[:1].isdigit()]


def test_it_tells_the_game_to_a_record_and_says_how_things_stand(export):
    output = replay(export, "--at", 4)
    assert sentences(output) == [
        "1  The table opens: Islet.",
        "1  [secret] Hidden in Eido 9: coin 1.",
        "1  Round 1 · Pip's turn",
        "2  Pip rolls 2, and is blown from Eido 7 to Eido 3.",
        "2  Pip lands softly in Eido 3.",
        "3  Round 1 · Ana's turn",
        "4  Ana grabs at Bran: 12 against AC 12, a hit.",
        "4  Ana tries to get a hold on Bran, and succeeds: 18 against 17.",
        "4  Ana grapples Bran!",
        "4  Ana deals 4 nonlethal damage to Bran. Hit points: 20, nonlethal damage: 4.",
    ]
    assert "Ana: d20 (10) + 6 base attack + 2 Strength = 18\n" in output
    assert output.splitlines()[-4:] == [
        "After record 4 of 15, in round 1:",
        "  Pip: Eido 3; hit points 9/9",
        "  Ana: Eido 3; grappling Bran; hit points 9/9",
        "  Bran: Eido 3; grappling Ana; hit points 20/20; nonlethal damage 4",
    ]


def test_the_manual_shows_what_it_prints(export):
    manual = (Path(__file__).parents[2] / "docs" / "replay.md").read_text(encoding="utf-8")
    sample = manual.split("```text\n")[1].split("```")[0]
    assert replay(export, "--at", 4).endswith(sample)


def test_a_rewind_is_told_and_marks_the_play_that_it_voids_but_not_the_talk(export):
    assert sentences(replay(export))[13:16] == [
        "8  [undone by record 10] Bran struggles to get free, and fails: 4 against 28.",
        "9  Bran: I meant to wriggle",
        "10  The GM rewinds the game to record 7.",
    ]
    assert "undone" not in replay(export, "--at", 9)


def test_a_rewind_of_a_rewind_brings_the_voided_play_back(tmp_path):
    table = games.on_the_islet()
    table.send(ask.Roll("d6"), 1)
    table.send(ask.Rewind(1))
    table.send(ask.Roll("d6"), 2)
    table.send(ask.Rewind(2))
    told = sentences(replay(table.export(tmp_path / "game.jsonl")))
    assert (told[2], told[4]) == ("2  GM rolls d6: 1.", "4  [undone by record 5] GM rolls d6: 2.")


def test_a_rewind_leaves_a_pause_standing(tmp_path):
    table = games.on_the_islet()
    table.send(do.Pause())
    table.send(ask.Rewind(1))
    assert "2  The GM pauses the table." in replay(table.export(tmp_path / "game.jsonl"))


def test_it_keeps_to_a_round_or_a_character(export):
    assert sentences(replay(export, "--round", 2, "--as", "spectator")) == [
        "12  Round 2 · Pip's turn",
        "14  Pip rolls 3 to move.",
        "15  Pip goes from Eido 3 to Eido 7.",
    ]
    assert "Round 2" not in replay(export, "--round", 1)
    of_ana = replay(export, "--character", "ana")
    assert "Pip" not in of_ana
    assert {int(row.split()[0]) for row in sentences(of_ana)} == {3, 4, 8, 10, 11}


@pytest.mark.parametrize(
    ("seat", "secrets"),
    [
        ("gm", ["Hidden in", "spy", "gull", "2d8"]),
        ("pip", ["gull"]),
        ("ana", ["2d8"]),
        ("spectator", []),
    ],
)
def test_a_seat_reads_its_own_secrets_whichever_export_it_has(export, tmp_path, seat, secrets):
    output = replay(export, "--as", seat)
    assert [word for word in ("Hidden in", "spy", "gull", "2d8") if word in output] == secrets
    assert replay(games.short_game().export(tmp_path / "own.jsonl", seat)) == output


@pytest.mark.parametrize(
    ("arguments", "seq", "seat"), [([], 15, "gm"), (["--at", 8, "--as", "pip"], 8, "pip")]
)
def test_json_is_the_view(export, arguments, seq, seat):
    view = view_of(games.short_game().timeline.at(seq), seat)
    assert json.loads(replay(export, "--json", *arguments)) == json.loads(msgspec.json.encode(view))


def test_it_speaks_the_language_asked_for(export):
    assert "Ana apresa a Bran!" in replay(export, "--language", "gl")


def test_what_users_wrote_neither_steers_the_terminal_nor_passes_for_a_record(tmp_path):
    export = games.hostile_game().export(tmp_path / "game.jsonl")
    told, view = replay(export), replay(export, "--json")
    assert (told + view).replace("\n", "").isprintable()
    assert "{text} $& \\x1b[2J\\x9b\\u202e" in told
    assert "\n   | 4 Bran dies.\n" in told
    assert json.loads(view)["sheets"]["pip"]["name"] == games.HOSTILE


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--at", 16], "no record 16; the log runs from 1 to 15"),
        (["--round", 3], "nothing to tell of round 3"),
        (["--character", "Pip"], "no character 'Pip' by record 15, only 'pip', 'ana', 'bran'"),
        (["--as", "zed"], "no seat 'zed'"),
    ],
)
def test_what_the_game_does_not_have_is_named(export, arguments, cause):
    with pytest.raises(Failure, match=cause):
        replay(export, *arguments)


@pytest.mark.parametrize(
    "arguments", [["--at", "0"], ["--language", "fr"], ["--json", "--round", "1"]]
)
def test_a_usage_error_exits_2(export, arguments):
    assert CliRunner().invoke(app, ["replay", str(export), *arguments]).exit_code == 2


async def test_a_stored_table_is_told_even_to_an_ascii_terminal(tmp_path):
    async def entries():
        for entry in games.short_game().entries():
            yield entry

    store = await open_store(StoreSettings(data=tmp_path, redis=None))
    await store.install("islet", entries(), b"")
    await store.close()
    done = run_errante("replay", "islet", "--data", tmp_path, PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, "")
    assert sentences(done.stdout)[1:3] == [
        "1  [secret] Hidden in Eido 9: coin 1.",
        "1  Round 1 \\xb7 Pip's turn",
    ]


def test_a_closed_pipe_ends_it_quietly(export):
    pipe = subprocess.PIPE
    command = [*ERRANTE, "replay", str(export)]
    with subprocess.Popen(command, env=clean_environment(), stdout=pipe, stderr=pipe) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
