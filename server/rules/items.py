"""B5: drawing, stowing, dropping and taking."""

from events import commands, play
from events.scenario import Item
from events.values import Carried
from projections.character import Character
from projections.game import Game
from server.rules.damage import let_fall
from server.rules.grapple import grapple_contest
from server.rules.lookup import require_item
from server.rules.refusal import Refusal
from server.rules.scene import Plan, Scene, simply


def draw(game: Game, actor: Character, command: commands.Draw) -> Plan:
    """B5. G5: in a grapple it is opposed by everyone who holds the character."""
    drawn = _take_in_hand(actor, command.item)
    if not actor.grappling:
        return simply("B5", "move", drawn)
    holders = game.in_turn_order(actor.grappling)
    contest = grapple_contest("G5", "draw", actor, actor.sheet.base_attack, holders)

    def struggle(scene: Scene) -> bool:
        if not scene.wins(contest):
            return False
        scene.emit(drawn)
        return True

    return Plan("G5", "move", struggle, can_fail=True)


def retrieve(actor: Character, command: commands.Retrieve) -> Plan:
    """G5: in a grapple, a spell component comes to hand without a roll."""
    item = require_item(actor, command.item).item
    if not actor.grappling:
        raise Refusal("illegal", "retrieve_outside_grapple", "G5", character=actor.name)
    if item.kind != "component":
        raise Refusal("illegal", "not_a_component", "G5", item=item.name)
    return simply("G5", "full_round", _take_in_hand(actor, item.id))


def stow(actor: Character, command: commands.Stow) -> Plan:
    owned = require_item(actor, command.item)
    if owned.carried != "held":
        raise Refusal("illegal", "not_in_hand", "B5", character=actor.name, item=owned.item.name)
    return simply("B5", "move", play.ItemStowed(actor.id, command.item, owned.stows))


def drop(actor: Character, command: commands.Drop) -> Plan:
    require_item(actor, command.item)
    return Plan("B5", "free", lambda scene: let_fall(scene, actor, command.item))


def take(game: Game, actor: Character, command: commands.Take) -> Plan:
    """B5: from the Eido, or off a helpless character there."""
    lying = game.lying.get(command.item)
    if lying is not None and lying.eido == actor.eido:
        taken = play.ItemTaken(actor.id, command.item, where_it_goes(actor, lying.item))
        return simply("B5", "move", taken)
    for owner in game.characters.values():
        if command.item in owner.items and owner.eido == actor.eido and owner is not actor:
            return _take_off(actor, owner, owner.items[command.item].item)
    raise Refusal("illegal", "nothing_to_take", "B5", item=command.item, eido=actor.eido)


def where_it_goes(taker: Character, item: Item) -> Carried:
    """B5: what is taken goes to a free hand, else it is loose."""
    return "held" if taker.has_hands_for(item) else "loose"


def _take_off(actor: Character, owner: Character, item: Item) -> Plan:
    if owner.drifting:
        raise Refusal("illegal", "out_of_reach", "W4", target=owner.name)
    if not owner.helpless:
        raise Refusal("illegal", "owner_not_helpless", "B5", target=owner.name, item=item.name)
    seized = play.ItemSeized(actor.id, owner.id, item.id, "helpless", where_it_goes(actor, item))
    return simply("B5", "move", seized)


def _take_in_hand(actor: Character, item: str) -> play.ItemDrawn:
    owned = require_item(actor, item)
    name = owned.item.name
    if owned.carried == "held":
        raise Refusal("illegal", "already_in_hand", "B5", character=actor.name, item=name)
    if not actor.has_hands_for(owned.item):
        raise Refusal("illegal", "hands_full", "B5", character=actor.name, item=name)
    return play.ItemDrawn(actor.id, item)
