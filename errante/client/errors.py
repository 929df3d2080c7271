"""What the client raises."""

from collections.abc import Mapping
from typing import Any


class ErranteError(Exception):
    """The base of both errors."""


class Refused(ErranteError):
    """The server said no, and nothing changed. `reply` is its whole message."""

    def __init__(self, reply: Mapping[str, Any]) -> None:
        super().__init__(reply)
        self.reply = reply
        self.code: str = reply["code"]
        self.message: str = reply["message"]
        self.rule: str | None = reply.get("rule")
        self.sides: int | None = reply.get("sides")
        self.purpose: str | None = reply.get("purpose")

    def __str__(self) -> str:
        return f"{self.message} ({self.rule})" if self.rule else self.message


class Unreachable(ErranteError):
    """The server, or its store, did not answer in time. A command's outcome is then unknown."""
