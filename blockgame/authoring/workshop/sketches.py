"""Fits a box to a new piece. The piece is painted on a roomy grid (the easel), but saved in a box that just fits."""

from typing import NamedTuple

from ...engine.rules.pattern import PLAIN
from ...engine.rules.shape import Cell, Shape
from .drawing import Drawing

DOT = Drawing("matrix", 3, 3, (Shape(1, 1, (1,), PLAIN),), (2, 2))
"""The drawing that a new piece starts as: one cell in a 3×3 box."""


class Easel(NamedTuple):
    """The grid that is painted on. It keeps its size while the box is fitted, so cells stay under the pointer."""

    drawing: Drawing
    box_corner: Cell = (0, 0)
    """The position on the easel of the bottom-left cell of the box that is saved in the file."""


class Sketches:
    def __init__(self) -> None:
        self._easels: dict[tuple[str, Drawing], Easel] = {}
        """The easels, by piece name and saved drawing, so that an undo gets its earlier easel back."""

    def easel(self, name: str, written: Drawing) -> Easel:
        return self._easels.get((name, written), Easel(written))

    def painted(self, name: str, written: Drawing, state: int, cell: Cell, letter: str | None) -> Drawing:
        """Paint one cell of a piece's easel, and return the drawing to write to the file."""
        before = self.easel(name, written).drawing
        after = before.painted(state, cell, letter)
        if after == before:
            return written
        grows = not before.contains(cell) and before.method == "matrix" and before.is_centered
        is_sketch = grows or _is_dot(written) or (name, written) in self._easels
        if not is_sketch:
            return after
        fitted, corner = after.fitted()
        self._easels[name, fitted] = Easel(after, corner)
        return fitted


def _is_dot(drawing: Drawing) -> bool:
    """Whether the drawing is a single cell, whatever its letter."""
    return drawing == DOT.painted(0, (1, 1), drawing.letters[0])
