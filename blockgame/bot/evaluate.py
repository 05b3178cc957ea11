"""How good a placement is, by Pierre Dellacherie's six features."""

from functools import lru_cache

from ..engine.board.board import Board
from ..engine.movement.placements import Placement
from ..engine.movement.reach import packed, packed_rows

_HOLE = 4
"""The weight of a hole. The other features all weigh 1."""
_TOPPING_OUT = 10_000
_packed_shape = lru_cache(maxsize=4096)(packed_rows)


class Evaluator:
    """Scores placements on one board, which is packed into one integer with a wall bit before each row."""

    def __init__(self, board: Board, visible_rows: int, tallest_piece: int) -> None:
        stride = board.width + 1
        rows = len(board.rows) + tallest_piece + 1
        self._board = board
        self._visible_rows = visible_rows
        self._stride = stride
        self._area = (1 << rows * stride) - 1
        # Dividing by a full row leaves one bit at the start of each; the last row needs one after it too.
        row_starts = self._area // ((1 << stride) - 1)
        self._walls = row_starts | 1 << rows * stride
        self._first_column = row_starts << 1
        self._floor = board.full << 1
        self._cells = packed(board, stride) << 1
        self._drops = [stride << power for power in range(rows.bit_length())]

    @property
    def holes(self) -> int:
        return self._holes(self._cells)

    def score(self, placement: Placement) -> float:
        x, y, shape, _, _ = placement
        stride = self._stride
        cells = self._cells | _packed_shape(shape.masks, stride) << y * stride + x + 1
        eroded = 0
        if cells + self._first_column & self._walls:  # the sum carries into a wall only from a full row
            cells, eroded = self._after_clearing(placement)
        solid = cells | self._walls
        landing_height = y + (shape.height - 1) / 2
        row_transitions = ((solid ^ solid >> 1) & self._area).bit_count()
        column_transitions = (cells ^ (cells << stride | self._floor)).bit_count()
        cost = landing_height + row_transitions + column_transitions + _HOLE * self._holes(cells) + self._wells(solid)
        if y >= self._visible_rows:
            cost += _TOPPING_OUT
        return eroded - cost

    def _after_clearing(self, placement: Placement) -> tuple[int, int]:
        """The board after a placement, and its "eroded cells": rows cleared times the piece's cells in them."""
        board = self._board
        cells = self._cells
        lines = 0
        own_cells = 0
        for row, mask in enumerate(placement.shape.masks, placement.y):
            start = (row - lines) * self._stride
            if board.masks[row] | mask << placement.x == board.full:
                below = cells & (1 << start) - 1
                above = cells >> start + self._stride
                cells = above << start | below
                lines += 1
                own_cells += mask.bit_count()
            else:
                cells |= mask << start + placement.x + 1
        return cells, lines * own_cells

    def _holes(self, cells: int) -> int:
        covered = cells
        for drop in self._drops:
            covered |= covered >> drop
        return (covered ^ cells).bit_count()

    def _wells(self, solid: int) -> int:
        """The summed depth of all wells, where a well 3 deep counts 1 + 2 + 3."""
        wells = ~solid & solid << 1 & solid >> 1
        total = 0
        while wells:
            total += wells.bit_count()
            wells &= wells >> self._stride
        return total
