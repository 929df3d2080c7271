"""The host's side: opening tables."""

import base64
import io
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import IO, Self

from errante.client.connection import Connection, Dial, dial_websocket
from errante.client.errors import Refused
from errante.client.links import page_url, seat_link
from errante.client.wire import Message

PIECE = 256 * 1024
UPLOAD_TRIES = 3


@dataclass(frozen=True)
class Links:
    """A new table's id and its links, each ready for `Client`. `players` is by character."""

    table: str
    gm: str = field(repr=False)
    spectator: str = field(repr=False)
    players: dict[str, str] = field(repr=False)


class Host:
    """Holds the host key.

    async with Host(url, key) as host:
        links = await host.create("cliff-edge")
    """

    def __init__(
        self, url: str, key: str, *, patience: float | None = 60, dial: Dial = dial_websocket
    ) -> None:
        self._url = page_url(url)
        self._key = key
        self._connection = Connection(url, patience=patience, dial=dial)

    async def __aenter__(self) -> Self:
        await self._connection.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._connection.close()

    async def create(self, scenario: str | Mapping[str, object], *, picture: bytes = b"") -> Links:
        """Opens a table on a bundled scenario's name, or on a scenario."""
        if picture:
            created = await self.request_with(io.BytesIO(picture), "create", scenario=scenario)
        else:
            created = await self.request("create", scenario=scenario)
        table, tokens = created["table"], created["tokens"]
        return Links(
            table=table,
            gm=seat_link(self._url, table, tokens["gm"]),
            spectator=seat_link(self._url, table, tokens["spectator"]),
            players={
                character: seat_link(self._url, table, token)
                for character, token in tokens["players"].items()
            },
        )

    async def request(self, type: str, **fields: object) -> Message:
        """Any request that takes the host key, and its reply."""
        return await self._connection.request({"type": type, "key": self._key, **fields})

    async def request_with(self, file: IO[bytes], type: str, **fields: object) -> Message:
        """Uploads a file, and then sends the request that reads it."""
        tries_left = UPLOAD_TRIES
        while True:
            try:
                await self._upload(file)
                return await self.request(type, **fields)
            except Refused as refused:
                # An upload belongs to its connection, and is lost with it.
                tries_left -= 1
                if refused.reply.get("reason") != "protocol_nothing_uploaded" or not tries_left:
                    raise

    async def _upload(self, file: IO[bytes]) -> None:
        file.seek(0)
        offset = 0
        while (piece := file.read(PIECE)) or offset == 0:
            await self.request("upload", offset=offset, data=base64.b64encode(piece).decode())
            offset += len(piece)
            if not piece:
                return
