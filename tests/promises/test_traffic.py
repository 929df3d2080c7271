"""Real traffic, of every kind of request and message, fits the published schemas."""

import base64
import json

from jsonschema import Draft202012Validator

from scripts.schemas import FOLDER
from tests.live.room import Room
from tests.promises.test_golden import GOLDEN
from tests.support.server_process import HOST_KEY, ServerProcess

WITHOUT_FIELDS = [
    "view",
    "ping",
    "links",
    "timeline",
    "rewind_preview",
    "verify",
    "export",
    "report",
    "fork",
]


def assert_fits_and_covers(messages, name):
    schema = json.loads((FOLDER / f"{name}.schema.json").read_text())
    by_type = {}
    for choice in schema["anyOf"]:
        tag = schema["$defs"][choice["$ref"].split("/")[-1]]["properties"]["type"]["enum"][0]
        by_type[tag] = Draft202012Validator(choice | {"$defs": schema["$defs"]})
    for message in messages:
        by_type[message["type"]].validate(message)
    assert {message["type"] for message in messages} == by_type.keys()


async def test_every_request_and_message_fits_its_schema(tmp_path):
    export = base64.b64encode((GOLDEN / "export-gm.jsonl").read_bytes()).decode()
    with ServerProcess(tmp_path) as server:
        async with Room(server) as room:
            peer = await room.connect()
            await peer.create("cliff-edge")
            await peer.ask("check", key=HOST_KEY, scenario="cliff-edge")
            await peer.ask("upload", key=HOST_KEY, offset=0, data=export)
            imported = await peer.ask("import", key=HOST_KEY)
            for request in ("tables", "scenarios"):
                await peer.ask(request, key=HOST_KEY)
            token = imported["tokens"]["gm"]
            await peer.ask("join", table=imported["table"], token=token, after=0, presence=True)
            await peer.do("Rewind", to=1)
            await peer.do("Place", "a", eido=7, motion="air")
            await peer.attempt({"type": "EndTurn", "character": "b"})
            await peer.ask("actions", character="a")
            await peer.ask("actions", character="a", at=1)
            await peer.ask("history", after=3, limit=2)
            await peer.ask("qr", text="a link")
            for request in WITHOUT_FIELDS:
                assert (await peer.ask(request))["type"] != "refused", request
    assert_fits_and_covers(peer.sent, "requests")
    assert_fits_and_covers([json.loads(frame) for frame in peer.frames], "messages")
