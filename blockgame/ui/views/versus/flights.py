"""The animation of attacks flying from one board to another."""

import math
from typing import NamedTuple

from ....engine.rules.declare import Color
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box, Metrics

_SECONDS = 0.45
_ARC = 90
_SMALLEST, _LARGEST = 8, 20
_TAIL = 6
_TAIL_STEP = 0.03
_MOST_AT_ONCE = 12

_Point = tuple[float, float]


class _Flight(NamedTuple):
    began: float
    start: _Point
    end: _Point
    rows: int
    color: Color


class Flights:
    def __init__(self) -> None:
        self._flights: list[_Flight] = []
        self._canvas = Canvas()

    def add(self, now: float, sender: Box, target: Box, rows: int, color: Color) -> None:
        """Start an attack's flight, from the middle of the sender's board to the target's garbage bar."""
        flight = _Flight(now, (sender.center_x, sender.center_y), (target.x, target.bottom), rows, color)
        self._flights = [*self._flights, flight][-_MOST_AT_ONCE:]

    def draw(self, now: float, metrics: Metrics) -> None:
        self._flights = [flight for flight in self._flights if now < flight.began + _SECONDS]
        if not self._flights:
            return
        with self._canvas.painting(metrics) as canvas:
            for flight in self._flights:
                _paint(canvas, flight, (now - flight.began) / _SECONDS)
        self._canvas.draw()


def _paint(canvas: Canvas, flight: _Flight, share: float) -> None:
    size = min(_LARGEST, _SMALLEST + 2 * flight.rows)
    for step in range(_TAIL):
        along = max(0, share - step * _TAIL_STEP)
        x, y = (start + (end - start) * along for start, end in zip(flight.start, flight.end, strict=True))
        y -= _ARC * math.sin(math.pi * along)
        left = 1 - step / _TAIL
        canvas.rect(Box(x, y, 0, 0).inset(-size * left / 2), flight.color if step else style.WHITE, left)
