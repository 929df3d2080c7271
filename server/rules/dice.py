"""What the rules ask of dice."""

from typing import Protocol


class Dice(Protocol):
    def roll(self, sides: int, purpose: str, character: str | None = None) -> int:
        """An open die, from 1 to `sides`, rolled for `character`."""

    def draw(self, sides: int, purpose: str) -> int:
        """A secret draw, from 1 to `sides`. Never physical, and never revealed to players."""
