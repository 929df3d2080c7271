"""Deciding the first record again, from its scenario and as much of the GM's part as is here."""

from msgspec.structs import replace

from events.hunt import CoinHidden
from events.overrules import Prepared
from events.scenario import CoinPlace
from events.table import DiceKeyed, Sealed, TableOpened
from projections.reader import Reader
from projections.reading import Reading
from projections.timeline import Step
from server.audit.comparing import UNREAD, RecordedDice, require_same_events
from server.audit.rolls import secret_draws
from server.rules.opening import opening_events
from server.rules.seating import first_seats


def knows_every_coin(first: Step) -> bool:
    return all(coin.eido is not None for coin in first.after.game.coins.values())


def require_same_opening(first: Step, reader: Reader) -> None:
    reading, events = first.reading, first.reading.record.events
    opened = events[0]
    assert isinstance(opened, TableOpened)
    known = next((event for event in reading.events() if isinstance(event, Prepared)), None)
    prepared = known or _supposed_preparation(first)
    scenario = replace(
        opened.scenario,
        characters=opened.scenario.characters + prepared.reserves,
        coins=prepared.coins,
        regions=prepared.regions,
    )
    dice = RecordedDice(reading.record, [die.face for die in secret_draws(reading) or ()])
    reopened, *outcomes = opening_events(scenario, dice)
    assert isinstance(reopened, TableOpened)
    expected: list[object] = [
        replace(reopened, rules=opened.rules),
        *outcomes,
        *first_seats(scenario),
        *_keying_in(reading),
        *dice.note_of_draws(),
    ]
    if known is None and opened.coins > 0 and len(expected) < len(events):
        expected.append(UNREAD)  # The draws, if any coin was hidden at random.
    require_same_events(expected, reading, reader)


def _supposed_preparation(first: Step) -> Prepared:
    """Each coin was put where it was revealed to be, or else anywhere."""
    game = first.before.game
    revealed = {
        each.coin: each.eido for each in first.reading.events() if isinstance(each, CoinHidden)
    }
    places = (revealed[coin] if coin in revealed else game.board.land[0] for coin in game.coins)
    return Prepared(tuple(map(CoinPlace, places)), reserves=(), regions=())


def _keying_in(reading: Reading) -> list[DiceKeyed | Sealed]:
    return [event for event in reading.record.events if isinstance(event, (DiceKeyed, Sealed))]
