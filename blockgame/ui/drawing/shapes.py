"""White textures for what is not a rectangle: fades, discs, rings, stars and round corners."""

import cmath
from functools import cache
from typing import Literal

import arcade
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from .textures import as_texture, until_resized
from .tile_art import white

Direction = Literal["up", "down", "left", "right"]
_TURNS = {"up": 0, "left": 90, "down": 180, "right": 270}
_FINE = 4
"""Curves are drawn this much larger and then shrunk, which smooths them."""
_STAR_WAIST = 0.42
_CRYSTALS = ((0, 1), (0.14, 0.45), (0.3, 0.8), (0.52, 0), (0.7, 0.75), (0.86, 0.35), (1, 1))
_ARROW = ((0.33, 0), (0.67, 0), (0.67, 0.45), (0.95, 0.45), (0.5, 1), (0.05, 0.45), (0.33, 0.45))
_WARNING_SIGN = (
    ((0.5, 0.04), (1, 0.9), (0, 0.9)),
    ((0.44, 0.34), (0.56, 0.34), (0.535, 0.66), (0.465, 0.66)),
    ((0.455, 0.72), (0.545, 0.72), (0.545, 0.81), (0.455, 0.81)),
)
_RAY_DEGREES = 10
_GLOW_SIDE = 128
_GLOW_RADIUS = 178
_RING_SIDE = 256
_RING_RADIUS = 158
_RING_WIDTH = 22
"""Radii and widths are in shades of Pillow's radial gradient, which reaches 181 at the middle of a side."""


@cache
def fade(towards: Direction) -> arcade.Texture:
    alpha = Image.linear_gradient("L").point(lambda shade: shade * shade // 255)
    return as_texture(white(alpha.resize((_FINE, alpha.height)).rotate(_TURNS[towards], expand=True)))


@cache
def ring() -> arcade.Texture:
    gradient = Image.radial_gradient("L").resize((_RING_SIDE, _RING_SIDE))
    alpha = gradient.point(lambda shade: max(0, 255 - abs(shade - _RING_RADIUS) * 255 // _RING_WIDTH))
    return as_texture(white(alpha))


@cache
def glow() -> arcade.Texture:
    gradient = Image.radial_gradient("L").resize((_GLOW_SIDE, _GLOW_SIDE))
    return as_texture(white(gradient.point(lambda shade: 255 * max(0, 1 - (shade / _GLOW_RADIUS) ** 2) ** 2)))


@cache
def crystals() -> arcade.Texture:
    """A row of spikes that stand on the lower edge, for the top of a column of ice."""
    large = Image.new("L", (_RING_SIDE, _RING_SIDE))
    ImageDraw.Draw(large).polygon([(x * _RING_SIDE, y * _RING_SIDE) for x, y in _CRYSTALS], 255)
    return as_texture(white(large.reduce(_FINE)))


@until_resized
@cache
def disc(pixels: int) -> arcade.Texture:
    return as_texture(white(_circle(pixels)))


@until_resized
@cache
def corner(pixels: int, *, right: bool, bottom: bool) -> arcade.Texture:
    whole = ImageChops.offset(_circle(2 * pixels), pixels * right, pixels * bottom)
    return as_texture(white(whole.crop((0, 0, pixels, pixels))))


@until_resized
@cache
def star(pixels: int, points: int) -> arcade.Texture:
    radius = max(1, pixels) * _FINE // 2
    reaches = [radius, radius * _STAR_WAIST] * points
    corners = [cmath.rect(reach, cmath.pi * index / points) for index, reach in enumerate(reaches)]
    large = Image.new("L", (2 * radius, 2 * radius))
    ImageDraw.Draw(large).polygon([(radius + corner.imag, radius - corner.real) for corner in corners], 255)
    return as_texture(white(large.reduce(_FINE)))


@until_resized
@cache
def polygon(pixels: int, corners: int, flat_top: bool = False) -> arcade.Texture:
    """A regular polygon with a corner or a side at the top, stretched to fill its square."""
    radius = max(1, pixels) * _FINE
    points = [cmath.rect(radius, cmath.tau * (index + flat_top / 2) / corners) for index in range(corners)]
    large = Image.new("L", (2 * radius, 2 * radius))
    ImageDraw.Draw(large).polygon([(radius + point.imag, radius - point.real) for point in points], 255)
    return as_texture(white(large.crop(large.getbbox()).resize((max(1, pixels),) * 2, Image.Resampling.BOX)))


@cache
def rays() -> arcade.Texture:
    """Beams that spread from the middle, and fade towards the rim."""
    side = _RING_SIDE * 2
    beams = Image.new("L", (side, side))
    for start in range(0, 360, _RAY_DEGREES * 2):
        ImageDraw.Draw(beams).pieslice((0, 0, side, side), start, start + _RAY_DEGREES, 255)
    fading = Image.radial_gradient("L").point(lambda shade: max(0, 255 - shade * 255 // _GLOW_RADIUS))
    return as_texture(white(ImageChops.multiply(beams.reduce(2).filter(ImageFilter.BoxBlur(1)), fading)))


@until_resized
@cache
def cross(pixels: int) -> arcade.Texture:
    side = max(1, pixels) * _FINE
    large = Image.new("L", (side, side))
    near, far = side // 10, side - side // 10
    for stroke in ((near, near, far, far), (near, far, far, near)):
        ImageDraw.Draw(large).line(stroke, 255, max(1, side // 5))
    return as_texture(white(large.reduce(_FINE)))


@until_resized
@cache
def warning(pixels: int) -> arcade.Texture:
    """A triangle with an exclamation mark cut out of it."""
    side = max(1, pixels) * _FINE
    large = Image.new("L", (side, side))
    for shade, corners in zip((255, 0, 0), _WARNING_SIGN, strict=True):
        ImageDraw.Draw(large).polygon([(x * side, y * side) for x, y in corners], shade)
    return as_texture(white(large.reduce(_FINE)))


@until_resized
@cache
def arrow(pixels: int) -> arcade.Texture:
    """An arrow that points down."""
    side = max(1, pixels) * _FINE
    large = Image.new("L", (side, side))
    ImageDraw.Draw(large).polygon([(x * side, y * side) for x, y in _ARROW], 255)
    return as_texture(white(large.reduce(_FINE)))


def _circle(pixels: int) -> Image.Image:
    side = max(1, pixels) * _FINE
    large = Image.new("L", (side, side))
    ImageDraw.Draw(large).ellipse((0, 0, side - 1, side - 1), 255)
    return large.reduce(_FINE)
