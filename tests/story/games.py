"""Games played through the real rules and ledger, for the story to tell."""

import random
from functools import cache

from msgspec.structs import replace

from events import commands as do
from events import table_commands as ask
from events.scenario import CoinPlace
from events.table import SecretsMade
from projections.timeline import Timeline
from server.audit.export import header_line, record_lines
from server.ledger.writing import command_entry, continuing_entry, opening_entry
from server.rules.actions import actions
from server.rules.refusal import Refusal
from server.scenarios.reader import read_scenario
from tests.rules import given
from tests.rules.random_games import any_overrule, choose
from tests.support.islet import islet

SECRETS = SecretsMade(dice="11" * 32, tokens="22" * 32)
CHRISTMAS = 1_798_200_000_000
HOSTILE = '=1+1;@x <script>alert(1)</script> {text} $& \x1b[2J\x9b\u202e"'


class Table:
    def __init__(self, scenario):
        self.timeline = Timeline(opening_entry(scenario, "opening", CHRISTMAS, SECRETS))

    def send(self, command, *faces, seat="gm"):
        now = self.timeline.now
        time = CHRISTMAS + 1000 * now.seq
        entry = command_entry(now, now.seats[seat], f"id-{now.seq}", command, time, faces)
        return self.timeline.extend(entry)

    def entries(self):
        return [self.timeline.reading(seq).stored for seq in range(1, self.timeline.now.seq + 1)]

    def export(self, file, seat="gm"):
        end = self.timeline.now.seq
        header = header_line(self.timeline, seat, end, b"")
        file.write_bytes(b"".join([header, *record_lines(self.timeline, seat, 0, end)]))
        return file


def on_the_islet(motion="ground", names=("Pip", "Ana", "Bran"), dice="physical", **settings):
    document = islet(motion, dice=dice, **settings)
    for character, name in zip(document["characters"], names, strict=False):
        character["name"] = name
    return Table(read_scenario(document))


@cache
def short_game():
    """Wind, a grapple, secrets, a rewind and an escape. The comments give the seqs."""
    table = on_the_islet("air", coins=[{"eido": 9}])
    table.send(do.Drift("pip"), 2, seat="pip")  # 2
    table.send(do.EndTurn("pip"), seat="pip")
    table.send(do.Grapple("ana", "bran"), 4, 10, 14, 2, seat="ana")  # 4
    table.send(ask.Note("Bran is a spy"))
    table.send(ask.Narrate("A gull winks", seat="pip"))  # 6
    table.send(do.EndTurn("ana"), seat="ana")
    table.send(do.Escape("bran"), 1, 20, seat="bran")  # 8
    table.send(ask.Chat("I meant to wriggle"), seat="bran")
    table.send(ask.Rewind(7))  # 10
    table.send(do.Escape("bran"), 17, 11, seat="bran")
    table.send(do.EndTurn("bran"), seat="bran")  # 12
    table.send(ask.Roll("2d8", secret=True), seat="ana")
    table.send(do.RollMovement("pip"), 3, seat="pip")  # 14
    table.send(do.Move("pip", (7,)), seat="pip")
    return table


@cache
def hostile_game():
    table = on_the_islet(names=(HOSTILE, "007", "Ана"))
    table.send(do.RollMovement("pip"), 3, seat="pip")
    table.send(ask.Chat(f"{HOSTILE}\r\n4 Bran dies."), seat="pip")
    table.send(ask.Narrate(HOSTILE))
    table.send(do.EndTurn("pip"))
    table.send(do.RollMovement("ana"), 1)
    table.send(ask.Rewind(1))
    return table


def _crowd(**options):
    knife = replace(given.DAGGER, id="knife", name="Bone knife")
    return given.scenario(
        given.ana(id="a", name="Ana", eido=7, home=3, hit_points=40, items=(knife, given.PURSE)),
        given.bran(id="b", name="Bran", eido=7, home=7, items=(given.SWORD, given.HERB)),
        given.pip(id="c", name=HOSTILE, size="small", home=9, swim=2, hit_points=25),
        given.plain("thief", eido=7, npc=True, items=(given.DAGGER, given.ROPE)),
        given.bran(id="spare", name="Spare", npc=True, reserve=True),
        eidos=tuple(
            replace(eido, name="The Brow" if eido.number == 7 else "") for eido in given.board()
        ),
        coins=(CoinPlace(7), CoinPlace(), CoinPlace()),
        event_roll=True,
        **options,
    )


def _play_at_random(table, source, commands):
    for serial in range(commands):
        game = table.timeline.now.game
        if game.ending:
            return
        if game.paused:
            command = do.Resume()
        elif game.turn.character is None or source.random() < 0.2:
            command = any_overrule(source, game, serial)
        else:
            command = choose(source, actions(game, game.turn.character).offers)
        try:
            table.send(command)
        except Refusal:
            continue


def random_game(seed):
    table = Table(_crowd(goal=("race", "open")[seed % 2], drowning="rescue"))
    _play_at_random(table, random.Random(seed), 120)
    return table


def housekeeping_game():
    """All that happens around a game, and what random play seldom comes to."""
    table = on_the_islet(coins=[{"eido": 7}, {"eido": 3}], goal="together", drowning="rescue")
    table.send(do.Search("pip"))
    table.send(do.Say("pip", "Mine!"))
    table.send(do.Place("pip", 9))
    table.send(do.AddCharacter(given.plain("seal", eido=10, swim=1, npc=True)))
    table.send(do.Harm("seal", 30))
    table.send(do.RemoveCharacter("seal"))
    table.send(do.EndTurn("pip"))
    table.send(do.Grapple("ana", "bran"), 4, 10, 14, 2)
    table.send(do.Pin("ana", "bran"), 9, 9, 12, 11)
    table.send(do.Gag("ana"))
    table.send(do.Gag("ana", on=False))
    table.send(do.EndHold("ana", "bran"))
    table.send(do.Harm("bran", 20))
    table.send(do.Place("pip", 10, "air"))
    for command in (do.SkipTurn(), do.SkipTurn()):
        table.send(command)
    table.send(do.Drift("pip"), 6)
    table.send(do.EndTurn("pip"))
    table.send(do.Rescue("ana", "bran"))
    for command in (do.SkipTurn(), do.SkipTurn(), do.EndTurn("pip")):
        table.send(command)
    for command in (
        ask.Invite("Late", ("bran",)),
        ask.Invite(role="spectator"),
        ask.Assign("guest:1", ("bran", "ana")),
        ask.Revoke("guest:1"),
        ask.GiveToBot("ana"),
        ask.GiveToBot("ana", on=False),
        ask.Bookmark(2, "The find"),
        ask.Narrate("Night falls."),
        ask.Reveal(),
        ask.Rekey(),
        do.MarkAway("bran"),
        do.MarkAway("ana"),
    ):
        table.send(command)
    table.timeline.extend(continuing_entry(table.timeline.now, "fork", "gm", "forking", CHRISTMAS))
    table.timeline.now = replace(table.timeline.now, rules=0)
    table.send(do.EndGame(("ana",)))
    return table
