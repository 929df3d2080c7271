"""Deciding each command again. What an export lacks is supposed, as the record would need it."""

from msgspec.structs import replace

from events import audience, commands
from events.hunt import ClueGiven, EventRolled
from events.overrules import CharacterAdded
from events.table import Command, Commanded, Hidden
from events.table_commands import Reveal, Roll
from projections.game import Game
from projections.reader import Reader
from projections.reading import Reading
from projections.sheets import sheet_faults
from projections.table import TableState
from projections.timeline import Step
from server.audit.comparing import (
    UNREAD,
    RecordedDice,
    require_same_events,
    require_same_secret,
)
from server.audit.reopening import knows_every_coin, require_same_opening
from server.audit.rolls import secret_draws, secret_free_faces
from server.audit.structure import own_events
from server.audit.verdict import UNFIT, Doubt, Flaw
from server.audit.whereabouts import Whereabouts
from server.rules.outcome import RULES_VERSION, Outcome, Secretly, SecretsLacking
from server.rules.referee import referee
from server.rules.refusal import Refusal


class Redecider:
    """Takes a log's steps in order, but for those that only start new keys."""

    def __init__(self) -> None:
        self._whereabouts = Whereabouts({})
        self._unheard: set[str] = set()
        """The characters who have had a clue that is not here."""
        self._knows_coins = True

    def check(self, step: Step, reader: Reader) -> Doubt | None:
        """Why the record could not be checked in full, or None if it was. Raises `Flaw`."""
        current = step.after.rules == RULES_VERSION
        whereabouts = self._whereabouts
        try:
            doubt = self._decide(step, reader)
        except Flaw:
            if current:
                raise
            doubt = "other_rules_differ"
        self._note_unheard(step.reading)
        if current:
            return doubt
        self._whereabouts = whereabouts  # Under other rules, the same events may show less.
        return doubt if doubt == "other_rules_differ" else "other_rules"

    def _decide(self, step: Step, reader: Reader) -> Doubt | None:
        reading, command = step.reading, step.reading.command()
        supposed = False
        try:
            if reading.record.seq == 1:
                self._knows_coins = knows_every_coin(step)
                require_same_opening(step, reader)
            elif command is None:
                _check_unread_command(step, reader)
                return "hidden_command"
            else:
                supposed = self._command_again(step, command, reader)
        except Refusal as refusal:
            raise Flaw("rules", f"the rules refuse its command: {refusal}") from None
        except (*UNFIT, SecretsLacking, StopIteration) as error:
            raise Flaw("rules", f"the rules cannot be applied to it ({error!r})") from None
        if reading.lacks_secrets():
            return "hidden_events"
        return "rests_on_secret" if supposed else None

    def _command_again(self, step: Step, command: Command, reader: Reader) -> bool:
        """True if a secret had to be supposed."""
        if isinstance(command, Reveal) and (self._unheard or not self._knows_coins):
            raise Flaw("secret", "it leaves out a coin's place or a clue")
        try:
            self._try_draws(step.before, step.reading, command, reader)
        except SecretsLacking:
            game = self._supposed(step.before.game, step.reading, command)
            self._try_draws(replace(step.before, game=game), step.reading, command, reader)
            return True
        return False

    def _supposed(self, game: Game, reading: Reading, command: Command) -> Game:
        if not isinstance(command, (commands.Place, commands.RemoveCharacter)):
            self._whereabouts = self._whereabouts.after(game, reading.events())
            return self._whereabouts.supposed_in(game)
        reserves = {
            event.character: replace(event.sheet, id=event.character, reserve=True)
            for event in reading.events()
            if isinstance(event, CharacterAdded)
            and not sheet_faults(event.sheet, game.board.terrain_at)
        }
        return replace(game, reserves=reserves, prepared=True)

    def _try_draws(
        self, table: TableState, reading: Reading, command: Command, reader: Reader
    ) -> None:
        """With the recorded draws, or else with each that could have chosen the clue."""
        draws = secret_draws(reading)
        faces = secret_free_faces(reading) if draws is None else tuple(die.face for die in draws)
        may_guess = draws is None and not isinstance(command, Roll)
        first_flaw = None
        while True:
            dice = RecordedDice(reading.record, faces)
            try:
                outcomes = referee(table, table.seats[reading.record.seat], command, dice)
                dice.require_all_used()
                _require_command_kept(command, outcomes, reading, reader)
                require_same_events(self._expected(outcomes, dice, reading), reading, reader)
                return
            except Flaw as flaw:
                first_flaw = first_flaw or flaw
                guess = dice.next_guess() if may_guess else None
                if guess is None:
                    raise first_flaw from None
                faces = guess

    def _expected(
        self, outcomes: list[Outcome], dice: RecordedDice, reading: Reading
    ) -> list[object]:
        """E5: a clue follows from its receiver's earlier ones. Without them, any true one does."""
        expected: list[object] = [*outcomes]
        for position, outcome in enumerate(outcomes):
            if not (isinstance(outcome, Secretly) and isinstance(outcome.event, ClueGiven)):
                continue
            if outcome.event.character in self._unheard:
                for heard in reading.events():
                    if isinstance(heard, ClueGiven):
                        clue = replace(heard, character=outcome.event.character)
                        expected[position] = replace(outcome, event=clue)
                drawn = len(expected) < len(own_events(reading.record))
                return [*expected, UNREAD] if drawn else expected
        return [*expected, *dice.note_of_draws()]

    def _note_unheard(self, reading: Reading) -> None:
        for event in reading.record.events:
            if (
                isinstance(event, EventRolled)
                and event.kind == "clue"
                and not any(isinstance(each, ClueGiven) for each in reading.events())
            ):
                self._unheard.add(event.character)


def _require_command_kept(
    command: Command, outcomes: list[Outcome], reading: Reading, reader: Reader
) -> None:
    """A command is hidden just when nothing public comes of it."""
    recorded = reading.record.command
    hidden = [outcome for outcome in outcomes if isinstance(outcome, Secretly)]
    if isinstance(recorded, Hidden) != (0 < len(hidden) == len(outcomes)):
        raise Flaw("rules", "its command is hidden where the rules show it, or the other way round")
    if isinstance(recorded, Hidden):
        kept = Secretly(Commanded(command), hidden[0].audience)
        require_same_secret(kept, recorded, reading, reader)


def _check_unread_command(step: Step, reader: Reader) -> None:
    """It gives one hidden event, and a secret roll a second for its draws."""
    record = step.reading.record
    is_gm = step.before.seats[record.seat].role == "gm"
    if step.reading.secrets or (not is_gm and reader.may_read(audience.of_seat(record.seat))):
        raise Flaw("secret", "its command, which this seat may read, has been left out")
    if len(own_events(record)) not in ((1, 2) if is_gm else (2,)):
        raise Flaw("rules", "no secret command of this seat has that many hidden events")
