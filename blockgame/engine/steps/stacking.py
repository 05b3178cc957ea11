"""Adding to the stack: a piece that locks, garbage that rises, and a board that is laid from a picture."""

from collections.abc import Mapping

from ..board.board import Block, Board
from ..board.clearing import garbage_in
from ..movement.active import ActivePiece
from ..rules.pattern import Pattern
from ..rules.rules import Rules
from ..rules.shape import Cell
from ..state.endings import Ending
from ..state.garbage import all_but
from ..state.state import State
from .targets import scattered


def add_piece(state: State, active: ActivePiece) -> None:
    """Write the cells of a piece that locks into the board."""
    board = state.board
    piece = active.piece
    state.progress.placed += 1
    block = Block(piece.name, state.frame, False, board.new_serial())
    if state.tracks_locks:
        block = block._replace(lock=state.progress.placed, size=active.shape.count)
        state.remember(last_piece=piece.name, is_landing=True, fused={})
    if piece.colors or piece.kinds:  # its cells differ from one another
        board.put({cell: block._replace(mark=own.mark, kind=own.kind, n=own.n) for cell, own in active.blocks.items()})
    else:
        board.place(active.shape, active.x, active.y, block)


def board_with(rules: Rules, marks: Mapping[Cell, str], frame: int = 0, last_serial: int = 0) -> Board:
    board = Board(rules.board.width, rules.board.ceiling, [], last_serial)
    if rules.match:  # in a colour game, each cell falls by itself, so each has its own serial number
        blocks = {cell: Block(None, frame, False, board.new_serial(), mark) for cell, mark in marks.items()}
        board.put({cell: as_marked(rules, block, block.mark) for cell, block in blocks.items()})
        board.marks()  # fill its cache now, so that the first lock is not slow
    else:
        serial = board.new_serial()
        named = {
            mark: as_marked(rules, Block(mark if mark in rules.pieces_by_name else None, frame, False, serial), mark)
            for mark in set(marks.values())
        }
        board.put({cell: named[mark] for cell, mark in marks.items()})
    return board


def as_marked(rules: Rules, block: Block, mark: str) -> Block:
    """The block with the kind of cell that `mark` stands for in pictures. Any other mark leaves it unchanged."""
    marked = rules.kinds.by_mark.get(mark)
    if marked is None:
        return block
    number = rules.kinds.first_numbers.get(marked.kind, 0)
    return block._replace(piece=None, mark=marked.color, kind=marked.kind, n=number)


def edit(state: State, blocks: Mapping[Cell, Block | None]) -> None:
    """Put blocks at some positions; None empties a position. Nothing falls afterwards."""
    board = state.board
    counts_garbage = state.garbage.risen > 0
    before = len(garbage_in(board.rows)) if counts_garbage else 0
    board.put({cell: block for cell, block in blocks.items() if block})
    emptied: dict[int, dict[int, Block]] = {}
    for (x, y), block in blocks.items():
        if block is None:
            emptied.setdefault(y, {})[x] = board.rows[y][x]
    board.erase(emptied)
    if counts_garbage:  # garbage rows that an edit removed do not count as dug, and may be refilled
        state.garbage.replaced += before - len(garbage_in(board.rows))


def scatter_targets(state: State, seed: int | str) -> None:
    board = state.board
    taken = {(x, y): block.mark for y, row in enumerate(board.rows) for x, block in row.items()}
    targets = scattered(state.current_rules, state.progress.level, state.trigger_state.counters, seed, taken)
    board.put({cell: Block(serial=board.new_serial(), mark=mark) for cell, mark in targets.items()})


def lay(state: State, pattern: Pattern) -> None:
    """Replace the stack with a picture."""
    state.board = board_with(state.current_rules, pattern.marks, state.frame, state.board.last_serial)
    state.garbage.replaced = state.garbage.risen - state.progress.garbage
    lift_piece(state, state.board.ceiling)


def rise(state: State, rows: int, hole: int | None = None) -> None:
    """Push up rows of garbage, as `[garbage]` draws them unless a `hole` is given."""
    if state.lock:  # a chain is running, so the rows wait until it is over
        state.garbage.owe(rows, hole)
        return
    for _ in range(rows):
        if state.ending or state.memory.top_out is Ending.BURIED:
            return
        board = state.board
        if hole is None:
            bottom = board.rows[0] if board.rows else ()
            rules = state.current_rules.garbage
            push_row(state, state.garbage.next_row(rules, board.width, bottom), state.garbage.pattern_row(rules))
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


def push_row(state: State, columns: list[int], marks: str = "") -> None:
    """Push up one row of garbage that fills `columns`. `marks` is a row of a picture, which gives its cells kinds."""
    board = state.board
    block = Block(None, state.frame, garbage=True, serial=board.new_serial())
    row = (
        {x: as_marked(state.current_rules, block, marks[x]) for x in columns}
        if marks
        else dict.fromkeys(columns, block)
    )
    if board.push_up(row):
        state.garbage.risen += 1
        lift_piece(state, 1)
    else:
        state.top_out(Ending.BURIED)


def lift_piece(state: State, most: int) -> None:
    """Raise the piece in play until it no longer overlaps the stack, by at most `most` rows."""
    active = state.active
    if active is None:
        return
    for _ in range(most):
        if active.fits(state.board):
            return
        if active.y + active.shape.top + 1 >= state.board.ceiling:
            state.top_out(Ending.BURIED)
            return
        active.lift()
