"""B1: each Eido has a number of its own and a neighbour, and links run both ways."""

from collections.abc import Iterable, Mapping, Sequence

from events.scenario import Eido
from server.scenarios.draft import UNREAD, DraftEido
from server.scenarios.problems import Findings

Links = Mapping[int, set[int]]


def link_eidos(drafts: Sequence[DraftEido], findings: Findings) -> Links:
    """Each Eido's neighbours. One whose number could not be read is kept under a negative key."""
    links = _numbered(drafts, findings)
    for index, draft in enumerate(drafts):
        at = ("eidos", index, "neighbours")
        key = _key(draft, index)
        for neighbour in dict.fromkeys(draft.neighbours):
            if neighbour == draft.number:
                findings.notice(at, f"Eido {neighbour} lists itself", "that link is left out")
            elif neighbour in links:
                links[key].add(neighbour)
                links[neighbour].add(key)
            else:
                message = f"neighbour {neighbour} is not an Eido on the board"
                findings.problem(at, message, f"add Eido {neighbour}, or correct the number")
    for index, draft in enumerate(drafts):
        if draft.number != UNREAD and not links[draft.number]:
            findings.consequence(
                ("eidos", index, "neighbours"),
                f"Eido {draft.number} has no neighbour",
                "list the Eidos that it touches",
            )
        _check_position(draft, index, findings)
    _notice_one_sided(drafts, findings)
    return links


def finished_eidos(drafts: Sequence[DraftEido], links: Links, scale: float) -> tuple[Eido, ...]:
    return tuple(
        Eido(
            number=_key(draft, index),
            terrain=draft.terrain,
            neighbours=tuple(sorted(links[_key(draft, index)])),
            name=draft.name,
            region=draft.region,
            x=None if draft.x is None else round(draft.x * scale),
            y=None if draft.y is None else round(draft.y * scale),
            outline=tuple((round(x * scale), round(y * scale)) for x, y in draft.outline),
        )
        for index, draft in enumerate(drafts)
    )


def parts_of(links: Links, within: Iterable[int] | None = None) -> dict[int, int]:
    """For each Eido, a label that it shares with all that are joined to it through `within`."""
    allowed = links.keys() if within is None else dict.fromkeys(within).keys()
    part: dict[int, int] = {}
    for start in allowed:
        if start in part:
            continue
        part[start] = start
        frontier = [start]
        while frontier:
            for neighbour in links[frontier.pop()]:
                if neighbour not in part and neighbour in allowed:
                    part[neighbour] = start
                    frontier.append(neighbour)
    return part


def _key(draft: DraftEido, index: int) -> int:
    return UNREAD - index if draft.number == UNREAD else draft.number


def _numbered(drafts: Sequence[DraftEido], findings: Findings) -> dict[int, set[int]]:
    first_at: dict[int, int] = {}
    for index, draft in enumerate(drafts):
        first = first_at.setdefault(_key(draft, index), index)
        if first != index:
            elsewhere = findings.locate(("eidos", first, "number"))
            findings.problem(
                ("eidos", index, "number"),
                f"number {draft.number} is used twice, first at {elsewhere}",
                "give each Eido a number of its own, on land and sea alike",
            )
    return {key: set() for key in first_at}


def _check_position(draft: DraftEido, index: int, findings: Findings) -> None:
    if (draft.x is None) != (draft.y is None):
        given, missing = ("y", "x") if draft.x is None else ("x", "y")
        message = f"{given} is given without {missing}"
        findings.consequence(("eidos", index, missing), message, "give both or neither")
    if 0 < len(draft.outline) < 3:
        at = ("eidos", index, "outline")
        findings.notice(at, "an outline of fewer than 3 corners is not drawn")


def _notice_one_sided(drafts: Sequence[DraftEido], findings: Findings) -> None:
    """Where an author lists nearly every link on both sides, the exception is often a slip."""
    listed = {draft.number: set(draft.neighbours) for draft in drafts}
    one_sided = [
        (index, neighbour)
        for index, draft in enumerate(drafts)
        for neighbour in draft.neighbours
        if draft.number != UNREAD and neighbour in listed and draft.number not in listed[neighbour]
    ]
    if len(one_sided) * 4 > sum(map(len, listed.values())):
        return
    for index, neighbour in one_sided:
        number = drafts[index].number
        findings.notice(
            ("eidos", index, "neighbours"),
            f"Eido {number} lists {neighbour}, but {neighbour} does not list {number}",
            "the link runs both ways, so check that it is meant",
        )
