"""Tile textures, made for the very size at which they are shown and tinted as they are drawn.

They are kept for the life of the process: dropping textures while a sprite list lives can corrupt arcade's atlas.
"""

import contextlib
import math
from dataclasses import dataclass
from functools import cache

import arcade
from PIL import Image, ImageChops, ImageDraw

from ... import paths
from ...authoring.tile_image import read_tile
from ...config.problems import Invalid
from ...engine.keys import Color
from ...engine.pattern import PLAIN as PLAIN_MARK
from ...engine.rules import Rules

_LARGEST_EXACT = 96
_SIDE = 128
_MARKS = 12
_SMALLEST_PATTERNED = 6
_SMALLEST_WITH_GAP = 6
_SMALLEST_WITH_WIDE_GAP = 48
_HOLLOW_FILL = (255, 255, 255, 56)
_PIXELS_PER_HOLLOW_EDGE = 14
_MARK_DARKNESS = 0.62
_SMALL_DOTTED = 12
_LARGE_DOTTED = 48
_SPIKES = 8
_SPIKE_ROOT = 0.74
_DOT_MARGIN = 22
_DOT_PITCH = 30
_DOT_SIDE = 23


@dataclass(frozen=True)
class Tile:
    """`pixels` are those of a theme's own image. Two tiles with the same image share their textures."""

    pixels: bytes | None = None
    pattern: int | None = None
    hollow: bool = False
    is_target: bool = False

    def image(self, size: int) -> Image.Image:
        inner = size - _gap_between_cells(size)
        image = Image.new("RGBA", (size, size), (255, 255, 255, 0))
        if self.hollow:
            box = (0, 0, inner - 1, inner - 1)
            edge = max(1, size // _PIXELS_PER_HOLLOW_EDGE)
            ImageDraw.Draw(image).rectangle(box, fill=_HOLLOW_FILL, outline="white", width=edge)
            return image
        face = Image.frombytes("RGBA", (_SIDE, _SIDE), self.pixels) if self.pixels else _asset("tile.png")
        if self.pattern is not None and size >= _SMALLEST_PATTERNED:
            shade = _mark(self.pattern).point(lambda ink: 255 - ink * _MARK_DARKNESS)
            face = ImageChops.multiply(face, shade.convert("RGBA"))
        if self.is_target:
            face = _as_target(face)
        image.paste(face.resize((inner, inner), Image.Resampling.BOX))
        return image

    def texture(self, size: int) -> arcade.Texture:
        if size > _LARGEST_EXACT:
            size = _SIDE
        elif self.pattern is not None and self.pattern >= _MARKS:
            # There are hundreds of patterns, so only a few sizes of each.
            size = min(size, _SMALL_DOTTED) if size < 2 * _SMALL_DOTTED else _LARGE_DOTTED
        return _texture(self, max(1, size))


PLAIN = Tile()
HOLLOW = Tile(hollow=True)


class Palette:
    """How each piece of a ruleset looks."""

    def __init__(self, rules: Rules, *, patterns: bool) -> None:
        pixels = None
        if rules.theme.tile:
            with contextlib.suppress(Invalid):  # the loader has warned of it
                pixels = read_tile(rules.theme.tile).resize((_SIDE, _SIDE), Image.Resampling.BOX).tobytes()
        self._garbage = rules.theme.garbage, Tile(pixels)
        self._pieces: dict[str | None, tuple[Color, Tile]] = {
            piece.name: (piece.color, Tile(pixels, number if patterns else None))
            for number, piece in enumerate(rules.pieces)
        }
        self._marks: dict[str, tuple[Color, Tile]] = {}
        for number, (letter, color) in enumerate(rules.match.colors.items() if rules.match else ()):
            # Here colour is the whole game, so the patterns are not optional.
            self._marks[letter] = color, Tile(pixels, number)
            self._marks[letter.lower()] = color, Tile(pixels, number, is_target=True)

    def of(self, piece: str | None, mark: str = PLAIN_MARK) -> tuple[Color, Tile]:
        """For a cell of that piece, with that mark. A piece that has not been dealt its colours has its own."""
        return self._marks.get(mark) or self._pieces.get(piece, self._garbage)


@cache
def solid() -> arcade.Texture:
    return _as_texture(Image.new("RGBA", (4, 4), "white"))


@cache
def _asset(name: str) -> Image.Image:
    with Image.open(paths.ASSETS / name) as image:
        loaded: Image.Image = image.copy()
    return loaded


@cache
def _texture(tile: Tile, size: int) -> arcade.Texture:
    return _as_texture(tile.image(size))


def _gap_between_cells(size: int) -> int:
    if size >= _SMALLEST_WITH_WIDE_GAP:
        return 2
    return 1 if size >= _SMALLEST_WITH_GAP else 0


def _mark(number: int) -> Image.Image:
    if number < _MARKS:
        return _asset("patterns.png").crop((number * _SIDE, 0, (number + 1) * _SIDE, _SIDE))
    # Nine dots have 511 arrangements, enough for the largest set. Stepping by 173 keeps neighbours unalike.
    dots = (number - _MARKS + 1) * 173 % 511 + 1
    mark = Image.new("L", (_SIDE, _SIDE))
    for place in range(9):
        if dots >> place & 1:
            row, column = divmod(place, 3)
            x = _DOT_MARGIN + column * _DOT_PITCH
            y = _DOT_MARGIN + row * _DOT_PITCH
            ImageDraw.Draw(mark).rectangle((x, y, x + _DOT_SIDE, y + _DOT_SIDE), 255)
    return mark


def _as_target(face: Image.Image) -> Image.Image:
    """A spiked ball, so that it cannot be taken for a cell that falls."""
    outline = Image.new("L", (_SIDE, _SIDE))
    middle = _SIDE / 2
    corners = []
    for index in range(2 * _SPIKES):
        radius = middle * (_SPIKE_ROOT if index % 2 else 1)
        angle = math.pi * index / _SPIKES
        corners.append((middle + radius * math.sin(angle), middle + radius * math.cos(angle)))
    ImageDraw.Draw(outline).polygon(corners, 255)
    target = face.convert("RGBA")
    target.putalpha(outline)
    return target


def _as_texture(image: Image.Image) -> arcade.Texture:
    return arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box)
