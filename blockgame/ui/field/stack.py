"""The locked cells, drawn as an arcade sprite list with one sprite for each cell.

The sprites never move. When a row of the board changes, the sprites of that row get new textures and colours.
"""

from collections.abc import Sequence
from itertools import zip_longest

import arcade

from ...engine.board.board import Block, Row
from ...engine.rules.shape import Cell
from ..drawing import tiles
from ..drawing.geometry import Grid, Metrics
from ..drawing.joins import ALONE, Span, spans_in
from ..drawing.textures import atlas_for

_CELLS_PER_FRAME = 500
"""A larger change, such as a line clear on a huge board, is spread over several frames, from the top down."""
_FADE_STEPS = 16
_OPAQUE = 255
_GREY_BLOCK = Block()


class StackSprites:
    def __init__(self, metrics: Metrics, grid: Grid, columns: int, rows: int) -> None:
        self._columns = columns
        self._cell_pixels = grid.size * metrics.scale
        self._left = grid.left * metrics.scale
        self._floor = metrics.pixel_height - grid.floor * metrics.scale
        self._sprites: arcade.SpriteList[arcade.BasicSprite] = arcade.SpriteList(atlas=atlas_for(columns * rows))
        self._sprite_rows: list[list[arcade.BasicSprite]] = []
        self._rows: Sequence[Row] = []
        self._spans: dict[Cell, Span] = {}
        self._palette: tiles.Palette | None = None
        self._grey_rows = 0
        self._stale: set[int] = set()
        """The rows whose sprites are out of date."""

    def update(self, rows: Sequence[Row], palette: tiles.Palette, grey_rows: int) -> None:
        """Make the sprites show `rows`. The lowest `grey_rows` are grey, as after a lost game."""
        while len(self._sprite_rows) < len(rows):
            self._add_sprite_row()
        if palette is not self._palette or grey_rows != self._grey_rows or rows != self._rows:
            self._mark_stale(rows, palette, grey_rows)
        if self._stale:
            due = sorted(self._stale, reverse=True)[: _CELLS_PER_FRAME // self._columns]
            self._stale.difference_update(due)
            joins = palette.joins_in(rows, due)
            for y in due:
                self._update_row(y, palette, joins)

    def fade(self, frame: int | None, after: int, frames: int) -> None:
        """Make each cell invisible `after` frames from its lock, fading over the last `frames`. None shows them all."""
        for sprites, row in zip(self._sprite_rows, self._rows, strict=False):
            for x, block in row.items():
                steps = _FADE_STEPS if frame is None else _FADE_STEPS * (block.frame + after - frame) // (frames or 1)
                sprites[x].alpha = _OPAQUE * steps // _FADE_STEPS  # arcade clamps this to 0..255

    def draw(self) -> None:
        self._sprites.draw(pixelated=True)

    def _add_sprite_row(self) -> None:
        """Sprites are made as the stack grows, because even a hidden sprite takes time to draw."""
        size = self._cell_pixels
        texture = tiles.PLAIN.texture(round(size))
        y = self._floor + (len(self._sprite_rows) + 0.5) * size
        xs = (self._left + (column + 0.5) * size for column in range(self._columns))
        self._sprite_rows.append([arcade.BasicSprite(texture, size / texture.width, x, y, visible=False) for x in xs])
        self._sprites.extend(self._sprite_rows[-1])

    def _mark_stale(self, rows: Sequence[Row], palette: tiles.Palette, grey_rows: int) -> None:
        spans = spans_in(enumerate(rows), palette.fused)
        recoloured = range(*sorted((self._grey_rows, grey_rows)))
        for y, (old, new) in enumerate(zip_longest(self._rows, rows)):
            if old != new or y in recoloured or palette is not self._palette:
                self._stale |= {y - 1, y, y + 1}  # a cell's tile depends on the neighbours that it joins
        self._stale |= {y for (_, y), _ in spans.items() - self._spans.items()}  # fused bodies that changed shape
        self._stale &= set(range(len(self._sprite_rows)))
        self._rows = list(rows)
        self._spans = spans
        self._palette = palette
        self._grey_rows = grey_rows

    def _update_row(self, y: int, palette: tiles.Palette, joins: dict[Cell, int]) -> None:
        row = self._rows[y] if y < len(self._rows) else {}
        size = round(self._cell_pixels)
        for x, sprite in enumerate(self._sprite_rows[y]):
            sprite.visible = x in row
            if x in row:
                block = _GREY_BLOCK if y < self._grey_rows else row[x]
                color, tile = palette.of_locked(block, self._spans.get((x, y), ALONE), joins.get((x, y), 0))
                sprite.texture = tile.texture(size)
                sprite.color = (*tile.tint(color), _OPAQUE)
