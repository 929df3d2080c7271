"""One command being carried out: the dice, the events so far, and the game as they leave it."""

from collections.abc import Callable

from events.checks import Checked, Rolled, Unrolled
from events.play import PlayEvent
from events.values import Value
from projections.character import Character
from projections.evolve import evolve
from projections.game import Game
from projections.modifiers import total
from server.rules.action_types import Cost
from server.rules.checks import D20, Contest, Side, Trial, beats, reaches, that_count
from server.rules.dice import Dice
from server.rules.outcome import Outcome, Secretly


class Scene:
    __slots__ = ("dice", "game", "outcomes", "turn_is_over")

    def __init__(self, game: Game, dice: Dice) -> None:
        self.game = game
        self.dice = dice
        self.outcomes: list[Outcome] = []
        self.turn_is_over = False

    def now(self, character: Character) -> Character:
        """The character as the events so far have left it."""
        return self.game.characters[character.id]

    def emit(self, event: PlayEvent) -> None:
        self.outcomes.append(event)
        self.game = evolve(self.game, event)

    def whisper(self, event: PlayEvent, audience: str) -> None:
        self.outcomes.append(Secretly(event, audience))
        self.game = evolve(self.game, event)

    def attempt(self, trial: Trial) -> int | None:
        """The face that passed the trial, or None if it failed."""
        actor = trial.actor.character.id
        face = self.dice.roll(D20, trial.purpose, actor)
        passed = reaches(face, trial.needed, is_attack=trial.target is not None)
        self.emit(
            Checked(
                actor,
                trial.target,
                trial.rule,
                trial.purpose,
                "success" if passed else "failure",
                rolls=(trial.actor.rolled(face),),
                against=total(trial.against),
                against_parts=that_count(trial.against),
            )
        )
        return face if passed else None

    def wins(self, contest: Contest) -> bool:
        """F4. D4: the helpless lose without a roll."""
        if not contest.opponents:
            return self.without_a_roll(contest, "unresisted", won=True)
        able = tuple(side for side in contest.opponents if not side.character.helpless)
        if not able:
            return self.without_a_roll(contest, "helpless", won=True)
        return self.roll_off(contest, able)

    def without_a_roll(self, contest: Contest, why: Unrolled, *, won: bool) -> bool:
        self._record(contest, won, unrolled=why)
        return won

    def roll_off(self, contest: Contest, opponents: tuple[Side, ...]) -> bool:
        own = self._roll(contest, contest.actor)
        opposing = [self._roll(contest, side) for side in opponents]
        verdicts = [_verdict(own, rolled) for rolled in opposing]
        won = False not in verdicts
        rerolls: list[Rolled] = []
        for side, verdict in zip(opponents, verdicts, strict=True):
            # A tie is rolled again only while it can still decide the check.
            while won and verdict is None:
                mine, theirs = self._roll(contest, contest.actor), self._roll(contest, side)
                rerolls += (mine, theirs)
                verdict = _verdict(mine, theirs)
                won = verdict is not False
        self._record(contest, won, rolls=(own, *opposing), rerolls=tuple(rerolls))
        return won

    def _roll(self, contest: Contest, side: Side) -> Rolled:
        return side.rolled(self.dice.roll(D20, contest.purpose, side.character.id))

    def _record(
        self,
        contest: Contest,
        won: bool,
        rolls: tuple[Rolled, ...] = (),
        rerolls: tuple[Rolled, ...] = (),
        unrolled: Unrolled | None = None,
    ) -> None:
        opponents = contest.opponents
        self.emit(
            Checked(
                contest.actor.character.id,
                opponents[0].character.id if len(opponents) == 1 else None,
                contest.rule,
                contest.purpose,
                "success" if won else "failure",
                rolls=rolls,
                rerolls=rerolls,
                unrolled=unrolled,
            )
        )


def _verdict(own: Rolled, opposing: Rolled) -> bool | None:
    return beats(own.face, opposing.face, total(own.modifiers) - total(opposing.modifiers))


class Plan(Value, frozen=True):
    """A command that its rule allows. No die exists until `carry_out`, which never refuses.

    If it `can_fail`, then `carry_out` says whether it worked.
    """

    rule: str
    cost: Cost
    carry_out: Callable[[Scene], bool | None]
    can_fail: bool = False


def simply(rule: str, cost: Cost, event: PlayEvent) -> Plan:
    """A plan that is one event, with nothing to roll."""
    return Plan(rule, cost, lambda scene: scene.emit(event))
