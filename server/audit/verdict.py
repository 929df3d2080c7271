"""What an audit finds."""

from typing import Literal

from msgspec import Struct, field

from events.values import Value

Kind = Literal["file", "chain", "secret", "structure", "dice", "rules", "receipt"]
Doubt = Literal[
    "hidden_command", "hidden_events", "rests_on_secret", "other_rules", "other_rules_differ"
]

MOST_LISTED = 10
_LONGEST_CAUSE = 600

UNFIT = (LookupError, ValueError, TypeError, AttributeError, AssertionError, ArithmeticError)
"""What folds and rules raise on a state that no honest log leads to."""


class Problem(Value, frozen=True):
    """The first thing that is wrong. `line` is in the file, if there is one."""

    kind: Kind
    cause: str
    seq: int | None = None
    line: int | None = None

    def __str__(self) -> str:
        if self.seq is not None:
            line = "" if self.line is None else f" (line {self.line})"
            return f"record {self.seq}{line}: {self.cause}"
        return self.cause if self.line is None else f"line {self.line}: {self.cause}"


class Flaw(Exception):
    """Raised by a check, which need not know where in the log it is."""

    def __init__(self, kind: Kind, cause: str) -> None:
        if len(cause) > _LONGEST_CAUSE:  # It can quote the file.
            cause = f"{cause[: _LONGEST_CAUSE // 2]}…{cause[-_LONGEST_CAUSE // 2 :]}"
        super().__init__(cause)
        self.kind = kind
        self.cause = cause

    def at(self, seq: int | None = None, line: int | None = None) -> Problem:
        return Problem(self.kind, self.cause, seq, line)


class Unsound(Exception):
    """A log that cannot be used, for the sake of its first problem."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(str(problem))
        self.problem = problem


class RecordCounts(Struct):
    """`verified` and the unchecked make up all records. The rest are counted among them too."""

    verified: int = 0
    overruled: int = 0
    voided: int = 0
    rewinds: int = 0
    rekeyed: int = 0


class DiceCounts(Struct):
    """Each die is `verified`, `physical` or `secret`. Only a store can verify the secret ones."""

    verified: int = 0
    physical: int = 0
    secret: int = 0
    secret_verified: int = 0
    voided: int = 0


class SecretCounts(Struct):
    """Hidden events and commands: those that match their digests, and those that are not here."""

    verified: int = 0
    lacking: int = 0


class Unchecked(Struct):
    """The records that could not be checked in full for one reason, and the first few of them."""

    reason: Doubt
    records: int = 0
    first: list[int] = field(default_factory=list)


class Verdict(Struct):
    """The counts go up to the problem, if there is one. So do `count` and `head`.

    `receipt` is the seq of the record that has the hash that was asked about.
    """

    audience: str
    count: int = 0
    head: str = ""
    problem: Problem | None = None
    receipt: int | None = None
    records: RecordCounts = field(default_factory=RecordCounts)
    dice: DiceCounts = field(default_factory=DiceCounts)
    secrets: SecretCounts = field(default_factory=SecretCounts)
    unchecked: list[Unchecked] = field(default_factory=list)

    def note_unchecked(self, reason: Doubt, seq: int) -> None:
        entry = next((each for each in self.unchecked if each.reason == reason), None)
        if entry is None:
            entry = Unchecked(reason)
            self.unchecked.append(entry)
        entry.records += 1
        if len(entry.first) < MOST_LISTED:
            entry.first.append(seq)
