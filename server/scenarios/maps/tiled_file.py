"""A Tiled map's two formats, XML (.tmx) and JSON (.tmj), read into one shape."""

from typing import Annotated, Literal
from xml.etree.ElementTree import Element, ParseError

import msgspec
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring
from msgspec import Meta, Struct

from server.scenarios.problems import quoted, unreadable
from server.scenarios.text import TextFile

Extent = Annotated[int, Meta(ge=0, le=30_000)]
Offset = Annotated[int, Meta(ge=-15_000, le=15_000)]
Pixels = Annotated[int, Meta(ge=1, le=10_000)]
TileData = str | list[Annotated[int, Meta(ge=0, lt=2**32)]]


class Chunk(Struct):
    data: TileData
    width: Extent
    height: Extent
    x: Offset = 0
    y: Offset = 0


class Layer(Struct):
    type: str
    name: str = ""
    visible: bool = True
    width: Extent | None = None
    height: Extent | None = None
    encoding: Literal["csv", "base64"] = "csv"
    compression: Literal["", "zlib", "gzip", "zstd"] = ""
    data: TileData | None = None
    chunks: list[Chunk] = []
    layers: list["Layer"] = []


class TiledMap(Struct):
    width: Extent
    height: Extent
    layers: list[Layer]
    staggeraxis: Literal["x", "y"]
    staggerindex: Literal["odd", "even"]
    tilewidth: Pixels = 32
    tileheight: Pixels = 32
    hexsidelength: Annotated[int, Meta(ge=0, le=10_000)] = 16


def map_from_json(name: str, content: dict[str, object]) -> TiledMap:
    orientation = content.get("orientation")
    if orientation != "hexagonal":
        message = f"the map's orientation is {quoted(orientation)}"
        raise unreadable(name, message, "only hexagonal Tiled maps are read")
    try:
        return msgspec.convert(content, TiledMap, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise unreadable(name, f"not a Tiled map ({error})", "save it again from Tiled") from None
    except RecursionError:
        raise unreadable(name, "the layers are nested too deeply") from None


def map_from_xml(file: TextFile) -> TiledMap:
    try:
        root = fromstring(file.text.lstrip())
        if root.tag != "map":
            message = f"the XML holds {quoted(root.tag)}, not a Tiled map"
            raise unreadable(
                file.name, message, "use the map's .tmx file, or a table as CSV or xlsx"
            )
        return map_from_json(file.name, {**root.attrib, "layers": _layers(root)})
    except DefusedXmlException:
        message = "the file declares XML entities, which are refused"
        raise unreadable(file.name, message, "save it again from Tiled") from None
    except (ParseError, ValueError) as error:
        raise unreadable(
            file.name, f"not valid XML ({error})", "save it again from Tiled"
        ) from None
    except RecursionError:
        raise unreadable(file.name, "the layers are nested too deeply") from None


def _layers(parent: Element) -> list[dict[str, object]]:
    layers: list[dict[str, object]] = []
    for element in parent:
        if element.tag == "group":
            layers.append({**element.attrib, "type": "group", "layers": _layers(element)})
        elif element.tag == "layer" and (data := element.find("data")) is not None:
            layer: dict[str, object] = {**element.attrib, **data.attrib, "type": "tilelayer"}
            chunks = data.findall("chunk")
            if chunks:
                layer["chunks"] = [{**chunk.attrib, "data": _tiles(chunk)} for chunk in chunks]
            elif tiles := _tiles(data):
                layer["data"] = tiles
            layers.append(layer)
    return layers


def _tiles(element: Element) -> str:
    listed = [tile.get("gid", "0") for tile in element.findall("tile")]
    return ",".join(listed) if listed else (element.text or "").strip()
