"""An honest log passes from every seat, and the audit says what it did and did not check."""

from collections import Counter
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from errante.cli.verdicts import in_words
from events import commands as do
from events import table_commands as ask
from events.hunt import ClueGiven
from events.play import MovementRolled
from projections.view import view_of
from server.audit import redeciding
from server.ledger import writing
from server.rules import movement
from tests.audit.forging import Forgery
from tests.audit.tables import START, Table, doubts, hunt, verdict_of
from tests.rules.random_games import scenarios
from tests.support.islet import islet


def passes_from_every_seat(table):
    reasons = Counter()
    for seat in list(table.now.seats)[:7]:
        verdict = verdict_of(table.export(seat), head=table.timeline.hash_at(2))
        assert verdict.problem is None, seat
        assert (verdict.count, verdict.head, verdict.receipt) == (table.now.seq, table.now.hash, 2)
        unchecked = {each.reason: each.records for each in verdict.unchecked}
        assert verdict.records.verified + sum(unchecked.values()) == table.now.seq
        assert seat != "gm" or (unchecked, verdict.secrets.lacking) == ({}, 0)
        reasons += unchecked
    return reasons


@settings(
    max_examples=8,
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=[HealthCheck.too_slow],
)
@given(scenario=scenarios, seed=st.integers(0, 2**32), physical=st.booleans())
def test_random_games_pass_from_every_seat(scenario, seed, physical):
    options = replace(scenario.options, dice="physical" if physical else "server")
    passes_from_every_seat(Table(replace(scenario, options=options), seed).play_at_random(200))


@pytest.mark.parametrize("goal", ["together", "race"])
def test_long_hunts_pass_from_every_seat(goal):
    reasons = Counter()
    for seed in range(3):
        table = Table(hunt(goal, coins=[{}, {}, {"eido": 9}, {"eido": 9}]), seed)
        reasons += passes_from_every_seat(table.play_at_random(400))
    assert set(reasons) == {"hidden_command", "hidden_events", "rests_on_secret"}


def test_each_kind_is_counted_apart():
    table = Table(islet(coins=[{}]))
    table.send(do.Place("pip", 3))
    table.send(do.RollMovement("pip"), "pip")
    table.send(ask.Rewind(2))
    table.send(do.RollMovement("pip"), "pip")
    table.send(ask.Roll("3d6", secret=True), "ana")
    table.send(ask.Rekey())
    table.send(ask.Roll("2d6"), "bran")

    verdict = verdict_of(table.export())
    assert in_words(verdict)[0] == "Sound: all 8 records were checked in full."
    records, dice = verdict.records, verdict.dice
    assert (records.overruled, records.voided, records.rewinds, records.rekeyed) == (1, 1, 1, 1)
    assert (dice.verified, dice.physical, dice.secret, dice.voided) == (4, 0, 4, 1)
    assert (verdict.secrets.verified, verdict.secrets.lacking) == (6, 0)

    own = verdict_of(table.export("ana"))
    assert (own.dice.secret, own.secrets.verified, own.secrets.lacking) == (3, 2, 4)
    assert doubts(own) == {"hidden_events": [1, 6]}
    assert doubts(verdict_of(table.export("bran"))) == {"hidden_events": [1], "hidden_command": [6]}


def test_a_log_with_no_verified_dice_says_why():
    table = Table(islet(dice="physical"))
    table.send(do.RollMovement("pip"), "pip", dice=[6])
    words = "\n".join(in_words(verdict_of(table.export())))
    assert "0  verified against their keys" in words
    assert "1  physical: rolled at a real table" in words


def test_a_reveal_lets_players_check_the_searches_in_full():
    table = Table(hunt(event_roll=False))
    search = table.send(do.Search("ana"), "ana")
    assert doubts(verdict_of(table.export("ana")))["rests_on_secret"] == [search]
    table.send(ask.Reveal())
    verdict = verdict_of(table.export("ana"))
    assert (verdict.problem, doubts(verdict)) == (None, {"hidden_events": [1]})
    assert verdict.secrets.verified == 2


def test_a_seat_that_takes_a_character_over_has_only_its_later_clues():
    table = Table(hunt("race", coins=[{"eido": 9}, {"eido": 10}]))
    for taken_over in (False, False, True, False):
        if taken_over:
            table.send(ask.Assign("bran", ("ana", "bran")))
        table.until(ClueGiven, do.EndTurn("ana"))
        table.send(do.SkipTurn())
    passes_from_every_seat(table)


def test_the_servers_own_rekey_is_sound():
    table = Table()
    table.add(writing.server_rekey_entry(table.now, "after-a-lost-tail", START))
    table.send(do.RollMovement("pip"), "pip")
    verdict = verdict_of(table.export("pip"))
    assert (verdict.problem, verdict.records.rekeyed, verdict.dice.verified) == (None, 1, 1)


@pytest.fixture
def next_rules():
    """Version 2 of the rules, in which nobody rolls to move."""

    def always_six(game, actor):
        return replace(
            roll_movement(game, actor),
            carry_out=lambda scene: scene.emit(MovementRolled(actor.id, 6)),
        )

    def upgrade():
        patches.append(patch.object(movement, "roll_movement", always_six))
        patches.extend(patch.object(module, "RULES_VERSION", 2) for module in (writing, redeciding))
        for each in patches:
            each.start()

    roll_movement, patches = movement.roll_movement, []
    yield upgrade
    for each in patches:
        each.stop()


def test_an_old_log_folds_the_same_and_is_not_called_tampered(next_rules):
    table = Table()
    rolled = table.send(do.RollMovement("pip"), "pip")
    table.send(ask.Chat("Before the upgrade."), "pip")
    view = view_of(table.now, "gm")
    next_rules()
    table.send(do.EndTurn("pip"), "pip")

    verdict = verdict_of(table.export())
    assert verdict.problem is None
    assert doubts(verdict) == {"other_rules": [1, 3], "other_rules_differ": [rolled]}
    assert (verdict.records.verified, verdict.dice.verified) == (1, 1)
    assert view_of(table.timeline.at(3), "gm") == view


def test_a_log_from_newer_rules_is_unchecked_and_not_unsound():
    table = Table()
    table.send(do.RollMovement("pip"), "pip")
    forgery = Forgery(table.export())
    forgery.event(1, "TableOpened")["rules"] = 7
    verdict = verdict_of(forgery.rehashed())
    assert (verdict.problem, doubts(verdict)) == (None, {"other_rules": [1, 2]})
    assert in_words(verdict, strict=True)[0].startswith("NOT PROVEN")
