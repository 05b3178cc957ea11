"""The palette of polyominoes, which takes the place of the painting grid while it is open."""

from collections.abc import Callable
from functools import partial
from random import Random

from ....authoring.workshop import palette
from ....authoring.workshop.pieces import PieceEditor
from ....engine.rules.shape import Shape
from ....language import tr
from ...drawing import style
from ...drawing.buttons import Button, paint_buttons
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box, Grid
from ...drawing.widgets import paint_caption
from .panel import Command, arrows, up_and_down

_LARGEST_SLOT = 110
_FEWEST_CELLS_ACROSS = 4.8


class PalettePicker:
    def __init__(self, editor: PieceEditor) -> None:
        self._editor = editor
        self.is_open = False
        self._group = "5"
        self._cursor = 0
        self._columns = 1
        self.slots: list[Box] = []
        """The boxes in which the shapes were last painted."""

    def switch(self) -> None:
        self.is_open = not self.is_open

    def commands(self) -> list[Command]:
        close: dict[str, Callable[[], object]] = dict.fromkeys(("L", "ESCAPE"), self.switch)
        return [
            Command(tr("Arrows"), tr("Cursor"), arrows(self._move)),
            Command(tr("Space"), tr("Add or remove"), {"SPACE": lambda: self._toggle(self._cursor)}),
            Command("L", tr("Done"), close),
            Command("S", tr("Other size"), up_and_down("S", self._turn)),
            Command("R", tr("Add {count} at random", count=palette.SAMPLE_SIZE), {"R": self._sample}),
        ]

    def paint(self, canvas: Canvas, box: Box) -> None:
        buttons = [
            Button(tr("{count} cells", count=group), partial(self._open, group), is_lit=group == self._group)
            for group in palette.GROUPS
        ]
        buttons += [Button(tr("Add {count} at random", count=palette.SAMPLE_SIZE), self._sample)]
        box = paint_caption(canvas, box, tr("Click a shape to add it, and again to take it out"))
        box = paint_buttons(canvas, box, [*buttons, Button(tr("Done"), self.switch)])
        self.slots = box.tiled(len(self._shapes), style.TILE_GAP, _LARGEST_SLOT)
        self._columns = sum(slot.y == box.y for slot in self.slots)
        taken = palette.in_set(self._editor)
        pieces = self._editor.document.rules.pieces
        for index, (shape, slot) in enumerate(zip(self._shapes, self.slots, strict=True)):
            canvas.rect(slot, style.RAISED if shape in taken else style.PANEL)
            if index == self._cursor:
                canvas.outline(slot, style.ACCENT)
            largest = slot.width / _FEWEST_CELLS_ACROSS
            grid = Grid.fitted(canvas.metrics, slot.inset(style.TILE_GAP), shape.width, shape.height, largest)
            canvas.cells(grid, shape.cells, pieces[taken[shape]].color if shape in taken else style.GARBAGE)
            canvas.spot(slot, partial(self._toggle, index))

    @property
    def _shapes(self) -> list[Shape]:
        return list(palette.shapes_in(self._group))

    def _open(self, group: str) -> None:
        self._group = group
        self._cursor = 0

    def _turn(self, step: int) -> None:
        groups = list(palette.GROUPS)
        self._open(groups[(groups.index(self._group) + step) % len(groups)])

    def _move(self, dx: int, dy: int) -> None:
        self._cursor = max(0, min(self._cursor + dx - dy * self._columns, len(self._shapes) - 1))

    def _toggle(self, index: int) -> None:
        self._cursor = index
        palette.toggle(self._editor, self._group, self._shapes[index])

    def _sample(self) -> None:
        palette.add_sample(self._editor, self._group, Random())
