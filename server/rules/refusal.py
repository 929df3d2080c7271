"""Saying no, in a way that a program can act on and a page can translate."""

from typing import Literal

from projections.catalogue import refusal_text

Code = Literal[
    "rate_limited",
    "too_large",
    "invalid",
    "unauthorized",
    "id_reused",
    "forbidden",
    "stale",
    "game_over",
    "paused",
    "not_your_turn",
    "must_drift",
    "gagged",
    "pinned",
    "pinning",
    "grappling",
    "illegal",
    "no_action_left",
    "need_die",
    "diverged",
    "damaged",
    "server_error",
    "unavailable",
]


class Refusal(Exception):
    """`reason` names a sentence in the catalogue of refusals, and `values` fill its gaps."""

    def __init__(
        self, code: Code, reason: str, rule: str | None = None, /, **values: str | int
    ) -> None:
        self.code = code
        self.reason = reason
        self.rule = rule
        self.values = values

    def __str__(self) -> str:
        return refusal_text(self.reason).format_map(self.values)
