"""The pop-up sheet that lists all of a view's keys when the footer has room for only the first few."""

from collections.abc import Sequence

from ...language import tr
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..drawing.widgets import Hint, paint_hints

MORE_KEY = "F2"
MOST_IN_FOOTER = 3
_ROW_HEIGHT = 25
_CAP_ROOM = 20


class KeySheet:
    def __init__(self) -> None:
        self.is_open = False
        self.hints: Sequence[Hint] = ()
        """The key hints on the sheet. Empty when the footer has room for all of them."""
        self.box = Box(0, 0, 0, 0)
        self.canvas: Canvas | None = None
        """The sheet's own canvas, made on first use. On the view's canvas, the view's text would show through."""
        self._footer = self.box

    def switch(self) -> None:
        self.is_open = not self.is_open

    def shorten(self, hints: Sequence[Hint], footer: Box) -> Sequence[Hint]:
        """Return the hints that fit in the footer, and keep all for the sheet. Put the most important first."""
        self._footer = footer
        if len(hints) <= MOST_IN_FOOTER:
            self.hints = ()
            return hints
        self.hints = hints
        return [*hints[:MOST_IN_FOOTER], (MORE_KEY, tr("All keys"), self.switch)]

    def draw(self, under: Canvas) -> None:
        if not (self.is_open and self.hints):
            return
        self.canvas = self.canvas or Canvas()
        with self.canvas.painting(under.metrics) as canvas:
            self._paint(canvas)
        canvas.draw()

    def _paint(self, canvas: Canvas) -> None:
        widths = [canvas.width_of(hint[0] + hint[1], style.SMALL) + _CAP_ROOM for hint in self.hints]
        width = max(widths) + 2 * style.SECTION_GAP
        height = len(self.hints) * _ROW_HEIGHT + 2 * style.WIDE_GAP
        self.box = Box(self._footer.x, self._footer.y - style.GAP - height, width, height)
        canvas.plate(self.box.inset(-canvas.metrics.hairline), style.LINE, rounding=style.WIDE_GAP + 1)
        canvas.plate(self.box, style.PANEL, rounding=style.WIDE_GAP)
        rows = self.box.inset(style.SECTION_GAP, style.WIDE_GAP).rows(len(self.hints))
        for row, hint in zip(rows, self.hints, strict=True):
            paint_hints(canvas, row, [hint], style.TEXT)
