"""A table's whole history in memory: its state now, and at any earlier record."""

from collections import defaultdict
from collections.abc import Iterator

from events.record import GENESIS
from events.table import TableOpened
from events.values import Value
from projections.game import Game
from projections.reading import Damaged, Reading, Stored, read
from projections.table import TableState, fold, start_table

CHECKPOINT_EVERY = 32
_MISFITS = (LookupError, ValueError, AssertionError)


class Step(Value, frozen=True):
    """One record, and the table on either side of it."""

    before: TableState
    reading: Reading
    after: TableState


class Timeline:
    """Keeps each record's bytes, and the state at every 32nd. The same fold serves every use.

    A `partial` timeline is of an export, which may lack secrets. In a store's, that is damage.
    """

    def __init__(self, first: Stored, *, partial: bool = False) -> None:
        opening = read(first, 1, GENESIS)
        events = opening.record.events
        if not events or not isinstance(events[0], TableOpened):
            raise Damaged(1, "it does not open a table")
        try:
            self.now = start_table(events[0])
        except _MISFITS as error:
            raise Damaged(1, f"no game can start from its scenario ({error!r})") from error
        self._partial = partial
        self._stored: list[Stored] = []
        self._checkpoints = [self.now]
        self._rewound_to: dict[int, Game] = {}
        self._seq_by_id: defaultdict[str, dict[str, int]] = defaultdict(dict)
        self.advance(self._step_for(opening))

    def prepare(self, stored: Stored) -> Step:
        """Checks and folds the next record, without advancing."""
        return self._step_for(read(stored, self.now.seq + 1, self.now.hash))

    def advance(self, step: Step) -> None:
        """Makes a prepared step the present."""
        assert step.before is self.now
        record = step.reading.record
        self.now = step.after
        self._stored.append(step.reading.stored)
        self._seq_by_id[record.seat][record.id] = record.seq
        if record.seq % CHECKPOINT_EVERY == 0:
            self._checkpoints.append(self.now)

    def extend(self, stored: Stored) -> Step:
        step = self._step_for(read(stored, self.now.seq + 1, self.now.hash))
        self.advance(step)
        return step

    def seq_of(self, seat: str, command_id: str) -> int | None:
        """The record that answered this seat's command, if one did."""
        return self._seq_by_id[seat].get(command_id)

    def hash_at(self, seq: int) -> str:
        return self._stored[seq - 1].hash if seq else GENESIS

    def reading(self, seq: int) -> Reading:
        return read(self._stored[seq - 1], seq, self.hash_at(seq - 1))

    def at(self, seq: int) -> TableState:
        """The table after record `seq`; at 0, before any."""
        if not 0 <= seq <= self.now.seq:
            raise IndexError(f"there is no record {seq}")
        if seq == self.now.seq:
            return self.now
        table = self._checkpoints[seq // CHECKPOINT_EVERY]
        while table.seq < seq:
            table = fold(table, self.reading(table.seq + 1), self._game_at)
        return table

    def steps(self, after: int = 0) -> Iterator[Step]:
        """Each step that follows record `after`, including those taken while it is read."""
        before = self.at(after)
        while before.seq < self.now.seq:
            reading = self.reading(before.seq + 1)
            step = Step(before, reading, fold(before, reading, self._game_at))
            yield step
            before = step.after

    def _step_for(self, reading: Reading) -> Step:
        seq = reading.record.seq
        if not self._partial and reading.lacks_secrets():
            raise Damaged(seq, "the body of one of its hidden events is missing")
        try:
            return Step(self.now, reading, fold(self.now, reading, self._game_at))
        except _MISFITS as error:
            raise Damaged(seq, f"its events do not fit the game so far ({error!r})") from error

    def _game_at(self, seq: int) -> Game:
        # Kept, so that seeking across a rewind of a rewind never recurses.
        if seq not in self._rewound_to:
            self._rewound_to[seq] = self.at(seq).game
        return self._rewound_to[seq]
