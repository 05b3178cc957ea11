"""The built-in drawings for kinds of cell. Most are only light and shade, so they suit any colour."""

import cmath
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont

from ... import paths
from ...engine.rules.cell_tables import Emblem
from ...engine.rules.declare import Color

_Ink = tuple[int, int, int, int]
_Point = tuple[float, float]

WITHOUT_TILE = ("orb", "facets", "metal", "icing", "stone")
"""Emblems that fill the whole cell, and so replace the theme's tile."""
COVERS_THE_MIDDLE = ("bomb", "gem", "spore")

_FINE = 3
"""A picture is drawn up to this much larger and then shrunk, which smooths it."""
_MOST_FINE_PIXELS = 260
_GAP = 0.03
_ROUNDING = 0.16
_BEVEL = 0.13
_NUMBER_HEIGHT = 0.72
_NUMBER_DIGITS_ACROSS = 1.4
_IRON = (24, 24, 36, 255)
_FUSE = (240, 220, 170, 255)
_FLAME = (255, 244, 150, 255)
_CREAM = (255, 250, 240, 240)
_BERRY = (226, 58, 84, 255)


def _light(alpha: int) -> _Ink:
    return 255, 255, 255, alpha


def _shade(alpha: int) -> _Ink:
    return 0, 0, 0, alpha


class _Pen:
    """Draws on an image in coordinates that count cells, from the top left of the body."""

    def __init__(self, image: Image.Image, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self._draw = ImageDraw.Draw(image)
        self._unit = image.width / width
        self._corner = (0.0, 0.0)

    def use_middle_square(self) -> None:
        """From now on, measure from 0 to 1 across the largest square in the middle."""
        side = min(self.width, self.height)
        self._corner = (self.width - side) / 2 * self._unit, (self.height - side) / 2 * self._unit
        self._unit *= side

    def polygon(self, points: Sequence[_Point], ink: _Ink) -> None:
        self._draw.polygon(self._pixels(points), ink)

    def line(self, points: Sequence[_Point], thickness: float, ink: _Ink) -> None:
        self._draw.line(self._pixels(points), ink, max(1, round(thickness * self._unit)))

    def disc(self, x: float, y: float, radius: float, ink: _Ink) -> None:
        self._draw.ellipse(self._pixels([(x - radius, y - radius), (x + radius, y + radius)]), ink)

    def plate(self, inset: float, rounding: float, ink: _Ink) -> None:
        corners = self._pixels([(inset, inset), (self.width - inset, self.height - inset)])
        self._draw.rounded_rectangle(corners, int(rounding * self._unit), ink)

    def star(self, x: float, y: float, radius: float, waist: float, points: int, ink: _Ink) -> None:
        reaches = [radius, radius * waist] * points
        tips = [cmath.rect(reach, cmath.pi * index / points) for index, reach in enumerate(reaches)]
        self.polygon([(x + tip.imag, y - tip.real) for tip in tips], ink)

    def bevel(self, depth: float, strength: int) -> None:
        outer = [(0, 0), (self.width, 0), (self.width, self.height), (0, self.height)]
        right = self.width - depth
        bottom = self.height - depth
        inner = [(depth, depth), (right, depth), (right, bottom), (depth, bottom)]
        inks = _light(strength), _shade(strength // 3), _shade(2 * strength // 3), _light(strength // 2)
        for side, ink in enumerate(inks):
            following = (side + 1) % len(inks)
            self.polygon([outer[side], outer[following], inner[following], inner[side]], ink)

    def gleam(self, inset: float, start: float, end: float, ink: _Ink) -> None:
        """A slanting band of light, from `start` to `end` as fractions of the upper and left sides."""
        across = self.width - 2 * inset
        down = self.height - 2 * inset
        ends = (start * across, 0), (end * across, 0), (0, end * down), (0, start * down)
        self.polygon([(inset + x, inset + y) for x, y in ends], ink)

    def _pixels(self, points: Sequence[_Point]) -> list[_Point]:
        left, top = self._corner
        return [(left + x * self._unit, top + y * self._unit) for x, y in points]


def _bomb(pen: _Pen) -> None:
    pen.use_middle_square()
    pen.line([(0.6, 0.38), (0.78, 0.2)], 0.07, _FUSE)
    pen.line([(0.56, 0.42), (0.69, 0.29)], 0.18, _IRON)
    pen.disc(0.46, 0.57, 0.31, _IRON)
    pen.disc(0.39, 0.49, 0.15, (70, 72, 96, 255))
    pen.disc(0.36, 0.45, 0.065, _light(255))
    pen.star(0.79, 0.19, 0.16, 0.45, 6, _FLAME)


def _gem(pen: _Pen) -> None:
    pen.use_middle_square()
    tip = 0.5, 0.85
    pen.polygon([(0.27, 0.15), (0.73, 0.15), (0.95, 0.42), (0.5, 0.94), (0.05, 0.42)], _shade(170))
    pen.polygon([(0.3, 0.21), (0.7, 0.21), (0.87, 0.42), (0.13, 0.42)], _light(190))
    pen.polygon([(0.4, 0.21), (0.6, 0.21), (0.66, 0.42), (0.34, 0.42)], _light(250))
    pen.polygon([(0.13, 0.42), (0.34, 0.42), tip], _light(90))
    pen.polygon([(0.34, 0.42), (0.66, 0.42), tip], _light(170))
    pen.polygon([(0.66, 0.42), (0.87, 0.42), tip], _light(20))


def _spore(pen: _Pen) -> None:
    pen.use_middle_square()
    pen.star(0.5, 0.5, 0.45, 0.6, 9, _shade(205))
    pen.disc(0.5, 0.5, 0.15, _light(40))
    pen.disc(0.5, 0.5, 0.08, _light(220))


def _orb(pen: _Pen) -> None:
    pen.use_middle_square()
    pen.disc(0.5, 0.5, 0.5, _light(215))
    pen.disc(0.5, 0.5, 0.41, _shade(80))
    pen.disc(0.47, 0.46, 0.35, _light(10))
    pen.disc(0.34, 0.3, 0.1, _light(225))


def _facets(pen: _Pen) -> None:
    depth = 0.2 * min(pen.width, pen.height, 3)
    pen.bevel(depth, 150)
    pen.gleam(depth, 0, 0.45, _light(85))
    pen.gleam(depth, 0.6, 0.72, _light(55))
    pen.star(depth, depth, 0.8 * depth, 0.22, 4, _light(255))


def _metal(pen: _Pen) -> None:
    depth = _BEVEL * min(pen.width, pen.height, 2)
    pen.bevel(depth, 160)
    pen.plate(1.7 * depth, 0, _shade(45))
    pen.plate(2 * depth, 0, _light(15))
    pen.gleam(2 * depth, 0.3, 0.7, _light(105))
    pen.gleam(2 * depth, 0.82, 0.95, _light(70))


def _icing(pen: _Pen) -> None:
    pen.bevel(_BEVEL, 90)
    for y in range(1, pen.height):
        pen.line([(0, y + 0.2), (pen.width, y + 0.2)], 0.24, _shade(70))
        pen.line([(0, y + 0.2), (pen.width, y + 0.2)], 0.11, _CREAM)
    pen.line([(0, 0.2), (pen.width, 0.2)], 0.44, _CREAM)
    for half in range(2 * pen.width):
        pen.disc(half / 2 + 0.25, 0.42 + half % 2 * 0.12, 0.25, _CREAM)
    for x in range(pen.width):
        pen.disc(x + 0.5, 0.3, 0.14, _BERRY)


def _stone(pen: _Pen) -> None:
    pen.bevel(_BEVEL, 70)
    pen.use_middle_square()
    pen.line([(0.62, 0.1), (0.5, 0.36), (0.64, 0.52), (0.56, 0.72)], 0.05, _shade(110))
    pen.line([(0.5, 0.36), (0.28, 0.46)], 0.04, _shade(90))


_DRAWINGS: dict[Emblem, Callable[[_Pen], None]] = {
    "bomb": _bomb,
    "gem": _gem,
    "spore": _spore,
    "orb": _orb,
    "facets": _facets,
    "metal": _metal,
    "icing": _icing,
    "stone": _stone,
}


@lru_cache(maxsize=64)
def drawing(emblem: Emblem, width: int, height: int, size: int) -> Image.Image:
    """An emblem's image for a body of `width` by `height` cells, each `size` pixels across."""
    return _smoothly(_DRAWINGS[emblem], width, height, size)


def body(emblem: Emblem | None, color: Color, width: int, height: int, size: int) -> Image.Image:
    """The image of a fused body as one slab, with its emblem."""
    image = Image.new("RGBA", (width * size, height * size), color)
    if emblem not in WITHOUT_TILE:
        image.alpha_composite(_smoothly(lambda pen: pen.bevel(_BEVEL, 120), width, height, size))
    if emblem:
        image.alpha_composite(drawing(emblem, width, height, size))
    image.putalpha(_outline(width, height, size, is_round=emblem == "orb" and width == height))
    return image


def write_number(image: Image.Image, number: str) -> None:
    side = min(image.size)
    pixels = max(1, round(side * min(_NUMBER_HEIGHT, _NUMBER_DIGITS_ACROSS / len(number))))
    pen = ImageDraw.Draw(image)
    left, top, right, bottom = pen.textbbox((0, 0), number, _font(pixels))
    position = (image.width - left - right) / 2, (image.height - top - bottom) / 2
    pen.text(position, number, "white", _font(pixels), stroke_width=max(1, side // 14), stroke_fill=_IRON)


@cache
def _font(pixels: int) -> ImageFont.FreeTypeFont:
    with (paths.ASSETS / "fonts" / "oxanium-bold.ttf").open("rb") as file:
        return ImageFont.truetype(file, pixels)


@lru_cache(maxsize=64)
def _outline(width: int, height: int, size: int, *, is_round: bool) -> Image.Image:
    rounding = width / 2 - 2 * _GAP if is_round else _ROUNDING
    return _smoothly(lambda pen: pen.plate(_GAP, rounding, _light(255)), width, height, size).getchannel("A")


def _smoothly(draw: Callable[[_Pen], None], width: int, height: int, size: int) -> Image.Image:
    fine = max(1, min(_FINE, _MOST_FINE_PIXELS // (max(width, height) * size)))
    image = Image.new("RGBA", (width * size * fine, height * size * fine))
    draw(_Pen(image, width, height))
    return image.reduce(fine)
