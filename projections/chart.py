"""A board as a still SVG drawing, with trails, markers and heat if they are given.

The drawing has no ids, styles or scripts, so any number of them can stand inline in one page.
"""

import cmath
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise
from statistics import median
from textwrap import wrap

from events.scenario import Eido
from events.values import SEA_TERRAINS, Terrain, Value
from projections.chart_layout import lay_out, spacing_of

STEP = 100
"""The usual distance between neighbours in the drawing. Every other size goes by it."""

# As on the page.
FILLS: Mapping[Terrain, str] = {
    "land": "#f3e7c3",
    "cliff": "#d9b98f",
    "gorse": "#ccd088",
    "sea": "#bcd9d8",
    "reef": "#8fc3c4",
}
# Shapes as well as colours tell these terrains apart.
SIGNS: Mapping[Terrain, str] = {"cliff": "▲", "gorse": "✱", "reef": "≈"}
COLOURS = ("#b3261e", "#1f4fa3", "#6b2f94", "#1b6b3a", "#8a4b00", "#a3246f", "#0b6470", "#444444")
_INK = "#26221c"
_PAPER = "#faf7ef"
_HEAT = "#d9381e"
_MARGIN = 60
_MOST_NAMED = 400


class Trail(Value, frozen=True):
    """The Eidos that someone passed through, in order."""

    label: str
    eidos: Sequence[int]


class Marker(Value, frozen=True):
    """It takes the colour of the trail that has the same label."""

    label: str
    eido: int


@dataclass(frozen=True)
class _Key:
    colour: str
    label: str


@dataclass(frozen=True)
class _Plan:
    """The board in the drawing's own units, with its top left corner at the margin."""

    middles: Mapping[int, complex]
    outlines: Mapping[int, Sequence[complex]]
    size: complex


def draw_board(
    eidos: Sequence[Eido],
    *,
    title: str = "",
    trails: Sequence[Trail] = (),
    markers: Sequence[Marker] = (),
    heat: Mapping[int, float] | None = None,
    heat_label: str = "",
    terrain_names: Mapping[Terrain, str] | None = None,
) -> str:
    """`heat` is any amount for each Eido. `terrain_names` puts the legend in another language."""
    plan = _plan(eidos)
    heat = {number: amount for number, amount in (heat or {}).items() if amount > 0}
    labels = dict.fromkeys([*(one.label for one in trails), *(one.label for one in markers)])
    colours = {label: COLOURS[index % len(COLOURS)] for index, label in enumerate(labels)}
    keys = [
        _Key(fill, f"{(terrain_names or {}).get(terrain, terrain)} {SIGNS.get(terrain, '')}")
        for terrain, fill in FILLS.items()
        if any(eido.terrain == terrain for eido in eidos)
    ]
    keys += [_Key(_HEAT, heat_label)] if heat and heat_label else []
    keys += [_Key(colour, label) for label, colour in colours.items()]
    legend, height = _legend(keys, plan.size)
    width = plan.size.real
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" role="img"'
        f' font-family="system-ui, sans-serif" text-anchor="middle" fill="{_INK}"'
        ' stroke-linejoin="round" stroke-linecap="round">',
        f"<title>{_text(title or 'Board')}</title>",
        f'<rect width="{width:.0f}" height="{height:.0f}" fill="{_PAPER}"/>',
        *_ground(eidos, plan),
        *_heat(heat, plan),
        *(_trail(trail, index, colours[trail.label], plan) for index, trail in enumerate(trails)),
        *_labels(eidos, heat, plan),
        *_markers(markers, colours, plan),
        *legend,
        "</svg>\n",
    ]
    return "\n".join(parts)


def _plan(eidos: Sequence[Eido]) -> _Plan:
    middles = lay_out(eidos)
    scale = STEP / spacing_of(eidos, middles)
    outlines = {
        eido.number: [complex(x, y) * scale for x, y in eido.outline]
        for eido in eidos
        if len(eido.outline) >= 3
    }
    points = [middle * scale for middle in middles.values()]
    points += [corner for outline in outlines.values() for corner in outline]
    xs, ys = [point.real for point in points], [point.imag for point in points]
    width = max(max(xs) - min(xs) + 2 * _MARGIN, 5 * STEP)
    shift = complex((width - max(xs) - min(xs)) / 2, _MARGIN - min(ys))
    return _Plan(
        middles={number: middle * scale + shift for number, middle in middles.items()},
        outlines={number: [at + shift for at in outline] for number, outline in outlines.items()},
        size=complex(width, max(ys) - min(ys) + 2 * _MARGIN),
    )


def _shape(number: int, plan: _Plan, attributes: str, tooltip: str = "") -> str:
    inside = f"<title>{_text(tooltip)}</title>" if tooltip else ""
    if outline := plan.outlines.get(number):
        return f'<polygon points="{" ".join(map(_at, outline))}" {attributes}>{inside}</polygon>'
    middle = plan.middles[number]
    return f'<circle {_xy(middle, "c")} r="37" {attributes}>{inside}</circle>'


def _ground(eidos: Sequence[Eido], plan: _Plan) -> Iterator[str]:
    def painted(eido: Eido) -> str:
        about = ", ".join(part for part in (eido.name, eido.terrain, eido.region) if part)
        attributes = f'data-eido="{eido.number}" fill="{FILLS[eido.terrain]}"'
        return _shape(eido.number, plan, attributes, f"{eido.number}: {about}")

    yield f'<g stroke="{_INK}" stroke-opacity=".35" stroke-width="1.2">'
    yield from (painted(eido) for eido in eidos if eido.number in plan.outlines)
    yield "</g>"
    yield f'<path d="{_coast(eidos, plan)}" fill="none" stroke="#4a4235" stroke-width="2.5"/>'
    yield f'<path d="{_links(eidos, plan)}" fill="none" stroke="#857c6c" stroke-width="2"/>'
    yield '<g stroke="#857c6c" stroke-width="1.5">'
    yield from (painted(eido) for eido in eidos if eido.number not in plan.outlines)
    yield "</g>"


def _coast(eidos: Sequence[Eido], plan: _Plan) -> str:
    ashore: list[tuple[complex, complex]] = []
    at_sea: set[frozenset[complex]] = set()
    for eido in eidos:
        outline = plan.outlines.get(eido.number, [])
        sides = list(pairwise([*outline, *outline[:1]]))
        if eido.terrain in SEA_TERRAINS:
            at_sea.update(map(frozenset, sides))
        else:
            ashore += sides
    shared = (side for side in ashore if frozenset(side) in at_sea)
    return "".join(f"M{_at(start)}L{_at(end)}" for start, end in shared)


def _links(eidos: Sequence[Eido], plan: _Plan) -> str:
    """A link is drawn unless two outlines already show it by touching."""
    corners = {number: set(outline) for number, outline in plan.outlines.items()}
    return "".join(
        f"M{_at(plan.middles[eido.number])}L{_at(plan.middles[near])}"
        for eido in eidos
        for near in eido.neighbours
        if near > eido.number and corners.get(eido.number, set()).isdisjoint(corners.get(near, ()))
    )


def _heat(heat: Mapping[int, float], plan: _Plan) -> Iterator[str]:
    hottest = max(heat.values(), default=1)
    for number, amount in heat.items():
        if number in plan.middles:
            opacity = 0.08 + 0.67 * amount / hottest
            paint = f'fill="{_HEAT}" fill-opacity="{opacity:.2f}" pointer-events="none"'
            yield _shape(number, plan, f'data-heat="{amount:g}" {paint}')


def _trail(trail: Trail, index: int, colour: str, plan: _Plan) -> str:
    """Each step bows to its left, so that the way back does not hide the way there."""
    stops = [plan.middles[number] for number in trail.eidos if number in plan.middles]
    steps = dict.fromkeys((start, end) for start, end in pairwise(stops) if start != end)
    strokes = []
    for start, end in steps:
        bow = (start + end) / 2 - (end - start) * 1j * (0.16 + 0.07 * (index % 4))
        arriving = cmath.rect(1, cmath.phase(end - bow))
        tail = start + cmath.rect(20, cmath.phase(bow - start))
        tip = end - 22 * arriving
        left, right = (tip - arriving * complex(9, side) for side in (5, -5))
        strokes.append(f"M{_at(tail)}Q{_at(bow)} {_at(tip)}M{_at(left)}L{_at(tip)}L{_at(right)}")
    return (
        f'<path d="{"".join(strokes)}" fill="none" stroke="{colour}" stroke-width="3">'
        f"<title>{_text(trail.label)}</title></path>"
    )


def _labels(eidos: Sequence[Eido], heat: Mapping[int, float], plan: _Plan) -> Iterator[str]:
    digits = median(len(str(eido.number)) for eido in eidos)
    yield f'<g font-size="{22 if digits <= 3 else 16}" font-weight="600" pointer-events="none">'
    for eido in eidos:
        yield f"<text {_xy(plan.middles[eido.number] + 7j)}>{eido.number}</text>"
    yield '</g><g font-size="9.5" pointer-events="none">'
    for eido in eidos:
        middle = plan.middles[eido.number]
        if sign := SIGNS.get(eido.terrain):
            yield f"<text {_xy(middle - 14j)}>{sign}</text>"
        if eido.number in heat:
            amount = f"{round(heat[eido.number], 2):g}"
            yield f'<text {_xy(middle + 23j)} font-size="14">×{amount}</text>'
        elif eido.name and len(eidos) <= _MOST_NAMED:
            for row, line in enumerate(wrap(eido.name, 11, max_lines=2, placeholder="…")):
                yield f"<text {_xy(middle + 19j + row * 10j)}>{_text(line)}</text>"
    yield "</g>"


def _markers(markers: Sequence[Marker], colours: Mapping[str, str], plan: _Plan) -> Iterator[str]:
    crowd: Counter[int] = Counter()
    for marker in markers:
        if marker.eido in plan.middles:
            at = plan.middles[marker.eido] + cmath.rect(31, -0.6 - 0.8 * crowd[marker.eido])
            crowd[marker.eido] += 1
            yield (
                f"<g><title>{_text(marker.label)}</title>"
                f'<circle {_xy(at, "c")} r="11" fill="{colours[marker.label]}" stroke="#fff"/>'
                f'<text {_xy(at + 4.5j)} font-size="13" font-weight="600" fill="#fff">'
                f"{_text(marker.label[:1])}</text></g>"
            )


def _legend(keys: Sequence[_Key], size: complex) -> tuple[list[str], float]:
    """The legend's elements, and the drawing's height with them."""
    em = max(14, size.real / 70)
    parts = [f'<g font-size="{em:.0f}" text-anchor="start">']
    at = complex(2 * em, size.imag)
    for key in keys:
        label = key.label.strip()[:50]
        length = em * (2.8 + 0.6 * len(label))
        if at.real + length > size.real and at.real > 2 * em:
            at = complex(2 * em, at.imag + 1.7 * em)
        parts.append(f'<rect {_xy(at)} width="{em:.0f}" height="{em:.0f}" fill="{key.colour}"/>')
        parts.append(f"<text {_xy(at + em * (1.4 + 0.85j))}>{_text(label)}</text>")
        at += length
    return [*parts, "</g>"], at.imag + 2.2 * em


def _at(point: complex) -> str:
    return f"{point.real:.0f},{point.imag:.0f}"


def _xy(point: complex, prefix: str = "") -> str:
    return f'{prefix}x="{point.real:.0f}" {prefix}y="{point.imag:.0f}"'


def _text(text: str) -> str:
    """XML cannot hold control characters at all, not even escaped."""
    return escape("".join(letter if letter.isprintable() else " " for letter in text))
