"""Gathers what the recap shows, and fills in its template."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import get_args

import jinja2
from markupsafe import Markup

from events.formula import MAX_SIDES
from events.values import Terrain, Value
from projections.chart import COLOURS, Marker, Trail, draw_board
from projections.narration import templates
from projections.narration_names import Names
from projections.narration_recount import Told, passages, recount, standing
from projections.reader import SPECTATOR
from projections.statistics import Career, Careers, Figure
from projections.table import TableState
from projections.timeline import Timeline
from server.audit.report.luck import UNUSUAL, Luck, luck_of
from server.audit.report.rolls import Roll, moment, rolls_in


class Portrait(Value, frozen=True):
    """`name` is the character's alone, and `colour` is that of its trail."""

    name: str
    colour: str
    career: Career
    standing: list[str]
    winner: bool


class Chapter(Value, frozen=True):
    """After a rewind, a round may have more than one."""

    round: int
    lines: list[Told]


class Plot(Value, frozen=True):
    seat: str
    physical: bool
    luck: Luck


class _Pile(Value, frozen=True, order=True):
    physical: bool
    sides: int


def report_html(
    timeline: Timeline, seat: str, *, language: str = "en", end: int | None = None
) -> str:
    """The game as `seat` may see it, up to record `end`. The page runs and fetches nothing."""
    told: list[Told] = []
    rolls: list[Roll] = []
    careers = Careers()
    table = opened = timeline.at(0)
    for passage in passages(timeline, timeline.now.seq if end is None else end):
        table = passage.step.after
        opened = table if table.seq == 1 else opened
        told += recount(passage, seat, language)
        rolls += rolls_in(passage, seat, language)
        if passage.voided_by is None:
            careers.add(passage.step)

    words, story = templates("recap", language), templates("story", language)
    names = Names(story, SPECTATOR, table)
    portraits = _portraits(table, careers, language)
    endings = [one.line.text for one in told if one.line.kind == "ending" and not one.voided_by]
    template = _environment().get_template("page.html")
    return template.render(
        language=language,
        say=lambda key, **values: words[key].format(**values),
        purpose_of=lambda roll: story.get(f"purpose.{roll.purpose}", roll.purpose),
        decimal=lambda number: f"{number:.1f}".replace(".", words["decimal_mark"]),
        table=table,
        days=dict.fromkeys(moment(one.time).date().isoformat() for one in (opened, table)),
        ending=endings[-1] if endings else None,
        secrets_of=names.seat(seat) if any(one.line.secret for one in told) else None,
        # The drawing escapes every text that it is given.
        map=Markup(_draw_map(table, portraits, language)),
        portraits=portraits,
        figures=_figures_worth_showing(careers),
        chapters=[Chapter(key, list(lines)) for key, lines in groupby(told, lambda one: one.round)],
        plots=_plots(rolls, names),
        origins=Counter(roll.origin for roll in rolls),
        voided=[roll for roll in rolls if roll.voided_by is not None],
        unusual=UNUSUAL,
    )


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader("server.audit.report", "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def _portraits(table: TableState, careers: Careers, language: str) -> dict[str, Portrait]:
    game = table.game
    namesakes = Counter(career.name for career in careers.by_character.values())
    portraits = {}
    for index, (character, career) in enumerate(careers.by_character.items()):
        if character in game.characters:
            words = standing(table, game.characters[character], language)
        else:
            words = [templates("recap", language)["standing.removed"]]
        portraits[character] = Portrait(
            name=career.name if namesakes[career.name] == 1 else f"{career.name} ({character})",
            colour=COLOURS[index % len(COLOURS)],
            career=career,
            standing=words,
            winner=game.ending is not None and character in game.ending.winners,
        )
    return portraits


def _draw_map(table: TableState, portraits: dict[str, Portrait], language: str) -> str:
    words = templates("recap", language)
    # Everyone has a trail, if only an empty one, so that the colours go in the portraits' order.
    trails = [
        Trail(portrait.name, eidos)
        for portrait in portraits.values()
        for eidos in portrait.career.trails or [[]]
    ]
    in_play = table.game.characters.values()
    return draw_board(
        table.game.scenario.eidos,
        title=words["map"],
        trails=trails,
        markers=[Marker(portraits[character.id].name, character.eido) for character in in_play],
        terrain_names={terrain: words[f"terrain.{terrain}"] for terrain in get_args(Terrain)},
    )


def _figures_worth_showing(careers: Careers) -> list[Figure]:
    everyone = careers.by_character.values()
    return [one for one in get_args(Figure) if any(career.figures[one] for career in everyone)]


def _plots(rolls: Sequence[Roll], names: Names) -> list[Plot]:
    """Voided rolls count: a GM who rewound the bad ones would otherwise bend the plot."""
    piles: defaultdict[str, defaultdict[_Pile, list[int]]] = defaultdict(lambda: defaultdict(list))
    for roll in rolls:
        # A forged export may hold dice that cannot be; `errante verify` is what names them.
        if 2 <= roll.sides <= MAX_SIDES and 1 <= roll.face <= roll.sides:
            piles[roll.seat][_Pile(roll.origin == "physical", roll.sides)].append(roll.face)
    return [
        Plot(names.seat(seat), pile.physical, luck_of(pile.sides, faces[pile]))
        for seat, faces in piles.items()
        for pile in sorted(faces)
    ]
