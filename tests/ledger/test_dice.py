import hmac
from collections import Counter
from hashlib import sha256

import pytest

from events.commands import EndTurn, RollMovement
from events.table import SecretsMade
from events.table_commands import Chat, Rekey, Rewind, Roll
from projections.timeline import Timeline
from server.ledger.dice import Faces
from server.ledger.writing import command_entry, opening_entry
from server.rules.refusal import Refusal
from server.scenarios.reader import read_scenario
from tests.support.islet import islet

SECRETS = SecretsMade(dice="11" * 32, tokens="22" * 32)


def new_timeline():
    return Timeline(opening_entry(read_scenario(islet()), "opening", 0, SECRETS))


def send(timeline, command, command_id="an-id"):
    table = timeline.now
    entry = command_entry(table, table.seats["gm"], command_id, command, time=0)
    return timeline.extend(entry).reading.record


def test_each_roll_reveals_the_key_that_the_log_was_committed_to():
    timeline, keys = new_timeline(), set()
    roll = Roll("3d20")
    for command in (roll, Chat("hi"), roll, Rewind(1), roll, Rekey(), roll, Roll("d6", True), roll):
        commitment = timeline.now.commitment
        dice = send(timeline, command).dice
        assert (dice is not None) == (command is roll)
        if dice is not None:
            key = bytes.fromhex(dice.key)
            assert (sha256(key).hexdigest(), dice.next) == (commitment, timeline.now.commitment)
            digests = [hmac.digest(key, f"an-id:{n}".encode(), "sha256") for n in range(3)]
            faces = [int.from_bytes(digest[:4], "big") % 20 + 1 for digest in digests]
            assert [die.face for die in dice.rolls] == faces
            keys.add(key)
    assert len(keys) == 5


def test_a_rekey_leaves_the_old_keys_behind_and_the_links_alone():
    timeline = new_timeline()
    send(timeline, Rekey())
    assert timeline.now.secrets.dice != SECRETS.dice
    assert timeline.now.secrets.tokens == SECRETS.tokens


def test_a_refusal_uses_no_key():
    refused, plain = new_timeline(), new_timeline()
    with pytest.raises(Refusal):
        send(refused, EndTurn("ana"))
    assert send(refused, RollMovement("pip")) == send(plain, RollMovement("pip"))


def test_values_that_would_favour_the_low_faces_are_thrown_away():
    sides = 3 * 2**30  # Without rejection, the lowest third would come up half of the time.
    faces = Faces(b"key", "an-id")
    thirds = Counter((faces.next(sides) - 1) // 2**30 for _ in range(3000))
    assert all(900 < thirds[third] < 1100 for third in range(3))


def test_equal_secrets_have_different_digests():
    timeline = new_timeline()
    records = [send(timeline, Roll("1d2", secret=True), f"id-{n}") for n in range(4)]
    digests = [part.digest for record in records for part in (record.command, *record.events)]
    assert len(set(digests)) == len(digests) == 12
