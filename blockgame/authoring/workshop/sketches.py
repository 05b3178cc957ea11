"""Fitting a box to a new piece. The piece is painted on a roomy easel, and written in a box that fits it."""

from typing import NamedTuple

from ...engine.rules.pattern import PLAIN
from ...engine.rules.shape import Cell, Shape
from .drawing import Drawing

DOT = Drawing("matrix", 3, 3, (Shape(1, 1, (1,), PLAIN),), (2, 2))
"""What a new piece starts as."""


class Easel(NamedTuple):
    """The grid that is painted on. It keeps its size while the box is fitted, so cells stay under the pointer."""

    drawing: Drawing
    box_corner: Cell = (0, 0)
    """Where the written box has its bottom-left cell."""


class Sketches:
    def __init__(self) -> None:
        self._easels: dict[tuple[str, Drawing], Easel] = {}
        """By the piece's name and what is written, so that undo finds its easel again."""

    def easel(self, name: str, written: Drawing) -> Easel:
        return self._easels.get((name, written), Easel(written))

    def painted(self, name: str, written: Drawing, state: int, cell: Cell, letter: str | None) -> Drawing:
        """What to write once a cell of the easel is painted."""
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
