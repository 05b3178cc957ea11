"""A blurred still of what has just been drawn."""

import arcade
from PIL import Image, ImageFilter

from . import tiles
from .geometry import Metrics

_SIZE = (160, 120)
_RADIUS = 3


class Blur:
    def __init__(self, metrics: Metrics) -> None:
        # An atlas of its own, which goes with it.
        atlas = arcade.DefaultTextureAtlas((2 * _SIZE[0], 2 * _SIZE[1]), capacity=1)
        self._sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(atlas=atlas)
        still = arcade.get_image().convert("RGB").resize(_SIZE, Image.Resampling.BOX)
        sprite = arcade.Sprite(tiles.as_texture(still.filter(ImageFilter.GaussianBlur(_RADIUS)).convert("RGBA")))
        sprite.size = metrics.pixel_width, metrics.pixel_height
        sprite.position = metrics.pixel_width / 2, metrics.pixel_height / 2
        self._sprites.append(sprite)

    def draw(self) -> None:
        self._sprites.draw()
