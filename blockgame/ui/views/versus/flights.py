"""The animation of attacks flying from one board to another."""

import math
from typing import NamedTuple

from ....engine.rules.declare import Color
from ...clear_size import Size
from ...drawing import shapes, style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box, Metrics

_FLYING_SECONDS = 0.45
_LANDING_SECONDS = 0.25
_ARC = 130
_WIDTHS = (22, 32, 44, 60)
"""The width of the glow round an attack of each size."""
_CORE_SHARE = 0.55
_RING_WIDTHS = 3
_TAIL = 7
_TAIL_STEP = 0.022
_MOST_AT_ONCE = 8


class _Flight(NamedTuple):
    began: float
    start: Box
    end: Box
    width: float
    color: Color

    def at(self, share: float) -> Box:
        """The point that the attack has reached after a share of its flight."""
        share = max(0, share)
        x = self.start.center_x + (self.end.center_x - self.start.center_x) * share
        y = self.start.center_y + (self.end.center_y - self.start.center_y) * share
        return Box(x, y - _ARC * math.sin(math.pi * share), 0, 0)


class Flights:
    def __init__(self) -> None:
        self._flights: list[_Flight] = []
        self._canvas = Canvas(smooth=True)

    def add(self, now: float, start: Box, end: Box, size: Size, color: Color) -> None:
        self._flights = [*self._flights, _Flight(now, start, end, _WIDTHS[size], color)][-_MOST_AT_ONCE:]

    def draw(self, now: float, metrics: Metrics, strength: float) -> None:
        self._flights = [flight for flight in self._flights if now < flight.began + _FLYING_SECONDS + _LANDING_SECONDS]
        if not self._flights:
            return
        with self._canvas.painting(metrics) as canvas:
            for flight in self._flights:
                age = now - flight.began
                if age < _FLYING_SECONDS:
                    _paint_comet(canvas, flight, age / _FLYING_SECONDS, strength)
                else:
                    _paint_landing(canvas, flight, (age - _FLYING_SECONDS) / _LANDING_SECONDS, strength)
        self._canvas.draw()


def _paint_comet(canvas: Canvas, flight: _Flight, share: float, strength: float) -> None:
    for step in reversed(range(_TAIL)):
        left = 1 - step / _TAIL
        box = flight.at(share - step * _TAIL_STEP).inset(-flight.width * (1 + left) / 4)
        canvas.sprite(shapes.glow(), box, flight.color, strength * left)
    canvas.sprite(shapes.glow(), flight.at(share).inset(-flight.width * _CORE_SHARE / 2), style.WHITE, strength)


def _paint_landing(canvas: Canvas, flight: _Flight, share: float, strength: float) -> None:
    box = flight.end.inset(-flight.width * (1 + (_RING_WIDTHS - 1) * math.sqrt(share)) / 2)
    canvas.sprite(shapes.ring(), box, flight.color, strength * (1 - share))
