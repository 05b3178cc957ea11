"""Finding where a turned piece fits."""

from .board import Board
from .piece import Transition
from .shape import Cell


def find_kick(board: Board, transition: Transition, x: int, y: int) -> Cell | None:
    """The first offset at which the turned piece fits, or None if the turn fails."""
    if transition.center_column and stopped_by_center(board, transition, x, y):
        return None
    for kick in transition.kicks:
        if board.fits(transition.shape, x + kick[0], y + kick[1]):
            return kick
    return None


def stopped_by_center(board: Board, transition: Transition, x: int, y: int) -> bool:
    """Whether the first cell, in reading order, that blocks the turn in place is in the middle column."""
    for dx, dy in transition.shape.cells:
        if board.blocked((x + dx, y + dy)):
            return dx == 0
    return False
