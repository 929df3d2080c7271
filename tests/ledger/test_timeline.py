import pytest
from msgspec.structs import replace

from events.commands import EndTurn, Pause
from events.record import GENESIS, chain_hash
from events.table import RulesChanged
from events.table_commands import Chat, Invite, Note, Rewind
from projections.reading import Damaged
from projections.timeline import Timeline
from server.ledger import writing
from tests.ledger.test_dice import new_timeline, send


def end_turn(timeline):
    return send(timeline, EndTurn(timeline.now.game.turn.character))


def entries_of(timeline):
    return [timeline.reading(seq).stored for seq in range(1, timeline.now.seq + 1)]


def folded(entries):
    timeline = Timeline(entries[0])
    for entry in entries[1:]:
        timeline.extend(entry)
    return timeline


def test_seeking_gives_the_state_that_was_live_across_rewinds_of_rewinds():
    timeline, states = new_timeline(), {}
    for number in range(150):
        if number % 7 == 6:
            send(timeline, Rewind(max(1, timeline.now.seq - 6 - number % 3)))
        else:
            end_turn(timeline)
        states[timeline.now.seq] = timeline.now
    loaded = folded(entries_of(timeline))
    assert {seq: loaded.at(seq) for seq in states} == states
    assert {step.after.seq: step.after for step in loaded.steps(after=1)} == states


def test_a_rewind_brings_back_the_game_but_not_the_seats_or_the_pause():
    timeline = new_timeline()
    end_turn(timeline)
    send(timeline, Invite("Late"))
    send(timeline, Pause())
    send(timeline, Rewind(1))
    table = timeline.now
    assert (table.game.turn.character, table.game.paused, table.moved_at) == ("pip", True, 5)
    assert "guest:1" in table.seats


def test_a_change_of_rules_is_recorded_once(monkeypatch):
    timeline = new_timeline()
    monkeypatch.setattr(writing, "RULES_VERSION", 99)
    first, second = end_turn(timeline), end_turn(timeline)
    assert first.events[0] == RulesChanged(99)
    assert RulesChanged(99) not in second.events


def rehashed(entry, previous, old, new):
    assert old in entry.record
    record = entry.record.replace(old, new)
    return replace(entry, record=record, hash=chain_hash(previous, record))


DAMAGE = {
    "hash": lambda log: replace(log[1], record=log[1].record.replace(b"hi", b"ho")),
    "missing, and record 3": lambda log: log[2],
    "Teleported": lambda log: rehashed(log[1], log[0].hash, b"Chatted", b"Teleported"),
    "calls itself record 7": lambda log: rehashed(log[1], log[0].hash, b'"seq":2', b'"seq":7'),
    "none of its digests": lambda log: replace(log[1], secrets=log[2].secrets),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_damage_is_named_by_its_record(cause):
    timeline = new_timeline()
    send(timeline, Chat("hi"))
    send(timeline, Note("mine"))
    log = entries_of(timeline)
    with pytest.raises(Damaged, match=f"record 2: .*{cause}"):
        folded([log[0], DAMAGE[cause](log)])


def test_a_record_that_does_not_fit_the_game_is_damage():
    timeline = new_timeline()
    end_turn(timeline)
    first, second = entries_of(timeline)
    with pytest.raises(Damaged, match=r"record 2: .*do not fit"):
        folded([first, rehashed(second, first.hash, b'"ana"', b'"nobody"')])


@pytest.mark.parametrize("seq", [-1, 2])
def test_there_is_no_state_outside_the_log(seq):
    with pytest.raises(IndexError, match=f"no record {seq}"):
        new_timeline().at(seq)


def test_only_an_export_may_lack_secrets():
    first = replace(entries_of(new_timeline())[0], secrets=b"")
    assert Timeline(first, partial=True).now.secrets is None
    with pytest.raises(Damaged, match="missing"):
        Timeline(first)


def test_a_newer_format_asks_for_an_upgrade():
    first = entries_of(new_timeline())[0]
    with pytest.raises(Damaged, match=r"format 2.*upgrade"):
        Timeline(rehashed(first, GENESIS, b'"format":1', b'"format":2'))
