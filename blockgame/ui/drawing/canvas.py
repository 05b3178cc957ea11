"""A sprite list and a batch of labels behind plain drawing calls.

A view describes its whole picture inside `painting()`. Sprites and labels are kept from one painting to the
next, and only those that differ are touched. Text lies above all shapes, so a dialog needs a canvas of its own.
"""

import contextlib
import math
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

import arcade

from ...config.problems import printable
from ...engine.keys import Color
from ...engine.shape import Cell
from . import labels, style, tiles
from .geometry import Box, Grid, Metrics

Align = Literal["left", "center", "right"]
_Look = tuple[arcade.Texture, tuple[float, float], tuple[float, float], tuple[int, int, int, int], float]
_ALIGNMENTS = {"left": 0, "center": 0.5, "right": 1}
_LONGEST_TEXT = 2000
_SPARE_SPRITES = 128


class Spot(NamedTuple):
    """A place that answers to the mouse."""

    box: Box
    click: Callable[[], object]
    hover: Callable[[], object] | None = None


class Canvas:
    def __init__(self) -> None:
        self.metrics = Metrics.of(800, 600)
        self.spots: list[Spot] = []
        self._sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self._shown: list[_Look | None] = []
        self._wanted: list[_Look] = []
        self._texts: list[labels.Request] = []
        self._parts: dict[str, tuple[object, list[_Look], list[labels.Request]]] = {}
        self._labels = labels.LabelPool()

    @contextlib.contextmanager
    def painting(self, metrics: Metrics) -> Iterator["Canvas"]:
        self.metrics, self.spots, self._wanted, self._texts = metrics, [], [], []
        yield self
        self._show_sprites()
        self._labels.show(self._texts)

    def part(self, name: str, state: object, paint: Callable[[], None]) -> None:
        """Paint a part of the picture, or take it from the last painting if `state` is the same as then."""
        known = self._parts.get(name)
        if known and known[0] == state:
            self._wanted += known[1]
            self._texts += known[2]
        else:
            sprites, texts = len(self._wanted), len(self._texts)
            paint()
            self._parts[name] = state, self._wanted[sprites:], self._texts[texts:]

    def draw(self) -> None:
        if self._wanted:
            self._sprites.draw(pixelated=True)
        if self._texts:
            self._labels.batch.draw()

    @property
    def texts(self) -> list[labels.Request]:
        return self._texts

    def rect(self, box: Box, color: Color, opacity: float = 1) -> None:
        self._add(tiles.solid(), box, color, opacity)

    def outline(self, box: Box, color: Color, thickness: float = 1) -> None:
        """Just outside the box."""
        edge = max(1, round(thickness * self.metrics.scale)) / self.metrics.scale
        outer = box.inset(-edge)
        for side in (
            outer._replace(height=edge),
            outer._replace(y=box.bottom, height=edge),
            outer._replace(width=edge),
            outer._replace(x=box.right, width=edge),
        ):
            self.rect(side, color)

    def line(self, points: Iterable[tuple[float, float]], color: Color, thickness: float = 2) -> None:
        scale, height = self.metrics.scale, self.metrics.pixel_height
        pixels = [(x * scale, height - y * scale) for x, y in points]
        for (x1, y1), (x2, y2) in pairwise(pixels):
            size = math.hypot(x2 - x1, y2 - y1) + 1, thickness * scale
            angle = -math.degrees(math.atan2(y2 - y1, x2 - x1))
            self._wanted.append((tiles.solid(), ((x1 + x2) / 2, (y1 + y2) / 2), size, (*color, 255), angle))

    def cells(
        self, grid: Grid, cells: Iterable[Cell], color: Color, tile: tiles.Tile = tiles.PLAIN, opacity: float = 1
    ) -> None:
        texture = tile.texture(round(grid.size * self.metrics.scale))
        for x, y in cells:
            self._add(texture, grid.box(x, y), color, opacity)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = style.BODY,
        color: Color = style.TEXT,
        *,
        align: Align = "left",
        bold: bool = False,
        width: float = math.inf,
        opacity: float = 1,
    ) -> float:
        """One line with its middle at `y`, shortened to `width` if need be. Returns the width that it takes."""
        scale = self.metrics.scale
        face, text, pixels = labels.fitted(text[:_LONGEST_TEXT], size * scale, bold, width * scale)
        left, baseline = x * scale - pixels * _ALIGNMENTS[align], self.metrics.pixel_height - (y + size * 0.35) * scale
        if text:
            position = round(left), round(baseline), 0
            self._texts.append(labels.Request(face, text, position, (*color, round(255 * opacity))))
        return pixels / scale

    def width_of(self, text: str, size: float = style.BODY, *, bold: bool = False) -> float:
        return labels.fitted(text[:_LONGEST_TEXT], size * self.metrics.scale, bold, math.inf)[2] / self.metrics.scale

    def paragraph(
        self, text: str, box: Box, size: float = style.BODY, color: Color = style.TEXT, *, align: Align = "left"
    ) -> Box:
        """Wrapped text, as much as fits. Returns the part of the box that is left."""
        text, leading = printable(text[:_LONGEST_TEXT]), size * 1.4
        face = labels.face_for(text, size * self.metrics.scale, False)
        lines = list(labels.wrapped(face, text, box.width * self.metrics.scale))
        room = max(0, int(box.height / leading + 1e-6))
        if len(lines) > room:
            lines = [*lines[: room - 1], " ".join(lines[room - 1 :])] if room else []
        x = box.x + box.width * _ALIGNMENTS[align]
        for number, line in enumerate(lines):
            self.text(line, x, box.y + (number + 0.5) * leading, size, color, align=align, width=box.width)
        return box.split_top(len(lines) * leading)[1]

    def spot(self, box: Box, click: Callable[[], object], hover: Callable[[], object] | None = None) -> None:
        self.spots.append(Spot(box, click, hover))

    def _add(self, texture: arcade.Texture, box: Box, color: Color, opacity: float) -> None:
        scale = self.metrics.scale
        x, y, width, height = box
        # The nudge keeps edges that lie on a half pixel from rounding different ways.
        left, top = round(x * scale + 0.01), round(y * scale + 0.01)
        width, height = round((x + width) * scale + 0.01) - left or 1, round((y + height) * scale + 0.01) - top or 1
        center = left + width / 2, self.metrics.pixel_height - top - height / 2
        self._wanted.append((texture, center, (width, height), (*color, round(255 * opacity)), 0))

    def _show_sprites(self) -> None:
        sprites, shown, wanted = self._sprites, self._shown, self._wanted
        while len(shown) < len(wanted):
            sprites.append(arcade.Sprite(tiles.solid()))
            shown.append(None)
        while len(shown) > len(wanted) + _SPARE_SPRITES:
            sprites.pop()
            shown.pop()
        for index, look in enumerate(wanted):
            if look != shown[index]:
                _restyle(sprites[index], shown[index], look)
                shown[index] = look
        for index in range(len(wanted), len(shown)):
            if shown[index]:
                sprites[index].alpha, shown[index] = 0, None


def _restyle(sprite: arcade.Sprite, before: _Look | None, look: _Look) -> None:
    texture, position, size, color, angle = look
    if not before or texture is not before[0] or size != before[2]:
        sprite.texture, sprite.size = texture, size
    if not before or color != before[3]:
        sprite.color = color
    sprite.position, sprite.angle = position, angle
