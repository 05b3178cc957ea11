"""Reading a board's cells into bitboards: one for each kind, say, or for each colour."""

from collections.abc import Sequence
from operator import is_
from typing import Any, NamedTuple

from ..board.board import Block, Board, Row
from .bitboard import BitLayout


class _CachedBitboards(NamedTuple):
    rows: tuple[Row, ...]
    by_row: Sequence[dict[Any, int]]
    """For each of those rows, a mask for each value."""
    places: dict[Any, int]


def places_by(board: Board, layout: BitLayout, field: str) -> dict[Any, int]:
    """A bitboard for each value of one of `Block`'s fields. Only rows that have changed are read again."""
    cached_bitboards = board.cached_bitboards or {}
    last: _CachedBitboards | None = cached_bitboards.get(field)
    if last and len(last.rows) == len(board.rows) and all(map(is_, last.rows, board.rows)):
        return last.places
    known = dict(zip(map(id, last.rows), last.by_row, strict=True)) if last else {}
    index = Block._fields.index(field)
    by_row = [known.get(id(row)) or _masks_in(row, index) for row in board.rows]
    places: dict[Any, int] = {}
    for y, masks in enumerate(by_row):
        start = layout.index(0, y)
        for value, mask in masks.items():
            places[value] = places.get(value, 0) | mask << start
    board.cached_bitboards = {**cached_bitboards, field: _CachedBitboards(tuple(board.rows), by_row, places)}
    return places


def _masks_in(row: Row, index: int) -> dict[Any, int]:
    masks: dict[Any, int] = {}
    for x, block in row.items():
        value = block[index]
        masks[value] = masks.get(value, 0) | 1 << x
    return masks
