"""A forger who works every hash out again is still caught, at the record that was changed."""

import copy
import random

import pytest

from errante.cli.verdicts import in_words
from events import commands as do
from events import table_commands as ask
from events.hunt import ClueGiven
from tests.audit.forging import Forgery, digest
from tests.audit.tables import Table, doubts, hunt, verdict_of
from tests.support.islet import islet

HIDDEN = {"type": "Hidden", "digest": "ab" * 32}
KEYING = [{"type": "DiceKeyed", "commitment": "cd" * 32}, {"type": "Sealed", "digest": "ef" * 32}]
CHAT = {"type": "Chat", "text": "Hello"}
HEAL = {"type": "Heal", "character": "pip", "amount": 1}
HEALED = HEAL | {"type": "Healed", "by": "gm", "hit_points": 9, "nonlethal": 0}
OTHER_RULES = {"type": "RulesChanged", "rules": 2}


def chatted(seat):
    return {"type": "Chatted", "seat": seat, "text": "Hello"}


def caught(forgery, seq, kind, words=""):
    problem = verdict_of(forgery.rehashed()).problem
    assert problem is not None
    assert (problem.seq, problem.line, problem.kind) == (seq, seq + 1, kind), problem
    assert words in problem.cause


@pytest.fixture
def table():
    table = Table()
    table.send(do.RollMovement("pip"), "pip")
    table.send(ask.Roll("d20"), "ana")
    return table


@pytest.fixture(params=["gm", "pip", "spectator"])
def forgery(request, table):
    return Forgery(table.export(request.param))


def other_face(face):
    return face % 6 + 1


def test_an_outcome_must_follow_from_its_dice(forgery):
    forgery.event(3, "FreelyRolled")["total"] += 1
    caught(forgery, 3, "rules", "FreelyRolled has total")


def test_a_die_must_follow_from_its_key(forgery):
    rolled = forgery.event(2, "MovementRolled")
    rolled["face"] = forgery.record(2)["dice"]["rolls"][0]["face"] = other_face(rolled["face"])
    caught(forgery, 2, "dice", "but its key gives")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda dice: dice.update(key="11" * 32), "not the one that the log had committed to"),
        (lambda dice: dice.update(key="not hex"), "not the one that the log had committed to"),
        (lambda dice: (dice.pop("key"), dice.pop("next")), "this table's dice are the server's"),
        (lambda dice: dice.pop("next"), "no key"),
        (lambda dice: dice.update(next="soon"), "not a SHA-256"),
        (lambda dice: dice.update(rolls=[]), "no dice"),
        (lambda dice: dice["rolls"][0].update(sides=0), "cannot show"),
        (lambda dice: dice["rolls"][0].update(sides=2**40), "cannot show"),
    ],
)
def test_a_throw_must_be_whole(table, change, words):
    forgery = Forgery(table.export())
    change(forgery.record(2)["dice"])
    caught(forgery, 2, "dice", words)


def test_a_known_key_cannot_be_used_again(forgery):
    forgery.record(2)["dice"]["next"] = forgery.event(1, "DiceKeyed")["commitment"]
    caught(forgery, 2, "dice", "committed to before")


def test_a_roll_cannot_be_dropped(forgery):
    del forgery.lines[1]
    forgery.lines[1]["seq"] = forgery.record(2)["seq"] = 2
    caught(forgery, 2, "dice", "committed to")


def test_physical_dice_have_no_key():
    table = Table(islet(dice="physical"))
    table.send(do.RollMovement("pip"), "pip", dice=[6])
    forgery = Forgery(table.export())
    forgery.record(2)["dice"]["key"] = "11" * 32
    caught(forgery, 2, "dice", "physical")


def test_only_a_kept_hash_catches_a_history_that_could_have_been(table):
    forgery = Forgery(table.export())
    rolled = forgery.event(2, "MovementRolled")
    rolled["face"] = other_face(rolled["face"])
    forgery.regrind(2, rolled["face"])
    forged = forgery.rehashed()
    assert verdict_of(forged).problem is None
    assert verdict_of(forged, head=table.timeline.hash_at(1)).receipt == 1
    for seq in (2, 3):
        assert verdict_of(forged, head=table.timeline.hash_at(seq)).problem.kind == "receipt"


@pytest.mark.parametrize("version", [[], [OTHER_RULES]], ids=["these rules", "other rules"])
@pytest.mark.parametrize(
    ("seat", "command", "events"),
    [
        ("pip", HEAL, [HEALED]),
        ("pip", CHAT, [chatted("pip"), HEALED]),
        ("ana", {"type": "EndTurn", "character": "pip"}, []),
        ("spectator", CHAT, [chatted("spectator")]),
        ("nobody", CHAT, [chatted("nobody")]),
        ("host", HEAL, [HEALED]),
        ("gm", None, [HEALED]),
        ("gm", HIDDEN, [HEALED]),
        ("gm", CHAT, [chatted("gm"), *KEYING]),
        ("gm", CHAT, [chatted("gm"), KEYING[1]]),
        ("gm", CHAT, [chatted("gm"), {"type": "Rewound", "to": 1}]),
        ("gm", CHAT, [chatted("gm"), OTHER_RULES]),
        ("gm", CHAT, [chatted("gm"), {"type": "SecretsMade", "dice": "", "tokens": ""}]),
        ("gm", {"type": "Rekey"}, [*KEYING, HEALED]),
        ("pip", {"type": "Rekey"}, KEYING),
        ("pip", None, [{"type": "TableContinued", "how": "fork"}, *KEYING]),
    ],
)
def test_no_version_of_the_rules_allows_this(table, version, seat, command, events):
    forgery = Forgery(table.export("spectator"))
    caught(forgery, forgery.append(seat, version + events, command), "structure")


def test_a_command_cannot_be_stored_twice(forgery):
    first = forgery.append("pip", [chatted("pip")], CHAT)
    again = forgery.append("pip", [chatted("pip")], CHAT, id=forgery.record(first)["id"])
    caught(forgery, again, "structure", f"in record {first}")


def test_a_command_that_the_rules_refuse_is_caught(forgery):
    seq = forgery.append("ana", [], {"type": "EndTurn", "character": "ana"})
    caught(forgery, seq, "rules", "refuse")


@pytest.mark.parametrize(
    "change",
    [
        lambda forgery: forgery.event(1, "TurnStarted").update(character="bran"),
        lambda forgery: forgery.record(1)["events"].insert(3, HEALED),
        lambda forgery: forgery.record(1)["events"][-3].update(role="gm"),
    ],
)
def test_the_first_record_is_decided_again(forgery, change):
    change(forgery)
    caught(forgery, 1, "rules")


def test_a_claim_of_other_rules_does_not_hide_a_forged_outcome(forgery):
    forgery.record(3)["events"].insert(0, OTHER_RULES)
    forgery.event(3, "FreelyRolled")["total"] = 99
    verdict = verdict_of(forgery.rehashed())
    assert doubts(verdict)["other_rules_differ"] == [3]
    assert any(line.startswith("Take care: record 3 cannot") for line in in_words(verdict))
    forgery.event(3, "FreelyRolled")["faces"] = [99]
    caught(forgery, 3, "dice", "a 99 that was not rolled")


def test_an_added_hidden_event_excuses_nothing(table):
    forgery = Forgery(table.export("pip"))
    forgery.record(2)["events"].append(HIDDEN)
    caught(forgery, 2, "rules", "a hidden event where the rules give nothing")


@pytest.mark.parametrize(
    ("event", "kind"),
    [
        ({"type": "CoinHidden", "coin": "coin#1", "eido": 3}, "rules"),
        (HEALED, "structure"),
        (KEYING[0], "structure"),
    ],
)
def test_a_note_cannot_change_the_game_behind_the_screen(table, event, kind):
    seq = table.send(ask.Note("Harmless"))
    forgery = Forgery(table.export())
    forgery.record(seq)["events"].append(forgery.hide(seq, event))
    caught(forgery, seq, kind)


@pytest.mark.parametrize("seat", ["gm", "ana"])
@pytest.mark.parametrize("left_out", [["Commanded"], ["Narrated"], ["Commanded", "Narrated"]])
def test_a_seats_own_secrets_cannot_be_left_out(table, seat, left_out):
    seq = table.send(ask.Narrate("For Ana.", "ana"))
    forgery = Forgery(table.export(seat))
    for kind in left_out:
        forgery.lines[-1]["secrets"].remove(forgery.secret(seq, kind))
    if (seat, len(left_out)) == ("ana", 2):  # Just what it would be, had Bran been told.
        assert doubts(verdict_of(forgery.rehashed()))["hidden_command"] == [seq]
    else:
        caught(forgery, seq, "secret", "left out")


def test_an_export_holds_no_secret_beyond_its_audience(table):
    forgery = Forgery(table.export())
    forgery.header["audience"] = "pip"
    caught(forgery, 1, "secret", "may not read")


def test_a_secret_roll_must_add_up_for_its_own_player(table):
    seq = table.send(ask.Roll("2d6", secret=True), "ana")
    forgery = Forgery(table.export("ana"))
    forgery.alter_secret(seq, "FreelyRolled", faces=[6, 7], total=13)
    caught(forgery, seq, "rules", "cannot give 7")


class TestCoinsThatThePlayerCannotSee:
    @pytest.fixture
    def table(self):
        return Table(hunt(coins=[{"eido": 9}]))

    def find(self, forgery, seq, character, eido):
        forgery.event(seq, "Searched")["result"] = "coin"
        found = {"type": "CoinFound", "character": character, "coin": "coin#1", "eido": eido}
        forgery.record(seq)["events"].append(found)

    def test_the_gm_sees_a_false_find_at_once(self, table):
        seq = table.send(do.Search("ana"), "ana")
        forgery = Forgery(table.export())
        self.find(forgery, seq, "ana", 3)
        caught(forgery, seq, "rules", "Searched has result")

    def test_a_player_sees_that_it_is_unchecked_until_the_reveal(self, table):
        seq = table.send(do.Search("ana"), "ana")
        forgery = Forgery(table.export("bran"))
        self.find(forgery, seq, "ana", 3)
        assert doubts(verdict_of(forgery.rehashed()))["rests_on_secret"] == [seq]

        table.send(ask.Reveal())
        forgery.lines.append(Forgery(table.export("bran")).lines[-1])
        caught(forgery, seq, "rules", "Searched has result")

    def test_a_coin_cannot_turn_up_where_a_voided_search_found_none(self, table):
        table.send(do.Search("ana"), "ana")
        table.send(ask.Rewind(1))
        seq = table.send(do.Search("ana"), "ana")
        forgery = Forgery(table.export("bran"))
        self.find(forgery, seq, "ana", 3)
        caught(forgery, seq, "rules", "wherever coin#1 was hidden")

    def test_the_rest_of_a_search_is_still_checked(self, table):
        seq = table.send(do.Search("ana"), "ana")
        forgery = Forgery(table.export("bran"))
        forgery.event(seq, "ActionSpent")["standard"] = True
        caught(forgery, seq, "rules", "ActionSpent has standard")

    def test_a_clue_must_be_one_that_the_rules_can_give(self, table):
        seq = table.until(ClueGiven, do.EndTurn("ana"), "ana")
        forgery = Forgery(table.export("bran"))
        forgery.event(seq, "ClueGiven")["clue"] |= {"kind": "exactly", "number": 9}
        caught(forgery, seq, "rules", "ClueGiven has clue")

    @pytest.mark.parametrize(
        ("change", "words"),
        [
            (lambda told: told.clear(), "leaves out"),
            (lambda told: told[0]["event"].update(eido=4), "matches no digest"),
        ],
    )
    def test_a_reveal_must_open_every_coin_where_it_was(self, table, change, words):
        seq = table.send(ask.Reveal())
        forgery = Forgery(table.export("bran"))
        change(forgery.event(seq, "Revealed")["secrets"])
        caught(forgery, seq, "secret", words)

    def test_a_reserve_enters_as_the_command_says(self, table):
        seq = table.send(do.Place("crab", 5))
        forgery = Forgery(table.export("bran"))
        assert doubts(verdict_of(forgery.rehashed()))["rests_on_secret"] == [seq]
        forgery.event(seq, "CharacterAdded")["eido"] = 6
        caught(forgery, seq, "rules")


def test_a_reveal_must_open_a_rivals_clues():
    table = Table(hunt("race", coins=[{"eido": 9}]))
    clue = table.until(ClueGiven, do.EndTurn("ana"), "ana")
    seq = table.send(ask.Reveal())
    forgery = Forgery(table.export("bran"))
    left_out = forgery.event(seq, "Revealed")["secrets"].pop()
    assert {"type": "Hidden", "digest": digest(left_out)} in forgery.record(clue)["events"]
    caught(forgery, seq, "secret", "leaves out")


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(part, (*path, key))
    elif isinstance(value, int):
        yield path


@pytest.mark.parametrize("seat", ["gm", "spectator"])
def test_any_number_changed_in_any_event_is_caught_at_its_record(seat):
    honest = Forgery(Table(hunt("together"), seed=5).play_at_random(60).export(seat))
    spots = [
        (seq, path)
        for seq in range(2, 61)
        for path in leaves(honest.record(seq)["events"])
        if seat == "gm" or not {"clue", "sheet"} & set(path)  # A spectator must take those as told.
    ]
    for seq, (*way, last) in random.Random(0).sample(spots, 50):
        forgery = copy.copy(honest)
        forgery.lines = [*honest.lines[: seq - 1], copy.deepcopy(honest.lines[seq - 1])]
        holder = forgery.record(seq)["events"]
        for key in way:
            holder = holder[key]
        holder[last] = not holder[last] if isinstance(holder[last], bool) else holder[last] + 1
        problem = verdict_of(forgery.rehashed()).problem
        assert problem is not None and problem.seq == seq, (seq, way, last)
