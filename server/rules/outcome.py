"""What a decision yields: events, some of them for a few eyes only."""

from events.record import Event
from events.values import Value

RULES_VERSION = 1
"""Raised whenever the same state, command and dice would give other events than before."""


class Secretly(Value, frozen=True):
    event: Event
    audience: str


Outcome = Event | Secretly


class SecretsLacking(Exception):
    """The decision turns on a secret that this state was folded without."""
