"""Keeps each cell's kind attached to that cell while a piece is redrawn."""

from collections.abc import Iterable, Mapping

from ...engine.board.board import blocks_of
from ...engine.rules.cell_tables import NO_KIND
from ...engine.rules.piece import Piece
from ...engine.rules.shape import Cell


def kinds_at(piece: Piece, state: int, cells: Iterable[Cell]) -> dict[Cell, str]:
    """Map each cell of one of a piece's states to its kind. `cells` are that state's cells, at any offset."""
    blocks = blocks_of(piece, state)
    return {cell: blocks[place].kind or NO_KIND for cell, place in zip(sorted(cells), sorted(blocks), strict=True)}


def as_listed(kinds: Mapping[Cell, str]) -> list[str]:
    """List the cells' kinds in reading order, as a piece's `kinds` key expects them."""
    return [kinds[cell] for cell in sorted(kinds, key=lambda cell: (-cell[1], cell[0]))]
