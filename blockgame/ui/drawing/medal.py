"""Drawing the bronze, silver and gold medals."""

from ...language import later
from . import style
from .canvas import Canvas
from .geometry import Box

MEDAL_NAMES = ("", later("Bronze"), later("Silver"), later("Gold"))
_RIM_SHARE = 0.11
_RIM_DARKNESS = 0.35
_PIP_SHARE = 0.17


def paint_medal(canvas: Canvas, box: Box, medal: int, grown: float = 1) -> None:
    """One to three pips, so that colour is not the only sign. It is drawn `grown` times as large as its box."""
    color = style.MEDALS[medal - 1]
    dark = style.blend(color, style.BLACK, _RIM_DARKNESS)
    side = box.height * grown
    canvas.disc(box.centered(side, side), dark)
    canvas.disc(box.centered(side, side).inset(side * _RIM_SHARE), color)
    pip = side * _PIP_SHARE
    for place in box.centered(pip * medal * (1 + _PIP_SHARE), pip).columns(medal):
        canvas.rect(place.centered(pip * (1 - _PIP_SHARE), pip * 2), dark)
