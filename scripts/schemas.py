"""Writes docs/schemas from the msgspec types: `python -m scripts.schemas`."""

import json
from pathlib import Path
from typing import Any, get_args

import msgspec

from events.record import Record, Secret
from server.live.replies import PROTOCOL, Commit, Presence, Refused, Reply
from server.live.request_union import Request

FOLDER = Path(__file__).parents[1] / "docs" / "schemas"
DIALECT = "https://json-schema.org/draft/2020-12/schema"

Schema = dict[str, Any]


def server_messages() -> tuple[type, ...]:
    import server.live.dispatch  # noqa: F401  # With it come all the replies.

    return (Commit, Presence, Refused, *sorted(Reply.__subclasses__(), key=lambda t: t.__name__))


def requests_schema() -> Schema:
    schema = _one_of("What a client sends to Errante", get_args(Request))
    for request in ("Create", "Check"):
        schema["$defs"][request]["properties"]["scenario"] = {
            "description": "A bundled name, or a scenario as in scenario.schema.json.",
            "type": ["string", "object"],
        }
    return schema


def messages_schema() -> Schema:
    """Clients must ignore fields that they do not know, so this one allows them."""
    schema = _one_of("What Errante sends to a client", server_messages(), Record, Secret)
    definitions = schema["$defs"]
    for definition in definitions.values():
        definition.pop("additionalProperties", None)
    commit = definitions["Commit"]["properties"]
    commit["record"] = _reference("Record")
    commit["secrets"] = {"type": "array", "items": _reference("Secret")}
    replaced = {"anyOf": [_reference("CharacterView"), {"type": "null"}]}
    characters = {"type": "object", "additionalProperties": replaced}
    parts = definitions["View"]["properties"] | {"characters": characters}
    commit["changes"] = {"type": "object", "properties": parts}
    return schema


def record_schema() -> Schema:
    return _one_of("A record of Errante's log, or the body of a hidden event", (Record, Secret))


def asyncapi_document() -> Schema:
    sides = {
        "requests": {"action": "receive", "types": get_args(Request)},
        "messages": {"action": "send", "types": server_messages()},
    }
    messages = {
        kind.__name__: {
            "name": kind.__struct_config__.tag,
            "payload": {"$ref": f"{side}.schema.json#/$defs/{kind.__name__}"},
        }
        for side, sent in sides.items()
        for kind in sent["types"]
    }
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Errante",
            "version": str(PROTOCOL),
            "description": "One JSON object a text frame. A reply has its request's `id`.",
        },
        "defaultContentType": "application/json",
        "servers": {"local": {"host": "127.0.0.1:8750", "protocol": "ws"}},
        "channels": {"socket": {"address": "/ws", "messages": messages}},
        "operations": {
            side: {
                "action": sent["action"],
                "channel": {"$ref": "#/channels/socket"},
                "messages": [
                    {"$ref": f"#/channels/socket/messages/{kind.__name__}"}
                    for kind in sent["types"]
                ],
            }
            for side, sent in sides.items()
        },
    }


def documents() -> dict[str, str]:
    """The text of each file, by its name."""
    built = {
        "asyncapi.json": asyncapi_document(),
        "messages.schema.json": messages_schema(),
        "record.schema.json": record_schema(),
        "requests.schema.json": requests_schema(),
    }
    return {name: json.dumps(document, indent=1) + "\n" for name, document in built.items()}


def _one_of(title: str, kinds: tuple[type, ...], *also_defined: type) -> Schema:
    references, definitions = msgspec.json.schema_components(
        (*kinds, *also_defined),
        ref_template="#/$defs/{name}",
        schema_hook=lambda _: {"description": "Any JSON value."},
    )
    choices = list(references[: len(kinds)])
    return {"$schema": DIALECT, "title": title, "anyOf": choices, "$defs": _portable(definitions)}


def _portable(schema: Any) -> Any:
    """Keeps to what AsyncAPI, which builds on draft 7 of JSON Schema, reads the same way."""
    if isinstance(schema, list):
        return [_portable(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    portable = {key: _portable(part) for key, part in schema.items()}
    portable.pop("discriminator", None)  # OpenAPI's. Each choice's own `type` says as much.
    if places := portable.pop("prefixItems", None):
        assert all(place == places[0] for place in places), "the drafts differ on mixed tuples"
        portable["items"] = places[0]
    return portable


def _reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


if __name__ == "__main__":
    for file_name, text in documents().items():
        (FOLDER / file_name).write_text(text, encoding="utf-8", newline="\n")
