"""The events that open a table."""

from msgspec.structs import replace

from events import audience
from events.overrules import Paused, Prepared
from events.record import FORMAT
from events.scenario import Scenario
from events.table import TableOpened
from projections.game import start_game
from server.rules.coins import hide_coins
from server.rules.dice import Dice
from server.rules.outcome import RULES_VERSION, Outcome
from server.rules.scene import Scene
from server.rules.turns import start_round


def opening_events(scenario: Scenario, dice: Dice) -> list[Outcome]:
    """The scenario has been checked, and its defaults filled."""
    in_play = tuple(sheet for sheet in scenario.characters if not sheet.reserve)
    reserves = tuple(sheet for sheet in scenario.characters if sheet.reserve)
    public = replace(scenario, characters=in_play, coins=(), regions=())
    opened = TableOpened(FORMAT, RULES_VERSION, public, coins=len(scenario.coins))

    scene = Scene(start_game(opened), dice)
    # Even when it is empty, so that its presence says nothing.
    scene.whisper(Prepared(scenario.coins, reserves, scenario.regions), audience.GM)
    hide_coins(scene, scenario.coins)
    start_round(scene, 1)
    if scenario.options.start_paused:
        scene.emit(Paused())
    return [opened, *scene.outcomes]
