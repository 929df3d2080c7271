"""The dice of one record: drawn from a key that anyone can check, or rolled at a real table."""

import hmac
from collections.abc import Sequence

from events.record import Throw
from events.table import Die
from server.ledger.keys import commitment_to, derive, dice_key
from server.rules.refusal import Refusal

_RANGE = 2**32


class Faces:
    """The faces that follow from a key and a command's id."""

    def __init__(self, key: bytes, command_id: str) -> None:
        self.key = key
        self._command_id = command_id
        self._counter = 0

    def next(self, sides: int) -> int:
        while True:
            message = f"{self._command_id}:{self._counter}".encode()
            self._counter += 1
            value = int.from_bytes(hmac.digest(self.key, message, "sha256")[:4], "big")
            if value < _RANGE - _RANGE % sides:  # Anything above would favour the low faces.
                return value % sides + 1


class RecordDice:
    """Server dice. It remembers what fell, for the record."""

    def __init__(self, secret: str, keys_used: int, seq: int, command_id: str) -> None:
        self.rolls: list[Die] = []
        self.draws: list[Die] = []
        self._secret = secret
        self._keys_used = keys_used
        self._seq = seq
        self._command_id = command_id
        self._open: Faces | None = None
        self._hidden: Faces | None = None

    def roll(self, sides: int, purpose: str, character: str | None = None) -> int:
        if self._open is None:
            self._open = Faces(dice_key(self._secret, self._keys_used), self._command_id)
        face = self._open.next(sides)
        self.rolls.append(Die(sides, face, purpose, character))
        return face

    def draw(self, sides: int, purpose: str) -> int:
        if self._hidden is None:
            self._hidden = Faces(derive(self._secret, f"draw:{self._seq}"), self._command_id)
        face = self._hidden.next(sides)
        self.draws.append(Die(sides, face, purpose))
        return face

    def throw(self) -> Throw | None:
        """Reveals the key that was used, if one was, and commits to the one after it."""
        if self._open is None:
            return None
        following = dice_key(self._secret, self._keys_used + 1)
        return Throw(tuple(self.rolls), self._open.key.hex(), commitment_to(following))


class PhysicalDice(RecordDice):
    """Open dice are the faces that the sender rolled. Secret draws are still the server's."""

    def __init__(self, secret: str, seq: int, command_id: str, faces: Sequence[int]) -> None:
        super().__init__(secret, 0, seq, command_id)
        self._faces = faces

    def roll(self, sides: int, purpose: str, character: str | None = None) -> int:
        if len(self.rolls) == len(self._faces):
            whose = {} if character is None else {"character": character}
            raise Refusal("need_die", "table_need_die", sides=sides, purpose=purpose, **whose)
        face = self._faces[len(self.rolls)]
        if not 1 <= face <= sides:
            raise Refusal(
                "invalid", "table_no_such_face", position=len(self.rolls) + 1, sides=sides
            )
        self.rolls.append(Die(sides, face, purpose, character))
        return face

    def throw(self) -> Throw | None:
        if len(self.rolls) < len(self._faces):
            given, needed = len(self._faces), len(self.rolls)
            raise Refusal("invalid", "table_dice_left_over", given=given, needed=needed)
        return Throw(tuple(self.rolls)) if self.rolls else None
