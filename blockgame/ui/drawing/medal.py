"""Drawing the medals, from bronze to diamond."""

from ...engine.rules.declare import Color
from ...play.results.medals import MEDAL_NAMES
from . import shapes, style
from .canvas import Canvas
from .geometry import Box

__all__ = ["MEDAL_NAMES", "paint_medal"]

_MOST_PIPS = 3
_RIM_SHARE = 0.11
_RIM_DARKNESS = 0.35
_PIP_SHARE = 0.17
_STAR_SHARE = 0.66


def paint_medal(canvas: Canvas, box: Box, medal: int, grown: float = 1) -> None:
    """Paint a medal `grown` times as large as its box. Pips or a star show its grade without relying on colour."""
    color = style.MEDALS[medal - 1]
    dark = style.blend(color, style.BLACK, _RIM_DARKNESS)
    side = box.height * grown
    face = box.centered(side, side)
    canvas.disc(face, dark)
    canvas.disc(face.inset(side * _RIM_SHARE), color)
    if medal <= _MOST_PIPS:
        _paint_pips(canvas, face, medal, dark)
    else:
        star = face.centered(side * _STAR_SHARE, side * _STAR_SHARE)
        ink = style.blend(dark, style.BLACK, _RIM_DARKNESS)
        canvas.sprite(shapes.star(round(star.width * canvas.metrics.scale), points=medal), star, ink)


def _paint_pips(canvas: Canvas, face: Box, count: int, color: Color) -> None:
    pip = face.height * _PIP_SHARE
    for column in face.centered(pip * count * (1 + _PIP_SHARE), pip).columns(count):
        canvas.rect(column.centered(pip * (1 - _PIP_SHARE), pip * 2), color)
