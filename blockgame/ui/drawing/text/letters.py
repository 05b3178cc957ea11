"""Letters as sprites. During play they join a sprite list that is drawn anyway, which saves a draw call per font."""

from functools import cache, lru_cache
from typing import NamedTuple

import arcade
from PIL import Image

from ..textures import as_texture, until_resized
from ..tile_art import white
from .labels import Face, font_of


class Letter(NamedTuple):
    texture: arcade.Texture
    x: float
    y: float
    """`x` and `y` are the letter's centre, measured from the start of the baseline."""


@until_resized
@lru_cache(maxsize=512)
def spelt(face: Face, text: str) -> list[Letter]:
    letters = []
    pen = 0
    # A list of our own, because on Windows the next call to the font empties the one that it returns.
    kernings = [position.x_advance for position in font_of(face).get_glyphs(text)[1]]
    for char, kerning in zip(text, kernings, strict=False):
        letter, advance = _letter(face, char)
        if letter:
            letters.append(letter._replace(x=pen + letter.x))
        pen += round(advance + kerning)
    return letters


@until_resized
@cache
def _letter(face: Face, char: str) -> tuple[Letter | None, int]:
    """A letter, or None for a space, and its advance. Only Latin-1 is asked for, so the cache stays small."""
    (glyph,), _ = font_of(face).get_glyphs(char)
    if char.isspace():
        return None, glyph.advance
    pixels = glyph.get_image_data().get_bytes("RGBA", 4 * glyph.width)  # type: ignore[no-untyped-call]
    alpha = Image.frombytes("RGBA", (glyph.width, glyph.height), pixels).getchannel("A")
    # Some of pyglet's systems store a glyph upside down, and say so in its texture coordinates.
    is_bottom_first = glyph.tex_coords[1] < glyph.tex_coords[-2]
    if is_bottom_first:
        alpha = alpha.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    left, bottom, right, top = glyph.vertices
    return Letter(as_texture(white(alpha)), (left + right) / 2, (bottom + top) / 2), glyph.advance
