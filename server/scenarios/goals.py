"""Whether the coins can be found and brought home (E4, E6)."""

from collections.abc import Mapping

from events.scenario import CoinPlace, Eido, Scenario
from events.values import SEA_TERRAINS
from server.scenarios.links import Links, parts_of
from server.scenarios.problems import Findings, Path, quoted

LINK_IT = "link that part of the board to the rest"


def check_goals(scenario: Scenario, links: Links, findings: Findings) -> None:
    board = {eido.number: eido for eido in scenario.eidos if eido.number >= 0}
    part = parts_of(links)
    starts = {part[sheet.eido] for sheet in scenario.characters if sheet.eido in part}
    # With no readable start, every place would be called unreachable.
    reachable = {number for number in board if not starts or part[number] in starts}
    if len(reachable) < len(board):
        cut_off = sorted(board.keys() - reachable)
        message = f"no character can reach {len(cut_off)} of the Eidos, such as {cut_off[0]}"
        findings.notice(("eidos",), message)
    _check_homes(scenario, part, findings)
    _check_goal(scenario, findings)
    for index, coin in enumerate(scenario.coins):
        if coin.eido is not None:
            _check_placed_coin(coin, ("coins", index), board, reachable, findings)
        elif board:
            _check_random_coin(scenario, index, reachable, findings)
    _notice_crossings(scenario, links, reachable, findings)


def _check_homes(scenario: Scenario, part: Mapping[int, int], findings: Findings) -> None:
    for index, sheet in enumerate(scenario.characters):
        if sheet.home is None or sheet.eido is None:
            continue
        if sheet.home in part and sheet.eido in part and part[sheet.home] != part[sheet.eido]:
            findings.consequence(
                ("characters", index, "home"),
                f"home {sheet.home} is unreachable for {quoted(sheet.id)}, in Eido {sheet.eido}",
                f"{LINK_IT}, or choose another home",
            )


def _check_goal(scenario: Scenario, findings: Findings) -> None:
    goal = scenario.options.goal
    if goal == "open":
        return
    if not scenario.coins and not findings.is_faulty(("coins",)):
        message = f"the goal {goal!r} needs coins, and there are none"
        findings.problem(("options", "goal"), message, "add a coin, or use the goal 'open'")
    players = {index: sheet for index, sheet in enumerate(scenario.characters) if not sheet.npc}
    homeless = [
        index
        for index, sheet in players.items()
        if sheet.home is None and not findings.is_faulty(("characters", index, "home"))
    ]
    if scenario.characters and len(homeless) == len(players):
        message = f"the goal {goal!r} needs homes, and no player's character has one"
        findings.problem(("options", "goal"), message, "give each a home, or use the goal 'open'")
        return
    for index in homeless:
        message = f"{quoted(players[index].id)} has no home to bring a coin to"
        findings.notice(("characters", index, "home"), message)


def _check_placed_coin(
    coin: CoinPlace, at: Path, board: Mapping[int, Eido], reachable: set[int], findings: Findings
) -> None:
    if coin.terrain:
        findings.consequence(at, "a coin has both an eido and a terrain", "keep one of them")
    at = (*at, "eido")
    if coin.eido is None or coin.eido not in board:
        if board:
            message = f"a coin is in Eido {coin.eido}, which is not on the board"
            findings.consequence(at, message, "name a land Eido, or write {} for any")
    elif board[coin.eido].terrain in SEA_TERRAINS:
        findings.consequence(at, f"a coin is in Eido {coin.eido}, at sea", "hide it on land")
    elif coin.eido not in reachable:
        message = f"the coin in Eido {coin.eido} is unreachable for every character"
        findings.consequence(at, message, f"{LINK_IT}, or move the coin")


def _check_random_coin(
    scenario: Scenario, index: int, reachable: set[int], findings: Findings
) -> None:
    terrains = scenario.coins[index].terrain
    at = ("coins", index, "terrain")
    if findings.is_faulty(("coins", index, "eido")):
        return
    if SEA_TERRAINS.intersection(terrains):
        findings.consequence(at, "a coin cannot be hidden at sea", "use land, cliff or gorse")
        return
    places = [
        eido.number
        for eido in scenario.eidos
        if eido.terrain not in SEA_TERRAINS and (not terrains or eido.terrain in terrains)
    ]
    lost = [number for number in places if number >= 0 and number not in reachable]
    if not places:
        wanted = " or ".join(terrains) or "land"
        message = f"the board has no {wanted} Eido to hide a coin in"
        findings.consequence(at, message, "mark one, or name another terrain")
    elif lost:
        message = f"a coin may be hidden in Eido {lost[0]}, which is unreachable"
        merely_odd = scenario.options.goal == "open" and len(lost) < len(places)
        report = findings.notice if merely_odd else findings.consequence
        report(at, message, f"{LINK_IT}, or name the coin's Eido")


def _notice_crossings(
    scenario: Scenario, links: Links, reachable: set[int], findings: Findings
) -> None:
    """The sea may still carry someone there, so a coin across it is odd, and not impossible."""
    if any(sheet.swim is not None or sheet.windborne for sheet in scenario.characters):
        return
    land = [eido.number for eido in scenario.eidos if eido.terrain not in SEA_TERRAINS]
    island = parts_of(links, land)
    lived_on = {island[sheet.eido] for sheet in scenario.characters if sheet.eido in island}
    for index, coin in enumerate(scenario.coins):
        if coin.eido in island and coin.eido in reachable and island[coin.eido] not in lived_on:
            message = f"the coin in Eido {coin.eido} is across the sea, and nobody can swim"
            findings.notice(("coins", index, "eido"), message, "give a character 'swim'")
