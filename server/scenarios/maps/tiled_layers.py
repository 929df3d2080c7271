"""The tiles on a Tiled map's layers, however they are encoded."""

import base64
import struct
import sys
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from events.values import MAX_EIDOS
from server.scenarios.maps.tiled_file import Chunk, Layer, TiledMap
from server.scenarios.problems import quoted, unreadable

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MAX_CELLS = 4_000_000
"""Over all layers, empty cells included. It bounds what is decompressed, at 4 bytes a cell."""

WITHOUT_FLIPS = 0x0FFF_FFFF
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


class Hex(NamedTuple):
    row: int
    column: int


def visible_layers(layers: Sequence[Layer]) -> Iterator[Layer]:
    """The tile layers from the bottom up, without those that are hidden or in a hidden group."""
    waiting = list(reversed(layers))
    while waiting:
        layer = waiting.pop()
        if layer.visible and layer.type == "group":
            waiting += reversed(layer.layers)
        elif layer.visible and layer.type == "tilelayer":
            yield layer


def topmost_tiles(name: str, tiled: TiledMap) -> dict[Hex, int]:
    tiles: dict[Hex, int] = {}
    cells = 0
    for layer in visible_layers(tiled.layers):
        place = f"{name}, layer {quoted(layer.name)}"
        for chunk in _chunks(layer, tiled):
            cells += chunk.width * chunk.height
            if cells > MAX_CELLS:
                raise unreadable(place, f"the layers have more than {MAX_CELLS:,} cells in all")
            for index, flagged in enumerate(_tile_ids(place, layer, chunk)):
                if tile := flagged & WITHOUT_FLIPS:
                    row, column = divmod(index, chunk.width)
                    tiles[Hex(chunk.y + row, chunk.x + column)] = tile
                    if len(tiles) > MAX_EIDOS:
                        raise unreadable(place, f"the map has more than {MAX_EIDOS:,} tiles")
    return tiles


def _chunks(layer: Layer, tiled: TiledMap) -> list[Chunk]:
    if layer.data is None:
        return layer.chunks
    return [Chunk(layer.data, layer.width or tiled.width, layer.height or tiled.height)]


def _tile_ids(place: str, layer: Layer, chunk: Chunk) -> Sequence[int]:
    count = chunk.width * chunk.height
    ids: Sequence[int]
    try:
        if isinstance(chunk.data, list):
            ids = chunk.data
        elif layer.encoding == "csv":
            ids = [int(tile) for tile in chunk.data.strip().rstrip(",").split(",", count)]
        else:
            packed = base64.b64decode("".join(chunk.data.split()), validate=True)
            plain = _unpacked(packed, layer.compression, limit=count * 4 + 4)
            ids = [tile for (tile,) in struct.iter_unpack("<I", plain)]
    except (ValueError, struct.error, zlib.error, zstd.ZstdError) as error:
        message = f"the tiles cannot be decoded ({str(error)[:100]})"
        raise unreadable(place, message, "save the map again from Tiled") from None
    if len(ids) != count:
        held = "more" if len(ids) > count else len(ids)
        message = f"{chunk.width} × {chunk.height} cells need {count} tiles, and there are {held}"
        raise unreadable(place, message, "save the map again from Tiled")
    if ids and not 0 <= min(ids) <= max(ids) < 2**32:
        raise unreadable(place, "a tile's id is out of range", "save the map again from Tiled")
    return ids


def _unpacked(packed: bytes, compression: str, limit: int) -> bytes:
    """Never more than `limit` bytes, however much the data would inflate to."""
    if not compression:
        return packed[:limit]
    stream = zstd.ZstdDecompressor() if compression == "zstd" else zlib.decompressobj(_ZLIB_OR_GZIP)
    plain = stream.decompress(packed, limit)
    if len(plain) < limit and not stream.eof:
        raise ValueError("the data is cut short")
    return plain
