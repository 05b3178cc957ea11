"""How good a placement is, by Pierre Dellacherie's six features."""

from ..engine.board import Board
from .moves import packed
from .search import Placement

_HOLE = 4
"""The other features all weigh 1."""
_TOPPING_OUT = 10_000


class Evaluator:
    """Sees the board as one integer, with a wall bit between its rows."""

    def __init__(self, board: Board, visible_rows: int, tallest_piece: int) -> None:
        self._board = board
        self._visible_rows = visible_rows
        self._stride = stride = board.width + 1
        rows = len(board.rows) + tallest_piece + 1
        self._area = (1 << rows * stride) - 1
        self._walls = self._area // ((1 << stride) - 1) | 1 << rows * stride
        self._floor = board.full << 1
        self._cells = packed(board, stride) << 1
        self._drops = [stride << power for power in range(rows.bit_length())]

    @property
    def holes(self) -> int:
        return self._holes(self._cells)

    def score(self, placement: Placement) -> float:
        x, y, shape = placement.x, placement.y, placement.shape
        stride, masks, full = self._stride, self._board.masks, self._board.full
        cells, lines, cleared_cells = self._cells, 0, 0
        for row, mask in enumerate(shape.masks, y):
            start = (row - lines) * stride
            if masks[row] | mask << x == full:
                cells = cells >> start + stride << start | cells & (1 << start) - 1
                lines += 1
                cleared_cells += mask.bit_count()
            else:
                cells |= mask << start + x + 1
        solid = cells | self._walls
        cost = (
            y
            + (shape.height - 1) / 2
            + ((solid ^ solid >> 1) & self._area).bit_count()
            + (cells ^ (cells << stride | self._floor)).bit_count()
            + _HOLE * self._holes(cells)
        )
        wells = ~solid & solid << 1 & solid >> 1
        while wells:  # a well 3 deep counts 1 + 2 + 3
            cost += wells.bit_count()
            wells &= wells >> stride
        return lines * cleared_cells - cost - _TOPPING_OUT * (y >= self._visible_rows)

    def _holes(self, cells: int) -> int:
        covered = cells
        for drop in self._drops:
            covered |= covered >> drop
        return (covered ^ cells).bit_count()
