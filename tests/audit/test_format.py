"""The manual's page on the format is enough to check an export by."""

import json
import re
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from events import table_commands as ask
from events.record import Record, Secret, canonical, chain_hash, digest_of
from server.ledger.dice import Faces
from server.ledger.keys import commitment_to
from tests.audit.forging import Forgery
from tests.audit.tables import Table, hunt, verdict_of

PAGE = Path(__file__).parents[2] / "docs" / "log-and-audit.md"


def block(kind):
    return re.search(rf"```{kind}\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]


def test_the_vectors_are_what_the_server_works_out():
    vectors = json.loads(block("json"))
    link, hidden, dice = vectors["hash"], vectors["digest"], vectors["dice"]
    record = canonical(msgspec.convert(link["record"], Record))
    assert chain_hash(link["previous"], record) == link["gives"]
    assert digest_of(canonical(msgspec.convert(hidden["secret"], Secret))) == hidden["gives"]
    faces = Faces(bytes.fromhex(dice["key"]), dice["id"])
    assert commitment_to(faces.key) == dice["commitment"]
    assert [faces.next(sides) for sides in dice["sides"]] == dice["gives"]


@pytest.fixture(scope="module")
def export():
    table = Table(hunt("race"), seed=2)
    for command in (ask.Roll("d6"), ask.Note("Ñ\x7f\x01\u2028🌊"), ask.Rekey()):
        table.send(command)
    return table.play_at_random(120).export()


def checked_by_the_page(folder, content):
    """With no site-packages and no working folder on its path, it cannot import Errante."""
    (folder / "game.jsonl").write_bytes(content)
    command = [sys.executable, "-I", "-S", "-c", block("python")]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)


def test_the_pages_script_agrees_with_the_audit(tmp_path, export):
    verdict = verdict_of(export)
    assert verdict.dice.verified > 50
    expected = f"120 records, {verdict.dice.verified} rolls, head {verdict.head}\n"
    assert checked_by_the_page(tmp_path, export).stdout == expected


@pytest.mark.parametrize(
    ("change", "save", "complaint"),
    [
        (lambda f: f.record(2).update(time=0), Forgery.as_edited, "record 2: hash"),
        (lambda f: f.secret(3, "Noted").update(salt=""), Forgery.rehashed, "record 3: secret"),
        (lambda f: f.record(2)["dice"].update(key="00"), Forgery.rehashed, "record 2: key"),
        (lambda f: f.record(2)["dice"]["rolls"][0].update(face=7), Forgery.rehashed, "2: die"),
        (lambda f: f.lines.pop(), Forgery.as_edited, "header"),
    ],
)
def test_the_pages_script_can_fail(tmp_path, export, change, save, complaint):
    forgery = Forgery(export)
    change(forgery)
    assert checked_by_the_page(tmp_path, save(forgery)).stderr.strip().endswith(complaint)
