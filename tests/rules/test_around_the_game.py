"""Seats, permissions, talk and the GM's commands on the log."""

import pytest
from msgspec.structs import replace

from events import commands as do
from events import table_commands as ask
from events.scenario import Sheet
from events.table import (
    Bookmarked,
    FreelyRolled,
    LinkRevoked,
    Narrated,
    Revealed,
    Rewound,
    SeatAdded,
    SeatAssigned,
)
from projections.timeline import Timeline
from server.ledger.writing import opening_entry
from server.rules import seating
from server.rules.outcome import Secretly, SecretsLacking
from server.rules.referee import referee, require_permission
from server.rules.refusal import Refusal
from server.scenarios.reader import read_scenario
from tests.ledger.test_dice import SECRETS, send
from tests.rules.given import LoadedDice, plain, scenario
from tests.support.islet import islet


def after(*commands, **settings):
    timeline = Timeline(opening_entry(read_scenario(islet(**settings)), "opening", 0, SECRETS))
    for command in commands:
        send(timeline, command)
    return timeline.now


def outcomes(table, command, dice=None):
    return referee(table, table.seats["gm"], command, dice or LoadedDice())


def reason_against(table, command):
    with pytest.raises(Refusal) as refused:
        outcomes(table, command)
    return refused.value.reason


FRESH = after()
WITH_BOT = after(ask.GiveToBot("ana"))
BOT_DISMISSED = after(ask.GiveToBot("ana"), ask.GiveToBot("ana", on=False))


def test_each_players_character_has_a_seat_whose_id_is_not_a_reserved_one():
    sheets = (plain("a"), plain("host"), plain("npc", npc=True), plain("late", reserve=True))
    assert seating.first_seats(scenario(*sheets)) == [
        SeatAdded("gm", "gm", "", (), bot=False),
        SeatAdded("spectator", "spectator", "", (), bot=False),
        SeatAdded("a", "player", "a", ("a",), bot=False),
        SeatAdded("player:host", "player", "host", ("host",), bot=False),
    ]


@pytest.mark.parametrize(
    ("seat", "command"), [("gm", do.Pause()), ("ana", do.Search("ana")), ("ana", ask.Chat("hi"))]
)
def test_a_seat_may_send_what_the_spectators_may_not(seat, command):
    require_permission(FRESH.seats[seat], command)
    with pytest.raises(Refusal) as refused:
        require_permission(FRESH.seats["spectator"], command)
    assert refused.value.reason == "table_only_watching"


@pytest.mark.parametrize(
    ("command", "reason"),
    [(do.Search("pip"), "table_not_your_character"), (do.Pause(), "table_gm_only")],
)
def test_a_player_acts_for_nobody_else(command, reason):
    with pytest.raises(Refusal) as refused:
        require_permission(FRESH.seats["ana"], command)
    assert refused.value.reason == reason


def test_a_guest_takes_characters_from_players_but_not_from_bots():
    assert outcomes(WITH_BOT, ask.Invite("Late", ("ana",))) == [
        SeatAssigned("ana", ()),
        SeatAdded("guest:1", "player", "Late", ("ana",), bot=False),
    ]


def test_a_guest_may_only_watch():
    assert outcomes(FRESH, ask.Invite(role="spectator")) == [
        SeatAdded("guest:1", "spectator", "", (), bot=False)
    ]


def test_a_seat_takes_nothing_from_itself():
    assert outcomes(FRESH, ask.Assign("ana", ("ana", "pip"))) == [
        SeatAssigned("pip", ()),
        SeatAssigned("ana", ("ana", "pip")),
    ]


def test_a_new_link_keeps_the_seats_name_unless_one_is_given():
    assert outcomes(FRESH, ask.Revoke("ana")) == [LinkRevoked("ana", "ana", 1)]
    assert outcomes(FRESH, ask.Revoke("ana", "Uxía")) == [LinkRevoked("ana", "Uxía", 1)]


def test_a_bots_seat_is_made_once_and_used_again():
    on, off = ask.GiveToBot("ana"), ask.GiveToBot("ana", on=False)
    assert outcomes(FRESH, on) == [SeatAdded("bot:ana", "player", "ana", ("ana",), bot=True)]
    assert outcomes(WITH_BOT, off) == [SeatAssigned("bot:ana", ())]
    assert outcomes(BOT_DISMISSED, on) == [SeatAssigned("bot:ana", ("ana",))]


def test_narration_is_for_everyone_or_for_one_seat():
    assert outcomes(FRESH, ask.Narrate("Fog")) == [Narrated("Fog", None)]
    assert outcomes(FRESH, ask.Narrate("Fog", "ana")) == [
        Secretly(Narrated("Fog", "ana"), "seat:ana")
    ]


def test_a_free_roll_is_open_and_adds_its_bonus():
    rolled = outcomes(FRESH, ask.Roll("2d6+1"), LoadedDice([3, 4]))
    assert rolled == [FreelyRolled("gm", "2d6+1", (3, 4), 8)]


def test_the_latest_record_can_be_bookmarked_or_rewound_to():
    assert outcomes(WITH_BOT, ask.Bookmark(2, "Here")) == [Bookmarked(2, "Here")]
    assert outcomes(WITH_BOT, ask.Rewind(2)) == [Rewound(2)]


def test_coins_are_revealed_once_and_only_by_one_who_knows_them():
    hunt = after(coins=[{"eido": 9}])
    assert outcomes(hunt, ask.Reveal()) == [Revealed(hunt.unrevealed)]
    revealed = after(ask.Reveal(), coins=[{"eido": 9}])
    assert reason_against(revealed, ask.Reveal()) == "table_nothing_to_reveal"
    with pytest.raises(SecretsLacking):
        outcomes(replace(hunt, unrevealed=()), ask.Reveal())


@pytest.mark.parametrize(
    ("table", "command", "reason"),
    [
        (FRESH, ask.Invite("", ("ana",), "spectator"), "table_not_a_player"),
        (FRESH, ask.Invite("", ("nobody",)), "table_no_such_character"),
        (FRESH, ask.Assign("gm", ()), "table_not_a_player"),
        (WITH_BOT, ask.Assign("bot:ana", ()), "table_not_a_player"),
        (FRESH, ask.Assign("nobody", ()), "table_no_such_seat"),
        (WITH_BOT, ask.Revoke("bot:ana"), "table_bot_has_no_link"),
        (FRESH, ask.GiveToBot("ana", on=False), "table_no_bot"),
        (BOT_DISMISSED, ask.GiveToBot("ana", on=False), "table_no_bot"),
        (FRESH, ask.Narrate("Fog", "spectator"), "table_no_secrets_for_spectators"),
        (FRESH, ask.Roll("lots"), "table_bad_formula"),
        (FRESH, ask.Roll("3"), "table_bad_formula"),
        (FRESH, ask.Bookmark(2, "Ahead"), "table_no_such_record"),
        (FRESH, ask.Rewind(2), "table_no_such_record"),
        (FRESH, ask.Reveal(), "table_nothing_to_reveal"),
    ],
)
def test_refusal(table, command, reason):
    assert reason_against(table, command) == reason


def test_a_table_has_room_for_300_seats_and_500_bookmarks():
    def holding(seats, bookmarks):
        others = {f"other:{n}": FRESH.seats["gm"] for n in range(seats - len(FRESH.seats))}
        marks = (Bookmarked(1, "Here"),) * bookmarks
        return replace(FRESH, seats=FRESH.seats | others, bookmarks=marks)

    for command, reason in [
        (ask.Invite(), "table_too_many_seats"),
        (ask.GiveToBot("ana"), "table_too_many_seats"),
        (ask.Bookmark(1, "Here"), "table_too_many_bookmarks"),
    ]:
        assert len(outcomes(holding(299, 499), command)) == 1
        assert reason_against(holding(300, 500), command) == reason


@pytest.mark.parametrize("from_reserve", [False, True])
@pytest.mark.parametrize("npc", [False, True])
def test_a_removed_characters_seats_play_its_namesake_unless_that_is_an_npc(npc, from_reserve):
    sheet = Sheet("ana", eido=FRESH.game.characters["ana"].eido, npc=npc, reserve=from_reserve)
    placing = [do.Place("ana", sheet.eido)] if from_reserve else []
    table = after(ask.GiveToBot("ana"), do.RemoveCharacter("ana"), do.AddCharacter(sheet), *placing)
    assert table.game.sheets["ana"].npc == npc
    playing = {seat.id for seat in table.seats.values() if "ana" in seat.characters}
    assert playing == (set() if npc else {"ana", "bot:ana"})
    assert table.seats["pip"] == FRESH.seats["pip"]
