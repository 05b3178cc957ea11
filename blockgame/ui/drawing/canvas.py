"""A sprite list and a batch of labels behind plain drawing calls.

A view describes its whole picture inside `painting()`. Sprites and labels are kept from one painting to the
next, and only those that differ are touched. Text lies above all shapes, so a dialog needs a canvas of its own.
"""

import contextlib
import math
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from itertools import pairwise
from typing import Literal, NamedTuple, TypeVarTuple

import arcade

from ...config.problems import printable
from ...engine.rules.declare import Color
from ...engine.rules.shape import Cell
from . import shapes, style, tiles
from .geometry import LEAST_HEIGHT, LEAST_WIDTH, Box, Grid, Metrics
from .text import fonts, labels, letters

Align = Literal["left", "center", "right"]
_SpriteState = tuple[arcade.Texture, tuple[float, float], tuple[float, float], tuple[int, int, int, int], float]
"""A sprite's texture, centre, size, colour and angle. A plain tuple, as thousands are made in a frame."""
_Line = tuple[labels.Face, str, int]
"""A line of text that is ready to draw: its face, its letters and its width in pixels."""
_Arguments = TypeVarTuple("_Arguments")
_ALIGNMENTS = {"left": 0, "center": 0.5, "right": 1}
_LONGEST_TEXT = 2000
_LAST_SPELT = "\xff"
_SPARE_SPRITES = 320
_OPAQUE = 255
_LEADING = 1.4
_TEXT_SCALE_STEP = 0.1
_MIDDLE_TO_BASELINE = 0.35
_NUDGE = 0.01
"""Keeps edges that lie on a half pixel from rounding different ways."""


class Spot(NamedTuple):
    """An area that responds to the mouse."""

    box: Box
    click: Callable[[], object]
    hover: Callable[[], object] | None = None


class _Part(NamedTuple):
    state: object
    sprites: list[_SpriteState]
    texts: list[labels.Request]


class Canvas:
    def __init__(self, *, smooth: bool = False, in_play: bool = False) -> None:
        """`smooth` filters textures that are stretched or turned. `in_play` draws Latin text as sprites, for speed."""
        self._in_play = in_play
        self._is_smooth = smooth
        self.lettering = fonts.DISPLAY
        """The type of headings and numbers. Small text ignores a theme's own font and pixel type, to stay legible."""
        self.metrics = Metrics.of(LEAST_WIDTH, LEAST_HEIGHT)
        self.spots: list[Spot] = []
        self._sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self._shown: list[_SpriteState] = []
        self._spares: deque[arcade.Sprite] = deque(maxlen=_SPARE_SPRITES)
        """Sprites that have left the list. Using one again is quicker than making one."""
        self._wanted: list[_SpriteState] = []
        self._texts: list[labels.Request] = []
        self._parts: dict[Hashable, _Part] = {}
        self._labels = labels.LabelPool()

    @contextlib.contextmanager
    def painting(self, metrics: Metrics) -> Iterator["Canvas"]:
        if metrics != self.metrics:
            self.forget_parts()
        self.metrics = metrics
        self.spots = []
        texts_before = self._texts
        self._wanted = []
        self._texts = []
        yield self
        if self._wanted != self._shown:
            self._show_sprites()
        if self._texts != texts_before:
            self._labels.show([request for request in self._texts if not self._is_spelt(request.text)])

    def part(self, name: Hashable, state: object, paint: Callable[[], None]) -> None:
        """Paint a part of the picture, or take it from the last painting if `state` is the same as then."""
        known = self._parts.get(name)
        if known and known.state == state:
            self._wanted += known.sprites
            self._texts += known.texts
        else:
            first_sprite = len(self._wanted)
            first_text = len(self._texts)
            paint()
            self._parts[name] = _Part(state, self._wanted[first_sprite:], self._texts[first_text:])

    def reuse(self, paint: "Callable[[Canvas, *_Arguments], None]", *arguments: *_Arguments) -> None:
        """Call `paint(canvas, *arguments)`, or reuse what it painted last time if the arguments are the same."""
        self.part(paint, arguments, partial(paint, self, *arguments))

    def forget_parts(self) -> None:
        self._parts.clear()

    def draw(self) -> None:
        self._sprites.draw(pixelated=not self._is_smooth)
        if self._labels.requests:
            self._labels.batch.draw()

    @property
    def texts(self) -> list[labels.Request]:
        return self._texts

    def rect(self, box: Box, color: Color, opacity: float = 1) -> None:
        self._add(tiles.solid(), box, color, opacity)

    def sprite(self, texture: arcade.Texture, box: Box, color: Color, opacity: float = 1, angle: float = 0) -> None:
        self._add(texture, box, color, opacity, angle)

    def plate(self, box: Box, color: Color, opacity: float = 1, rounding: float = style.ROUNDING) -> None:
        """A rectangle with round corners."""
        pixels = max(1, int(min(rounding, box.width / 2, box.height / 2) * self.metrics.scale))
        radius = pixels / self.metrics.scale
        if box.height > 2 * radius:
            self.rect(box.inset(0, radius), color, opacity)
        for bottom, y in enumerate((box.y, box.bottom - radius)):
            if box.width > 2 * radius:
                self.rect(Box(box.x + radius, y, box.width - 2 * radius, radius), color, opacity)
            for right, x in enumerate((box.x, box.right - radius)):
                corner = shapes.corner(pixels, right=bool(right), bottom=bool(bottom))
                self._add(corner, Box(x, y, radius, radius), color, opacity)

    def disc(self, box: Box, color: Color, opacity: float = 1) -> None:
        self._add(shapes.disc(round(box.width * self.metrics.scale)), box, color, opacity)

    def outline(self, box: Box, color: Color, thickness: float = 1) -> None:
        """A border just outside the box."""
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
        scale = self.metrics.scale
        height = self.metrics.pixel_height
        pixels = [(x * scale, height - y * scale) for x, y in points]
        for (x1, y1), (x2, y2) in pairwise(pixels):
            size = math.hypot(x2 - x1, y2 - y1) + 1, thickness * scale
            angle = -math.degrees(math.atan2(y2 - y1, x2 - x1))
            self._wanted.append((tiles.solid(), ((x1 + x2) / 2, (y1 + y2) / 2), size, (*color, _OPAQUE), angle))

    def cells(
        self, grid: Grid, cells: Iterable[Cell], color: Color, tile: tiles.Tile = tiles.PLAIN, opacity: float = 1
    ) -> None:
        texture = tile.texture(round(grid.size * self.metrics.scale))
        for x, y in cells:
            self._add(texture, grid.box(x, y), tile.tint(color), opacity)

    def tile(self, box: Box, grid: Grid, color: Color, tile: tiles.Tile) -> None:
        """Paint a tile of the grid in any box, as for a cell that is falling or shrinking."""
        texture = tile.texture(round(grid.size * self.metrics.scale))
        self._add(texture, box, tile.tint(color), 1)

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
        """Paint one line with its middle at `y`, shortened to `width` if need be. Returns the width that it takes."""
        shown = self.enlarged(size)
        while shown > size and self._fitted(text, size, shown, bold, math.inf)[2] > width * self.metrics.scale:
            shown -= 1
        return self._line(self._fitted(text, size, shown, bold, width), x, y, shown, color, align, opacity)

    def enlarged(self, size: float) -> float:
        """A size of type under the player's Text size setting, which leaves headings as they are."""
        return size + max(0, int(min(size * self.metrics.text_scale + 0.5, style.CARD_TITLE) - size))

    @contextlib.contextmanager
    def fitting(self, texts: Iterable[str], width: float, size: float = style.BODY) -> Iterator[None]:
        """Inside the `with` block, enlarge text only as far as lets these texts fit side by side in `width`."""
        metrics = self.metrics
        joined = "".join(texts)
        while self.metrics.text_scale > 1 and self.width_of(joined, size) > width:
            self.metrics = metrics._replace(text_scale=max(1, self.metrics.text_scale - _TEXT_SCALE_STEP))
        yield
        self.metrics = metrics

    def _line(self, line: _Line, x: float, y: float, shown: float, color: Color, align: Align, opacity: float) -> float:
        face, text, pixels = line
        scale = self.metrics.scale
        left = x * scale - pixels * _ALIGNMENTS[align]
        baseline = self.metrics.pixel_height - (y + shown * _MIDDLE_TO_BASELINE) * scale
        if text:
            self._write(
                labels.Request(face, text, (round(left), round(baseline), 0), (*color, round(_OPAQUE * opacity)))
            )
        return pixels / scale

    def width_of(self, text: str, size: float = style.BODY, *, bold: bool = False) -> float:
        return self._fitted(text, size, self.enlarged(size), bold, math.inf)[2] / self.metrics.scale

    def size_to_fit(self, text: str, width: float, largest: float, *, bold: bool = False) -> float:
        """The largest of the usual sizes at which a text fits, or else the smallest."""
        sizes = [size for size in style.SIZES if size <= largest]
        return next((size for size in reversed(sizes) if self.width_of(text, size, bold=bold) <= width), sizes[0])

    def lines_of(self, text: str, width: float, size: float) -> list[str]:
        """A text, wrapped to this width."""
        return self._wrapped(text, width, size, self.enlarged(size))

    def height_of(self, text: str, width: float, size: float = style.BODY) -> float:
        """The height of a text as a paragraph of this width."""
        return len(self.lines_of(text, width, size)) * self.enlarged(size) * _LEADING

    def even_lines_of(self, text: str, width: float, size: float) -> list[str]:
        """A text, wrapped to as many lines as `lines_of` gives, but of about equal length. This suits centred text."""
        lines = self.lines_of(text, width, size)
        while len(lines) > 1 and len(narrower := self.lines_of(text, width := width - size, size)) == len(lines):
            lines = narrower
        return lines

    def paragraph(
        self, text: str, box: Box, size: float = style.BODY, color: Color = style.TEXT, *, align: Align = "left"
    ) -> Box:
        """Wrapped text, as much as fits. Returns the part of the box that is left."""
        shown = self.enlarged(size)
        while shown > size and len(self._wrapped(text, box.width, size, shown)) > _lines_in(box, shown):
            shown -= 1
        lines = self._wrapped(text, box.width, size, shown)
        room = _lines_in(box, shown)
        leading = shown * _LEADING
        if room == 0:
            return box
        if len(lines) > room:  # the last line takes the rest, and so ends in an ellipsis
            lines = [*lines[: room - 1], " ".join(lines[room - 1 :])]
        x = box.x + box.width * _ALIGNMENTS[align]
        for number, line in enumerate(lines):
            fitted = self._fitted(line, size, shown, False, box.width)
            self._line(fitted, x, box.y + (number + 0.5) * leading, shown, color, align, 1)
        return box.below(len(lines) * leading)

    def spot(self, box: Box, click: Callable[[], object], hover: Callable[[], object] | None = None) -> None:
        self.spots.append(Spot(box, click, hover))

    def _is_spelt(self, text: str) -> bool:
        return self._in_play and max(text) <= _LAST_SPELT

    def _write(self, request: labels.Request) -> None:
        self._texts.append(request)
        if self._is_spelt(request.text):
            left, baseline, _ = request.position
            for texture, x, y in letters.spelt(request.face, request.text):
                self._wanted.append((texture, (left + x, baseline + y), texture.size, request.color, 0))

    def _fitted(self, text: str, size: float, shown: float, bold: bool, width: float) -> _Line:
        """`size` is the usual size, which decides the typeface, and `shown` the size that is drawn."""
        scale = self.metrics.scale
        return labels.fitted(text[:_LONGEST_TEXT], shown * scale, bold, width * scale, self._lettering_for(size, bold))

    def _wrapped(self, text: str, width: float, size: float, shown: float) -> list[str]:
        text = printable(text[:_LONGEST_TEXT])
        face = labels.face_for(text, shown * self.metrics.scale, False, self._lettering_for(size, False))
        return list(labels.wrapped(face, text, width * self.metrics.scale))

    def _lettering_for(self, size: float, bold: bool) -> fonts.Lettering:
        if bold or size >= style.LARGE:
            return self.lettering
        return fonts.PLAIN if self.lettering.typeface == "plain" else fonts.DISPLAY

    def _add(self, texture: arcade.Texture, box: Box, color: Color, opacity: float, angle: float = 0) -> None:
        scale = self.metrics.scale
        x, y, width, height = box
        left = round(x * scale + _NUDGE)
        top = round(y * scale + _NUDGE)
        # Even the thinnest box gets one pixel.
        width = (round((x + width) * scale + _NUDGE) - left) or 1
        height = (round((y + height) * scale + _NUDGE) - top) or 1
        center = left + width / 2, self.metrics.pixel_height - top - height / 2
        self._wanted.append((texture, center, (width, height), (*color, round(_OPAQUE * opacity)), angle))

    def _show_sprites(self) -> None:
        """Make the sprite list match the painting, touching only the sprites that differ."""
        sprites = self._sprites
        while len(sprites) > len(self._wanted):
            self._spares.append(sprites.pop())
        for sprite, before, state in zip(sprites, self._shown, self._wanted, strict=False):
            if state != before:
                _restyle(sprite, before, state)
        for state in self._wanted[len(sprites) :]:
            sprite = self._spares.pop() if self._spares else arcade.Sprite(tiles.solid())
            _restyle(sprite, None, state)
            sprites.append(sprite)
        self._shown = self._wanted


def _lines_in(box: Box, size: float) -> int:
    return max(0, int(box.height / (size * _LEADING) + style.ROUNDING_SLACK))


def _restyle(sprite: arcade.Sprite, before: _SpriteState | None, state: _SpriteState) -> None:
    """Each of arcade's setters is slow, so only what differs is set."""
    texture, position, size, color, angle = state
    old_texture, old_position, old_size, old_color, old_angle = before or (None, None, None, None, None)
    if texture is not old_texture:
        sprite.texture = texture
    if texture is not old_texture or size != old_size:
        sprite.size = size  # after the texture, which resets it
    if old_color is None or color[:3] != old_color[:3]:
        sprite.color = color
    elif color != old_color:
        sprite.alpha = color[3]
    if position != old_position:
        sprite.position = position
    if angle != old_angle:
        sprite.angle = angle
