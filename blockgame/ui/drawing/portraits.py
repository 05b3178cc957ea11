"""Drawing the players' portraits, which are cut from one sheet."""

from functools import cache

import arcade
from PIL import Image, ImageDraw

from ... import paths
from ...play.versus.cast import PORTRAITS_ACROSS
from . import style
from .canvas import Canvas
from .geometry import Box
from .textures import as_texture, until_resized

_ROUNDING_SHARE = 0.22
_FINE = 4
_DIMMED = (120, 120, 135)


def paint_portrait(canvas: Canvas, box: Box, number: int, *, is_dim: bool = False) -> None:
    """Paint a portrait as the largest square that fits in the middle of `box`."""
    side = canvas.metrics.snap(min(box.width, box.height))
    texture = _portrait(number, max(1, round(side * canvas.metrics.scale)))
    canvas.sprite(texture, box.centered(side, side), _DIMMED if is_dim else style.WHITE)


@until_resized
@cache
def _portrait(number: int, pixels: int) -> arcade.Texture:
    side = _sheet().width // PORTRAITS_ACROSS
    row, column = divmod(number, PORTRAITS_ACROSS)
    picture = _sheet().crop((column * side, row * side, (column + 1) * side, (row + 1) * side))
    picture = picture.resize((pixels, pixels), Image.Resampling.LANCZOS)
    large = pixels * _FINE
    mask = Image.new("L", (large, large))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, large - 1, large - 1), int(large * _ROUNDING_SHARE), 255)
    picture.putalpha(mask.reduce(_FINE))
    return as_texture(picture)


@cache
def _sheet() -> Image.Image:
    with Image.open(paths.ASSETS / "portraits.jpg") as image:
        loaded: Image.Image = image.convert("RGB")
    return loaded
