"""A mod's own font, drawn by Pillow and handed to pyglet letter by letter.

The file is not given to the system's font library. There its name could replace a font of the interface, each system
would want its weight stated differently, and a saved change could never be reloaded.
"""

from functools import lru_cache
from weakref import WeakValueDictionary

import pyglet
from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont
from pyglet.font.base import Glyph, GlyphPosition
from pyglet.font.user import UserDefinedFontBase

from ....authoring.art_files import read_font
from ....config.problems import Invalid
from ....engine.rules.theme import ArtFile
from ..tile_art import white

_NO_LETTER = "\uffff"
"""No font has this character, so it shows what a font draws for one that it lacks."""
_TRIAL_PIXELS = 32
_LARGEST_LETTER = 4
"""The greatest width and height of a letter, as a multiple of the font's size."""


class OwnFont(UserDefinedFontBase):
    def __init__(self, family: str, points: float, source: FreeTypeFont) -> None:
        ascent, descent = source.getmetrics()
        super().__init__(family, " ", points, ascent, -descent)  # type: ignore[arg-type]
        self._source = source
        self._drawn: dict[str, Glyph] = {}

    def get_glyphs(self, text: str) -> tuple[list[Glyph], list[GlyphPosition]]:
        for char in set(text) - self._drawn.keys():
            self._drawn[char] = self._draw(char)
        return [self._drawn[char] for char in text], [GlyphPosition(0, 0, 0, 0)] * len(text)

    def get_text_size(self, text: str) -> tuple[int, int]:
        return round(self._source.getlength(text)), sum(self._source.getmetrics())

    def _draw(self, char: str) -> Glyph:
        left, top, right, bottom = map(int, self._source.getbbox(char, anchor="ls"))
        ink = Image.new("L", (max(1, right - left), max(1, bottom - top)))
        ImageDraw.Draw(ink).text((-left, -top), char, 255, self._source, anchor="ls")
        bottom_first = white(ink).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        glyph = self.create_glyph(pyglet.image.ImageData(*ink.size, "RGBA", bottom_first.tobytes()))
        glyph.set_bearings(bottom, left, round(self._source.getlength(char)))
        return glyph


_registered: WeakValueDictionary[tuple[str, int], OwnFont] = WeakValueDictionary()


def own_family(file: ArtFile) -> str:
    """A name for the font that no other font has, and that changes when the file is saved."""
    return f"Mod {hash(file):x}"


def own_font(file: ArtFile, pixels: int, points: float) -> OwnFont:
    """The font at a size. For as long as the result is kept, pyglet's labels find it by `own_family`."""
    family = own_family(file)
    font = _registered.get((family, pixels))
    if font is None:
        font = _registered[family, pixels] = OwnFont(family, points, _trial(file).font_variant(size=pixels))
        pyglet.font.add_user_font(font)
    return font


@lru_cache(maxsize=1024)
def has_letter(file: ArtFile, char: str) -> bool:
    """Whether the font can draw a character. False for all if the file is unusable, of which the loader has warned."""
    try:
        font = _trial(file)
        left, top, right, bottom = font.getbbox(char)
        if max(right - left, bottom - top) > _LARGEST_LETTER * _TRIAL_PIXELS:
            return False
        return char == " " or bytes(font.getmask(char)) != bytes(font.getmask(_NO_LETTER))
    except (Invalid, OSError, Image.DecompressionBombError):
        return False


@lru_cache(maxsize=4)
def _trial(file: ArtFile) -> FreeTypeFont:
    return read_font(file, _TRIAL_PIXELS)
