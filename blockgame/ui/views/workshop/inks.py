"""The colours in which the workshop draws a piece: its own, or in a colour-matching game one for each letter."""

from collections.abc import Mapping

from ....engine.board.board import blocks_of
from ....engine.rules.declare import Color
from ....engine.rules.piece import Piece
from ....engine.rules.rules import Rules
from ....engine.rules.shape import FIRST_MARK, Cell
from ...drawing import tiles
from ...drawing.canvas import Canvas
from ...drawing.geometry import Grid


class Inks:
    def __init__(self, rules: Rules, piece: Piece, letters: str = "") -> None:
        """`letters` are the letters that the file draws the piece with, in order. The default is a, b, c…"""
        self._letters = letters
        self._rules = rules
        self._piece = piece
        self._inks = [(piece.color, tiles.PLAIN)]
        if rules.match:
            inks = [(color, tiles.Tile(pattern=number)) for number, color in enumerate(rules.match.colors.values())]
            first = rules.pieces.index(piece) % len(inks)  # as in the menu's picture of the set
            self._inks = inks[first:] + inks[:first]

    def of(self, mark: str) -> tuple[Color, tiles.Tile]:
        part = self._letters.index(mark) if self._letters else ord(mark) - ord(FIRST_MARK)
        return self._inks[part % len(self._inks)]

    def paint(
        self, canvas: Canvas, grid: Grid, marked: Mapping[Cell, str], opacity: float = 1, *, state: int | None = None
    ) -> None:
        """Paint `marked`, the cells of orientation `state` at any offset. Without a `state`, omit cell kinds."""
        drawn_as = {cell: self.of(mark) for cell, mark in marked.items()}
        if self._piece.kinds and state is not None:
            palette = tiles.Palette(self._rules, patterns=False)
            blocks = blocks_of(self._rules.sample(self._piece), state)
            for cell, place in zip(sorted(marked), sorted(blocks), strict=False):
                if blocks[place].kind:
                    drawn_as[cell] = palette.of_block(blocks[place])
        for cell, drawn in drawn_as.items():
            canvas.cells(grid, [cell], *drawn, opacity)
