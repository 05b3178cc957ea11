"""Copies of a game for the bot to try placements on. They hide from the bot what a player could not know."""

from ...engine.game import Game
from ...engine.rules.inputs import Action
from ...engine.state.dice import Dice
from ...engine.state.state import State
from ...engine.steps import dealing, phases
from ..choice import Choice

_DEALT_AHEAD = 4
_MOST_WAITS = 200
"""The most delays that a playout waits through after a lock. A longer chain is judged as far as it has come."""


def imagined(game: Game) -> Game:
    """A copy with new random seeds, so that no playout foresees a piece, a garbage hole or a trigger's `random`."""
    copy = game.copy()
    state = copy.state
    state.controls = None  # keys that are down would steer each new piece
    state.queue.peek(state.current_rules, state.current_rules.queue.previews)
    _change_dice(state, game.placed)
    # Dealing once here spares each playout that work, and dice that have not been used are quick to copy.
    dealing.fill_queue(state, _DEALT_AHEAD)
    state.queue.peek(state.current_rules, state.current_rules.queue.previews + _DEALT_AHEAD)
    _change_dice(state, game.placed + 1)
    return copy


def _change_dice(state: State, guess: int) -> None:
    state.queue.dice = Dice(guess)
    state.queue.color_dice = Dice(guess)
    state.trigger_state.dice = Dice(guess)
    state.garbage.dice = Dice(guess)
    state.garbage_queue.dice = Dice(guess)
    if state.queue.painter:
        state.queue.painter.dice = Dice(guess)


def played_out(game: Game, choice: Choice, *, keeps_events: bool = False) -> Game:
    """A copy of the game after `choice` has locked and the next piece has spawned. Each delay takes one frame.

    With `keeps_events`, the events of the lock stay in the copy's `state.events`.
    """
    later = game.copy()
    state = later.state
    if keeps_events:
        state.events = []
    if choice.holds:
        later.do(Action.HOLD)
    if choice.twist:
        active = choice.twist.start.as_active(choice.search.piece)
        active.turn(state.board, state.current_rules.lock, choice.twist.turn.name)
    else:
        active = choice.placement.as_active(choice.search.piece)
    state.active = active
    phases.lock_piece(state, active)
    for _ in range(_MOST_WAITS):
        if state.active or state.ending:
            break
        state.wait = 1
        later.tick()
    return later
