"""The game as one seat sees it, and what changed in that between two games of one table."""

from typing import get_args

from events import audience
from events.scenario import Options, Sheet
from events.values import Condition
from projections.character import Belonging, Character
from projections.game import COIN_PREFIX, Game, Turn
from projections.modifiers import armour_class, grapple_modifiers, total
from projections.reader import Reader
from projections.view_types import (
    BoardView,
    CharacterView,
    ClueView,
    CoinView,
    ItemView,
    LyingItemView,
    OrdersView,
    SheetView,
    TurnView,
)

_CONDITIONS: tuple[Condition, ...] = get_args(Condition)


def game_view(game: Game, reader: Reader) -> dict[str, object]:
    """Every field of a `View` but the table's own: seats, bookmarks and what was revealed."""
    return {
        "name": game.scenario.name,
        "description": game.scenario.description,
        "options": game.options,
        "board": BoardView(game.scenario.eidos, game.scenario.picture),
        "turn": _turn(game.turn),
        "order": game.order,
        "paused": game.paused,
        "ending": game.ending,
        "characters": {
            character.id: _character(character, game.options)
            for character in game.characters.values()
        },
        "sheets": _sheets(game),
        "lying": _lying(game),
        "searched": tuple(sorted(game.searched)),
        **_private(game, reader),
    }


def public_changes(before: Game, after: Game) -> dict[str, object]:
    """The changes that are the same for every seat."""
    changes: dict[str, object] = {}
    if before.turn is not after.turn:
        changes["turn"] = _turn(after.turn)
    if before.characters is not after.characters:
        changes["characters"] = _changed_characters(before, after)
    if before.order is not after.order:
        changes["order"] = after.order
    if before.paused != after.paused:
        changes["paused"] = after.paused
    if before.ending is not after.ending:
        changes["ending"] = after.ending
    if before.sheets is not after.sheets:
        changes["sheets"] = _sheets(after)
    if before.lying is not after.lying:
        changes["lying"] = _lying(after)
    if before.searched is not after.searched:
        changes["searched"] = tuple(sorted(after.searched))
    return changes


def has_private_changes(before: Game, after: Game) -> bool:
    return (
        before.coins is not after.coins
        or before.clues is not after.clues
        or before.reserves is not after.reserves
        or before.regions is not after.regions
    )


def private_changes(before: Game, after: Game, reader: Reader) -> dict[str, object]:
    """Compared by value, so that not even a key tells of a secret that the reader may not see."""
    seen = _private(before, reader)
    return {key: value for key, value in _private(after, reader).items() if value != seen[key]}


def _private(game: Game, reader: Reader) -> dict[str, object]:
    return {
        "coins": tuple(
            coin if reader.gm else CoinView(coin.id, coin.state, None)
            for coin in game.coins.values()
        ),
        "clues": tuple(clue for clue in game.clues if _has_heard(game, reader, clue)),
        "reserves": tuple(game.reserves.values()) if reader.gm else (),
        "regions": game.regions if reader.gm else (),
    }


def _has_heard(game: Game, reader: Reader, clue: ClueView) -> bool:
    return game.options.goal != "race" or reader.may_read(audience.of_character(clue.character))


def _changed_characters(before: Game, after: Game) -> dict[str, CharacterView | None]:
    changed: dict[str, CharacterView | None] = {
        character.id: _character(character, after.options)
        for character in after.characters.values()
        if character is not before.characters.get(character.id)
    }
    if before.sheets is not after.sheets:
        changed |= {gone: None for gone in before.characters if gone not in after.characters}
    return changed


def _turn(turn: Turn) -> TurnView:
    return TurnView(
        round=turn.round,
        character=turn.character,
        standard=turn.standard,
        move=turn.move,
        attacks=turn.attacks,
        movement=turn.movement,
        must_drift=turn.must_drift,
    )


def _character(character: Character, options: Options) -> CharacterView:
    sheet = character.sheet
    ac = total(armour_class(character, options))
    return CharacterView(
        eido=character.eido,
        motion=character.motion,
        hit_points=character.hit_points,
        nonlethal=character.nonlethal,
        conditions=tuple(sorted(character.conditions, key=_CONDITIONS.index)),
        grappling=character.grappling,
        pinned_by=character.pinned_by,
        items={item: _item(owned) for item, owned in character.items.items()},
        grapple_modifier=total(grapple_modifiers(sheet, sheet.base_attack)),
        ac=ac,
        touch_ac=ac - sheet.armour,
        away=character.away,
        orders=OrdersView(character.takes_opportunities, character.resists),
    )


def _item(owned: Belonging) -> ItemView:
    item = owned.item
    coin = item.id.startswith(COIN_PREFIX)
    return ItemView(item.name, item.kind, owned.carried, item.grip, item.damage, coin)


def _lying(game: Game) -> tuple[LyingItemView, ...]:
    return tuple(
        LyingItemView(item, lying.item.name, lying.item.kind, item in game.coins, lying.eido)
        for item, lying in game.lying.items()
    )


def _sheets(game: Game) -> dict[str, SheetView]:
    return {character: _sheet(sheet) for character, sheet in game.sheets.items()}


def _sheet(sheet: Sheet) -> SheetView:
    return SheetView(
        name=sheet.name,
        size=sheet.size,
        windborne=sheet.windborne,
        npc=sheet.npc,
        home=sheet.home,
        strength=sheet.strength,
        dexterity=sheet.dexterity,
        base_attack=sheet.base_attack,
        hit_points=sheet.hit_points,
        armour=sheet.armour,
        escape_artist=sheet.escape_artist or 0,
        concentration=sheet.concentration,
        feats=sheet.feats,
        climb=sheet.climb,
        swim=sheet.swim,
    )
