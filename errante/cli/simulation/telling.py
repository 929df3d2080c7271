"""A summary in words."""

from collections import Counter
from collections.abc import Iterator, Mapping

from errante.cli.simulation.result import Cause, Ending, Happening
from errante.cli.simulation.summary import Summary
from events.scenario import Scenario

_TOP_EIDOS = 5
_ENDINGS: Mapping[Ending, str] = {
    "together": "Every coin came home",
    "race": "Someone won the race",
    "all_dead": "All the players' characters died",
    "round_limit": "The round limit ran out",
    "gm": "The GM ended it",
    "cut_off": "Cut off unfinished",
}
_HAPPENINGS: Mapping[Happening, str] = {
    "lifted": "The wind lifted someone",
    "crashed": "The wind threw someone down",
    "drowning": "Someone began to drown",
    "rescued": "Someone was rescued",
    "grappled": "Someone was grappled",
    "joined": "Someone joined a grapple",
    "pinned": "Someone was pinned",
    "robbed": "A coin was taken by force",
    "died": "A player's character died",
}
_CAUSES: Mapping[Cause, str] = {
    "drowning": "drowned",
    "crash": "thrown down by the wind",
    "fall": "fell from a cliff",
    "stumble": "had an accident on land",
    "reef": "dashed on a reef",
    "blows": "killed in a fight",
}


def tell(summary: Summary, scenario: Scenario) -> Iterator[str]:
    games = "1 game" if summary.games == 1 else f"{summary.games:,} games"
    yield f"{summary.scenario}: {games} by bots, seed {summary.seed}"
    sections = {
        "Endings": _endings(summary, scenario),
        "Length in rounds": _length(summary),
        "Winners": _winners(summary, scenario),
        "Wind, sea and grappling": _happenings(summary),
        "Deaths": _deaths(summary),
        "Where the wind drops people most": _landings(summary, scenario),
    }
    for heading, section in sections.items():
        if lines := list(section):
            yield from ("", heading)
            yield from (f"  {line}" for line in lines)


def _endings(summary: Summary, scenario: Scenario) -> Iterator[str]:
    for ending, count in summary.endings.items():
        yield _row(_ENDINGS[ending], count, summary.games)
    if "cut_off" in summary.endings:
        yield f"Games were cut off after round {summary.max_rounds} (--max-rounds)."
        if scenario.options.goal == "open":
            yield "The goal is open, which leaves the end to a GM."


def _length(summary: Summary) -> Iterator[str]:
    if (rounds := summary.rounds) is not None:
        yield f"Median {rounds.median:g}; eight in ten from {rounds.p10} to {rounds.p90}"
        yield f"Shortest {rounds.min}, longest {rounds.max}"
        if "cut_off" in summary.endings:
            yield "This leaves out the games that were cut off."


def _winners(summary: Summary, scenario: Scenario) -> Iterator[str]:
    if scenario.options.goal != "open":
        names = {sheet.id: sheet.name or sheet.id for sheet in scenario.characters}
        for character, wins in summary.winners.items():
            yield _row(names[character], wins, summary.games)


def _happenings(summary: Summary) -> Iterator[str]:
    for kind, frequency in summary.happenings.items():
        row = _row(_HAPPENINGS[kind], frequency.games, summary.games)
        yield f"{row} of games, {frequency.times / summary.games:.2f} times a game"


def _deaths(summary: Summary) -> Iterator[str]:
    for who, deaths in (("Players", summary.deaths.players), ("NPCs", summary.deaths.npcs)):
        causes = ", ".join(f"{count:,} {_CAUSES[cause]}" for cause, count in deaths.items())
        yield f"{who}: {causes or 'none'}"


def _landings(summary: Summary, scenario: Scenario) -> Iterator[str]:
    eidos = {eido.number: eido for eido in scenario.eidos}
    landings = Counter(summary.landings)
    for number, count in landings.most_common(_TOP_EIDOS):
        place = " ".join(filter(None, (str(number), eidos[number].name)))
        yield f"{_row(f'{place} ({eidos[number].terrain})', count, landings.total())} of landings"


def _row(label: str, count: int, out_of: int) -> str:
    return f"{label:<34}{count:>7,}{count / out_of:>8.1%}"
