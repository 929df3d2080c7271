"""What is wrong with a scenario or a map, and where."""

import re
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches

from events.values import Value

MAX_PROBLEMS = 1000
PROBLEMS_IN_A_MESSAGE = 50
LONGEST_QUOTE = 70

Path = tuple[str | int, ...]
Locate = Callable[[Path], str]


class Problem(Value, frozen=True):
    """A fault, or a notice of something odd.

    `place` is for people: a file with its line or row where those are known, and otherwise the
    same as `path`, which names the field, as in `characters[2].eido`.
    """

    place: str
    message: str
    suggestion: str = ""
    path: str = ""

    def __str__(self) -> str:
        return ": ".join(part for part in (self.place, self.message, self.suggestion) if part)


class ScenarioError(Exception):
    """A scenario or a map cannot be used. As text it is one problem a line."""

    def __init__(self, problems: Sequence[Problem], notices: Sequence[Problem] = ()) -> None:
        super().__init__(problems, notices)
        self.problems = tuple(problems)
        self.notices = tuple(notices)

    def __str__(self) -> str:
        lines = [str(problem) for problem in self.problems[:PROBLEMS_IN_A_MESSAGE]]
        if len(self.problems) > len(lines):
            lines.append(f"and {len(self.problems) - len(lines)} more")
        return "\n".join(lines)


def unreadable(place: str, message: str, suggestion: str = "") -> ScenarioError:
    """The error for a file in which nothing further can be checked."""
    return ScenarioError([Problem(place, printable(message), suggestion)])


def dotted(path: Path) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return printable("".join(steps).removeprefix("."))


def printable(text: str) -> str:
    """Spells out the characters that a terminal or a log would act on."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def quoted(value: object) -> str:
    """A user's value as it stands in a message: short, and safe to print."""
    match value:
        case str() if len(value) > LONGEST_QUOTE:
            return repr(value[:LONGEST_QUOTE] + "…")
        case str() | float():
            return repr(value)
        case bool():
            return str(value).lower()
        case int():
            return str(value) if abs(value) < 10**30 else "a huge number"
        case None:
            return "null"
        case list() | tuple():
            return "a list"
        case dict():
            return "a table"
        case _:
            return printable(str(value)[:LONGEST_QUOTE])


def closest(word: str, choices: Iterable[str]) -> str | None:
    matches = get_close_matches(word[:LONGEST_QUOTE], list(choices), n=1, cutoff=0.7)
    return matches[0] if matches else None


class Findings:
    """Gathers problems and notices, so that one run reports them all."""

    def __init__(self, locate: Locate = dotted) -> None:
        self.locate = locate
        self.problems: list[Problem] = []
        self.notices: list[Problem] = []
        self._faulty: set[Path] = set()

    def problem(self, path: Path, message: str, suggestion: str = "") -> None:
        self.mark_faulty(path)
        self.add(Problem(self.locate(path), message, suggestion, dotted(path)))

    def consequence(self, path: Path, message: str, suggestion: str = "") -> None:
        """A problem that goes unsaid if the value could not be read in the first place."""
        if not self.is_faulty(path):
            self.add(Problem(self.locate(path), message, suggestion, dotted(path)))

    def notice(self, path: Path, message: str, suggestion: str = "") -> None:
        if len(self.notices) < MAX_PROBLEMS and not self.is_faulty(path):
            self.notices.append(Problem(self.locate(path), message, suggestion, dotted(path)))

    def add(self, problem: Problem) -> None:
        if len(self.problems) >= MAX_PROBLEMS:
            last = Problem("", f"stopped after {MAX_PROBLEMS} problems", "mend these and try again")
            raise ScenarioError([*self.in_order(), last], self.notices)
        self.problems.append(problem)

    def mark_faulty(self, path: Path) -> None:
        self._faulty.add(path)

    def is_faulty(self, path: Path) -> bool:
        if not self._faulty:
            return False
        return any(path[:length] in self._faulty for length in range(len(path) + 1))

    def in_order(self) -> tuple[Problem, ...]:
        """The problems as they stand in their files, with row 9 before row 10."""

        def position(problem: Problem) -> str:
            return re.sub("[0-9]+", lambda digits: digits[0].zfill(10), problem.place)

        return tuple(sorted(self.problems, key=position))

    def raise_problems(self) -> None:
        if self.problems:
            raise ScenarioError(self.in_order(), self.notices)
