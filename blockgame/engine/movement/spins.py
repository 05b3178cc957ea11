"""Spin detection: the three-corner rule of a T-spin, and the immobile rule of an all-spin."""

from functools import lru_cache
from typing import Literal

from ..board.board import Board
from ..rules.declare import PieceChoice
from ..rules.shape import Cell, Shape, neighbours
from ..rules.tables import SpinRules
from .active import ActivePiece

Spin = Literal["mini", "full"]
_CORNERS_NEEDED = 3
_WAYS_OUT = ((-1, 0), (1, 0), (0, 1))


def judge_spin(rules: SpinRules, board: Board, active: ActivePiece) -> Spin | None:
    if active.last_kick is None:
        return None
    if is_chosen(rules.corners, active.piece.name):
        front, back = corners_of(active.shape)
        filled_front = _filled(board, active, front)
        if filled_front + _filled(board, active, back) >= _CORNERS_NEEDED:
            far_kick = rules.full_kick is not None and _size(rules.full_kick) == _size(active.last_kick)
            return "full" if filled_front == len(front) or far_kick else "mini"
    if is_chosen(rules.immobile, active.piece.name):
        free = any(board.fits(active.shape, active.x + dx, active.y + dy) for dx, dy in _WAYS_OUT)
        return None if free else rules.immobile_counts_as
    return None


def _filled(board: Board, active: ActivePiece, corners: list[Cell]) -> int:
    return sum(board.blocked((active.x + dx, active.y + dy)) for dx, dy in corners)


def can_spin(rules: SpinRules, name: str) -> bool:
    return is_chosen(rules.corners, name) or is_chosen(rules.immobile, name)


def is_chosen(choice: PieceChoice, name: str) -> bool:
    return choice if isinstance(choice, bool) else name in choice


def _size(kick: Cell) -> Cell:
    return abs(kick[0]), abs(kick[1])


@lru_cache(maxsize=256)
def corners_of(shape: Shape) -> tuple[list[Cell], list[Cell]]:
    """The corners that a shape points at, and the rest.

    They lie around its hub, the cell with most neighbours, which in a table of states need not be the pivot.
    """
    cells = set(shape.cells)

    def lean(cell: Cell) -> Cell:
        return sum(x - cell[0] for x, _ in cells), sum(y - cell[1] for _, y in cells)

    def centrality(cell: Cell) -> tuple[int, int]:
        return len(cells.intersection(neighbours(cell))), -sum(_size(lean(cell)))

    hub = max(shape.cells, key=centrality)
    lean_x, lean_y = lean(hub)
    front: list[Cell] = []
    back: list[Cell] = []
    for dx, dy in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
        side = front if dx * lean_x + dy * lean_y > 0 else back
        side.append((hub[0] + dx, hub[1] + dy))
    return front, back
