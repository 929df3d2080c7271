"""Compares what each client sent and saw with the stored logs. It imports no Errante.

It takes nothing from the run but the frames in the journals, the store and the nodes' output.
"""

import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from hashlib import sha256

KINDS = {
    "lost": "an accepted command, or an opened table, is not in the store as it was sent",
    "doubled": "one command has two records, or a client got one commit twice",
    "gap": "a log or a client's commits skip a seq, or a client never reached the end",
    "leaked": "a secret reached a seat outside its audience, or a node's output",
    "withheld": "a seat did not get a secret that is its own",
    "broken": "a record's hash does not follow from the one before it",
    "different": "a client saw a record, or built a view, that the log does not have",
    "unasked": "the store holds what nobody sent, or what was refused",
    "unanswered": "a command got no final answer, or was accepted before its commit was sent",
    "crashed": "a node printed a traceback",
}
_KEY_LIKE = re.compile(r"[0-9a-f]{32,}")


@dataclass
class Verdict:
    """`checked` counts what was compared, so that a run in which nothing happened shows."""

    findings: dict = field(default_factory=lambda: defaultdict(list))
    checked: Counter = field(default_factory=Counter)

    def find(self, kind, detail):
        assert kind in KINDS
        self.findings[kind].append(detail)


@dataclass(frozen=True)
class Frame:
    sent: bool
    text: str
    message: dict


def check(logs, journals, outputs, credentials):
    """`journals` are files, `outputs` the nodes' texts, `credentials` what no output may hold."""
    verdict = Verdict()
    journals_at = defaultdict(list)
    opened = set()
    secrets = set()
    for journal in journals:
        for frame in _frames(journal):
            if frame.message["type"] == "created":
                opened.add(frame.message["table"])
                secrets.update(_KEY_LIKE.findall(frame.text))
            elif frame.message["type"] == "join":
                journals_at[frame.message["table"]].append(journal)
                break
    for table in opened - logs.keys():
        verdict.find("lost", f"table {table} was opened, and is not stored")
    for table in logs.keys() - opened:
        verdict.find("unasked", f"table {table} is stored, and nobody was told")
    for table in opened & logs.keys():
        audit = _TableAudit(table, logs[table], verdict)
        audit.compare([list(_frames(journal)) for journal in journals_at[table]])
        secrets.update(audit.readers)
    for output in outputs:
        shown = secrets.intersection(_KEY_LIKE.findall(output))
        for secret in shown.union(each for each in credentials if each in output):
            verdict.find("leaked", f"a node printed {secret}")
        for line in output.splitlines():
            if "Traceback" in line:
                verdict.find("crashed", line)
    return verdict


def _frames(journal):
    with journal.open(encoding="utf-8") as lines:
        for line in lines:
            yield Frame(line.startswith(">"), line, json.loads(line[2:]))


class _TableAudit:
    def __init__(self, table, entries, verdict):
        self.readers = {}
        """The seats that may see each salt, planted marker and server's secret."""
        self._table = table
        self._verdict = verdict
        self._entries = {entry.seq: entry for entry in entries}
        self._records = {entry.seq: json.loads(entry.record) for entry in entries}
        self._secrets = {entry.seq: json.loads(entry.secrets or b"[]") for entry in entries}
        self._sent = {}
        self._accepted = defaultdict(set)
        self._refused = set()
        verdict.checked.update(tables=1, records=len(entries))

    def compare(self, journals):
        self._check_chain()
        seated = [(seat, frames) for frames in journals if (seat := _seat_in(frames))]
        for seat, frames in seated:
            self._gather_commands(seat, frames)
        self._check_commands()
        self._gather_secrets()
        for seat, frames in seated:
            self._check_commits(seat, frames)
            self._check_secrecy(seat, frames)

    def _find(self, kind, detail):
        self._verdict.find(kind, f"table {self._table}: {detail}")

    def _check_chain(self):
        last_seq, last_hash = 0, "0" * 64
        for seq, entry in self._entries.items():
            if seq != last_seq + 1 or self._records[seq]["seq"] != seq:
                self._find("gap", f"record {self._records[seq]['seq']} follows {last_seq}")
            if sha256(last_hash.encode() + entry.record).hexdigest() != entry.hash:
                self._find("broken", f"the hash of record {seq}")
            last_seq, last_hash = seq, entry.hash

    def _gather_commands(self, seat, frames):
        asked, shown = set(), set()
        reached = 0
        for frame in frames:
            message = frame.message
            command = (seat, message.get("id"))
            match message["type"]:
                case "command":
                    self._sent[command] = message["command"]
                    self._verdict.checked["sent again"] += command in asked
                    self._verdict.checked["sent again once stored"] += (
                        command in asked and command in shown
                    )
                    asked.add(command)
                case "commit":
                    reached = message["seq"]
                    shown.add((message["record"]["seat"], message["record"]["id"]))
                case "accepted":
                    self._accepted[command].add(message["seq"])
                    if message["seq"] > reached:
                        self._find("unanswered", f"{command} was accepted before its commit")
                case "refused" if command in asked:
                    self._verdict.checked[f"refused as {message['code']}"] += 1
                    if message["code"] != "unavailable":
                        self._refused.add(command)

    def _check_commands(self):
        places = defaultdict(list)
        for seq, record in self._records.items():
            if seq > 1:
                places[record["seat"], record["id"]].append(seq)
        for command, seqs in places.items():
            if len(seqs) > 1:
                self._find("doubled", f"{command} is in records {seqs}")
            if command not in self._sent or command in self._refused:
                self._find("unasked", f"{command} is in record {seqs[0]}")
        for command, seqs in self._accepted.items():
            self._verdict.checked["commands"] += 1
            for seq in seqs:
                if seq not in places.get(command, ()) or not self._holds(seq, self._sent[command]):
                    self._find("lost", f"{command} was accepted as record {seq}")
        for command in self._sent.keys() - self._accepted.keys() - self._refused:
            self._find("unanswered", f"{command} got no final answer")

    def _holds(self, seq, sent):
        """A record fills in a command's defaults, and keeps a secret command beside it."""
        stored = self._records[seq]["command"]
        for secret in self._secrets[seq]:
            if secret["event"]["type"] == "Commanded":
                stored = secret["event"]["command"]
        return all(stored.get(name) == value for name, value in sent.items())

    def _gather_secrets(self):
        """Who may read a marker follows from the command that was sent, not from the store."""
        for seq, secrets in self._secrets.items():
            for secret in secrets:
                self.readers[secret["salt"]] = self._audience(seq, secret)
                if secret["audience"] == "server":
                    for value in _KEY_LIKE.findall(json.dumps(secret)):
                        self.readers[value] = set()
        for command in self._sent.values():
            if command["type"] in ("Note", "Narrate"):
                self.readers[command["text"]] = {"gm", command.get("seat")}
                self._verdict.checked["planted markers"] += 1

    def _audience(self, seq, secret):
        record = self._records[seq]
        sent = self._sent.get((record["seat"], record["id"]), {})
        if sent.get("secret") and secret["event"]["type"] != "SecretlyDrawn":
            return {"gm", record["seat"]}
        if secret["audience"] == "server":
            return set()
        return {"gm", secret["audience"].rpartition(":")[2]}

    def _check_commits(self, seat, frames):
        last, view = None, None
        for message in (frame.message for frame in frames if not frame.sent):
            if message["type"] == "joined":
                self._verdict.checked["resumes"] += last is not None
                if last is None:
                    last, view = message["seq"], message["view"]
            elif message["type"] == "commit":
                self._check_commit(seat, message, last)
                last, view = message["seq"], _changed(view, message["changes"])
            elif message["type"] == "view" and message["seq"] == last:
                self._verdict.checked["views"] += 1
                if message["view"] != view:
                    self._find("different", f"the view that {seat} built up to record {last}")
        if last < max(self._entries):
            self._find("gap", f"{seat} got nothing after record {last}")

    def _check_commit(self, seat, commit, last):
        seq = commit["seq"]
        self._verdict.checked["commits"] += 1
        if seq != last + 1:
            self._find("gap" if seq > last else "doubled", f"{seat} got {seq} after {last}")
        entry = self._entries.get(seq)
        if entry is None or (entry.hash, self._records[seq]) != (commit["hash"], commit["record"]):
            self._find("different", f"{seat} saw a record {seq} that is not the log's")
            return
        for secret in self._secrets[seq]:
            if seat in self.readers[secret["salt"]] and secret not in commit.get("secrets", ()):
                self._find("withheld", f"{seat} lacks a secret of record {seq}")

    def _check_secrecy(self, seat, frames):
        received = "".join(frame.text for frame in frames if not frame.sent)
        for word in set(_KEY_LIKE.findall(received)):
            if seat not in self.readers.get(word, {seat}):
                self._find("leaked", f"{seat} was sent {word}")


def _seat_in(frames):
    joins = (frame.message for frame in frames if frame.message["type"] == "joined")
    return next((joined["seat"] for joined in joins), None)


def _changed(view, changes):
    characters = view["characters"] | changes.get("characters", {})
    present = {key: character for key, character in characters.items() if character is not None}
    return view | changes | {"characters": present}
