"""The commented scenario that `errante init` writes."""

import json
from collections.abc import Collection, Sequence
from importlib.resources import files
from string import Template

from events.scenario import Eido
from events.values import SEA_TERRAINS

_OWN_BOARD = """\
# The board. For a larger one, replace this list with a spreadsheet or a map beside this file:
#   board = "islet.csv"
# Terrains: land, cliff, gorse, sea, reef. A link named on either side runs both ways.
# The wind blows to an Eido's highest or lowest neighbour, so the numbering matters.
eidos = [
  { number = 1, terrain = "land", neighbours = [2, 3, 5], name = "Cottage", region = "Meadows" },
  { number = 2, terrain = "land", neighbours = [1, 3, 4, 5], name = "Orchard", region = "Meadows" },
  { number = 3, terrain = "gorse", neighbours = [1, 2, 4, 6], name = "Yellow Brow" },
  { number = 4, terrain = "cliff", neighbours = [2, 3, 6, 7], name = "Gull Point" },
  { number = 5, terrain = "sea", neighbours = [1, 2, 7], name = "Harbour" },
  { number = 6, terrain = "reef", neighbours = [3, 4, 7], name = "Black Rocks" },
  { number = 7, terrain = "sea", neighbours = [4, 5, 6], name = "Open Water" },
]"""


def starter_scenario() -> str:
    return _filled(board=_OWN_BOARD, perch=4, home=1)


def starter_for_board(board_file: str, eidos: Sequence[Eido], sea_tiles: Collection[int]) -> str:
    """The same, on the GM's own map, with the characters placed on its land."""
    land = [eido for eido in eidos if eido.terrain not in SEA_TERRAINS] or list(eidos)
    perch = next((eido for eido in land if eido.terrain != "land"), land[len(land) // 2])
    beside = [eido for eido in land if eido.number in perch.neighbours]
    home = next((eido for eido in beside if eido.terrain == "land"), perch)
    lines = [
        "# The board, as a path from this file's folder.",
        f"board = {json.dumps(board_file, ensure_ascii=False)}",  # A TOML string is written alike.
    ]
    if sea_tiles:
        lines.append(f"sea_tiles = {sorted(sea_tiles)}")
    return _filled(board="\n".join(lines), perch=perch.number, home=home.number)


def _filled(*, board: str, perch: int, home: int) -> str:
    template = (files("server.scenarios") / "starter.template").read_text(encoding="utf-8")
    return Template(template).substitute(board=board, perch=perch, home=home)
