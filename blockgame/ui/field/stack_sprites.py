"""The locked cells, as a sprite list with one sprite for each row.

With a sprite for each cell, a clear on a large board would take longer than a frame. This way it only moves
some sprites down, and a row is painted again only when a piece lands in it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import arcade
from PIL import Image

from ...engine.board.board import Block, Row
from ...engine.rules.formula import Number
from ...engine.rules.pattern import PLAIN
from ...engine.rules.shape import Cell
from ...engine.rules.tables import BoardRules
from ..drawing import tile_art
from ..drawing.geometry import Grid, Metrics
from ..drawing.joins import ALONE, Span, joins_at, spans_in
from ..drawing.tiles import Palette

_FADE_STEPS = 16
_CELLS_A_FRAME = 1000
"""When more than this change at once, as in a chain on a huge board, the rest follow in the next frames."""
_FRAMES_PUT_OFF = 2

_OUTLINE = (235, 238, 245)

_Look = tuple[str | None, str, int, int, tuple[str, Number, Span] | None]
"""A cell's piece, mark, opacity and joins; and if it is of a kind, that, its number and its place in a body."""
_MOST_TILES_KEPT = 4096
_NO_ROW: Row = {}


@dataclass
class _Strip:
    sprite: arcade.BasicSprite
    row: Row = field(default_factory=dict)
    """What it shows. Held, so that no other row can come to have the same id."""
    neighbours: tuple[Row, Row] = (_NO_ROW, _NO_ROW)
    """The rows under and over it, which its cells join."""
    looks: list[_Look] = field(default_factory=list)


class StackSprites:
    def __init__(self) -> None:
        self._sprites: arcade.SpriteList[arcade.BasicSprite] | None = None
        self._strips: list[_Strip] = []
        self._shown: tuple[Sequence[Row], int | None, int] | None = None
        self._faded = False
        self._measures: tuple[int, int, int] | None = None

    def arrange(self, metrics: Metrics, grid: Grid, board: BoardRules, rows: int, palette: Palette) -> None:
        self._board = board
        self._palette = palette
        self._offered: Sequence[Row] = ()
        self._frames_put_off = 0
        self._shown = None
        self._spans: dict[Cell, Span] = {}
        self._tiles: dict[_Look, bytes] = {}
        self._step = grid.size * metrics.scale
        size = max(1, round(self._step))
        self._size = size
        self._center = grid.box(0, 0, board.width).center_x * metrics.scale
        self._floor = metrics.pixel_height - grid.floor * metrics.scale
        if self._measures != (board.width, rows, size):
            self._measures = board.width, rows, size
            if self._sprites:
                self._sprites.clear()
            # An atlas of its own, which goes when the size changes and takes its textures with it.
            self._atlas = arcade.DefaultTextureAtlas((board.width * size, rows * size), border=0, capacity=1)
            self._sprites = arcade.SpriteList(atlas=self._atlas)
            self._strips = []
        for strip in self._strips:
            strip.row = {}
            strip.looks = []

    def keep_ready(self, rows: int) -> None:
        """Make the sprites of so many rows, and draw them while they are blank, so that no later frame waits."""
        if self._strips:
            return
        for _ in range(rows):
            self._new_strip().sprite.visible = False
        self.draw()

    def puts_off(self, rows: Sequence[Row]) -> bool:
        """Whether the old picture stays. It does for a moment after a huge change, as the engine needs those frames."""
        before = self._offered
        self._offered = rows
        if self._frames_put_off:
            self._frames_put_off -= 1
        elif before and rows != before:
            changed = set(map(id, rows)).difference(map(id, before))
            if len(changed) * self._board.width > _CELLS_A_FRAME:
                self._frames_put_off = _FRAMES_PUT_OFF
        return self._frames_put_off > 0

    def show(self, rows: Sequence[Row], frame: int | None, greyed: int = 0) -> None:
        """`frame` is the time by which cells have faded; None shows them all. `greyed` counts rows from the floor."""
        if (rows, frame, greyed) == self._shown:
            return
        wanted = {id(row) for row in rows}
        showing = {id(strip.row): strip for strip in self._strips}
        rows_left = _CELLS_A_FRAME // self._board.width
        self._shown = rows, frame, greyed
        fades = frame is not None or greyed or self._faded
        self._faded = frame is not None or greyed > 0
        spans = spans_in(enumerate(rows), self._palette.fused)
        reshaped = {y for (_, y), _ in spans.items() - self._spans.items()}
        self._spans = spans
        # The lowest first, so that a row that has to wait keeps its old picture.
        spare = [strip for strip in self._strips if id(strip.row) not in wanted]
        spare.sort(key=lambda strip: (strip.sprite.visible, -strip.sprite.center_y))
        for y, row in enumerate(rows):
            strip = showing.get(id(row)) or (spare.pop() if spare else self._new_strip())
            neighbours = self._neighbours(rows, y)
            if strip.row is not row and not rows_left:
                self._shown = None
            elif strip.row is not row:
                rows_left -= 1
                self._paint(strip, row, y, neighbours, frame, is_grey=y < greyed)
            elif fades or neighbours != strip.neighbours or y in reshaped:
                self._paint(strip, row, y, neighbours, frame, is_grey=y < greyed)
            strip.sprite.position = self._center, self._floor + (y + 0.5) * self._step
            strip.sprite.visible = True
        for strip in spare:
            strip.sprite.visible = False

    def draw(self) -> None:
        if self._sprites:
            self._sprites.draw(pixelated=True)

    def _new_strip(self) -> _Strip:
        assert self._sprites is not None
        image = Image.new("RGBA", (self._board.width * self._size, self._size))
        texture = arcade.Texture(
            image, hash=f"row {len(self._strips)}", hit_box_algorithm=arcade.hitbox.algo_bounding_box
        )
        self._strips.append(_Strip(arcade.BasicSprite(texture, self._step / self._size)))
        self._sprites.append(self._strips[-1].sprite)
        return self._strips[-1]

    def _neighbours(self, rows: Sequence[Row], y: int) -> tuple[Row, Row]:
        if self._palette.join == "none":
            return _NO_ROW, _NO_ROW
        return rows[y - 1] if y else _NO_ROW, rows[y + 1] if y + 1 < len(rows) else _NO_ROW

    def _joins(self, row: Row, neighbours: tuple[Row, Row]) -> dict[int, int]:
        if self._palette.join == "none":
            return {}
        shape_of = self._palette.shape_of
        three = neighbours[0], row, neighbours[1]
        kinds = {(x, y): shape_of(block) for y, blocks in enumerate(three) for x, block in blocks.items()}
        return {x: joins_at((x, 1), kinds) for x in row if kinds[x, 1] is not None}

    def _paint(
        self, strip: _Strip, row: Row, y: int, neighbours: tuple[Row, Row], frame: int | None, *, is_grey: bool
    ) -> None:
        joins = self._joins(row, neighbours)
        board = self._board
        size = self._size
        looks: list[_Look] = [(None, "", 0, 0, None)] * board.width
        for x, block in row.items():
            opacity = _FADE_STEPS
            if board.fade_after is not None and frame is not None:
                left = block.frame + board.fade_after - frame
                opacity = max(0, min(_FADE_STEPS, _FADE_STEPS * left // (board.fade_frames or 1)))
            piece, mark = (None, PLAIN) if is_grey else (block.piece, block.mark)
            kind = (block.kind, block.n, self._spans.get((x, y), ALONE)) if block.kind and not is_grey else None
            looks[x] = piece, mark, opacity, joins.get(x, 0), kind
        strip.row = row
        strip.neighbours = neighbours
        if looks != strip.looks:
            strip.looks = looks
            # The tiles are kept transposed: joined end to end, their bytes are then a column of them.
            column = b"".join(self._tiles.get(look) or self._tile(look) for look in looks)
            image = Image.frombytes("RGBA", (size, size * board.width), column)
            strip.sprite.texture.image.paste(image.transpose(Image.Transpose.TRANSPOSE))
            self._atlas.update_texture_image(strip.sprite.texture)

    def _tile(self, look: _Look) -> bytes:
        piece, mark, opacity, joins, kind = look
        color, tile = self._palette.of(piece, mark)
        if kind:
            name, n, span = kind
            color, tile = self._palette.of_block(Block(piece, mark=mark, kind=name, n=n), span)
        if len(self._tiles) > _MOST_TILES_KEPT:  # a cell's number may count up for ever
            self._tiles.clear()
        alpha = 255 * opacity // _FADE_STEPS
        if self._palette.join == "stack":
            image = tile.tinted(self._size, color, alpha)
            edge = tile_art.edge(joins).resize(image.size, Image.Resampling.BOX)
            image.paste((*_OUTLINE, alpha), mask=edge)
        else:
            image = tile._replace(joins=joins).tinted(self._size, color, alpha)
        self._tiles[look] = image.transpose(Image.Transpose.TRANSPOSE).tobytes()
        return self._tiles[look]
