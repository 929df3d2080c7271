"""Whose eyes: the one filter that every secret passes on its way out."""

from events import audience
from events.values import Value


class Reader(Value, frozen=True):
    """What one seat may read. The default is a spectator, who reads no secret."""

    gm: bool = False
    audiences: frozenset[str] = frozenset()

    def may_read(self, secret_audience: str) -> bool:
        if secret_audience == audience.SERVER:
            return False
        return self.gm or secret_audience in self.audiences


GM = Reader(gm=True)
SPECTATOR = Reader()
