"""A notice: a message that lies over any view for a few seconds."""

from .drawing import style
from .drawing.canvas import Canvas
from .drawing.geometry import Box

_SHORTEST_SECONDS = 1.5
_LONGEST_SECONDS = 10
_LETTERS_READ_A_SECOND = 25
_WIDEST = 700
_HIGHEST = 100
_PADDING = 14


def reading_seconds(message: str) -> float:
    return min(_SHORTEST_SECONDS + len(message) / _LETTERS_READ_A_SECOND, _LONGEST_SECONDS)


def paint_notice(canvas: Canvas, message: str) -> None:
    screen = canvas.metrics.box
    width = min(_WIDEST, screen.width - 2 * style.GUTTER, canvas.width_of(message) + style.TILE_GAP)
    room = Box(screen.center_x - width / 2, style.SECTION_GAP, width, _HIGHEST)
    unused = canvas.paragraph(message, room)
    box = room.above(unused.height).inset(-_PADDING, -style.GAP)
    canvas.plate(box.inset(-1), style.MUTED, rounding=style.ROUNDING + 1)
    canvas.plate(box, style.RAISED)
