"""The edits that practice makes to a position. Each raises Invalid, with a sentence, if it cannot be made."""

from collections.abc import Mapping, Sequence

from ...authoring.fumen import WIDTH, Page
from ...config.problems import Invalid
from ...engine.board.board import Board
from ...engine.movement.active import ActivePiece
from ...engine.rules.pattern import PLAIN
from ...engine.rules.piece import Piece
from ...engine.rules.rules import Rules
from ...engine.rules.shape import Cell, Shape
from ...engine.state.state import State
from ...engine.steps import spawning
from ...engine.steps.stacking import board_with
from ...language import tr


def brushes(rules: Rules) -> list[str]:
    """What a cell can be painted as: grey, each colour or piece, and the mark of each kind."""
    usual = rules.match.colors if rules.match else rules.pieces_by_name
    return list(dict.fromkeys([PLAIN, *usual, *rules.kinds.by_mark]))


def brush_name(rules: Rules, brush: str) -> str:
    marked = rules.kinds.by_mark.get(brush)
    if marked is None:
        return brush
    return marked.kind if marked.color == PLAIN else f"{marked.kind} {marked.color}"


def set_queue(state: State, pieces: Sequence[Piece]) -> None:
    """Replace the queue with `pieces`, and spawn the first. The randomizer takes over after the last."""
    if not pieces:
        raise Invalid(tr("Name at least one piece."))
    _replace_queue(state, [piece.name for piece in pieces])
    spawning.spawn(state, spawning.deal(state))


def set_hold(state: State, pieces: Sequence[Piece]) -> None:
    """Put a piece in the hold slot, or empty the slot if `pieces` is empty."""
    if pieces and not state.current_rules.queue.hold:
        raise Invalid(tr("These rules have no hold slot."))
    if len(pieces) > 1:
        raise Invalid(tr("The slot holds one piece."))
    state.held = state.current_rules.sample(pieces[0]) if pieces else None
    state.may_hold = state.current_rules.queue.hold


def paint(state: State, cell: Cell, brush: str | None) -> None:
    """Paint one cell with `brush`, or erase it if `brush` is None."""
    x, y = cell
    board = state.board
    if brush is None:
        if board.blocked(cell):
            board.erase({y: {x: board.rows[y][x]}})
        return
    if state.active and cell in state.active.cells:
        raise Invalid(tr("The piece enters there."))
    block = board_with(state.current_rules, {cell: brush}, state.frame).rows[y][x]
    board.put({cell: block._replace(serial=board.new_serial())})


def empty_board(state: State) -> None:
    _lay(state, {})


def mirror(state: State) -> None:
    """Flip the position left to right. Each piece becomes its mirror image, if the piece set has one."""
    rules = state.current_rules
    twins = twins_in(rules)
    old = state.board
    rows = [
        {old.width - 1 - x: block._replace(piece=twins.get(block.piece or "")) for x, block in row.items()}
        for row in old.rows
    ]
    state.board = Board(old.width, old.ceiling, [*rows], old.last_serial)
    if not mirrors_queue(rules) or state.active is None:
        return
    state.queue.peek(rules, rules.queue.previews)
    state.queue.coming = [twins[name] for name in state.queue.coming]
    if state.held:
        state.held = rules.pieces_by_name[twins[state.held.name]]
    spawning.spawn(state, rules.pieces_by_name[twins[state.active.piece.name]])


def mirrors_queue(rules: Rules) -> bool:
    """Whether `mirror` changes the queue. Pieces that are dealt with colours or kinds of cell stay as they are."""
    return not (rules.match or rules.cells)


def twins_in(rules: Rules) -> dict[str, str]:
    """The name of each piece's mirror image. A piece without one is its own."""
    return {piece.name: _twin(piece, rules) for piece in rules.pieces}


def show_page(state: State, page: Page) -> None:
    """Load a fumen page's board into the game, and its queue if the ruleset has those pieces."""
    rules = state.current_rules
    if rules.board.width != WIDTH:
        raise Invalid(
            tr(
                "A fumen is {width} wide, and this board is {board_width} wide.",
                width=WIDTH,
                board_width=rules.board.width,
            )
        )
    if len(page.board) > rules.board.ceiling:
        raise Invalid(
            tr(
                "The fumen is {count} rows high, and this board holds {ceiling}.",
                count=len(page.board),
                ceiling=rules.board.ceiling,
            )
        )
    _lay(state, dict.fromkeys(page.marks, PLAIN) if rules.match else page.marks)
    held, queue = page.quiz or ("", "")
    if queue and set(held + queue) <= set(rules.pieces_by_name):
        set_hold(state, [rules.pieces_by_name[name] for name in held if rules.queue.hold])
        _replace_queue(state, list(queue))
        piece = spawning.deal(state)
    else:
        piece = state.active.piece if state.active else None
    if piece:
        _enter_above_stack(state, piece)


def _replace_queue(state: State, names: list[str]) -> None:
    queue = state.queue
    queue.coming = names
    queue.colors = ()
    if queue.painter:
        queue.painter.pieces = ()


def _enter_above_stack(state: State, piece: Piece) -> None:
    """Spawn a piece at the first free row at or above its usual one, since a pasted stack may reach that high."""
    x, y = state.current_rules.spawn_positions[piece.name]
    free = (row for row in range(y, state.board.ceiling) if state.board.fits(piece.states[0], x, row))
    row = next(free, None)
    if row is None:
        raise Invalid(tr("The fumen leaves no room for a piece."))
    spawning.put_in_play(state, ActivePiece.at(piece, x, row))


def _lay(state: State, marks: Mapping[Cell, str]) -> None:
    state.board = board_with(state.current_rules, marks, state.frame, state.board.last_serial)


def _twin(piece: Piece, rules: Rules) -> str:
    flipped = Shape.from_cells([(-x, y) for x, y in piece.states[0].cells]).masks
    twins = (other for other in (piece, *rules.pieces) if any(shape.masks == flipped for shape in other.states))
    return next(twins, piece).name
