"""Where the coins can be, for one who was never told, by all that the log has shown of them."""

from collections.abc import Iterable

from msgspec.structs import replace

from events import hunt
from events.record import Event
from events.values import Value
from projections.game import Game
from server.audit.verdict import Flaw


class Whereabouts(Value, frozen=True):
    """Coins never move, so what one record shows binds every other, voided or not."""

    places: dict[str, frozenset[int]]

    def after(self, game: Game, events: Iterable[Event]) -> "Whereabouts":
        """Raises `Flaw` if these events, which follow `game`, leave a coin nowhere to be."""
        hidden = _unplaced(game)
        places = dict(self.places)
        for coin in hidden:
            if coin not in places:
                places[coin] = frozenset(game.board.land)
        for event in events:
            match event:
                case hunt.Searched(result="nothing") | hunt.EventRolled(kind="clue"):
                    places |= {coin: places[coin] - {event.eido} for coin in hidden}
                case hunt.CoinFound() if event.coin in hidden:
                    # E4: of several coins in one Eido, the first is found first.
                    earlier = hidden[: hidden.index(event.coin)]
                    places |= {coin: places[coin] - {event.eido} for coin in earlier}
                    places[event.coin] &= {event.eido}
                case hunt.ClueGiven() if event.coin in hidden:
                    fitting = (at for at in places[event.coin] if game.board.fits(event.clue, at))
                    places[event.coin] = frozenset(fitting)
        for coin in hidden:
            if not places[coin]:
                cause = (
                    f"wherever {coin} was hidden, this record and earlier ones cannot all be true"
                )
                raise Flaw("rules", cause)
        return Whereabouts(places)

    def supposed_in(self, game: Game) -> Game:
        """The game with each coin in one of its possible places. Any of them serves as well."""
        supposed = {
            coin: replace(game.coins[coin], eido=min(self.places[coin])) for coin in _unplaced(game)
        }
        return replace(game, coins=game.coins | supposed)


def _unplaced(game: Game) -> list[str]:
    return [coin.id for coin in game.coins.values() if coin.state == "hidden" and coin.eido is None]
