"""Laying the board and dealing the first piece."""

from dataclasses import dataclass

from . import entering, phases
from .active import ActivePiece
from .board import Block, Board
from .piece import Piece
from .shape import Cell
from .state import State


@dataclass(frozen=True)
class Setup:
    """A position that a game begins from, in place of the ruleset's own."""

    board: Board | None = None
    queue: tuple[Piece, ...] = ()
    """Dealt before the randomizer's."""
    held: Piece | None = None
    piece: Piece | None = None
    state: int = 0
    place: Cell | None = None
    """Of the piece's pivot. Without one it spawns as in play."""


def open_game(state: State, setup: Setup) -> None:
    state.held = setup.held
    state.queue.coming = [piece.name for piece in setup.queue]
    if setup.board:
        state.board = setup.board.copy()
    else:
        if state.rules.board.start:
            state.board.place(state.rules.board.start, 0, 0, Block())
        phases.refill_garbage(state)
    piece = setup.piece or entering.deal(state)
    if piece and setup.place:
        entering.put_in_play(state, ActivePiece.at(piece, *setup.place, setup.state))
    else:
        entering.spawn(state, piece)
