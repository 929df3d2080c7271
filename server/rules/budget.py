"""T2, T3: what a turn has to spend."""

from typing import assert_never

from events.play import ActionSpent
from events.scenario import Sheet
from projections.character import Character
from projections.game import Game, Turn
from server.rules.action_types import Cost
from server.rules.refusal import Refusal


def attacks_of(sheet: Sheet) -> int:
    """T3: one attack, and one more at base attack +6, +11 and +16."""
    bonus = sheet.base_attack
    return 1 + (bonus >= 6) + (bonus >= 11) + (bonus >= 16)


def next_base_attack(game: Game, actor: Character) -> int:
    """T3: each attack is 5 lower than the last."""
    return actor.sheet.base_attack - 5 * game.turn.attacks_made


def spend(turn: Turn, actor: Character, cost: Cost) -> ActionSpent | None:
    """What paying for an action leaves of the turn. A free one leaves all of it."""
    if cost == "free":
        return None
    untouched = turn.standard and turn.move
    staggered = "staggered" in actor.conditions
    if staggered and (cost == "full_round" or not untouched):
        raise Refusal("no_action_left", "staggered", "D3", character=actor.name)

    standard, move, attacks = turn.standard, turn.move, turn.attacks
    match cost:
        case "move":
            if not (move or standard):
                raise Refusal("no_action_left", "no_move_left", "T2", character=actor.name)
            standard, move = untouched, False
            attacks = 1 if standard else 0
        case "standard":
            if not standard:
                raise Refusal("no_action_left", "no_standard_left", "T2", character=actor.name)
            standard, attacks = False, 0
        case "attack":
            if attacks == 0:
                raise Refusal("no_action_left", "no_attack_left", "T3", character=actor.name)
            # T3: the first spends the standard action, and a second the move action too.
            standard, move, attacks = False, untouched, attacks - 1
        case "full_round":
            if not untouched:
                raise Refusal("no_action_left", "no_full_round_left", "T2", character=actor.name)
            standard, move, attacks = False, False, 0
        case _:
            assert_never(cost)
    if staggered:
        standard, move, attacks = False, False, 0
    return ActionSpent(actor.id, cost, standard, move, attacks)
