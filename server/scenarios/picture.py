"""The board's background: which pictures are taken."""

from typing import Literal

from server.scenarios.problems import unreadable

MAX_PICTURE = 8 * 1024 * 1024

MediaType = Literal["image/png", "image/jpeg", "image/webp"]


def picture_type(content: bytes, place: str = "picture") -> MediaType:
    """Goes by the content and never by a name. Raises `ScenarioError` for any other file."""
    if len(content) > MAX_PICTURE:
        message = f"the picture is larger than {MAX_PICTURE // 2**20} MiB"
        raise unreadable(place, message, "scale it down, or save it as JPEG or WebP")
    if content.startswith(b"\x89PNG\r\n\x1a\n"):
        return "image/png"
    if content.startswith(b"\xff\xd8\xff"):
        return "image/jpeg"
    if content.startswith(b"RIFF") and content[8:12] == b"WEBP":
        return "image/webp"
    raise unreadable(place, "the picture is not PNG, JPEG or WebP", "save it as one of those")
