"""Tables played without a server, through the same ledger, and their exports."""

import asyncio
import io
import random
from contextlib import suppress
from hashlib import sha256
from unittest.mock import patch

from events import commands as do
from events import table_commands as ask
from events.table import SecretsMade
from projections.timeline import Timeline
from server.audit.export import header_line, record_lines
from server.audit.export_reader import read_export
from server.audit.pace import Pace
from server.audit.verify import audit
from server.ledger import writing
from server.rules.actions import actions
from server.rules.referee import require_permission
from server.rules.refusal import Refusal
from server.scenarios.reader import read_scenario
from tests.rules.random_games import any_overrule, choose
from tests.support.islet import islet

START = 1_800_000_000_000


class Table:
    """The seed decides every id and secret, and so every die."""

    def __init__(self, scenario=None, seed=0, picture=b""):
        self.source = random.Random(seed)
        self.picture = picture
        if scenario is None or isinstance(scenario, dict):
            scenario = read_scenario(scenario or islet())
        self.entries = [writing.opening_entry(scenario, self._hex(12), START, self._secrets())]
        self.timeline = Timeline(self.entries[0])

    @property
    def now(self):
        return self.timeline.now

    def send(self, command, seat="gm", dice=()):
        """Returns the record's seq."""
        sender = self.now.seats[seat]
        require_permission(sender, command)
        with patch.object(writing, "new_secrets", self._secrets):
            time = START + self.now.seq
            return self.add(
                writing.command_entry(self.now, sender, self._hex(12), command, time, dice)
            )

    def add(self, entry):
        self.timeline.extend(entry)
        self.entries.append(entry)
        return entry.seq

    def events(self, seq):
        return list(self.timeline.reading(seq).events())

    def until(self, kind, command, seat="gm", **fields):
        """Sends the command, and rewinds it, until such an event comes of it."""
        before = self.now.seq
        while True:
            seq = self.send(command, seat)
            for event in self.events(seq):
                if isinstance(event, kind) and all(getattr(event, f) == fields[f] for f in fields):
                    return seq
            self.send(ask.Rewind(before))

    def export(self, seat="gm"):
        header = header_line(self.timeline, seat, self.now.seq, self.picture)
        return header + b"".join(record_lines(self.timeline, seat, 0, self.now.seq))

    async def install(self, store, table_id):
        async def entries():
            for entry in self.entries:
                yield entry

        assert await store.install(table_id, entries(), self.picture)

    def play_at_random(self, records):
        """Play, overrules, talk, secrets, changes of seat and rewinds, by whoever may send them."""
        while self.now.seq < records:
            command = self._any_command()
            seats = self.now.seats.values()
            owners = [s.id for s in seats if getattr(command, "character", None) in s.characters]
            talkers = [seat.id for seat in seats if seat.role != "spectator"]
            senders = talkers if isinstance(command, ask.Talk) else ["gm"]
            senders = owners or senders if isinstance(command, do.Action) else senders
            with suppress(Refusal):
                self._send_with_dice(command, self.source.choice(senders))
        return self

    def _send_with_dice(self, command, seat):
        faces = []
        while True:
            try:
                return self.send(command, seat, faces)
            except Refusal as refusal:
                if refusal.code != "need_die":
                    raise
                faces.append(self.source.randint(1, refusal.values["sides"]))

    def _any_command(self):
        source, game, seq = self.source, self.now.game, self.now.seq
        if game.ending:
            return ask.Rewind(source.randint(1, seq))
        if game.paused and source.random() < 0.5:
            return do.Resume()
        if source.random() < 0.12:
            return self._any_table_command()
        if game.turn.character is None or source.random() < 0.08:
            return any_overrule(source, game, seq)
        if source.random() < 0.45:  # Coins and clues come of these two.
            return source.choice([do.EndTurn, do.EndTurn, do.Search])(game.turn.character)
        return choose(source, actions(game, game.turn.character).offers)

    def _any_table_command(self):
        source, seq = self.source, self.now.seq
        seat = source.choice(list(self.now.seats))
        character = source.choice(self.now.game.order or ["nobody"])
        rare = [ask.Reveal(), ask.Rekey(), ask.Invite("Guest", (character,))]
        return source.choice(
            [
                ask.Chat('"Olá"\u2028\t\\ 🌊'),
                ask.Roll("2d6+1", secret=source.random() < 0.5),
                ask.Narrate("A gull cries.", source.choice([None, seat])),
                ask.Note("Only for the GM."),
                ask.Bookmark(source.randint(1, seq), "Here"),
                ask.Assign(seat, (character,)),
                ask.Revoke(seat),
                ask.GiveToBot(character, source.random() < 0.5),
                ask.Rewind(source.randint(max(seq - 10, 1), seq)),
                source.choice(rare),
            ]
        )

    def _hex(self, size):
        return self.source.randbytes(size).hex()

    def _secrets(self):
        return SecretsMade(self._hex(32), self._hex(32))


async def verdict_on(export, head=None):
    return (await audit(await read_export(io.BytesIO(export), Pace()), Pace(), head)).verdict


def verdict_of(export, head=None):
    return asyncio.run(verdict_on(export, head))


def doubts(verdict):
    return {each.reason: each.first for each in verdict.unchecked}


def hunt(goal="open", coins=({"eido": 9}, {}), **options):
    """Two seekers and a reserve on a strip of land, long enough for clues to mean something."""
    strip = [{"number": n, "terrain": "land", "neighbours": [n + 1]} for n in range(1, 12)]
    return {
        "name": "Strip",
        "options": {"goal": goal} | options,
        "coins": list(coins),
        "eidos": [*strip, {"number": 12, "terrain": "sea"}],
        "characters": [
            {"id": "ana", "eido": 3, "home": 1, "hit_points": 99},
            {"id": "bran", "eido": 9, "home": 1, "hit_points": 99},
            {"id": "crab", "npc": True, "reserve": True},
        ],
    }


PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(range(256))


def pictured(scenario):
    picture = {"digest": sha256(PICTURE).hexdigest(), "media_type": "image/png"}
    return scenario | {"picture": picture | {"width": 10, "height": 10}}
