"""Text as pyglet labels. A label is slow to make and to change, so each is kept while its text stays the same."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import pyglet
from pyglet.font.base import Font, Glyph
from pyglet.image import AbstractImage

from ....config.problems import printable
from ....engine.rules.theme import ArtFile
from ..textures import until_resized
from . import chinese
from .fonts import PLAIN, Lettering, chinese_family, display_family, family_for
from .own_font import has_letter, own_family, own_font

_POINTS_PER_PIXEL = 0.75
_SPARES = 8
_SMALL_TYPE = 32
_SMALL_ATLAS = 256
_GLYPH_BORDERS = 2
_DPI = 96


class Face(NamedTuple):
    family: str
    pixels: int
    weight: str
    file: ArtFile | None = None
    """The file of a mod's own font."""


class Request(NamedTuple):
    face: Face
    text: str
    position: tuple[int, int, int]
    color: tuple[int, int, int, int]


def face_for(text: str, pixels: float, bold: bool, lettering: Lettering = PLAIN) -> Face:
    file = lettering.font
    if file and text and all(has_letter(file, char) for char in text):
        return Face(own_family(file), max(1, round(pixels)), "normal", file)
    if display := display_family(text, lettering.typeface, bold, pixels):
        family, size = display
        return Face(family, max(1, round(size)), "normal")
    if chinese_font := chinese_family(text, bold):
        return Face(chinese_font, max(1, round(pixels)), "normal")
    return Face(family_for(text, bold), max(1, round(pixels)), "bold" if bold else "normal")


@until_resized
@lru_cache(maxsize=48)
def font_of(face: Face) -> Font:
    """The font for a face. The cache keeps it alive: pyglet forgets its glyphs once no label uses it."""
    points = face.pixels * _POINTS_PER_PIXEL
    font: Font
    if face.file:
        font = own_font(face.file, face.pixels, points)
    else:
        font = pyglet.font.load(face.family, points, face.weight, dpi=_DPI)
    if face.pixels <= _SMALL_TYPE:
        font.texture_width = font.texture_height = _SMALL_ATLAS  # or it takes a megabyte
    font.create_glyph = partial(_create_glyph, font)  # type: ignore[method-assign]
    return font


def _create_glyph(font: Font, image: AbstractImage, fmt: int | None = None) -> Glyph:
    """Make room for the glyph. pyglet sizes a font's atlases by its first glyph, and ﷽ is ten letters wide."""
    if atlases := font.texture_bin:
        atlases.texture_width = max(atlases.texture_width, image.width + _GLYPH_BORDERS)
        atlases.texture_height = max(atlases.texture_height, image.height + _GLYPH_BORDERS)
    return type(font).create_glyph(font, image, fmt)


@lru_cache(maxsize=512)
def width_of(face: Face, text: str) -> int:
    """The width as pyglet lays the text out. The positions hold kerning, and the advances of fallback fonts."""
    glyphs, positions = font_of(face).get_glyphs(text)
    return sum(round(glyph.advance + position.x_advance) for glyph, position in zip(glyphs, positions, strict=True))


def _fitting(face: Face, text: str, width: float) -> int:
    """How many of the text's first letters fit in `width`."""
    used = 0
    for count, letter in enumerate(text):
        used += width_of(face, letter)
        if used > width:
            return count
    return len(text)


@lru_cache(maxsize=512)
def fitted(text: str, pixels: float, bold: bool, width: float, lettering: Lettering) -> tuple[Face, str, int]:
    """A text made safe to draw and shortened to `width`, with its face and the width that it then has."""
    text = printable(text)
    face = face_for(text, pixels, bold, lettering)
    if width_of(face, text) > width:
        text = text[: _fitting(face, text, width - width_of(face, "…"))].rstrip() + "…"
    return face, text, width_of(face, text)


def wrapped(face: Face, text: str, width: float) -> Iterator[str]:
    while text:
        end = max(1, _fitting(face, text, width))
        if end < len(text):
            end = _last_break(text, end)
        yield text[:end].rstrip()
        text = text[end:].lstrip()


def _last_break(text: str, end: int) -> int:
    """A word that is longer than the line is broken where the line ends."""
    for at in range(end, 0, -1):
        if text[at] == " " or chinese.may_break(text[at - 1], text[at]):
            return at
    return end


class LabelPool:
    def __init__(self) -> None:
        self.batch = pyglet.graphics.Batch()
        self.requests: list[Request] = []
        """What the labels now show."""
        self._labels: list[pyglet.text.Label] = []
        self._spares: list[tuple[Face, pyglet.text.Label]] = []

    def show(self, requests: list[Request]) -> None:
        if requests == self.requests:
            return
        old: dict[tuple[Face, str], list[tuple[Request, pyglet.text.Label]]] = defaultdict(list)
        for request, label in zip(reversed(self.requests), reversed(self._labels), strict=True):
            old[request.face, request.text].append((request, label))
        kept = [same.pop() if (same := old.get((request.face, request.text))) else None for request in requests]
        self._spares += [(request.face, label) for same in old.values() for request, label in same]
        self._labels = [
            self._restyled(*match, request) if match else self._written(request)
            for request, match in zip(requests, kept, strict=True)
        ]
        self.requests = requests
        while len(self._spares) > _SPARES:
            self._spares.pop(0)[1].delete()
        for _, label in self._spares:
            if label.visible:
                label.visible = False

    def _restyled(self, before: Request, label: pyglet.text.Label, request: Request) -> pyglet.text.Label:
        if before.position != request.position:
            label.position = request.position
        if before.color != request.color:
            label.color = request.color
        return label

    def _written(self, request: Request) -> pyglet.text.Label:
        face = request.face
        for index in reversed(range(len(self._spares))):
            if self._spares[index][0] == face:
                label = self._spares.pop(index)[1]
                if not label.visible:
                    label.visible = True
                label.begin_update()  # or it is laid out once for each change
                label.text = request.text
                label.position = request.position
                label.color = request.color
                label.end_update()
                return label
        font_of(face)  # a label finds a mod's own font only while that is loaded
        return pyglet.text.Label(
            request.text,
            *request.position,
            font_name=face.family,
            font_size=face.pixels * _POINTS_PER_PIXEL,
            weight=face.weight,
            dpi=_DPI,
            color=request.color,
            batch=self.batch,
        )
