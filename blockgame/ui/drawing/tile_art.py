"""The built-in tiles, as grey images that are tinted when they are drawn."""

import math
from functools import cache, lru_cache

from PIL import Image, ImageChops, ImageDraw

from ... import paths
from ...engine.rules.theme import TileStyle
from .joins import CORNERS, EAST, NORTH, SOUTH, WEST

SIDE = 128
MARKS = 12
"""How many patterns are drawings from an image file. Higher numbers are arrangements of dots."""

# In 128ths of a cell.
_GAP = 3
_RIM = 10
_RADIUS = {"soft": 22, "flat": 12, "bevel": 0}
_BOSS = 27
_BRIDGE = 24
_GLEAM = (30, 17, 66, 39)

_FACE_SHADE = 224
_BOSS_SHADE = 238
_UNDERSIDE_SHADE = 160
_HOLLOW_FILL = 56
_MARK_DARKNESS = 0.62
_SPIKES = 8
_SPIKE_ROOT = 0.74
_DOT_MARGIN = 22
_DOT_PITCH = 30
_DOT_SIDE = 23


@lru_cache(maxsize=256)
def face(style: TileStyle, joins: int) -> Image.Image:
    if style == "bevel":
        return _asset("tile.png")
    shade = Image.new("L", (SIDE, SIDE), 255)
    if style != "flat":
        shade.paste(_UNDERSIDE_SHADE, mask=ImageChops.invert(silhouette(style, joins, _GAP, lift=_RIM)))
        shade.paste(_FACE_SHADE, mask=silhouette(style, joins, _GAP + _RIM))
    if style == "soft":  # so that the cells of a joined piece can still be counted
        ImageDraw.Draw(shade).rounded_rectangle((_BOSS, _BOSS, SIDE - _BOSS, SIDE - _BOSS), _RIM, _BOSS_SHADE)
    elif style == "round":
        ImageDraw.Draw(shade).ellipse(_GLEAM, 255)
    return Image.merge("RGBA", (shade, shade, shade, silhouette(style, joins)))


def hollow(style: TileStyle, joins: int) -> Image.Image:
    alpha = silhouette(style, joins)
    alpha.paste(_HOLLOW_FILL, mask=silhouette(style, joins, _GAP + _RIM))
    return white(alpha)


def edge(joins: int) -> Image.Image:
    """A line along the sides on which a cell joins no neighbour."""
    return white(ImageChops.invert(silhouette("bevel", joins, _RIM)))


def white(alpha: Image.Image) -> Image.Image:
    image = Image.new("RGBA", alpha.size, "white")
    image.putalpha(alpha)
    return image


def silhouette(style: TileStyle, joins: int, inset: int = _GAP, lift: int = 0) -> Image.Image:
    """A mask of the cell's part of its shape, drawn `inset` from the sides on which it joins no neighbour."""
    mask = Image.new("L", (SIDE, SIDE))
    pen = ImageDraw.Draw(mask)
    if style == "round":
        _draw_blob(pen, joins, inset, lift)
        return mask
    # A joined side reaches far out of the picture, which takes its round corners with it.
    left, top, right, bottom = (-SIDE if joins & side else inset for side in (WEST, NORTH, EAST, SOUTH))
    radius = max(0, _RADIUS[style] - inset)
    pen.rounded_rectangle((left, top - lift, SIDE - 1 - right, SIDE - 1 - bottom - lift), radius, 255)
    for corner, (sides, x, y) in CORNERS.items():
        if joins & sides == sides and not joins & corner:
            across = SIDE if x > 0 else 0
            down = 0 if y > 0 else SIDE
            pen.rectangle((across - inset, down - inset - lift, across + inset - 1, down + inset - 1), 0)
    return mask


def _draw_blob(pen: ImageDraw.ImageDraw, joins: int, inset: int, lift: int) -> None:
    pen.ellipse((inset, inset - lift, SIDE - 1 - inset, SIDE - 1 - inset - lift), 255)
    middle = SIDE // 2
    near = _BRIDGE + inset
    far = SIDE - near
    bridges = {
        NORTH: (near, 0, far, middle),
        SOUTH: (near, middle, far, SIDE),
        WEST: (0, near - lift, middle, far - lift),
        EAST: (middle, near - lift, SIDE, far - lift),
    }
    for side, box in bridges.items():
        if joins & side:
            pen.rectangle(box, 255)
    for corner, (_, x, y) in CORNERS.items():
        if joins & corner:
            left = middle if x > 0 else 0
            top = 0 if y > 0 else middle
            pen.rectangle((left, top, left + middle, top + middle), 255)


def patterned(image: Image.Image, number: int) -> Image.Image:
    shade = _mark(number).point(lambda ink: 255 - ink * _MARK_DARKNESS)
    return ImageChops.multiply(image, shade.resize(image.size).convert("RGBA"))


def pattern_ink(number: int, side: int) -> Image.Image:
    """A pattern by itself, to lay over a tile that has its colours already."""
    ink = Image.new("RGBA", (side, side))
    ink.putalpha(_mark(number).resize((side, side), Image.Resampling.BOX).point(lambda ink: ink * _MARK_DARKNESS))
    return ink


def as_target(image: Image.Image) -> Image.Image:
    """Cut a tile into a spiked ball, so that a target cannot be mistaken for a cell that falls."""
    outline = Image.new("L", (SIDE, SIDE))
    middle = SIDE / 2
    corners = []
    for index in range(2 * _SPIKES):
        radius = middle * (_SPIKE_ROOT if index % 2 else 1)
        angle = math.pi * index / _SPIKES
        corners.append((middle + radius * math.sin(angle), middle + radius * math.cos(angle)))
    ImageDraw.Draw(outline).polygon(corners, 255)
    target = image.convert("RGBA")
    target.putalpha(outline)
    return target


def _mark(number: int) -> Image.Image:
    if number < MARKS:
        return _asset("patterns.png").crop((number * SIDE, 0, (number + 1) * SIDE, SIDE))
    # Nine dots have 511 arrangements, enough for the largest set. Stepping by 173 keeps neighbours unalike.
    dots = (number - MARKS + 1) * 173 % 511 + 1
    mark = Image.new("L", (SIDE, SIDE))
    for dot in range(9):
        if dots >> dot & 1:
            row, column = divmod(dot, 3)
            x = _DOT_MARGIN + column * _DOT_PITCH
            y = _DOT_MARGIN + row * _DOT_PITCH
            ImageDraw.Draw(mark).rectangle((x, y, x + _DOT_SIDE, y + _DOT_SIDE), 255)
    return mark


@cache
def _asset(name: str) -> Image.Image:
    with Image.open(paths.ASSETS / name) as image:
        loaded: Image.Image = image.copy()
    return loaded
