import pytest

from events.commands import EndTurn, RollMovement
from events.table import Die, SecretlyDrawn
from events.table_commands import Roll
from projections.timeline import Timeline
from server.ledger.writing import command_entry, opening_entry
from server.rules.refusal import Refusal
from server.scenarios.reader import read_scenario
from tests.ledger.test_dice import SECRETS, new_timeline, send
from tests.support.islet import islet


def secret_roll(timeline, command_id):
    return timeline.reading(send(timeline, Roll("10d20", secret=True), command_id).seq)


def test_no_salt_serves_twice_even_where_two_commands_race_for_one_record():
    rivals = [secret_roll(new_timeline(), command_id) for command_id in ("ours", "theirs")]
    salts = [body.secret.salt for reading in rivals for body in reading.secrets.values()]
    assert len(set(salts)) == len(salts) == 6


def test_secret_draws_are_recorded_and_differ_from_record_to_record():
    timeline = new_timeline()
    (rolled, drawn), (again, _) = [secret_roll(timeline, "an-id").events() for _ in range(2)]
    assert drawn == SecretlyDrawn(tuple(Die(20, face, "free") for face in rolled.faces))
    assert again.faces != rolled.faces


def test_an_id_is_remembered_for_its_own_seat_alone():
    timeline = new_timeline()
    send(timeline, EndTurn("pip"), "an-id")
    assert (timeline.seq_of("gm", "an-id"), timeline.seq_of("pip", "an-id")) == (2, None)


@pytest.mark.parametrize("face", [0, 7])
def test_a_physical_die_shows_only_its_own_faces(face):
    scenario = read_scenario(islet(dice="physical"))
    table = Timeline(opening_entry(scenario, "opening", 0, SECRETS)).now
    with pytest.raises(Refusal) as refused:
        command_entry(table, table.seats["gm"], "an-id", RollMovement("pip"), 0, [face])
    assert refused.value.reason == "table_no_such_face"
