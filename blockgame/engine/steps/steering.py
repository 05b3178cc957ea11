"""Carrying out held buttons on the piece in play: DAS slides and soft drop."""

from ..movement.active import ActivePiece
from ..movement.controls import Controls, Slide
from ..rules.rules import INSTANT
from ..state import events
from ..state.state import State
from . import scoring


def fall(state: State, active: ActivePiece, rows: int) -> int:
    """Move the piece down, and return how many rows it fell. They score as soft drop if that is held."""
    fallen = active.fall(state.board, state.current_rules.lock, rows)
    if fallen and state.controls and state.controls.is_soft_dropping(state.effective_handling):
        state.controls.count_soft_rows(fallen)
        active.soft_rows += fallen
        scoring.score_soft_drop(state, fallen)
    return fallen


def is_soft_dropping(state: State) -> bool:
    return state.controls is not None and state.controls.is_soft_dropping(state.effective_handling)


def run_controls(state: State, active: ActivePiece, controls: Controls, tenths: int, gravity: int) -> int:
    """Run DAS for a slice. Returns how far the piece is pulled down in it: by `gravity`, or further by soft drop.

    Both distances are in the units of `ActivePiece.gravity_owed`.
    """
    handling = state.effective_handling
    if asked := controls.slide(handling, state.now, tenths):
        controls.end_slide(handling, is_blocked=slide(state, active, asked) < asked.steps)
    if not controls.is_soft_dropping(handling):
        return gravity
    if not state.tenth:  # this slice ends a frame
        active.soft_frames += 1
    row = state.speed.frames
    pull = int(controls.soft_rows(handling, tenths) * row)
    rows = (active.gravity_owed + pull) // row
    allowed = _short_of_nook(state, active, controls, rows)
    if handling.least_soft_rows and allowed == rows:
        return pull
    # Otherwise soft drop moves whole rows, and counts only if it is faster than gravity.
    return allowed * row - active.gravity_owed if allowed > (active.gravity_owed + gravity) // row else gravity


def begin_soft_drop(state: State, active: ActivePiece, controls: Controls) -> None:
    """Move down the first row at the press, so that a short tap counts and shows in the next frame drawn."""
    rows = INSTANT if state.effective_handling.soft_speed >= INSTANT else 1
    if fall(state, active, _short_of_nook(state, active, controls, rows)):
        controls.owe_first_row(state.effective_handling)
        if not state.effective_handling.least_soft_rows:
            active.gravity_owed = 0


def slide(state: State, active: ActivePiece, asked: Slide) -> int:
    """Shift the piece for DAS, and return how many cells it moved.

    Under instant gravity the piece also falls between the steps, so a well on its way catches it.
    """
    sink = _instant_rows(state)
    if asked.follows_tap:
        fall(state, active, sink)
    moved = 0
    while steps := active.room_beside(state.board, asked.direction, asked.steps - moved, until_gap=sink > 0):
        active.shift(state.board, state.current_rules.lock, asked.direction * steps)
        moved += steps
        if moved < asked.steps:
            fall(state, active, sink)
    if moved and state.events is not None:
        state.events.append(events.Shifted())
    return moved


def _instant_rows(state: State) -> int:
    """The rows that the piece falls in a frame, if that is fast enough to look instant; else 0."""
    if not state.edition.instant_moves_find_gaps:
        return 0
    rows = state.speed.rows // state.speed.frames
    if is_soft_dropping(state):
        rows = max(rows, int(state.effective_handling.soft_speed))
    return rows if rows >= state.current_rules.instant_rows else 0


def _short_of_nook(state: State, active: ActivePiece, controls: Controls, rows: int) -> int:
    """Shorten a fast soft drop so that it stops beside an opening that the player is holding a direction towards."""
    direction = controls.leaning(state.effective_handling)
    if rows <= 1 or not direction or not state.edition.instant_moves_find_gaps:
        return rows
    if state.effective_handling.is_timed:  # so that the piece slides in before it falls any further
        controls.keep_charged(state.effective_handling)
    return active.rows_to_opening(state.board, direction, rows)
