"""Confetti, for a new record or medal."""

import random

from ....engine.rules.declare import Color
from ...drawing import style, tiles
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box

SECONDS = 2.2
_COUNT = 90
_SIDES = (5, 10)
# Speeds, in window widths (across) and window heights (upwards) per second.
_ACROSS = (-0.5, 0.5)
_UPWARDS = (-0.15, 0.55)
_GRAVITY = 0.75
_DEGREES_A_SECOND = 400


def paint_confetti(canvas: Canvas, source: Box, color: Color, age: float) -> None:
    """Paint the confetti as it is `age` seconds after bursting from `source`."""
    screen = canvas.metrics.box
    chance = random.Random(0)  # a fixed seed keeps each scrap on its path from frame to frame
    colors = (color, color, style.WHITE, style.ACCENT, style.WARNING)
    opacity = min(1, SECONDS - age)
    for _ in range(_COUNT):
        x = chance.uniform(source.x, source.right) + chance.uniform(*_ACROSS) * age * screen.width
        y = source.center_y + (_GRAVITY * age / 2 - chance.uniform(*_UPWARDS)) * age * screen.height
        side = chance.uniform(*_SIDES)
        angle = chance.uniform(-1, 1) * _DEGREES_A_SECOND * age
        canvas.sprite(tiles.solid(), Box(x, y, side, side), chance.choice(colors), opacity, angle)
