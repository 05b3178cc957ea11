"""The `top_out` triggers, which get one chance to save a game that is about to be lost by topping out."""

from ..state.endings import Ending
from ..state.state import State
from . import stacking, triggers


def judge_top_out(state: State) -> None:
    """If a top-out is pending, run its triggers, and end the game unless they removed its cause."""
    ending = state.memory.top_out
    if ending is None:
        return
    laid = _last_laid(state)
    offer_triggers(state)
    if _still_stands(state, ending, laid):
        state.end(ending)
    elif ending is Ending.SPAWN_LOCKS:
        state.spawn_locks = 0


def offer_triggers(state: State) -> None:
    """Run the `top_out` triggers once. If they cause another top-out themselves, the game is lost."""
    state.remember(top_out=None)
    triggers.react(state, "top_out")
    state.end(state.memory.top_out)


def _still_stands(state: State, ending: Ending, laid: set[tuple[int, int]]) -> bool:
    """Whether the top-out still applies. `laid` is where the last piece's cells were before the triggers ran."""
    board = state.board
    if ending is Ending.BURIED:
        stacking.lift_piece(state, board.ceiling)
        return len(board.rows) == board.ceiling or state.memory.top_out is not None
    if not laid:  # the piece was cleared, or an old edition did not track it, so go by the stack's height
        return len(board.rows) >= state.current_rules.board.height
    left = _last_laid(state)
    if ending is Ending.LOCK_OUT:
        return bool(left) and min(y for _, y in left) >= state.current_rules.board.height
    return left == laid


def _last_laid(state: State) -> set[tuple[int, int]]:
    """The positions that the cells of the last locked piece have now."""
    rows = enumerate(state.board.rows)
    return {(x, y) for y, row in rows for x, block in row.items() if block.lock == state.progress.placed}
