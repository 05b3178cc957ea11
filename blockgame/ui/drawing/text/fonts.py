"""Choosing a font that has a text's letters."""

import ctypes
import ctypes.util
import sys
from functools import cache, lru_cache
from typing import NamedTuple

import arcade

from .... import paths
from ....engine.rules.theme import ArtFile, ThemeRules, Typeface
from ... import systems
from . import chinese

_BUNDLED = "Liberation Sans"
# What the bundled font has beyond Latin, Greek and Cyrillic, and the interface uses.
_SYMBOLS = frozenset("–—‘’“”…‹›•←↑→↓−≤≥")
_LAST_CYRILLIC = "\u052f"
_MOST_LETTERS_ASKED = 32
_LAST_LATIN = "\xff"
_DISPLAY_SYMBOLS = frozenset("–—‘’“”…‹›•")
_PIXEL_SCALE = 2 / 3
"""The pixel typeface is drawn smaller, because its letters are as wide as they are high."""
_PIXEL_GRID = 8
"""The pixel typeface's letters are this many dots high. At a size that is no multiple of it, an S blurs into a G."""


class Lettering(NamedTuple):
    """The type that a theme asks for: its own font if it has one, and a typeface for the texts that this lacks."""

    typeface: Typeface
    font: ArtFile | None = None


PLAIN = Lettering("plain")
DISPLAY = Lettering("display")


def lettering_of(theme: ThemeRules) -> Lettering:
    return Lettering(theme.typeface, theme.font)


@cache
def _bundled() -> str:
    # Regular goes last: on macOS, the last file loaded takes the family's name.
    for weight in ("Bold", "Regular"):
        arcade.load_font(f":system:fonts/ttf/Liberation/Liberation_Sans_{weight}.ttf")
    return _BUNDLED


@cache
def _display(file: str, family: str) -> str:
    arcade.load_font(paths.ASSETS / "fonts" / file)
    return family


def display_family(text: str, typeface: Typeface, bold: bool, pixels: float) -> tuple[str, float] | None:
    """The family, and the size in pixels to draw it at. None if the typeface lacks a letter, or is the plain one."""
    if typeface == "plain" or not all(char <= _LAST_LATIN or char in _DISPLAY_SYMBOLS for char in text):
        return None
    if typeface == "pixel":
        magnification = max(1, round(pixels * _PIXEL_SCALE / _PIXEL_GRID))
        return _display("pixel.ttf", "Blockgame Pixel"), magnification * _PIXEL_GRID
    # Each weight is a family of its own: macOS cannot tell the weights of a loaded font apart.
    if bold:
        return _display("oxanium-bold.ttf", "Oxanium Heading"), pixels
    return _display("oxanium-medium.ttf", "Oxanium Text"), pixels


def chinese_family(text: str, bold: bool) -> str | None:
    """The bundled Chinese font, if the text is Chinese. Using it makes the text look the same on every system."""
    if text.isascii() or not any(chinese.is_wide(char) and chinese.is_in_font(char) for char in text):
        return None
    missing = "".join(sorted({char for char in text if not chinese.is_in_font(char)}))
    # Windows and macOS fall back letter by letter on their own.
    if missing and sys.platform == "linux" and _installed_family(missing[:_MOST_LETTERS_ASKED]):
        return None
    if bold:
        return _display("chinese-bold.otf", "Blockgame Chinese Heading")
    return _display("chinese-regular.otf", "Blockgame Chinese Text")


def family_for(text: str, bold: bool = False) -> str:
    family = _plain_family(text)
    if bold and family == _BUNDLED:
        return systems.current.bold_family(family)
    return family


def _plain_family(text: str) -> str:
    # Windows and macOS fall back letter by letter on their own.
    if text.isascii() or sys.platform != "linux":
        return _bundled()
    rare = sorted({char for char in text if char > _LAST_CYRILLIC} - _SYMBOLS)
    if not rare:
        return _bundled()
    return _installed_family("".join(rare[:_MOST_LETTERS_ASKED])) or _bundled()


@lru_cache(maxsize=256)
def _installed_family(letters: str) -> str | None:
    """An installed font with these letters. Asks fontconfig's library, as its commands may not be installed."""
    library = _fontconfig()
    charset = " ".join(f"{ord(char):x}" for char in letters)
    # Unless asked for Chinese, fontconfig gives the Japanese forms of the same characters.
    forms = ":lang=zh-cn" if any(map(chinese.is_wide, letters)) else ""
    wanted = ctypes.c_void_p(library.FcNameParse(f"sans{forms}:charset={charset}".encode()))
    library.FcConfigSubstitute(None, wanted, 0)
    library.FcDefaultSubstitute(wanted)
    match = ctypes.c_void_p(library.FcFontMatch(None, wanted, ctypes.byref(ctypes.c_int())))
    library.FcPatternDestroy(wanted)
    if not match:
        return None
    family = ctypes.c_char_p()
    library.FcPatternGetString(match, b"family", 0, ctypes.byref(family))
    name = family.value and family.value.decode()
    covered = ctypes.c_void_p()
    library.FcPatternGetCharSet(match, b"charset", 0, ctypes.byref(covered))
    # The best match may have none of the letters.
    is_of_use = covered and any(library.FcCharSetHasChar(covered, ord(char)) for char in letters)
    library.FcPatternDestroy(match)
    return name if name and is_of_use else None


@cache
def _fontconfig() -> ctypes.CDLL:
    library = ctypes.CDLL(ctypes.util.find_library("fontconfig") or "libfontconfig.so.1")
    library.FcNameParse.restype = library.FcFontMatch.restype = ctypes.c_void_p
    return library
