"""The JSON Schema of a scenario file, for text editors.

`python -m server.scenarios.schema > docs/schemas/scenario.schema.json` writes it. It describes the
usual spelling of each field and word; the reader takes others too.
"""

import json
import sys
from typing import Annotated

import msgspec
from msgspec import Meta

from events.values import Value
from server.scenarios.draft import Draft, Length, Position


class PictureFile(Value, frozen=True):
    """The background, from a file or as base64, and the box that it fills on the board."""

    file: str = ""
    data: str = ""
    digest: str = ""
    media_type: str = ""
    x: Position = 0
    y: Position = 0
    width: Length | None = None
    height: Length | None = None


class _OnlyInFiles(Value, frozen=True):
    board: Annotated[str, Meta(description="A map, as a path from this file's folder.")]
    sea_tiles: Annotated[list[int], Meta(description="The global ids of a Tiled map's sea tiles.")]
    picture: str | PictureFile | None
    schema: str = msgspec.field(name="$schema")


def scenario_schema() -> str:
    _, definitions = msgspec.json.schema_components([Draft, _OnlyInFiles])
    scenario = definitions.pop("Draft")
    scenario["properties"] |= definitions.pop("_OnlyInFiles")["properties"]
    del definitions["DraftPicture"]
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **scenario,
        "title": "Errante scenario",
        "required": ["characters"],
        "oneOf": [{"required": ["eidos"]}, {"required": ["board"]}],
        "$defs": definitions,
    }
    text = json.dumps(msgspec.to_builtins(schema), indent=2)
    return text.replace("DraftEido", "Eido") + "\n"


if __name__ == "__main__":
    sys.stdout.write(scenario_schema())
