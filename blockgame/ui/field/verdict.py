"""The band across the well that says how a game ended."""

from typing import Literal

from ...engine.rules.declare import Color
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box

Mood = Literal["won", "lost", "neither"]

_INK_AND_GROUND = {
    "won": (style.WELL, style.GOLD),
    "lost": (style.WHITE, (176, 30, 48)),
    "neither": (style.TEXT, style.RAISED),
}
_HEIGHT = 72
_NARROWEST = 150
_DOWN_THE_WELL = 0.34
_STRIPE = 2


def paint_stripes(canvas: Canvas, band: Box, mood: Mood) -> Color:
    """Paint an empty band, and return the colour in which to write on it."""
    ink, ground = _INK_AND_GROUND[mood]
    canvas.rect(band, ground)
    for y in (band.y - 3 * _STRIPE, band.bottom + 2 * _STRIPE):
        canvas.rect(band._replace(y=y, height=_STRIPE), ground)
    return ink


def paint_band(canvas: Canvas, well: Box, text: str, mood: Mood) -> Box:
    """Returns the band's box."""
    middle = Box(well.center_x, well.y + well.height * _DOWN_THE_WELL, 0, 0)
    band = middle.centered(max(_NARROWEST, well.width + 2 * style.GAP), _HEIGHT)
    ink = paint_stripes(canvas, band, mood)
    size = canvas.size_to_fit(text, band.width - style.GUTTER, style.HEADLINE, bold=True)
    canvas.text(text, band.center_x, band.center_y, size, ink, align="center", bold=True)
    return band
