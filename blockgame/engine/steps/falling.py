"""A slice of time with a piece in play: held buttons first, then the fall, and then the lock delay.

A slice is a whole frame, or the part of one that lies before, between or after its inputs.
"""

from fractions import Fraction

from ..movement.active import ActivePiece
from ..rules.formula import simplest
from ..rules.inputs import TENTHS_PER_FRAME
from ..state.state import State
from . import steering

_IN_FRAMES = [simplest(Fraction(tenths, TENTHS_PER_FRAME)) for tenths in range(TENTHS_PER_FRAME + 1)]


def run_slice(state: State, active: ActivePiece, tenths: int) -> bool:
    """Move the piece for so many tenths of a frame. Returns True if it must lock."""
    speed = state.speed
    began_grounded = active.y + active.shape.bottom <= len(state.board.rows) and active.is_grounded(state.board)
    # Gravity is `speed.rows` rows in `speed.frames` frames. Counting in whole numbers keeps it exact.
    pull = speed.rows if tenths == TENTHS_PER_FRAME else speed.rows * tenths // TENTHS_PER_FRAME
    if state.controls and state.controls.down:
        pull = steering.run_controls(state, active, state.controls, tenths, pull)
    if speed.counts_every_move:
        return _fall_until_stopped(state, active, tenths, pull)
    active.gravity_owed += pull
    if not began_grounded and active.gravity_owed < speed.frames:
        return False
    rows, active.gravity_owed = divmod(active.gravity_owed, speed.frames)
    fallen = steering.fall(state, active, rows)
    if not active.is_grounded(state.board):
        return False
    if began_grounded and not fallen:
        active.ground_frames += _IN_FRAMES[tenths]
    if _locks_at_once(state, active):
        return True
    # Without a delay, a piece locks when a fall step fails.
    return active.ground_frames >= speed.lock_frames if speed.lock_frames else rows > 0 and not fallen


def _fall_until_stopped(state: State, active: ActivePiece, tenths: int, pull: int) -> bool:
    """The fall under `lock.reset = "every_move"`. On the ground, the progress towards the next row is kept."""
    speed = state.speed
    if active.gravity_owed + pull < speed.frames and not active.is_grounded(state.board):
        active.gravity_owed += pull
        return False
    room = active.y - active.landing(state.board)
    if pull < room * speed.frames:
        rows, active.gravity_owed = divmod(active.gravity_owed + pull, speed.frames)
        steering.fall(state, active, rows)
        return False
    steering.fall(state, active, room)
    is_stopped = pull > room * speed.frames or not (room or speed.rows)  # without gravity, the delay still runs
    if is_stopped:
        active.ground_frames += _IN_FRAMES[tenths]
    if (is_stopped or not room) and _locks_at_once(state, active):
        return True
    return is_stopped and active.ground_frames > speed.lock_frames


def _locks_at_once(state: State, active: ActivePiece) -> bool:
    """Whether a piece on the ground gets no lock delay."""
    rules = state.current_rules
    return active.is_out_of_moves(rules.lock) or (rules.drop.soft_locks and steering.is_soft_dropping(state))
