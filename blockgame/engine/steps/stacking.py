"""Changes to the stack that no piece makes: garbage that rises, and a board that is laid."""

from collections.abc import Mapping

from ..board.board import Block, Board
from ..rules.pattern import Pattern
from ..rules.rules import Rules
from ..rules.shape import Cell
from ..state.endings import Ending
from ..state.garbage import all_but
from ..state.state import State
from .targets import scattered


def board_with(rules: Rules, marks: Mapping[Cell, str], frame: int = 0, last_serial: int = 0) -> Board:
    board = Board(rules.board.width, rules.board.ceiling, [], last_serial)
    if rules.match:  # every cell stands alone
        board.put({cell: Block(None, frame, False, board.new_serial(), mark) for cell, mark in marks.items()})
        board.marks()  # read now, or the first lock would have to
    else:
        serial = board.new_serial()
        named = {
            mark: Block(mark if mark in rules.pieces_by_name else None, frame, False, serial)
            for mark in set(marks.values())
        }
        board.put({cell: named[mark] for cell, mark in marks.items()})
    return board


def scatter_targets(state: State) -> None:
    board = state.board
    taken = {(x, y): block.mark for y, row in enumerate(board.rows) for x, block in row.items()}
    targets = scattered(state.current_rules, state.progress.level, state.seed, taken)
    board.put({cell: Block(serial=board.new_serial(), mark=mark) for cell, mark in targets.items()})


def lay(state: State, pattern: Pattern) -> None:
    """Replace the stack with a picture."""
    state.board = board_with(state.current_rules, pattern.marks, state.frame, state.board.last_serial)
    state.garbage.replaced = state.garbage.risen - state.progress.garbage
    lift_piece(state, state.board.ceiling)


def rise(state: State, rows: int, hole: int | None = None) -> None:
    """Push up rows of garbage, as `[garbage]` draws them unless a `hole` is given."""
    if state.lock:  # the board is not at rest
        state.garbage.owe(rows, hole)
        return
    for _ in range(rows):
        if state.ending:
            return
        board = state.board
        if hole is None:
            bottom = board.rows[0] if board.rows else ()
            push_row(state, state.garbage.next_row(state.current_rules.garbage, board.width, bottom))
        else:
            push_row(state, all_but(hole, board.width))


def rise_owed(state: State) -> None:
    owed = state.garbage.owed
    state.garbage.owed = ()
    for rows, hole in owed:
        rise(state, rows, hole)


def refill(state: State) -> None:
    """Top the board up to `garbage.rows`."""
    garbage = state.garbage
    on_board = garbage.risen - garbage.replaced - state.progress.garbage
    rows = max(0, state.current_rules.garbage_rows - on_board)
    total = state.current_rules.garbage.total
    if total is not None:
        rows = max(0, min(rows, total - garbage.refilled))
    garbage.refilled += rows
    rise(state, rows)


def push_row(state: State, columns: list[int]) -> None:
    """Push up one row of garbage, filled in these columns."""
    board = state.board
    block = Block(None, state.frame, garbage=True, serial=board.new_serial())
    if board.push_up(dict.fromkeys(columns, block)):
        state.garbage.risen += 1
        lift_piece(state, 1)
    else:
        state.end(Ending.BURIED)


def lift_piece(state: State, most: int) -> None:
    """Raise the piece in play out of the stack, only as far as it must go."""
    active = state.active
    if active is None:
        return
    for _ in range(most):
        if active.fits(state.board):
            return
        if active.y + active.shape.top + 1 >= state.board.ceiling:
            state.end(Ending.BURIED)
            return
        active.lift()
