"""The countdown before play. The number is drawn beside the well, so that the player can already plan a move."""

from ...engine.rules.rules import Rules
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from .layout import lay_out


def paint_countdown(canvas: Canvas, rules: Rules, field_area: Box, count: int) -> None:
    room = lay_out(rules, canvas.metrics, field_area).callouts
    side = min(room.width, room.height)
    plate = room.centered(side, side)
    canvas.plate(plate, style.BACKGROUND, rounding=style.WIDE_GAP)
    size = max(size for size in style.SIZES if size <= max(side, style.SMALL))
    canvas.text(str(count), plate.center_x, plate.center_y, size, align="center", bold=True)
