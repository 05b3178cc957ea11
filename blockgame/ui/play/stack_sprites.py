"""The locked cells, as a sprite list with one sprite for each place on the board.

The sprites never move. Setting their colours one by one would take longer than a frame when a large board
shifts down, so each row is kept as bytes, and those go straight into the sprite list's buffers.
"""

import struct
from collections.abc import Sequence
from typing import NamedTuple

import arcade

from ...engine.board import Row
from ...engine.sections import BoardRules
from ..drawing import tiles
from ..drawing.geometry import Grid, Metrics


class _RowBytes(NamedTuple):
    row: Row
    """Held so that its id is not given to another."""
    filled: int
    colors: bytes
    textures: bytes


class StackSprites:
    def __init__(self) -> None:
        self._sprites: arcade.SpriteList[arcade.BasicSprite] = arcade.SpriteList()
        self._known: dict[int, _RowBytes] = {}
        self._looks: dict[str | None, tuple[bytes, bytes]] = {}
        self._place: tuple[Metrics, Grid, int] | None = None

    def arrange(self, metrics: Metrics, grid: Grid, board: BoardRules, palette: tiles.Palette) -> None:
        self._board, self._palette = board, palette
        self._known, self._looks = {}, {}
        self._size = grid.size * metrics.scale
        self._corner = grid.left * metrics.scale, metrics.pixel_height - grid.floor * metrics.scale
        if self._place != (metrics, grid, board.width):
            self._place = metrics, grid, board.width
            self._sprites.clear()

    def show(self, rows: Sequence[Row], frame: int | None) -> None:
        """`frame` is the time by which cells have faded; None shows them all."""
        self._grow(len(rows))
        known, self._known = self._known, {}
        for row in rows:
            same = known.get(id(row))
            if same is None or same.filled != len(row):
                same = self._encode(row, frame)
            self._known[id(row)] = same
        if self._sprites:
            shown, size = [self._known[id(row)] for row in rows], 4 * len(self._sprites)
            buffers = self._sprites.data
            buffers.storage_color.write(b"".join(row.colors for row in shown).ljust(size, b"\0"))
            buffers.storage_texture_id.write(b"".join(row.textures for row in shown).ljust(size, b"\0"))

    def draw(self) -> None:
        self._sprites.draw(pixelated=True)

    def _grow(self, rows: int) -> None:
        """Sprites are made as the stack first reaches them; most of a tall board never needs any."""
        width, size, (left, floor) = self._board.width, self._size, self._corner
        for index in range(len(self._sprites), rows * width):
            y, x = divmod(index, width)
            sprite = arcade.BasicSprite(tiles.solid(), size / 4, left + (x + 0.5) * size, floor + (y + 0.5) * size)
            self._sprites.append(sprite)
        # Or the list would send its own colours when next drawn, over ours.
        self._sprites.write_sprite_buffers_to_gpu()

    def _encode(self, row: Row, frame: int | None) -> _RowBytes:
        colors, textures = [bytes(4)] * self._board.width, [bytes(4)] * self._board.width
        for x, block in row.items():
            colors[x], textures[x] = self._looks.get(block.piece) or self._look(block.piece)
        filled, lifetime = len(row), self._board.fade_after
        if lifetime is not None and frame is not None:
            for x, block in row.items():
                left = block.frame + lifetime - frame
                opacity = min(1, max(0, left / (self._board.fade_frames or 1)))
                colors[x] = colors[x][:3] + bytes([round(255 * opacity)])
                filled = -1 if left > 0 else filled  # still changing, so not to be reused
        return _RowBytes(row, filled, b"".join(colors), b"".join(textures))

    def _look(self, piece: str | None) -> tuple[bytes, bytes]:
        color, tile = self._palette[piece]
        atlas = arcade.get_window().ctx.default_atlas
        slot, _ = atlas.add(tile.texture(round(self._size)))
        self._looks[piece] = bytes((*color, 255)), struct.pack("f", slot)
        return self._looks[piece]
