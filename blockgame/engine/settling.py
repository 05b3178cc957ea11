"""What falls after a round of clearing."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from .board import Block, Board, Row
from .groups import Drops, GroupFall
from .shape import Cell

_MOST_FOLLOWED = 2000
"""On a board with more cells than this, listing each one's fall would hold up the frame."""


def settle(board: Board, collapse: str, gaps: Collection[int], begun: GroupFall | None = None) -> Drops | None:
    """Bring the board to rest. None if nothing falls. `gaps` are the rows that cells have just left."""
    if collapse == "cells":
        return _settle_cells(board)
    if collapse == "rows":
        empty = [y for y in gaps if y < len(board.rows) and not board.rows[y]]
        drops = _row_drops(board, empty) if _can_be_followed(board) else {}
        board.close(empty)
        return drops if empty else None
    fall = begun if begun and begun.rows == board.rows else GroupFall(board, collapse)
    drops = fall.finish()
    board.restack(fall.rows_after)
    return drops or None


def resting_places(board: Board, cells: Collection[Cell]) -> dict[Cell, Cell]:
    """Where each of these cells, which are not on the board, would end if it fell alone."""
    places: dict[Cell, Cell] = {}
    for x, y in sorted(cells):
        rest = y
        while board.is_open(x, rest - 1) and (x, rest - 1) not in places.values():
            rest -= 1
        places[x, y] = x, rest
    return places


def _can_be_followed(board: Board) -> bool:
    return sum(map(len, board.rows)) <= _MOST_FOLLOWED


def _row_drops(board: Board, gaps: Collection[int]) -> Drops:
    """Each row falls by the number of gaps beneath it."""
    drops = {}
    for y, row in enumerate(board.rows):
        if rows := sum(gap < y for gap in gaps):
            drops.update({(x, y): rows for x in row})
    return drops


def _settle_cells(board: Board) -> Drops | None:
    masks = board.masks[: len(board.rows)]
    if not any(upper & ~lower for lower, upper in pairwise(masks)):
        return None
    before = list(zip(*(map(row.get, range(board.width)) for row in board.rows), strict=True))
    after = [_fallen(column) for column in before]
    if after == before:  # only targets were in the air
        return None
    drops = _cell_drops(before, after) if _can_be_followed(board) else {}
    rows: list[Row] = [{x: block for x, block in enumerate(row) if block} for row in zip(*after, strict=True)]
    board.restack(rows)
    return drops


def _fallen(column: Sequence[Block | None]) -> tuple[Block | None, ...]:
    stack: list[Block | None] = []
    for y, block in enumerate(column):
        if block:
            if block.mark.islower():  # a target stays where it is
                stack += [None] * (y - len(stack))
            stack.append(block)
    return (*stack, *[None] * (len(column) - len(stack)))


def _cell_drops(before: Sequence[Sequence[Block | None]], after: Sequence[Sequence[Block | None]]) -> Drops:
    drops = {}
    for x, columns in enumerate(zip(before, after, strict=True)):
        starts, ends = ([y for y, block in enumerate(column) if block] for column in columns)
        drops.update({(x, start): start - end for start, end in zip(starts, ends, strict=True) if start != end})
    return drops
