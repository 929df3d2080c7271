"""A short fault run on each site, and proof that each of its checks can fail."""

import ast
import json
from copy import deepcopy
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import pytest

from tests.chaos import checker, stored
from tests.chaos.figures import problems_in
from tests.chaos.run import Plan, Recovery, Result, gather_evidence
from tests.chaos.sites import PASSWORD

SHORT = {"seed": 1, "commands": 300, "rooms": 2, "beat": 0.06, "longest_fault": 0.5, "seconds": 100}
FAULTS = {
    "embedded": ("kill_every_node", "fill_the_disk", "freeze_a_node", "lose_replies_to_clients"),
    "redis": (
        *("kill_a_node", "kill_redis", "lose_replies_from_redis", "stall_redis"),
        *("flush_scripts", "stall_clients"),
    ),
    "sentinel": ("fail_over_to_a_lagging_replica",),
}


def short_run(site, folder):
    faults = FAULTS[site]
    evidence = gather_evidence(Plan(site, folder, faults=len(faults), kinds=faults, **SHORT))
    assert evidence.stopped_by is None
    assert sorted(recovery.fault for recovery in evidence.recoveries) == sorted(faults)
    return evidence


def assert_sound(evidence):
    verdict = evidence.verdict()
    assert verdict.findings == {}
    assert verdict.checked["commands"] >= SHORT["commands"]
    assert verdict.checked["sent again"] > 0
    assert verdict.checked["planted markers"] > 0


@pytest.fixture(scope="module")
def embedded_run(tmp_path_factory):
    return short_run("embedded", tmp_path_factory.mktemp("chaos"))


def test_nothing_is_lost_by_two_nodes_on_one_file(embedded_run):
    assert_sound(embedded_run)


@pytest.mark.parametrize("site", ["redis", "sentinel"])
def test_nothing_is_lost_on_redis(site, tmp_path):
    assert_sound(short_run(site, tmp_path))


@pytest.mark.parametrize("site", ["embedded", "redis"])
def test_the_checker_fails_when_the_head_check_is_taken_out(site, tmp_path):
    plan = Plan(site, tmp_path, faults=0, careless=True, **SHORT | {"commands": 10_000})
    findings = gather_evidence(plan).verdict().findings
    assert {"lost", "broken"} & findings.keys()


class Doctor:
    """A copy of sound evidence, to be spoilt in one way."""

    def __init__(self, evidence, folder):
        self.evidence = deepcopy(evidence)
        self.folder = folder
        joined = self._frames(self._journal("gm"))
        self.log = self.evidence.logs[_first(joined, "join")["table"]]

    def findings(self):
        return set(self.evidence.verdict().findings)

    def edit(self, seat, change):
        """`change` is given the frames of the seat's journal, as a list of (direction, message)."""
        journal = self._journal(seat)
        frames = self._frames(journal)
        change(frames)
        copy = self.folder / journal.name
        copy.write_text("".join(f"{way} {json.dumps(message)}\n" for way, message in frames))
        self.evidence.journals[self.evidence.journals.index(journal)] = copy

    def append(self, **fields):
        """Adds a copy of the last record, soundly chained."""
        last = self.log[-1]
        record = json.dumps(json.loads(last.record) | {"seq": last.seq + 1} | fields).encode()
        digest = sha256(last.hash.encode() + record).hexdigest()
        self.log.append(stored.Entry(last.seq + 1, digest, record, b""))

    def marker(self):
        commands = (message.get("command", {}) for _, message in self._frames(self._journal("gm")))
        return next(each["text"] for each in commands if each.get("type") in ("Note", "Narrate"))

    def _journal(self, seat):
        return next(path for path in self.evidence.journals if path.name.startswith(f"0-0-{seat}"))

    def _frames(self, journal):
        return [(line[0], json.loads(line[2:])) for line in journal.read_text().splitlines()]


def _first(frames, type):
    return next(message for _, message in frames if message["type"] == type)


def keep(wanted):
    def change(frames):
        frames[:] = [frame for frame in frames if wanted(frame[1])]

    return change


def but_commit(seq):
    return keep(lambda message: (message["type"], message.get("seq")) != ("commit", seq))


def hearing(text):
    return lambda frames: frames.append(("<", {"type": "presence", "seats": [text]}))


def answers_turned_to_refusals(frames):
    for _, message in frames:
        if message["type"] == "accepted":
            message.update(type="refused", code="illegal")


def commands_changed(frames):
    for _, message in frames:
        if message["type"] == "command":
            message["command"]["type"] = "Another"


def without_secrets(frames):
    for _, message in frames:
        message.pop("secrets", None)


def answers_first(frames):
    frames.sort(key=lambda frame: frame[1]["type"] != "accepted")


def dice_secret(doctor):
    events = (secret["event"] for secret in json.loads(doctor.log[0].secrets))
    return next(event["dice"] for event in events if event["type"] == "SecretsMade")


def a_table_is_gone(doctor):
    doctor.evidence.logs.popitem()


def a_table_appears(doctor):
    doctor.evidence.logs["another"] = doctor.log


def a_record_is_edited(doctor):
    doctor.log[5] = replace(doctor.log[5], record=doctor.log[5].record + b" ")


def seat_edit(seat, change):
    return lambda doctor: doctor.edit(seat, change)


def printed(text):
    return lambda doctor: doctor.evidence.outputs.append(text)


SPOILT = {
    "the log lost its tail": ("lost", lambda doctor: doctor.log.pop()),
    "a table is gone": ("lost", a_table_is_gone),
    "another command is stored": ("lost", seat_edit("pip", commands_changed)),
    "a command is stored twice": ("doubled", lambda doctor: doctor.append()),
    "a commit came twice": (
        "doubled",
        seat_edit("spectator", lambda frames: frames.append(("<", _first(frames, "commit")))),
    ),
    "the log has a hole": ("gap", lambda doctor: doctor.log.pop(5)),
    "a commit was skipped": ("gap", seat_edit("spectator", but_commit(5))),
    "the last commit never came": (
        "gap",
        lambda doctor: doctor.edit("spectator", but_commit(len(doctor.log))),
    ),
    "a marker reached a spectator": (
        "leaked",
        lambda doctor: doctor.edit("spectator", hearing(doctor.marker())),
    ),
    "the dice's secret reached the GM": (
        "leaked",
        lambda doctor: doctor.edit("gm", hearing(dice_secret(doctor))),
    ),
    "a marker was printed": ("leaked", lambda doctor: printed(doctor.marker())(doctor)),
    "the password was printed": ("leaked", printed(f"redis://:{PASSWORD}@host")),
    "the GM got no secrets": ("withheld", seat_edit("gm", without_secrets)),
    "a record was edited": ("broken", a_record_is_edited),
    "a client saw another record": (
        "different",
        seat_edit("spectator", lambda frames: _first(frames, "commit")["record"].update(time=0)),
    ),
    "a client built another view": (
        "different",
        seat_edit("spectator", lambda frames: _first(frames[::-1], "view").update(view={})),
    ),
    "nobody sent a record": ("unasked", lambda doctor: doctor.append(id="nobody sent this")),
    "nobody opened a table": ("unasked", a_table_appears),
    "a refused command is stored": ("unasked", seat_edit("pip", answers_turned_to_refusals)),
    "no answer came": ("unanswered", seat_edit("pip", keep(lambda m: m["type"] != "accepted"))),
    "an answer came before its commit": ("unanswered", seat_edit("pip", answers_first)),
    "a node crashed": ("crashed", printed("Traceback (most recent call last):")),
}


@pytest.mark.parametrize("way", SPOILT)
def test_the_checker_finds_what_is_wrong_with_doctored_evidence(embedded_run, way, tmp_path):
    kind, spoil = SPOILT[way]
    doctor = Doctor(embedded_run, tmp_path)
    spoil(doctor)
    assert kind in doctor.findings()


def test_every_kind_of_finding_is_shown_to_be_found():
    assert {kind for kind, _ in SPOILT.values()} == checker.KINDS.keys()


def test_a_slow_recovery_or_an_early_end_fails_the_run():
    def problems(seconds, stopped_by=None):
        recoveries = [Recovery("kill_redis", lasted=1, seconds=seconds)]
        return problems_in([Result("redis", checker.Verdict(), recoveries, stopped_by)])

    assert problems(4.9) == []
    assert problems(5.1) == ["redis: play took 5.1 s to go on after kill_redis"]
    assert problems(1, "a reason") == ["redis: play stopped: a reason"]


@pytest.mark.parametrize("module", [checker, stored])
def test_the_checker_imports_nothing_of_errante(module):
    imported = set()
    for node in ast.walk(ast.parse(Path(module.__file__).read_text())):
        if isinstance(node, ast.Import):
            imported.update(alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            imported.add(node.module.split(".")[0])
    assert imported.isdisjoint({"errante", "server", "projections", "events", "tests"})
