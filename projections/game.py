"""The state of a game. It never changes: the next one shares every part that stayed the same."""

from typing import Literal

from msgspec.structs import replace

from events.scenario import Item, Options, Region, Scenario, Sheet
from events.table import TableOpened
from events.values import Value
from projections.board import Board, shared_board
from projections.character import Character, enter
from projections.view_types import ClueView, CoinView, EndingView

Lapsing = Literal["shock", "drowning", "pin"]


class Turn(Value, frozen=True):
    """`character` is None while nobody can take a turn.

    `movement` is a roll not yet used. `earlier` is what the character already had when the turn
    began, and has not had afresh since.
    """

    round: int
    character: str | None = None
    standard: bool = False
    move: bool = False
    attacks: int = 0
    must_drift: bool = False
    began_drifting: bool = False
    earlier: frozenset[Lapsing] = frozenset()
    attacks_made: int = 0
    movement: int | None = None
    movement_rolled: bool = False


class Lying(Value, frozen=True):
    item: Item
    eido: int


class Game(Value, frozen=True):
    """Folded without the GM's secrets, a game is not `prepared`, and its coins have no Eido.

    `searched` holds the Eidos that everyone has seen to hide no coin.
    """

    scenario: Scenario
    options: Options
    board: Board
    characters: dict[str, Character]
    sheets: dict[str, Sheet]
    order: tuple[str, ...]
    turn: Turn
    coins: dict[str, CoinView]
    lying: dict[str, Lying]
    reserves: dict[str, Sheet]
    paused: bool = False
    ending: EndingView | None = None
    clues: tuple[ClueView, ...] = ()
    searched: frozenset[int] = frozenset()
    regions: tuple[Region, ...] = ()
    prepared: bool = False

    def in_turn_order(self, ids: tuple[str, ...] | set[str]) -> list[Character]:
        return [self.characters[one] for one in self.order if one in ids]

    def places_left(self, coin: str, receiver: str) -> tuple[int, ...]:
        """Where a coin can be, by the clues that this character has heard."""
        for clue in reversed(self.clues):
            if clue.coin == coin and (self.options.goal != "race" or clue.character == receiver):
                return clue.eidos
        return self.board.land


COIN_PREFIX = "coin#"
"""No other item's id may start with this."""


def coin_item(coin: str) -> Item:
    return Item(coin, name=f"coin {coin.removeprefix(COIN_PREFIX)}", carried="secured")


def start_game(opened: TableOpened) -> Game:
    board = shared_board(opened.scenario.eidos)
    scenario = replace(opened.scenario, eidos=board.listed)
    characters = {
        sheet.id: enter(sheet, sheet.eido)
        for sheet in scenario.characters
        if sheet.eido is not None
    }
    coins = [f"{COIN_PREFIX}{number}" for number in range(1, opened.coins + 1)]
    return Game(
        scenario=scenario,
        options=scenario.options,
        board=board,
        characters=characters,
        sheets={character.id: character.sheet for character in characters.values()},
        order=tuple(characters),
        turn=Turn(round=1),
        coins={coin: CoinView(coin, "hidden", None) for coin in coins},
        lying={},
        reserves={},
    )
