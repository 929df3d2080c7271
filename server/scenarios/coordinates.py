"""The log holds whole numbers only, so fractional coordinates are scaled, all by one factor."""

import math
from collections.abc import Sequence

from events.scenario import Picture
from events.values import MAX_COORDINATE
from server.scenarios.draft import DraftEido, DraftPicture

FINE_ENOUGH = 100_000
"""Once the board is this many units across, what is left of a fraction cannot be seen."""

MOST_DECIMALS = 300


def scale_for(eidos: Sequence[DraftEido], picture: DraftPicture | None) -> float:
    """The least power of ten that makes every coordinate whole, or its fraction invisible."""
    xs = [eido.x for eido in eidos if eido.x is not None]
    ys = [eido.y for eido in eidos if eido.y is not None]
    for eido in eidos:
        for x, y in eido.outline:
            xs.append(x)
            ys.append(y)
    across = max(_span(xs), _span(ys))
    values = xs + ys
    if picture is not None:
        values += [picture.x, picture.y, picture.width, picture.height]
        across = across or max(picture.width, picture.height)
    fractions = [value for value in values if value % 1]
    if not fractions:
        return 1
    largest = max(map(abs, values))
    for decimals in range(MOST_DECIMALS):
        scale = 10.0**decimals
        if across * scale >= FINE_ENOUGH or largest * scale * 10 > MAX_COORDINATE:
            break
        if all(math.isclose(value * scale, round(value * scale)) for value in fractions):
            break
    return scale


def scaled_picture(picture: DraftPicture, scale: float) -> Picture:
    return Picture(
        digest=picture.digest,
        media_type=picture.media_type,
        width=max(1, round(picture.width * scale)),
        height=max(1, round(picture.height * scale)),
        x=round(picture.x * scale),
        y=round(picture.y * scale),
    )


def _span(values: Sequence[float]) -> float:
    return max(values) - min(values) if values else 0
