"""The timeline's marks, and what a rewind would undo."""

import pytest

from events import commands as do
from events import table_commands as ask
from events.hunt import ClueGiven
from events.scenario import Sheet
from projections.moments import Outline, Rewind, Seen, Voided, covering, voided_ranges
from projections.undoing import before_last_command, preview, start_of_turn
from tests.audit.tables import Table, hunt


def outline_of(table):
    outline = Outline()
    for step in table.timeline.steps():
        outline.take(step)
    return outline


@pytest.mark.parametrize(
    ("rewinds", "voided"),
    [
        ([(5, 2)], [(3, 4, 5)]),
        ([(5, 4)], []),
        ([(5, 2), (9, 7)], [(3, 4, 5), (8, 8, 9)]),
        ([(5, 2), (9, 4)], [(5, 8, 9)]),
        ([(5, 2), (9, 4), (12, 8)], [(3, 4, 5), (9, 11, 12)]),
    ],
)
def test_a_rewind_of_a_rewind_brings_back_what_it_voided(rewinds, voided):
    found = voided_ranges([Rewind(*each) for each in rewinds])
    assert found == tuple(Voided(*each) for each in voided)


def test_undoing_walks_back_through_the_commands_and_passes_over_talk():
    table = Table()
    games = [table.now.game]
    for command in (do.Place("pip", 3), do.RollMovement("pip"), do.EndTurn("pip")):
        table.send(command)
        games.append(table.now.game)
        for talk in (ask.Chat("Hm."), do.Say("ana", "Hm."), do.Pause(), do.Resume()):
            table.send(talk)
    for game in reversed(games[:-1]):
        table.send(ask.Rewind(before_last_command(outline_of(table))))
        assert table.now.game == game
    assert before_last_command(outline_of(table)) is None


def test_restarting_goes_to_the_start_of_the_turn_that_stands():
    table = Table()
    assert start_of_turn(outline_of(table)) is None
    moved = table.send(do.RollMovement("pip"))
    anas = table.send(do.EndTurn("pip"))
    assert start_of_turn(outline_of(table)) is None
    table.send(do.RollMovement("ana"))
    assert start_of_turn(outline_of(table)) == anas
    table.send(ask.Rewind(moved))
    assert start_of_turn(outline_of(table)) == 1


def test_a_preview_names_the_secrets_that_players_have_seen():
    table = Table(hunt(event_roll=False))
    table.send(ask.Note("Nobody else has seen this."))
    search = table.send(do.Search("ana"))
    table.send(do.EndTurn("ana"))
    found = table.send(do.Search("bran"))
    told = table.send(ask.Narrate("Psst.", "ana"))
    placed = table.send(do.Place("crab", 5))
    revealed = table.send(ask.Reveal())
    outline = outline_of(table)
    assert preview(table.timeline, outline, 1).seen == (
        Seen(search, "search", "ana"),
        Seen(found, "coin", "bran"),
        Seen(told, "narration", None),
        Seen(placed, "reserve", "crab"),
        Seen(revealed, "reveal", None),
    )
    assert preview(table.timeline, outline, placed).seen_count == 1
    assert preview(table.timeline, outline, revealed).seen == ()


def test_a_preview_names_who_would_leave_the_game_or_go_back_to_the_reserve():
    table = Table(hunt(event_roll=False))
    table.send(do.AddCharacter(Sheet("noa", eido=5)))
    added = table.send(do.AddCharacter(Sheet("gull", reserve=True)))
    placed = table.send(do.Place("crab", 5))

    def leaving(to):
        found = preview(table.timeline, outline_of(table), to)
        return found.removed, found.to_reserve

    assert leaving(1) == (("noa", "gull"), ("crab",))
    assert leaving(added) == ((), ("crab",))
    assert leaving(placed) == ((), ())
    table.send(ask.Rewind(1))
    assert leaving(1) == leaving(placed) == ((), ())


def test_a_preview_counts_what_the_rewind_then_does():
    table = Table(hunt("race"), seed=1).play_at_random(150)

    def standing():
        outline = outline_of(table)
        return {play.seq for play in outline.plays if not covering(outline.voided(), play.seq)}

    restored = 0
    for to in (140, 20, 150, 90, 152, 1, 153):
        expected, before = preview(table.timeline, outline_of(table), to), standing()
        table.send(ask.Rewind(to))
        lost = before - standing()
        throws = (table.timeline.reading(seq).record.dice for seq in lost)
        assert expected.commands == len(lost)
        assert expected.dice == sum(len(throw.rolls) for throw in throws if throw)
        assert expected.restored == len(standing() - before)
        restored += expected.restored
    assert restored > 0


def test_a_secret_moment_is_only_on_its_readers_timelines():
    table = Table(hunt("race"))
    table.send(ask.Note("For the GM."))
    table.send(ask.Narrate("For Bran.", "bran"))
    table.send(do.RemoveCharacter("crab"))
    table.until(ClueGiven, do.EndTurn("ana"))
    outline, everything = outline_of(table), range(table.now.seq + 1)

    def secret_kinds(seat):
        moments = outline.moments(everything, table.now.reader(seat))
        return [moment.kind for moment in moments if moment.kind != "rewind"]

    assert secret_kinds("gm") == ["note", "narration", "overrule", "clue"]
    assert secret_kinds("ana") == ["clue"]
    assert secret_kinds("bran") == ["narration"]
    assert secret_kinds("spectator") == []
