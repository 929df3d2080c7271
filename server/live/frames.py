"""The frames that every command needs, by RFC 6455, 5.2. All others are left to `websockets`.

Its parser can stop at any byte, and that costs as much as refereeing the command.
"""

import struct

import msgspec
from websockets.frames import Frame, Opcode

try:
    from websockets.speedups import apply_mask
except ImportError:
    from websockets.utils import apply_mask

_encode = msgspec.json.Encoder().encode

_WHOLE_TEXT = 0x80 | Opcode.TEXT
_MASKED = 0x80
_MASK_BYTES = 4
_TWO_BYTES_OF_SIZE = 126


def frame_of(message: object) -> bytes:
    payload = _encode(message)
    size = len(payload)
    if size < _TWO_BYTES_OF_SIZE:
        return struct.pack("!BB", _WHOLE_TEXT, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", _WHOLE_TEXT, _TWO_BYTES_OF_SIZE, size) + payload
    return Frame(Opcode.TEXT, payload).serialize(mask=False)


def short_text_in(data: bytes) -> bytes | None:
    """The message, if `data` is exactly one frame from a client, with a whole text under 64 KiB."""
    if len(data) < 2 + _MASK_BYTES or data[0] != _WHOLE_TEXT:
        return None
    size, mask_at = data[1] - _MASKED, 2
    if size == _TWO_BYTES_OF_SIZE:
        size, mask_at = data[2] << 8 | data[3], 4
    elif not 0 <= size < _TWO_BYTES_OF_SIZE:
        return None
    payload_at = mask_at + _MASK_BYTES
    if len(data) != payload_at + size:
        return None
    return apply_mask(data[payload_at:], data[mask_at:payload_at])


def least_size_of(frame: Frame) -> int:
    """The bytes that a client's frame took, or fewer if it wrote its size at needless length."""
    size = len(frame.data)
    return size + _MASK_BYTES + (2 if size < _TWO_BYTES_OF_SIZE else 4 if size < 2**16 else 10)
