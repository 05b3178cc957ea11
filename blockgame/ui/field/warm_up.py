"""Making textures when a game is first shown. Left until the first clear, the letters alone would drop a frame."""

import string
from typing import get_args

from ...engine.rules.rules import Rules
from ..drawing import shapes, style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box, Metrics
from ..drawing.tiles import Palette
from .effect_art import sparkle
from .headline import LETTER_SIZE
from .layout import FieldLayout

_MOST_PIECES = 18
_MOST_CELLS = 18


def warm_up(canvas: Canvas, metrics: Metrics, layout: FieldLayout, palette: Palette, rules: Rules) -> None:
    """Paint what play will soon need. The canvas is painted again before it is drawn, so none of this shows."""
    with canvas.painting(metrics):
        for size in (style.LARGE, style.CARD_TITLE, style.STAT, style.TITLE):
            canvas.text(string.ascii_letters + string.digits + "-,+", 0, 0, size, bold=True)
        for size in (style.BODY, style.LEAD):
            canvas.text(string.digits + ",B×+", 0, 0, size, bold=True)
        canvas.text(string.ascii_uppercase + string.digits + "-+", 0, 0, LETTER_SIZE, bold=True)
        fades = map(shapes.fade, get_args(shapes.Direction))
        for texture in (*fades, shapes.glow(), shapes.ring(), shapes.rays(), sparkle()):
            canvas.sprite(texture, Box(0, 0, 1, 1), style.WHITE)
        states = [(piece, shape) for piece in rules.pieces[:_MOST_PIECES] for shape in piece.states]
        small = [(piece.name, piece.colored(shape)) for piece, shape in states if len(shape.cells) <= _MOST_CELLS]
        for tile in {tile for name, cells in small for _, _, tile in palette.of_piece(name, cells)}:
            for form in (tile, tile.as_form("hollow"), tile.as_form("silhouette")):
                canvas.cells(layout.grid, [(0, 0)], style.WHITE, form)
