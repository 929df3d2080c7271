"""What `actions` costs where it has the most odds to work out."""

import statistics
from collections.abc import Iterator
from functools import partial
from time import perf_counter

import msgspec

from benchmarks.logs import Writer, ring
from benchmarks.runs import Effort, Runs, alternate
from benchmarks.servers import Figures
from events import commands
from projections.game import Game
from server.rules.actions import actions
from server.scenarios.reader import read_scenario

WRESTLERS = 8
CALLS = 200


def grapple(effort: Effort) -> Runs:
    """`actions` in an eight-way grapple, with the encoding of its answer."""
    return alternate(effort, {"eight-way grapple": partial(_time_actions, _tangled())})


def _time_actions(game: Game) -> Figures:
    times = []
    for _ in range(CALLS):
        started = perf_counter()
        found = actions(game, game.turn.character)
        encoded = msgspec.json.encode(found)
        times.append(1000 * (perf_counter() - started))
    return {
        "p50_ms": statistics.median(times),
        "worst_ms": max(times),
        "offers": len(found.offers),
        "ruled_out": len(found.ruled_out),
        "bytes": len(encoded),
    }


def _tangled() -> Game:
    """Seven small wrestlers all hold a larger one, whose turn it is."""
    scenario = ring() | {"characters": list(_wrestlers()), "options": {"event_roll": False}}
    writer = Writer(read_scenario(scenario))
    while True:
        game = writer.timeline.now.game
        actor = game.characters[game.turn.character]
        if actor.id == "w0" and len(actor.grappling) == WRESTLERS - 1:
            return game
        if actor.id != "w0" and not actor.grappling:
            writer.send(commands.Grapple(actor.id, "w0"))
        writer.send(commands.EndTurn(actor.id))


def _wrestlers() -> Iterator[dict[str, object]]:
    for number in range(WRESTLERS):
        knife = {"id": f"knife{number}", "kind": "weapon", "grip": "light", "damage": "1d4"}
        yield {
            "id": f"w{number}",
            "eido": 0,
            "size": "small" if number else "medium",
            "base_attack": 6 + number,
            "hit_points": 100,
            "feats": ["improved_grapple"],
            "items": [knife | {"carried": "held"}, {"id": f"purse{number}"}],
        }
