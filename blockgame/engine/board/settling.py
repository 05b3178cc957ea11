"""Gravity after a clear: whole rows, single cells or groups fall into the gaps, as `board.collapse` says."""

from collections.abc import Collection
from itertools import pairwise

from ..rules.cell_tables import NO_KINDS, Kinds
from ..rules.shape import Cell
from .board import Block, Board
from .group_fall import Drops, GroupFall

_MOST_FOLLOWED = 2000
"""On a board with more cells than this, falls are not animated, since listing them would delay the frame."""


def settle(
    board: Board, collapse: str, gaps: Collection[int], begun: GroupFall | None = None, kinds: Kinds = NO_KINDS
) -> Drops | None:
    """Let the locked cells fall after a clear. Returns how many rows each cell fell, or None if nothing fell.

    `gaps` are the rows that have just lost cells. `begun` is a `GroupFall` that has already been partly computed.
    """
    if collapse == "cells":
        return _settle_cells(board, kinds)
    if collapse == "rows":
        empty = [y for y in gaps if y < len(board.rows) and not board.rows[y]]
        drops = _row_drops(board, empty) if _can_be_followed(board) else {}
        board.close(empty)
        return drops if empty else None
    if begun and begun.rows == board.rows:
        return _settle_groups(board, begun)
    return _settle_groups(board, GroupFall(board, collapse, kinds=kinds))


def resting_positions(board: Board, cells: Collection[Cell]) -> dict[Cell, Cell]:
    """Where each of a piece's cells would come to rest if it fell by itself."""
    positions: dict[Cell, Cell] = {}
    for x, y in sorted(cells):
        rest = y
        while board.is_open(x, rest - 1) and (x, rest - 1) not in positions.values():
            rest -= 1
        positions[x, y] = x, rest
    return positions


def _can_be_followed(board: Board) -> bool:
    return sum(map(len, board.rows)) <= _MOST_FOLLOWED


def _row_drops(board: Board, gaps: Collection[int]) -> Drops:
    """Each row falls by the number of gaps beneath it."""
    drops = {}
    for y, row in enumerate(board.rows):
        if rows := sum(gap < y for gap in gaps):
            drops.update({(x, y): rows for x in row})
    return drops


def _settle_groups(board: Board, fall: GroupFall) -> Drops | None:
    rows = fall.finish()
    if rows == board.rows:
        return None
    board.restack(rows)
    return fall.drops() if _can_be_followed(board) else {}


def _settle_cells(board: Board, kinds: Kinds) -> Drops | None:
    masks = board.masks[: len(board.rows)]
    if not any(upper & ~lower for lower, upper in pairwise(masks)):
        return None
    if kinds.fused or kinds.fixed:
        return _settle_groups(board, GroupFall(board, "cells", kinds=kinds))
    is_followed = _can_be_followed(board)
    drops = {}
    rows: list[dict[int, Block]] = [{} for _ in board.rows]
    heights = [0] * board.width
    for y, row in enumerate(board.rows):
        for x, block in row.items():
            rest = y if block.is_target else heights[x]
            rows[rest][x] = block
            heights[x] = rest + 1
            if is_followed and rest != y:
                drops[x, y] = y - rest
    if rows == board.rows:  # only targets were in the air
        return None
    board.restack(rows)
    return drops
