"""How the time to read a board grows with its size: `python benchmarks/scenario_loading.py`."""

import json
import math
import time
from collections.abc import Callable, Sequence
from functools import partial

import msgspec

from events.scenario import Eido
from server.scenarios.maps.delimited import write_delimited
from server.scenarios.maps.workbook import write_workbook
from server.scenarios.reader import read_scenario
from server.scenarios.upload import read_upload

SIZES = (1_000, 10_000)
RUNS = 3


def tiled_map(size: int) -> bytes:
    width = next(columns for columns in range(math.isqrt(size), size) if size % columns == 0)
    layer = {"type": "tilelayer", "data": [1 + index % 2 for index in range(size)]}
    grid = {"orientation": "hexagonal", "staggeraxis": "y", "staggerindex": "odd"}
    return json.dumps(grid | {"width": width, "height": size // width, "layers": [layer]}).encode()


def azgaar_cells(eidos: Sequence[Eido]) -> bytes:
    features = [
        {
            "geometry": {"coordinates": [[[x / 100, -y / 100] for x, y in eido.outline]]},
            "properties": {"id": eido.number, "type": "island", "neighbors": eido.neighbours},
        }
        for eido in eidos
    ]
    return json.dumps({"features": features}).encode()


def toml_scenario(eidos: Sequence[Eido]) -> bytes:
    lines = ['characters = [{ id = "pip", eido = 1 }]']
    for eido in eidos:
        lines.append("[[eidos]]")
        fields = msgspec.to_builtins(eido)
        lines += [f"{key} = {json.dumps(value)}" for key, value in fields.items()]
    return "\n".join(lines).encode()


def read_soundly(name: str, content: bytes) -> None:
    if problems := read_upload(name, content, [2]).problems:
        raise SystemExit(str(problems[0]))


def readers(size: int) -> dict[str, Callable[[], object]]:
    tiled = tiled_map(size)
    board = read_upload("map.tmj", tiled, [2]).document or {}
    document = {"eidos": board["eidos"], "characters": [{"id": "pip", "eido": 1}]}
    eidos = read_scenario(document).eidos
    files = {
        "scenario.json": json.dumps(document).encode(),
        "scenario.toml": toml_scenario(eidos),
        "board.csv": write_delimited(eidos),
        "board.xlsx": write_workbook(eidos),
        "cells.geojson": azgaar_cells(eidos),
        "map.tmj": tiled,
    }
    from_files = {name: partial(read_soundly, name, content) for name, content in files.items()}
    return {"over the socket": partial(read_scenario, document), **from_files}


def least_seconds(read: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        read()
        times.append(time.process_time() - start)
    return min(times)


if __name__ == "__main__":
    for size in SIZES:
        for name, read in readers(size).items():
            seconds = least_seconds(read)
            each = seconds / size * 1e6
            print(f"{size:>6} Eidos  {name:<16} {seconds:6.2f} s  {each:4.0f} µs each", flush=True)
