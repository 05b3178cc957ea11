"""Reloading the rules as the first release did. Only replays of that release come here."""

from ..board.clearing import garbage_in
from ..movement.active import ActivePiece
from ..state.state import State
from . import spawning


def restarted(old: State, carried: State, active: ActivePiece | None) -> State:
    """A new game with the board, progress and held piece of `carried`. `active` is the piece that was in play."""
    rules = carried.current_rules
    state = State.new(rules, old.seed, carried.progress.level, old.handling, old.edition)
    state.board = carried.board
    state.progress = carried.progress
    state.held = carried.held
    state.frame = old.frame
    state.may_hold = rules.queue.hold and (old.may_hold or not old.held)
    on_board = garbage_in(state.board.rows)
    state.garbage.risen = state.progress.garbage + len(on_board)
    state.garbage.refilled = state.garbage.risen
    in_hand = [piece for piece in (old.held, old.active) if piece]
    state.queue.skip(rules, old.progress.placed + len(in_hand))
    if active and active.fits(state.board):
        spawning.put_in_play(state, ActivePiece.at(active.piece, active.x, active.y, active.orientation))
    else:
        spawning.spawn(state, active.piece if active else spawning.deal(state))
    return state
