"""The tiles that cells are drawn with, made at the exact size shown, and the palette that gives each cell one."""

import contextlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

import arcade
from PIL import Image, ImageChops, ImageStat

from ...authoring.art_files import TILE, read_picture
from ...authoring.tile_image import read_tile
from ...config.problems import Invalid
from ...engine.board.board import Block, Row
from ...engine.rules.cell_tables import CellKind, Emblem
from ...engine.rules.declare import Color
from ...engine.rules.pattern import PLAIN as PLAIN_MARK
from ...engine.rules.rules import Rules
from ...engine.rules.shape import Cell
from ...engine.rules.theme import TILES, ArtFile, ThemeRules, TileStyle, picture_rows
from ...loader.art import MAX_ART_FILES
from . import emblems, style, tile_art
from .joins import ALONE, Span, joins_at
from .textures import as_texture, until_resized
from .tile_art import SIDE

_SMALLEST_PATTERNED = 6
_SMALLEST_WITH_GAP = 6
_SMALLEST_WITH_WIDE_GAP = 48
_OUTLINE = (235, 238, 245)
_LIGHTER = 0.55
_DARKER = 0.45
_MOST_PIECES_JOINED_AND_PATTERNED = tile_art.MARKS
_CORNER_PATTERN = 0.5
"""The size, in cells, of a pattern that moves to the corner to leave room for an emblem or a number."""
_STAMP = 0.42
_STAMP_DARKNESS = 0.6
_NO_BLOCKS: Mapping[Cell, Block] = {}


class Overlay(NamedTuple):
    """The emblem or number of a special cell. A tint would colour these too, so the tile is made in full colour."""

    color: Color
    emblem: Emblem | None
    number: str
    span: Span
    is_picture: bool
    """Whether the tile is the kind's own picture, which is stretched over a whole fused body."""


class Outline(NamedTuple):
    """A white line along the open sides of a cell, for a theme that draws one outline round the whole stack."""

    color: Color
    """The colour of the cell. It is part of the texture, because a tint would colour the line too."""
    joins: int


class OwnPicture(NamedTuple):
    """A picture from `theme.tiles`. It keeps its own colours."""

    pixels: bytes
    under: Color | None
    """The colour of the built-in tile that the picture lies on. None if the picture stands alone."""


class Tile(NamedTuple):
    """A description of a cell's picture. Most pictures are grey, and the sprite's colour tints them."""

    style: TileStyle = "soft"
    pixels: bytes | None = None
    """The RGBA bytes of a theme's own image, if it has one. As bytes, equal images share a texture."""
    has_own_colors: bool = False
    pattern: int | None = None
    is_target: bool = False
    joins: int = 0
    form: Literal["face", "hollow", "silhouette"] = "face"
    overlay: Overlay | None = None
    outline: Outline | None = None
    picture: OwnPicture | None = None

    def tint(self, color: Color) -> Color:
        """The colour to give a sprite that shows this tile. White leaves a picture that has colours as it is."""
        return style.WHITE if self.has_own_colors or self.overlay or self.outline or self.picture else color

    def image(self, size: int) -> Image.Image:
        if self.outline:
            image = self._replace(outline=None).tinted(size, self.outline.color)
            image.paste(_OUTLINE, mask=_shrunk(tile_art.edge(self.outline.joins), size))
            return image
        if self.overlay:
            width, height, x, y = self.overlay.span
            whole = _body(self._replace(overlay=None), self.overlay._replace(span=Span(width, height)), size)
            return whole.crop((x * size, (height - 1 - y) * size, (x + 1) * size, (height - y) * size))
        if self.picture:
            return self._with_picture(self.picture, size)
        if self.form == "hollow":
            return _shrunk(tile_art.hollow(self.style, self.joins), size)
        if self.form == "silhouette":
            return _shrunk(tile_art.white(tile_art.silhouette(self.style, self.joins)), size)
        if self.pixels:
            face = Image.frombytes("RGBA", (SIDE, SIDE), self.pixels)
        else:
            face = tile_art.face("bevel" if self.is_target else self.style, self.joins)
        if self.pattern is not None and size >= _SMALLEST_PATTERNED:
            face = tile_art.patterned(face, self.pattern)
        if self.is_target:
            face = tile_art.as_target(face)
        if self.has_own_colors:
            return face.resize((size, size), Image.Resampling.NEAREST)
        if self.style != "bevel":
            return _shrunk(face, size)
        image = Image.new("RGBA", (size, size), (255, 255, 255, 0))
        image.paste(_shrunk(face, size - _gap_between_cells(size)))
        return image

    def tinted(self, size: int, color: Color) -> Image.Image:
        return ImageChops.multiply(self.image(size), Image.new("RGBA", (size, size), self.tint(color)))

    def texture(self, size: int) -> arcade.Texture:
        return _texture(self, max(1, min(size, SIDE)))

    def as_form(self, form: Literal["hollow", "silhouette"]) -> "Tile":
        return Tile(self.style, joins=self.joins, form=form)

    def _with_picture(self, picture: OwnPicture, size: int) -> Image.Image:
        image = Image.new("RGBA", (size, size))
        if picture.under:
            image = self._replace(picture=None, pattern=None).tinted(size, picture.under)
        image.alpha_composite(_shrunk(Image.frombytes("RGBA", (SIDE, SIDE), picture.pixels), size))
        if self.pattern is not None and size >= _SMALLEST_PATTERNED:
            image.alpha_composite(tile_art.pattern_ink(self.pattern, size))
        return image


PLAIN = Tile()
HOLLOW = Tile(form="hollow")


class Palette:
    """Gives each cell its colour and tile. A `theme`, such as the player's skin, replaces the ruleset's own."""

    def __init__(
        self, rules: Rules, *, patterns: bool, theme: ThemeRules | None = None, level: int = 0, joined: bool = True
    ) -> None:
        theme = theme or rules.theme
        self.theme = theme
        self._inks = theme.palettes[level // theme.levels_each % len(theme.palettes)] if theme.palettes else ()
        self._image = _own_image(theme)
        patterns = patterns or theme.patterns
        self._garbage = self._styled(-1, theme.garbage, None, is_literal=True)
        self._pieces: dict[str | None, tuple[Color, Tile]] = {
            piece.name: self._styled(number, self._ink(number, piece.color), number if patterns else None)
            for number, piece in enumerate(rules.pieces)
        }
        self._marks: dict[str, tuple[Color, Tile]] = {}
        for number, (letter, color) in enumerate(rules.match.colors.items() if rules.match else ()):
            # Here colour is the whole game, so neither the colours nor the patterns are optional.
            _, tile = self._styled(number, color, number, is_literal=True)
            self._marks[letter] = color, tile
            self._marks[letter.lower()] = color, tile._replace(is_target=True)
        self._own_tiles = {name: pixels for name, file in theme.tiles.items() if (pixels := _own_tile(file))}
        for name in self._own_tiles.keys() & self._pieces.keys():
            self._pieces[name] = self._pictured(name, *self._pieces[name])
        for mark in self._marks.keys() & self._own_tiles.keys():  # a picture tells colours apart, as a pattern does
            color, tile = self._marks[mark]
            keeps_pattern = patterns and theme.tiles[mark].written not in TILES  # the built-in ones differ in shape
            self._marks[mark] = self._pictured(mark, color, tile if keeps_pattern else tile._replace(pattern=None))
        special = rules.kinds.fused | self._own_tiles.keys()
        self._kinds = {name: kind for name, kind in rules.cells.items() if _is_drawn_specially(kind) or name in special}
        self._kind_patterns = {name: len(rules.pieces) + at for at, name in enumerate(rules.cells)} if patterns else {}
        self.fused = rules.kinds.fused
        is_drawn = self._image or theme.pictures
        too_many = patterns and len(rules.pieces) > _MOST_PIECES_JOINED_AND_PATTERNED
        self.join = theme.join if joined and not is_drawn and not too_many else "none"

    def of(self, piece: str | None, mark: str = PLAIN_MARK) -> tuple[Color, Tile]:
        """The colour and tile of a cell of that piece with that mark. An unmarked cell has the piece's own."""
        return self._marks.get(mark) or self._pieces.get(piece, self._garbage)

    def of_block(self, block: Block, span: Span = ALONE) -> tuple[Color, Tile]:
        """The colour and tile of a cell that may be of a special kind, and may be part of a fused body."""
        color, tile = self.of(block.piece, block.mark)
        kind = self._kinds.get(block.kind)
        if kind is None:
            return color, tile
        if own_color := kind.color_for(block.n):
            own_pattern = None if kind.emblem or kind.picture else self._kind_patterns.get(block.kind)
            pattern = tile.pattern if block.mark in self._marks else own_pattern
            color = own_color
            _, tile = self._styled(-1, color, pattern, is_literal=True)
        is_own = block.kind in self._own_tiles
        if is_own:
            _, tile = self._pictured(block.kind, color, tile)
        elif kind.picture:
            _, pixels = _painted(kind.picture, color, self._inks)
            tile = Tile("bevel", pixels, has_own_colors=True, pattern=tile.pattern)
        number = f"{float(block.n):.4g}" if kind.show_n else ""
        overlay = Overlay(color, None if is_own else kind.emblem, number, span, is_own or bool(kind.picture))
        return color, tile._replace(overlay=overlay)

    def of_locked(self, block: Block, span: Span, joins: int) -> tuple[Color, Tile]:
        """The colour and tile of a cell in the stack, which merges with the neighbours in `joins`."""
        color, tile = self.of_block(block, span)
        if self.join == "stack":
            return color, tile._replace(outline=Outline(color, joins))
        return color, tile._replace(joins=joins) if joins else tile

    def joins_in(self, rows: Sequence[Row], ys: Collection[int]) -> dict[Cell, int]:
        """For the locked cells at the heights `ys`, the neighbours that each one merges with."""
        if self.join == "none":
            return {}
        near = {y + step for y in ys for step in (-1, 0, 1) if 0 <= y + step < len(rows)}
        shapes = {(x, y): self._shape_of(block) for y in near for x, block in rows[y].items()}
        return {cell: joins_at(cell, shapes) for cell, shape in shapes.items() if cell[1] in ys and shape is not None}

    def of_piece(
        self, piece: str, cells: Mapping[Cell, str], blocks: Mapping[Cell, Block] = _NO_BLOCKS
    ) -> Iterator[tuple[Cell, Color, Tile]]:
        """The colour and tile of each cell of a piece that is not locked. `blocks` gives their kinds, if any."""
        shapes = cells if self.join == "color" else dict.fromkeys(cells, piece)
        if blocks:
            shapes = {cell: shape for cell, shape in shapes.items() if blocks[cell].kind not in self._kinds}
        for cell, mark in cells.items():
            if cell not in shapes:
                yield cell, *self.of_block(blocks[cell])
                continue
            color, tile = self.of(piece, mark)
            if self.join in ("piece", "color"):
                tile = tile._replace(joins=joins_at(cell, shapes))
            yield cell, color, tile

    def _shape_of(self, block: Block) -> object:
        """A value that is equal for locked cells that merge into one shape. None for a cell that never merges."""
        if self.join == "stack":
            return True
        is_target = block.is_target and block.mark in self._marks
        if is_target or block.piece is None or block.kind in self._kinds:
            return None
        if self.join == "piece":
            return block.serial, block.piece
        return block.mark if block.mark in self._marks else block.piece

    def _pictured(self, name: str, color: Color, tile: Tile) -> tuple[Color, Tile]:
        """Add the theme's picture for a piece, kind or colour to its tile. Cells that merge need a tile under it."""
        return color, tile._replace(
            picture=OwnPicture(self._own_tiles[name], None if self.theme.join == "none" else color)
        )

    def _ink(self, number: int, own: Color) -> Color:
        return self._inks[number % len(self._inks)] if self._inks else own

    def _styled(
        self, number: int, color: Color, pattern: int | None, *, is_literal: bool = False
    ) -> tuple[Color, Tile]:
        """The colour and tile of piece `number`. With `is_literal`, a picture that ignores `color` is not used."""
        pictures = self.theme.pictures
        if self._image:
            return color, Tile("bevel", self._image, pattern=pattern)
        if not pictures:
            return color, Tile(self.theme.style, pattern=pattern)
        picture = pictures[number % len(pictures)]
        if is_literal and "#" not in picture:
            return color, Tile("bevel", pattern=pattern)
        average, pixels = _painted(picture, color, self._inks)
        return average, Tile("bevel", pixels, has_own_colors=True, pattern=pattern)


def _is_drawn_specially(kind: CellKind) -> bool:
    return bool(kind.color or kind.picture or kind.emblem or kind.show_n)


@lru_cache(maxsize=64)
def _body(tile: Tile, overlay: Overlay, size: int) -> Image.Image:
    """The image of one special cell, or of a whole fused body, from which each cell's tile is then cut."""
    width, height, _, _ = overlay.span
    is_usual = overlay.span == ALONE and overlay.emblem not in emblems.WITHOUT_TILE
    if is_usual or overlay.is_picture:
        image = tile._replace(pattern=None).tinted(size, overlay.color)
        image = image.resize((width * size, height * size), Image.Resampling.NEAREST)
        if overlay.emblem:
            image.alpha_composite(emblems.drawing(overlay.emblem, width, height, size))
    else:
        image = emblems.body(overlay.emblem, overlay.color, width, height, size)
        if tile.picture:  # the body hides the tile, so the picture's outline is stamped on it to tell its colour
            side = max(1, round(size * _STAMP))
            outline = _shrunk(Image.frombytes("RGBA", (SIDE, SIDE), tile.picture.pixels), side).getchannel("A")
            ink = style.blend(overlay.color, style.BLACK, _STAMP_DARKNESS)
            image.paste(ink, ((image.width - side) // 2, (image.height - side) // 2), outline)
    if tile.pattern is not None and size >= _SMALLEST_PATTERNED:
        if overlay.number or overlay.emblem in emblems.COVERS_THE_MIDDLE:
            side = round(size * _CORNER_PATTERN)
            corner = -side // 8, image.height - side + side // 8
        else:
            side = size
            corner = (image.width - side) // 2, (image.height - side) // 2
        image.alpha_composite(tile_art.pattern_ink(tile.pattern, side), corner)
    if overlay.number:
        emblems.write_number(image, overlay.number)
    return image


def _own_image(theme: ThemeRules) -> bytes | None:
    if theme.tile:
        with contextlib.suppress(Invalid):  # the loader has warned of it
            return read_tile(theme.tile).resize((SIDE, SIDE), Image.Resampling.BOX).tobytes()
    return None


@lru_cache(maxsize=MAX_ART_FILES)
def _own_tile(file: ArtFile) -> bytes | None:
    with contextlib.suppress(Invalid):  # the loader has warned of it
        picture = read_picture(file, TILE).convert("RGBA")
        return picture.resize((SIDE, SIDE), Image.Resampling.BOX).tobytes()
    return None


@cache
def _painted(picture: str, color: Color, inks: tuple[Color, ...]) -> tuple[Color, bytes]:
    """Render a theme's text picture. Returns its average colour, for the ghost and the sparks, and its pixels."""
    colors = {"#": color, "+": style.blend(color, style.WHITE, _LIGHTER), "-": style.blend(color, style.BLACK, _DARKER)}
    colors |= {str(number): ink for number, ink in enumerate(inks, 1)}
    rows = picture_rows(picture)
    image = Image.new("RGBA", (len(rows), len(rows)))
    for y, row in enumerate(rows):
        for x, sign in enumerate(row):
            if sign in colors:
                image.putpixel((x, y), colors[sign])
    if image.getbbox():
        red, green, blue, _ = map(round, ImageStat.Stat(image, image.getchannel("A")).mean)
        color = red, green, blue
    return color, image.resize((SIDE, SIDE), Image.Resampling.NEAREST).tobytes()


@cache
def solid() -> arcade.Texture:
    return as_texture(Image.new("RGBA", (4, 4), "white"))


@until_resized
@lru_cache(maxsize=1024)  # bounded, because a number that a cell shows may count up for ever
def _texture(tile: Tile, size: int) -> arcade.Texture:
    return as_texture(tile.image(size))


def _shrunk(image: Image.Image, size: int) -> Image.Image:
    return image.resize((size, size), Image.Resampling.BOX)


def _gap_between_cells(size: int) -> int:
    if size >= _SMALLEST_WITH_WIDE_GAP:
        return 2
    return 1 if size >= _SMALLEST_WITH_GAP else 0
