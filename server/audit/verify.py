"""The audit: every record's link, place, secrets, dice and outcome, up to the first bad one."""

import asyncio
from collections import defaultdict
from hashlib import sha256

from msgspec import Struct

from events import audience
from events.commands import Overrule
from events.record import Record
from events.table import Hidden
from projections.moments import Outline
from projections.reader import Reader
from projections.timeline import Step, Timeline
from server.audit.disclosures import Disclosures
from server.audit.pace import Pace
from server.audit.redeciding import Redecider
from server.audit.rolls import RollCheck
from server.audit.structure import check_structure, starts_new_keys
from server.audit.transcript import Folding, Transcript
from server.audit.verdict import Flaw, Problem, Verdict
from server.store.port import Entry


class Audit(Struct, frozen=True):
    """`timeline` is there if the log is sound."""

    verdict: Verdict
    timeline: Timeline | None


async def audit(transcript: Transcript, pace: Pace, receipt: str | None = None) -> Audit:
    """`receipt` is a hash that someone kept, which some record must have."""
    entries = transcript.entries
    disclosures = Disclosures()
    for seq, entry in enumerate(entries, start=1):
        disclosures.gather(entry)
        await pace.step("Looking for what was revealed", seq, len(entries))

    auditor = _Auditor(transcript, disclosures)
    verdict = auditor.verdict
    for seq, entry in enumerate(entries, start=1):
        try:
            if seq == 1:  # It grows with the board.
                await asyncio.to_thread(auditor.take, entry)
            else:
                auditor.take(entry)
        except Flaw as flaw:
            verdict.problem = flaw.at(seq, transcript.line_of(seq))
            break
        if entry.hash == receipt:
            verdict.receipt = seq
        await pace.step("Verifying", seq, len(entries))

    auditor.count_voided()
    verdict.problem = verdict.problem or transcript.problem or auditor.problem_of_the_whole()
    if verdict.problem is None and receipt is not None and verdict.receipt is None:
        cause = f"no record has the hash {receipt}: this is not the history that it was taken from"
        verdict.problem = Problem("receipt", f"{cause}, or it ends before that record")
    return Audit(verdict, auditor.folding.timeline if verdict.problem is None else None)


class _Auditor:
    def __init__(self, transcript: Transcript, disclosures: Disclosures) -> None:
        self.verdict = Verdict(transcript.audience)
        self.folding = Folding(partial=True)
        self._transcript = transcript
        self._disclosures = disclosures
        self._rolls = RollCheck(self.verdict.dice)
        self._redecider = Redecider()
        self._outline = Outline()
        self._seq_by_id: defaultdict[str, dict[str, int]] = defaultdict(dict)

    def take(self, entry: Entry) -> None:
        step = self.folding.take(self._disclosures.added_to(entry))
        record = step.reading.record
        reader = step.after.reader(self._transcript.audience)
        check_structure(step)
        self._check_id(record)
        self._check_secrets(step, reader)
        self._rolls.check(step)
        doubt = None if starts_new_keys(record) else self._redecider.check(step, reader)

        verdict = self.verdict
        verdict.count, verdict.head = record.seq, entry.hash
        if doubt is None:
            verdict.records.verified += 1
        else:
            verdict.note_unchecked(doubt, record.seq)
        verdict.records.overruled += isinstance(step.reading.command(), Overrule)
        verdict.records.rekeyed += starts_new_keys(record)
        self._outline.take(step)

    def count_voided(self) -> None:
        outline = self._outline
        voided = [range(void.first, void.last + 1) for void in outline.voided()]
        self.verdict.records.rewinds = len(outline.rewinds)
        self.verdict.records.voided = sum(map(outline.plays_in, voided))
        self.verdict.dice.voided = sum(map(outline.dice_in, voided))

    def problem_of_the_whole(self) -> Problem | None:
        assert self.folding.timeline is not None
        table, transcript = self.folding.timeline.now, self._transcript
        header = 1 if transcript.lines else None
        if transcript.audience not in table.seats:
            cause = f"its audience, {transcript.audience!r}, is no seat at this table"
            return Problem("file", cause, line=header)
        picture = table.game.scenario.picture
        digest = sha256(transcript.picture).hexdigest() if transcript.picture else None
        if digest != (picture.digest if picture else None):
            cause = "the picture is missing, or is not the one that the first record names"
            return Problem("file", cause, line=header)
        if transcript.sealed and self._rolls.secret is None:
            return Problem("secret", "the secret behind the table's dice and tokens is missing")
        return None

    def _check_id(self, record: Record) -> None:
        if record.command is not None:
            first = self._seq_by_id[record.seat].setdefault(record.id, record.seq)
            if first != record.seq:
                raise Flaw("structure", f"its seat had already used its id, in record {first}")

    def _check_secrets(self, step: Step, reader: Reader) -> None:
        reading = step.reading
        for digest, body in reading.secrets.items():
            told = body.secret.audience
            if told == audience.SERVER:
                if not self._transcript.sealed:
                    raise Flaw("secret", "it comes with a sealed secret, which no export holds")
            elif not reader.may_read(told) and digest not in self._disclosures:
                seat = self._transcript.audience
                raise Flaw("secret", f"it comes with a secret that seat {seat!r} may not read")
        if reader.gm and reading.lacks_secrets():
            raise Flaw("secret", "one of its secrets has been left out, and the GM reads them all")
        for part in (reading.record.command, *reading.record.events):
            if isinstance(part, Hidden):
                if part.digest in reading.secrets:
                    self.verdict.secrets.verified += 1
                else:
                    self.verdict.secrets.lacking += 1
