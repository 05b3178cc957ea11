"""The stack of a seat that is knocked out: its cells tumble into a heap on the floor."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

import arcade

from ...engine.board.board import Row
from ..drawing import style
from ..drawing.geometry import Metrics
from ..drawing.joins import ALONE
from ..drawing.tiles import Palette
from .layout import FieldLayout

_SECONDS = 1.3
_MOST_CELLS = 250
_HEAP_SHARE = 0.3
"""The height of the heap's middle, as a share of the stack's height."""
_FALL_SECONDS = 0.55
_LONGEST_WAIT = _SECONDS - _FALL_SECONDS
_SCATTER_CELLS = 1.6
_MOST_DEGREES = 200
_ASH = (105, 105, 120)


class _Fall(NamedTuple):
    """One cell's path, in pixels and seconds."""

    x: float
    y: float
    across: float
    down: float
    degrees: float
    wait: float


class Collapse:
    """Has a sprite list of its own, because a `Canvas` would take too long to move so many cells."""

    def __init__(self, rows: Sequence[Row], metrics: Metrics, layout: FieldLayout, palette: Palette) -> None:
        self._sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self._falls: list[_Fall] = []
        self._shown_age = -1.0
        chance = random.Random(0)
        cells = [(x, y, block) for y, row in enumerate(rows) for x, block in row.items()]
        size = layout.grid.size * metrics.scale
        last_column = layout.well.width / layout.grid.size - 1
        for x, y, block in chance.sample(cells, min(len(cells), _MOST_CELLS)):
            color, tile = palette.of_block(block, ALONE)
            box = layout.grid.box(x, y)
            start = box.center_x * metrics.scale, metrics.pixel_height - box.center_y * metrics.scale
            texture = tile.texture(round(size))
            self._sprites.append(arcade.Sprite(texture, size / texture.width, *start))
            self._sprites[-1].color = tile.tint(color)
            end_x = min(last_column, max(0, x + chance.uniform(-_SCATTER_CELLS, _SCATTER_CELLS)))
            mound = (1 + math.sin(math.pi * (end_x + 1 / 2) / (last_column + 1))) / 2
            wait = _LONGEST_WAIT * (y / len(rows) + chance.random()) / 2
            degrees = chance.uniform(-_MOST_DEGREES, _MOST_DEGREES)
            self._falls.append(_Fall(*start, (end_x - x) * size, y * (1 - _HEAP_SHARE * mound) * size, degrees, wait))

    def draw(self, age: float) -> None:
        """Draw the cells as they are `age` seconds after the knockout."""
        age = min(age, _SECONDS)
        if age != self._shown_age:
            for sprite, (x, y, across, down, degrees, wait) in zip(self._sprites, self._falls, strict=True):
                if wait < age and not wait + _FALL_SECONDS < self._shown_age < age:  # it is in the air
                    share = min(1, (age - wait) / _FALL_SECONDS)
                    sprite.position = x + across * share, y - down * share * share
                    sprite.angle = degrees * share
            self._sprites.color = arcade.types.Color(*style.blend(style.WHITE, _ASH, age / _SECONDS))
            self._shown_age = age
        self._sprites.draw()
