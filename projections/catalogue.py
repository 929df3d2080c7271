"""The catalogues of sentences: a folder for each subject, and in it a file for each language."""

from functools import cache
from importlib.resources import files

import msgspec

LANGUAGES = ("en", "gl", "es", "ru")


@cache
def catalogue_bytes(subject: str, language: str) -> bytes:
    return (files("projections") / "languages" / subject / f"{language}.json").read_bytes()


@cache
def _refusals() -> dict[str, str]:
    decode = msgspec.json.Decoder(dict[str, str]).decode
    return decode(catalogue_bytes("refusals", "en")) | decode(catalogue_bytes("protocol", "en"))


def refusal_text(reason: str) -> str:
    """The English template of a refusal, whether the rules or the protocol gave it."""
    return _refusals()[reason]
