"""A theme's own picture: behind the game in the window, and on its card in the menu."""

from functools import lru_cache
from typing import TYPE_CHECKING

import arcade
from arcade.gl import Texture2D
from arcade.gl.geometry import quad_2d_fs
from PIL import Image, ImageOps

from ... import paths
from ...authoring.art_files import PICTURE, read_picture
from ...config.problems import Invalid
from ...engine.rules.declare import Color
from ...engine.rules.theme import ArtFile
from . import style
from .geometry import Metrics
from .textures import as_texture, until_resized

if TYPE_CHECKING:
    from .backdrop import Scenery

_STRIP = 40
"""The height, in layout units, of the title above a game and of the key hints below it."""
_SAMPLE = (32, 32)
_IGNORED_SHARE = 0.1
"""This share of a picture may be too like the text, so that a moon or a few lamps do not dim all the rest."""
_VEIL_STEPS = 20
_THUMBNAIL = (640, 640)


class SceneShader:
    """Draws a picture over the whole window, as one quad. The picture is cropped to fit, and never stretched."""

    def __init__(self, context: arcade.ArcadeContext) -> None:
        shaders = paths.ASSETS / "shaders"
        self._context = context
        self._program = context.load_program(
            vertex_shader=shaders / "backdrop.vert", fragment_shader=shaders / "scene.frag"
        )
        self._quad = quad_2d_fs()
        self._drawn: object = None
        self._uploaded: object = None
        self._texture: Texture2D | None = None

    def draw(self, file: ArtFile, scenery: "Scenery", metrics: Metrics) -> bool:
        """Draw the picture, faded towards the base colour until text can be read. Returns False if it is unusable."""
        if (scenery, metrics) != self._drawn:
            self._drawn = scenery, metrics
            self._arrange(file, scenery.base, scenery.text, metrics)
            self._program["least_veil"] = scenery.least_veil
            self._program["tint"] = [channel / 255 for channel in scenery.tint or style.BLACK]
        if self._texture:
            self._texture.use(0)
            self._quad.render(self._program)
        return self._texture is not None

    def _arrange(self, file: ArtFile, base: Color, text: Color, metrics: Metrics) -> None:
        picture = _on_base(file, base)
        if picture is None:
            self._texture = self._uploaded = None
            return
        across = max(1, metrics.pixel_width) / picture.width
        up = max(1, metrics.pixel_height) / picture.height
        zoom = max(across, up)
        # A texture of about the window's size is quicker to draw than a larger one, and does not shimmer.
        reduction = max(1, int(1 / zoom))
        if (file, base, text, reduction) != self._uploaded:
            self._uploaded = file, base, text, reduction
            reduced = picture.reduce(reduction)
            edge = self._context.CLAMP_TO_EDGE
            pixels = reduced.tobytes("raw", "RGBX")
            self._texture = self._context.texture(reduced.size, data=pixels, wrap_x=edge, wrap_y=edge)
            self._program["veil"] = veil_for(reduced, base, text)
        self._program["shown"] = across / zoom, up / zoom
        self._program["base"] = [channel / 255 for channel in base]
        self._program["strip"] = 2 * _STRIP / metrics.box.height * (2 if metrics.box.is_upright else 1)


def veil_for(picture: Image.Image, base: Color, text: Color) -> float:
    """How far a picture must be faded towards `base`, from 0 to 1, for text to stand out on nearly all of it."""
    shades = sorted(picture.resize(_SAMPLE, Image.Resampling.BOX).convert("L").tobytes(), reverse=sum(text) > sum(base))
    shade = shades[int(len(shades) * _IGNORED_SHARE)]
    veils = [step / _VEIL_STEPS for step in range(_VEIL_STEPS)]
    return next((veil for veil in veils if style.stands_out(text, style.blend((shade,) * 3, base, veil))), veils[-1])


@lru_cache(maxsize=1)
def _on_base(file: ArtFile, base: Color) -> Image.Image | None:
    """The picture, with the base colour where it is transparent."""
    try:
        picture = read_picture(file, PICTURE)
    except Invalid:  # the loader has warned of it
        return None
    if picture.mode == "RGB":
        return picture
    opaque = Image.new("RGB", picture.size, base)
    opaque.paste(picture, mask=picture)
    return opaque


@until_resized
@lru_cache(maxsize=96)
def card_texture(file: ArtFile, width: int, height: int, down: float) -> arcade.Texture | None:
    """A picture cropped and shrunk to this many pixels, or None if it is unusable. `down` 1 keeps its lowest part."""
    small = thumbnail(file)
    size = max(1, width), max(1, height)
    return as_texture(ImageOps.fit(small, size, centering=(0.5, down))) if small else None


@lru_cache(maxsize=32)
def thumbnail(file: ArtFile) -> Image.Image | None:
    """A small copy of a picture. It is cached, so a menu can decode it in one frame and show it in another."""
    try:
        picture = read_picture(file, PICTURE, _THUMBNAIL)
    except Invalid:
        return None
    return picture.reduce(max(1, max(picture.size) // max(_THUMBNAIL))).convert("RGBA")
