"""The shape of an answer to `actions`: what a character can do, how likely it is, and why not."""

from typing import Literal

from events.commands import CharacterCommand
from events.values import Value

Cost = Literal["free", "move", "standard", "attack", "full_round"]
DriftResult = Literal["gentle", "carried", "crash", "splash", "drown", "swim", "stay", "ashore"]


class Chance(Value, frozen=True):
    """`exact` is a fraction such as `11/20`, as text because its terms can be very large."""

    value: float
    exact: str


class Offer(Value, frozen=True):
    """A command that would be accepted as it stands. `chance` is null where nothing can fail."""

    command: CharacterCommand
    rule: str
    cost: Cost
    chance: Chance | None


class RuledOut(Value, frozen=True):
    """A command and the refusal that it would get. `reason` and `values` let a page translate."""

    command: CharacterCommand
    code: str
    rule: str | None
    message: str
    reason: str
    values: dict[str, str | int]


class Reach(Value, frozen=True):
    """An Eido that the movement roll reaches, and a shortest path to it."""

    eido: int
    path: tuple[int, ...]


class FaceForecast(Value, frozen=True):
    face: int
    eido: int
    result: DriftResult


class EidoForecast(Value, frozen=True):
    eido: int
    chance: Chance


class Forecast(Value, frozen=True):
    """`faces` is the next drift die. The rest is how the drifting ends.

    It ends on the ground, swimming, or by going under, and `eidos` counts all three. `unsettled`
    is what they leave: a drift that never ends, or that goes on past the forecast's horizon.
    """

    faces: tuple[FaceForecast, ...]
    eidos: tuple[EidoForecast, ...]
    wound: Chance
    drowning: Chance
    unsettled: Chance


class Actions(Value, frozen=True):
    offers: tuple[Offer, ...]
    ruled_out: tuple[RuledOut, ...]
    reach: tuple[Reach, ...]
    forecast: Forecast | None
