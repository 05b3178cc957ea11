"""Starting a game: laying its board, running its `start` triggers and spawning its first piece."""

from dataclasses import dataclass, field

from ..board.board import Board
from ..movement.active import ActivePiece
from ..rules.formula import Number
from ..rules.piece import Piece
from ..rules.shape import Cell
from ..state.state import State
from . import dealing, spawning, stacking, triggers


@dataclass(frozen=True)
class Setup:
    """A position to start a game from, instead of the ruleset's own start. Puzzles and tests use it."""

    board: Board | None = None
    queue: tuple[Piece, ...] = ()
    """Pieces that are dealt before those of the randomizer."""
    held: Piece | None = None
    piece: Piece | None = None
    orientation: int = 0
    position: Cell | None = None
    """The position of the piece's pivot. With None, the piece spawns as usual."""
    counters: dict[str, Number] = field(default_factory=dict)
    colors: str = ""
    """The colours of the first piece."""
    kinds: tuple[str, ...] = ()
    """The kind of each cell of the first piece."""


def open_game(state: State, setup: Setup) -> None:
    state.held = setup.held and _painted(state, setup.held)
    state.queue.coming = [piece.name for piece in setup.queue]
    for name, value in setup.counters.items():
        if name in state.memory.columns:
            state.remember(columns=state.memory.columns | {name: (value,) * state.board.width})
        else:
            state.trigger_state.counters[name] = value
    if setup.counters:
        state.update_speed()
    if setup.board:
        state.board = setup.board.copy()
    else:
        _lay_board(state)
    if state.current_rules.triggers:
        triggers.react(state, "start")
    piece = _painted(state, setup.piece) if setup.piece else spawning.deal(state)
    if piece and setup.colors:
        piece = piece.painted(setup.colors)
    if piece and setup.kinds:
        piece = dealing.as_drawn(state, piece.with_cells(setup.kinds, ()))
    if state.current_rules.prepares_pieces:
        dealing.fill_previews(state)
    if piece and setup.position:
        spawning.put_in_play(state, ActivePiece.at(piece, *setup.position, setup.orientation))
    else:
        spawning.spawn(state, piece)
    if state.current_rules.triggers:
        triggers.react(state, "spawn")


def _lay_board(state: State) -> None:
    rules = state.current_rules
    if rules.board.start:
        stacking.lay(state, rules.board.start)
    if rules.starting_garbage_rows:
        stacking.rise(state, rules.starting_garbage_rows)
    if rules.garbage_rows:
        stacking.refill(state)
    if rules.match:
        stacking.scatter_targets(state, state.seed)


def _painted(state: State, piece: Piece) -> Piece:
    piece = dealing.as_drawn(state, piece)
    if piece.colors or not state.current_rules.match:
        return piece
    return piece.painted(state.queue.roll_colors(dealing.dealt_colors(state), piece))
