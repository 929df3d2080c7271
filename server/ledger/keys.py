"""Everything that derives from a table's two secrets: dice keys, salts and seats' tokens."""

import hmac
import secrets
from hashlib import sha256

from events.table import SecretsMade
from projections.table import Seat, TableState


def new_secrets() -> SecretsMade:
    return SecretsMade(dice=secrets.token_hex(32), tokens=secrets.token_hex(32))


def secrets_of(table: TableState) -> SecretsMade:
    assert table.secrets is not None, "only a table loaded from a store can be played"
    return table.secrets


def derive(secret: str, label: str) -> bytes:
    return hmac.digest(bytes.fromhex(secret), label.encode(), "sha256")


def dice_key(secret: str, number: int) -> bytes:
    return derive(secret, f"key:{number}")


def commitment_to(key: bytes) -> str:
    return sha256(key).hexdigest()


def token_of(table: TableState, seat: Seat) -> str:
    return derive(secrets_of(table).tokens, f"token:{seat.generation}:{seat.id}")[:16].hex()


def seat_with(table: TableState, token: str) -> Seat | None:
    """Every seat is compared, in constant time, so that the time taken tells nothing."""
    found = None
    for seat in table.seats.values():
        if hmac.compare_digest(token_of(table, seat).encode(), token.encode()):
            found = seat
    return found
