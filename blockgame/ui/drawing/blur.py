"""A blurred still of a view, to lie behind the pause menu."""

from collections.abc import Callable

import arcade
from PIL import Image, ImageFilter

from .geometry import Metrics
from .textures import as_texture

_SIZE = (160, 120)
_RADIUS = 3


class Blur:
    def __init__(self, draw_sharp: Callable[[], None]) -> None:
        self._draw_sharp = draw_sharp
        self._still: tuple[Metrics, arcade.SpriteList[arcade.Sprite]] | None = None

    def draw(self, metrics: Metrics) -> None:
        if self._still is None or self._still[0] != metrics:
            self._draw_sharp()
            self._still = metrics, _blurred(metrics)
        self._still[1].draw()


def _blurred(metrics: Metrics) -> arcade.SpriteList[arcade.Sprite]:
    """Blur what has been drawn so far. The sprite has its own atlas, so that the texture is freed along with it."""
    still = arcade.get_image().convert("RGB").resize(_SIZE, Image.Resampling.BOX)
    sprite = arcade.Sprite(as_texture(still.filter(ImageFilter.GaussianBlur(_RADIUS)).convert("RGBA")))
    sprite.size = metrics.pixel_width, metrics.pixel_height
    sprite.position = metrics.pixel_width / 2, metrics.pixel_height / 2
    atlas = arcade.DefaultTextureAtlas((2 * _SIZE[0], 2 * _SIZE[1]), capacity=1)
    sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(atlas=atlas)
    sprites.append(sprite)
    return sprites
