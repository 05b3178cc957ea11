"""A small line chart."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...engine.rules.declare import Color
from . import style
from .canvas import Canvas
from .geometry import Box

Point = tuple[float, float]
_X_LABEL_DROP = 13


class Plot(NamedTuple):
    box: Box
    low: Point
    high: Point

    def to_screen(self, point: Point) -> Point:
        across, up = (
            (value - low) / (high - low or 1) for value, low, high in zip(point, self.low, self.high, strict=True)
        )
        return self.box.x + across * self.box.width, self.box.bottom - up * self.box.height

    def paint_axes(self, canvas: Canvas, x_text: Callable[[float], str], y_ticks: Sequence[tuple[float, str]]) -> None:
        """The labels lie outside the box: 50 units to the left and 20 below."""
        box = self.box
        for value, text in y_ticks:
            _, y = self.to_screen((0, value))
            canvas.rect(Box(box.x, y, box.width, 1), style.RAISED)
            canvas.text(text, box.x - style.GAP, y, style.SMALL, style.MUTED, align="right")
        canvas.text(x_text(self.low[0]), box.x, box.bottom + _X_LABEL_DROP, style.SMALL, style.MUTED)
        canvas.text(
            x_text(self.high[0]), box.right, box.bottom + _X_LABEL_DROP, style.SMALL, style.MUTED, align="right"
        )

    def paint_steps(self, canvas: Canvas, points: Sequence[Point], color: Color) -> None:
        """Paint a stepped line, in which each value holds until the next point."""
        corners = [corner for (_, y), after in pairwise(points) for corner in ((after[0], y), after)]
        canvas.line(map(self.to_screen, [*points[:1], *corners]), color)
