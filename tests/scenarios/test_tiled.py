import base64
import gzip
import json
import struct
import tracemalloc
import zlib

import pytest

from server.scenarios.maps.tiled_layers import zstd
from tests.scenarios.samples import board_of, first_problem, upload

# A map of 3 × 3, numbered 1 2 3 / 4 5 6 / 7 8 9. Each word is one Eido's neighbours, in order.
NEIGHBOURS = {
    ("y", "odd"): "24 1345 256 12578 234689 359 48 4579 568",
    ("y", "even"): "245 1356 26 157 124678 23589 458 5679 68",
    ("x", "odd"): "24 13456 26 1257 246789 2359 458 579 568",
    ("x", "even"): "245 135 256 1578 123468 3589 48 45679 68",
}
TILES = [1, 1, 2, 1, 2, 2, 1, 1, 1]
PACKED = struct.pack("<9I", *TILES)
COMPRESS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


def tmx(layers, axis="y", index="odd"):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<map orientation="hexagonal" width="3" height="3"'
        f' tilewidth="28" tileheight="32" hexsidelength="16" staggeraxis="{axis}"'
        f' staggerindex="{index}"><tileset firstgid="1" source="elsewhere.tsx"/>{layers}</map>'
    )


def tmj(*layers, **changes):
    grid = {"orientation": "hexagonal", "staggeraxis": "y", "staggerindex": "odd"}
    return json.dumps(grid | {"width": 3, "height": 3, "layers": layers} | changes)


def layer(tiles=TILES, attributes=""):
    return (
        f'<layer {attributes}><data encoding="csv">\n{",".join(map(str, tiles))}\n</data></layer>'
    )


def encoded(packed, compression):
    return base64.b64encode(COMPRESS[compression](packed)).decode()


def plain_board():
    return board_of("a.tmx", tmx(layer()), [2])


def sea_of(board):
    return [eido["number"] for eido in board if eido["terrain"] == "sea"]


@pytest.mark.parametrize(("axis", "index"), NEIGHBOURS)
def test_each_stagger_mode_has_the_right_neighbours(axis, index):
    board = board_of("a.tmx", tmx(layer(), axis, index))
    listed = ["".join(map(str, eido["neighbours"])) for eido in board]
    assert listed == NEIGHBOURS[axis, index].split()


@pytest.mark.parametrize(("axis", "index"), NEIGHBOURS)
def test_hexagons_share_a_side_just_where_they_are_neighbours(axis, index):
    board = board_of("a.tmx", tmx(layer(), axis, index))
    corners = {eido["number"]: set(map(tuple, eido["outline"])) for eido in board}
    for eido in board:
        own = corners[eido["number"]]
        assert [near for near in corners if len(own & corners[near]) == 2] == eido["neighbours"]


def test_the_named_tiles_are_sea_however_they_are_flipped():
    flipped = [tile | 1 << 28 + at % 4 for at, tile in enumerate(TILES)]
    assert sea_of(board_of("a.tmx", tmx(layer(flipped)), [2])) == [3, 5, 6]


@pytest.mark.parametrize("compression", COMPRESS)
def test_base64_in_every_compression(compression):
    data = encoded(PACKED, compression)
    xml = f'<layer><data encoding="base64" compression="{compression}">\n {data}\n</data></layer>'
    fields = {"type": "tilelayer", "encoding": "base64", "compression": compression, "data": data}
    assert board_of("a.tmx", tmx(xml), [2]) == board_of_json(fields) == plain_board()


def board_of_json(*layers):
    return board_of("a.tmj", tmj(*layers, tilewidth=28), [2])


def test_tiles_as_elements_and_as_a_list():
    elements = "".join(f'<tile gid="{tile}"/>' for tile in TILES)
    assert board_of("a.tmx", tmx(f"<layer><data>{elements}</data></layer>"), [2]) == plain_board()
    assert board_of_json({"type": "tilelayer", "data": TILES}) == plain_board()


def test_the_topmost_visible_tile_decides_through_groups():
    island = layer([0, 0, 0, 0, 1, 0, 0, 0, 0])
    hidden = f'<group visible="0">{layer([1] * 9)}</group>' + layer([1] * 9, 'visible="0"')
    layers = f"{layer([2] * 9)}<group><group>{island}</group><objectgroup/></group>{hidden}"
    assert sea_of(board_of("a.tmx", tmx(layers), [2])) == [1, 2, 3, 4, 6, 7, 8, 9]


def test_chunks_join_into_one_map():
    chunks = [
        {"x": 0, "y": 0, "width": 3, "height": 2, "data": TILES[:6]},
        {"x": 0, "y": 2, "width": 4, "height": 1, "data": [*TILES[6:], 0]},
    ]
    assert board_of_json({"type": "tilelayer", "chunks": chunks}) == plain_board()


def test_chunks_left_of_and_above_the_origin_keep_their_stagger():
    chunk = f'<chunk x="-3" y="-3" width="3" height="3">{",".join("1" * 9)}</chunk>'
    board = board_of("a.tmx", tmx(f'<layer><data encoding="csv">{chunk}</data></layer>'))
    assert [eido["number"] for eido in board] == [1, 2, 3, 7, 8, 9, 13, 14, 15]
    assert board[0]["neighbours"] == [2, 7, 8]  # Row −3 is odd, and so is shifted.


def test_a_tile_with_no_neighbour_is_left_out_with_a_notice():
    read = upload("a.tmx", tmx(layer([1, 2, 0, 0, 0, 0, 0, 0, 1])), [2])
    assert [eido["number"] for eido in read.document["eidos"]] == [1, 2]
    assert list(map(str, read.notices)) == [
        "a.tmx, column 2, row 2: tile 9 has no neighbour, and is left out"
    ]


@pytest.mark.parametrize("sea_tiles", [[], [14]])
def test_without_a_sea_the_notice_lists_the_tiles_to_choose_from(sea_tiles):
    (notice,) = upload("a.tmx", tmx(layer()), sea_tiles).notices
    assert notice.suggestion.endswith("The map uses 1 (6×), 2 (3×)")


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_no_more_is_decompressed_than_the_layer_holds(compression):
    data = encoded(bytes(20_000_000), compression)
    text = tmj(
        {"type": "tilelayer", "encoding": "base64", "compression": compression, "data": data}
    )
    upload("warm.tmj", text)
    tracemalloc.start()
    try:
        problem = first_problem("a.tmj", text)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert "need 9 tiles, and there are more" in problem
    assert peak < 5_000_000


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('<!DOCTYPE map [<!ENTITY a "b">]><map>&a;</map>', "XML entities"),
        ('<!DOCTYPE map [<!ENTITY a SYSTEM "beside.txt">]><map>&a;</map>', "XML entities"),
        ("<tileset/>", "not a Tiled map"),
        ("<map>\n<layer></map>", "line 2"),
        (tmx("<group>" * 2000 + "</group>" * 2000), "nested too deeply"),
        (tmx(layer()).replace("hexagonal", "isometric"), "only hexagonal"),
        (tmx(layer(TILES[:8])), "need 9 tiles, and there are 8"),
        (tmx(layer([0] * 9)), "no tiles"),
        (tmx(layer(["x"] * 9)), "cannot be decoded"),
        (tmx(layer(attributes='width="30000" height="30000"')), "more than 4,000,000 cells"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_map_is_refused_with_its_cause(text, expected):
    assert expected in first_problem("a.tmx", text)
