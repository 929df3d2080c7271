"""What a character can do now, how likely it is to work, and why not the rest.

Every answer comes from asking the rules that decide, and none of it turns on a secret.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from events import commands
from events.commands import CharacterCommand
from projections.character import Character
from projections.game import Game
from server.rules import movement
from server.rules.action_types import Actions, Offer, Reach, RuledOut
from server.rules.budget import spend
from server.rules.decide import plan_for
from server.rules.drift import will_drift
from server.rules.forecast import forecast
from server.rules.lookup import require_character
from server.rules.odds import as_chance, chance_of_success
from server.rules.refusal import Refusal
from server.rules.restraints import require_free_to_act


def actions(game: Game, character_id: str) -> Actions:
    """Raises `Refusal` if there is no such character in play."""
    return gathered(game, character_id, list(weighed(game, character_id)))


def weighed(game: Game, character_id: str) -> Iterator[Offer | RuledOut]:
    """One command at a time, for a caller that has other work to do in between."""
    actor = require_character(game, character_id)
    for command in _candidates(game, actor, _reach(game, actor)):
        answer: Offer | RuledOut
        try:
            answer = _offer(game, command)
        except Refusal as refusal:
            answer = RuledOut(
                command, refusal.code, refusal.rule, str(refusal), refusal.reason, refusal.values
            )
        yield answer


def gathered(game: Game, character_id: str, answers: Sequence[Offer | RuledOut]) -> Actions:
    """What was `weighed`, with the character's reach and its forecast."""
    actor = require_character(game, character_id)
    drifts = will_drift(actor) and game.ending is None
    return Actions(
        tuple(answer for answer in answers if isinstance(answer, Offer)),
        tuple(answer for answer in answers if isinstance(answer, RuledOut)),
        tuple(_reach(game, actor)),
        forecast(game, actor) if drifts else None,
    )


def offers_by_type(game: Game, character_id: str) -> Callable[[str], list[Offer]]:
    """The offers of `actions`, worked out only for the types of command that are asked about."""
    actor = require_character(game, character_id)
    candidates: defaultdict[str, list[CharacterCommand]] = defaultdict(list)
    for command in _candidates(game, actor, _reach(game, actor)):
        candidates[type(command).__name__].append(command)

    def of_type(kind: str) -> list[Offer]:
        offers = []
        for command in candidates[kind]:
            with suppress(Refusal):
                offers.append(_offer(game, command))
        return offers

    return of_type


def _offer(game: Game, command: CharacterCommand) -> Offer:
    actor = require_free_to_act(game, command)
    plan = plan_for(game, actor, command)
    spend(game.turn, actor, plan.cost)
    chance = as_chance(chance_of_success(game, plan)) if plan.can_fail else None
    return Offer(command, plan.rule, plan.cost, chance)


def _reach(game: Game, actor: Character) -> list[Reach]:
    try:
        require_free_to_act(game, commands.Move(actor.id, ()))
        return movement.reach(game, actor)
    except Refusal:
        return []


def _candidates(game: Game, actor: Character, reach: list[Reach]) -> Iterator[CharacterCommand]:
    """Every command that could be accepted, and the near misses that a player would ask about."""
    me = actor.id
    neighbours = game.board.neighbours(actor.eido)
    yield commands.Drift(me)
    yield commands.RollMovement(me)
    for path in [place.path for place in reach] or [neighbours[:1]]:
        yield commands.Move(me, path)
    yield commands.Search(me)
    for other in game.in_turn_order(game.order):
        if other is not actor and not other.dead:
            yield from _aimed_at(actor, other)
    yield commands.Escape(me)
    yield commands.Escape(me, skill=True)
    for destination in neighbours if actor.grappling else neighbours[:1]:
        yield commands.MoveGrapple(me, destination)
    gagging = actor.pinning and "gagged" in game.characters[actor.pinning].conditions
    yield commands.Gag(me, on=not gagging)
    yield commands.Release(me)
    yield from _with_items(game, actor)
    # The player names the spell and its level. These are the kinds that the rules tell apart.
    yield commands.Cast(me, "spell", level=1)
    yield commands.Cast(me, "spell", level=1, verbal=True)
    yield commands.Cast(me, "spell", level=1, somatic=True)
    yield commands.Cast(me, "spell", level=1, material=True)
    yield commands.Orders(me, opportunities=not actor.takes_opportunities)
    yield commands.Orders(me, resist=not actor.resists)
    yield commands.EndTurn(me)


def _aimed_at(actor: Character, other: Character) -> Iterator[CharacterCommand]:
    me, target = actor.id, other.id
    if other.motion == "adrift" or "down" in other.conditions:
        yield commands.Rescue(me, target)
    yield commands.Grapple(me, target)
    yield commands.Attack(me, target)
    if other.eido != actor.eido:
        return
    for item, owned in actor.items.items():
        if owned.item.kind == "weapon":
            yield commands.Attack(me, target, item)
    yield commands.Damage(me, target)
    yield commands.Damage(me, target, lethal=True)
    yield commands.Pin(me, target)
    yield commands.BreakPin(me, target)
    yield commands.UseWeapon(me, target)
    for item in other.items:
        yield commands.Disarm(me, target, item)
        yield commands.Disarm(me, target, item, keep=False)
        if other.helpless:
            yield commands.Take(me, item)


def _with_items(game: Game, actor: Character) -> Iterator[CharacterCommand]:
    me = actor.id
    for item, owned in actor.items.items():
        yield commands.Stow(me, item) if owned.carried == "held" else commands.Draw(me, item)
        if owned.item.kind == "component":
            yield commands.Retrieve(me, item)
        yield commands.Drop(me, item)
    for item, lying in game.lying.items():
        if lying.eido == actor.eido:
            yield commands.Take(me, item)
