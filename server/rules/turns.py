"""T1, T4: ending a turn, passing it on, and what may be done out of turn."""

from events import commands, play
from projections.character import Character
from projections.game import Game
from server.rules.budget import attacks_of
from server.rules.damage import die, recover
from server.rules.drift import will_drift
from server.rules.event_roll import make_event_roll
from server.rules.holds import end_pin
from server.rules.scene import Plan, Scene, simply


def end_turn(game: Game, actor: Character) -> Plan:
    """T1: settles an earlier shock, the event roll, drowning, recovery and a pin, in this order."""

    def settle(scene: Scene) -> None:
        shake_off_shock(scene, actor)
        make_event_roll(scene, actor)
        if "drowning" in game.turn.earlier and "drowning" in actor.conditions:
            die(scene, actor, play.Drowned)
        if not scene.now(actor).dead:
            recover(scene, actor)
        let_pin_lapse(scene, actor)
        scene.turn_is_over = True

    return Plan("T1", "free", settle)


def shake_off_shock(scene: Scene, character: Character) -> None:
    """D2: a shock lasts until the character's next turn has ended."""
    if "shock" in scene.game.turn.earlier:
        scene.emit(play.ConditionLost(character.id, "shock"))


def let_pin_lapse(scene: Scene, character: Character) -> None:
    """P1: a pin from an earlier turn ends with this one, unless it was renewed."""
    if "pin" in scene.game.turn.earlier:
        end_pin(scene, character, "expired")


def change_orders(actor: Character, command: commands.Orders) -> Plan:
    """T4."""
    opportunities, resist = command.opportunities, command.resist
    orders = play.OrdersChanged(
        actor.id,
        opportunities=actor.takes_opportunities if opportunities is None else opportunities,
        resist=actor.resists if resist is None else resist,
    )
    return simply("T4", "free", orders)


def keep_play_moving(scene: Scene, before: Game) -> None:
    """Passes the turn on if it is over, or if its character can no longer have it."""
    game = scene.game
    current = game.turn.character
    if current is None:
        if any(map(can_play, game.characters.values())):
            start_round(scene, game.turn.round)
    elif current not in game.characters:
        _pass_turn(scene, before.order[before.order.index(current) + 1 :])
    elif scene.turn_is_over or game.characters[current].dead:
        _pass_turn(scene, game.order[game.order.index(current) + 1 :])


def can_play(character: Character) -> bool:
    """T1: the dead are skipped, and so is one who is marked away."""
    return not (character.away or character.dead)


def start_round(scene: Scene, number: int) -> None:
    if not _start_first_of(scene, scene.game.order, number):
        scene.emit(play.TurnsSuspended(number))


def _pass_turn(scene: Scene, still_to_play: tuple[str, ...]) -> None:
    number = scene.game.turn.round
    if _start_first_of(scene, still_to_play, number):
        return
    if number == scene.game.options.round_limit:
        scene.emit(play.GameEnded("round_limit", winners=()))
    else:
        start_round(scene, number + 1)


def _start_first_of(scene: Scene, characters: tuple[str, ...], number: int) -> bool:
    for candidate in characters:
        character = scene.game.characters[candidate]
        plays = can_play(character)
        # P1: a pin does not outlast its round because the pinner is away.
        if character.pinning and (not plays or scene.game.options.pin_ends == "turn_start"):
            end_pin(scene, character, "expired")
        if plays:
            attacks = attacks_of(character.sheet)
            scene.emit(play.TurnStarted(number, candidate, attacks, will_drift(character)))
            return True
    return False
