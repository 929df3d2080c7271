"""From a frame's bytes to a request, or to a refusal that names what is wrong with it."""

import msgspec

from server.live import limits
from server.live.request_union import Request
from server.live.requests import Check, Create
from server.rules.refusal import Refusal

_decode_request = msgspec.json.Decoder(Request).decode
_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
_MAX_CAUSE = 300


class _Envelope(msgspec.Struct):
    id: str


def decode_request(message: bytes, *, text: bool = True) -> Request:
    if len(message) > limits.MAX_SCENARIO_REQUEST:
        raise _too_large(message, limits.MAX_SCENARIO_REQUEST)
    if not text:
        raise Refusal("invalid", "protocol_binary")
    try:
        request: Request = _decode_request(message)
    except _UNREADABLE as error:
        if len(message) > limits.MAX_REQUEST:
            raise _too_large(message, limits.MAX_REQUEST) from None
        raise _refusal_for(error) from None
    if len(message) > limits.MAX_REQUEST and not isinstance(request, (Create, Check)):
        raise _too_large(message, limits.MAX_REQUEST)
    return request


def decode_document(encoded: msgspec.Raw) -> object:
    """A part of a request that was left undecoded, such as a scenario."""
    try:
        return msgspec.json.decode(encoded)
    except _UNREADABLE as error:
        raise _refusal_for(error) from None


def id_in(message: bytes) -> str | None:
    """The id of a request that could not be decoded as a whole, if one can be read."""
    try:
        found = msgspec.json.decode(message, type=_Envelope).id
    except _UNREADABLE:
        return None
    return found if len(found) <= 64 else None


def _too_large(message: bytes, limit: int) -> Refusal:
    return Refusal("too_large", "protocol_request_too_large", size=len(message), limit=limit)


def _refusal_for(error: Exception) -> Refusal:
    if isinstance(error, RecursionError):
        return Refusal("invalid", "protocol_too_deep")
    cause = str(error)
    if len(cause) > _MAX_CAUSE:  # It can quote the client's own text, and ends with the place.
        cause = f"{cause[: _MAX_CAUSE // 2]}…{cause[-_MAX_CAUSE // 2 :]}"
    if not isinstance(error, msgspec.ValidationError):
        return Refusal("invalid", "protocol_not_json", cause=cause)
    if " of length <= " in cause and "`$.command." in cause:
        return Refusal("too_large", "protocol_field_too_long", cause=cause)
    return Refusal("invalid", "protocol_malformed", cause=cause)
