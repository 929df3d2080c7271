"""What one face of the drift die does. The roll and the forecast both read it."""

from events.values import Motion, Value
from server.rules.action_types import DriftResult

DRIFT_DIE = 6


class DriftStep(Value, frozen=True):
    """`wound` is what is added to a further d6 on the damage table, if one is rolled."""

    result: DriftResult
    eido: int
    motion: Motion
    wound: int | None = None
