"""The spellings that people use for fields and terrains."""

import re
import unicodedata
from collections.abc import Mapping
from types import MappingProxyType

from events.values import Terrain

_LONGEST_WORD = 200

# English, Galician, Spanish and Russian.
_TERRAINS: Mapping[Terrain, str] = {
    "land": "land, terra, tierra, суша, земля",
    "cliff": (
        "cliff, cliffs, rocky cliff, cantil, cantil rochoso, acantilado, acantilado rochoso,"
        " acantilado rocoso, утёс, скала, скалы, обрыв, скалистый утёс"
    ),
    "gorse": (
        "gorse, gorse cliff, toxo, toxos, toxeira, toxal, cantil de toxos, cantil con toxos, tojo,"
        " tojos, tojal, aulaga, acantilado de tojos, acantilado con tojos, дрок, утёсник,"
        " утёс с дроком"
    ),
    "sea": "sea, mar, море",
    "reef": (
        "reef, reefs, dangerous coast, arrecife, recife, costa perigosa, costa peligrosa, риф,"
        " рифы, опасный берег"
    ),
}

_FIELDS: Mapping[str, str] = {
    "neighbours": "neighbors, neighbour, neighbor, veciños, vecinos, соседи",
    "number": "número, номер",
    "terrain": "terreo, terreno, местность",
    "name": "nome, nombre, название",
    "region": "rexión, región, регион",
    "armour": "armor",
}


def folded(word: str) -> str:
    """Without letter case, accents or stray spaces, and with `_` between its parts."""
    letters = unicodedata.normalize("NFKD", word.strip()[:_LONGEST_WORD].casefold())
    # Mn is accents; Cf is the marks of no width that come along with pasted text.
    plain = "".join(one for one in letters if unicodedata.category(one) not in ("Mn", "Cf"))
    return re.sub(r"[\s_-]+", "_", plain.strip())


_TERRAIN_BY_WORD = MappingProxyType(
    {folded(word): terrain for terrain, words in _TERRAINS.items() for word in words.split(",")}
)
_FIELD_BY_WORD = MappingProxyType(
    {folded(word): field for field, words in _FIELDS.items() for word in words.split(",")}
)
TERRAIN_WORDS = tuple(word.strip() for words in _TERRAINS.values() for word in words.split(","))


def terrain_named(word: str) -> Terrain | None:
    return _TERRAIN_BY_WORD.get(folded(word))


def field_named(word: str) -> str:
    """The field that a key or a column's heading stands for. It may be one that does not exist."""
    key = folded(word)
    return _FIELD_BY_WORD.get(key, key)
