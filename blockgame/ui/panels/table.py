"""A plain table of texts."""

from collections.abc import Sequence

from ...engine.rules.declare import Color
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box

ROW_HEIGHT = 30
_PADDING = 12


def paint_row(
    canvas: Canvas, box: Box, texts: Sequence[str], colors: Sequence[Color] = (), *, is_heading: bool = False
) -> Box:
    """Paint a table row, with the first text left-aligned and the rest right-aligned. Return the box under it."""
    row, rest = box.split_top(style.CAPTION_HEIGHT if is_heading else ROW_HEIGHT)
    if not is_heading:
        row = row.above(style.TILE_GAP)
        canvas.plate(row, style.PANEL)
    size = style.SMALL if is_heading else style.BODY
    usual = style.MUTED if is_heading else style.TEXT
    for index, (text, cell) in enumerate(zip(texts, row.inset(_PADDING, 0).columns(len(texts)), strict=True)):
        color = colors[index] if colors else usual
        if index:
            canvas.text(text, cell.right, cell.center_y, size, color, align="right", width=cell.width)
        else:
            canvas.text(text, cell.x, cell.center_y, size, color, width=cell.width + _PADDING)
    return rest
