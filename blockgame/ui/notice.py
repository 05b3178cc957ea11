"""A notice: a message that lies over a view's key hints for a few seconds."""

from dataclasses import dataclass

from .drawing import style
from .drawing.canvas import Canvas
from .drawing.geometry import Box

_SHORTEST_SECONDS = 1.5
_LONGEST_SECONDS = 10
_LETTERS_READ_A_SECOND = 25
_HIGHEST = 120
_PADDING = 14


@dataclass
class Notice:
    message: str
    raised_at: float
    is_lasting: bool = False
    """Whether it stays when the view changes."""
    view: object = None
    """The view that it was first drawn over."""

    def is_over(self, now: float, view: object) -> bool:
        """Whether there has been time to read it, or its view has gone. Call this before each drawing."""
        self.view = self.view or view
        seconds = min(_SHORTEST_SECONDS + len(self.message) / _LETTERS_READ_A_SECOND, _LONGEST_SECONDS)
        return now >= self.raised_at + seconds or (view is not self.view and not self.is_lasting)

    def paint(self, canvas: Canvas) -> None:
        screen = canvas.metrics.box.inset(style.GUTTER, style.WIDE_GAP)
        width = min(screen.width, canvas.width_of(self.message) + style.TILE_GAP)
        height = min(_HIGHEST, canvas.height_of(self.message, width))
        room = Box(screen.center_x - width / 2, screen.bottom - height, width, height)
        canvas.paragraph(self.message, room)
        box = room.inset(-_PADDING, -style.SMALL_GAP)
        canvas.plate(box.inset(-canvas.metrics.hairline), style.ACCENT, rounding=style.ROUNDING + 1)
        canvas.plate(box, style.RAISED)
