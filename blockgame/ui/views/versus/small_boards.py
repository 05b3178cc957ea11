"""The miniature boards of a large match. Each is one sprite, with one pixel per cell."""

import uuid
from collections.abc import Mapping

import arcade
from PIL import Image

from ....engine.board.board import Row
from ....engine.game import Game
from ....engine.rules.declare import Color
from ....engine.rules.rules import Rules
from ....engine.rules.theme import ThemeRules
from ....engine.versus.routing import garbage_per_row
from ...drawing import style, tiles
from ...drawing.geometry import Box, Grid, Metrics

_BARS = 2
"""The two extra columns of a small board, which are its walls. The left one shows the pending garbage."""
_WALL_TINT = 0.25
_OPAQUE = 255
_WELL_ALPHA = 200
"""An empty cell lets a little through, so that an attack can be followed as it flies behind the boards."""
_MOST_REDRAWN_A_FRAME = 3
_SMALLEST_SHARP_CELL = 4
_OUT_TINT = (95, 95, 105)


def shape_of(rules: Rules) -> float:
    """A small board's width over its height."""
    return (rules.board.width + _BARS) / rules.board.height


class _SmallBoard:
    def __init__(self, rules: Rules, palette: tiles.Palette) -> None:
        self._rules = rules
        self._palette = palette
        self._empty = _pixel(palette.theme.well, _WELL_ALPHA if rules.has_attacks else _OPAQUE)
        self._wall = _pixel(style.blend(palette.theme.well, style.MUTED, _WALL_TINT))
        self.image = Image.new("RGBA", (rules.board.width + _BARS, rules.board.height))
        texture = arcade.Texture(self.image, hash=uuid.uuid4().hex, hit_box_algorithm=arcade.hitbox.algo_bounding_box)
        self.sprite = arcade.Sprite(texture)
        self.shown: object = None
        self._rows: dict[int, tuple[Row, bytes]] = {}
        """The cached pixels of each board row, by `id(row)`. Rows are immutable, so an entry never goes stale."""

    def redraw(self, game: Game) -> None:
        size = self._rules.board
        rows = game.board.rows[: size.height]
        self._rows = {id(row): self._rows.get(id(row)) or (row, self._pixels(row)) for row in rows}
        empty = self._empty * size.width
        pending = -(-game.state.garbage_queue.pending // garbage_per_row(self._rules))
        lines = []
        for y in reversed(range(size.height)):
            lines.append(_pixel(style.DANGER) if y < pending else self._wall)
            lines.append(self._rows[id(rows[y])][1] if y < len(rows) else empty)
            lines.append(self._wall)
        self.image.frombytes(b"".join(lines))
        self.sprite.color = _OUT_TINT if game.over and not game.won else style.WHITE

    def _pixels(self, row: Row) -> bytes:
        pixels = [self._empty] * self._rules.board.width
        for x, block in row.items():
            pixels[x] = _pixel(self._palette.of_block(block)[0])
        return b"".join(pixels)


class SmallBoards:
    def __init__(self) -> None:
        self.wells: dict[int, Box] = {}
        """The box in which each seat's board is drawn, with its walls, by seat."""
        self._boards: dict[int, _SmallBoard] = {}
        self._sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self._turn = 0

    def arrange(self, metrics: Metrics, slots: Mapping[int, Box], games: list[Game], theme: ThemeRules) -> None:
        self._sprites.clear()
        self.wells = {}
        palettes: dict[int, tiles.Palette] = {}
        for seat, slot in slots.items():
            rules = games[seat].rules
            if seat not in self._boards:
                if id(rules) not in palettes:
                    palettes[id(rules)] = tiles.Palette(rules, patterns=False, theme=theme)
                self._boards[seat] = _SmallBoard(rules, palettes[id(rules)])
            board = self._boards[seat]
            columns, rows = board.image.size
            grid = _grid_in(slot, columns, rows, metrics)
            whole = grid.box(0, 0, columns, rows)
            board.sprite.size = whole.width * metrics.scale, whole.height * metrics.scale
            board.sprite.position = (
                whole.center_x * metrics.scale,
                metrics.pixel_height - whole.center_y * metrics.scale,
            )
            self._sprites.append(board.sprite)
            self.wells[seat] = whole
        self._redraw(games, len(slots))

    def draw(self, games: list[Game]) -> None:
        self._redraw(games, _MOST_REDRAWN_A_FRAME)
        self._sprites.draw(pixelated=True)

    def _redraw(self, games: list[Game], most: int) -> None:
        """Redraw up to `most` changed boards. They take turns, so a frame in which many change is no slower."""
        seats = list(self.wells)
        for seat in seats[self._turn :] + seats[: self._turn]:
            board = self._boards[seat]
            state = games[seat].state
            shown: tuple[object, ...]
            shown = state.seed, state.board.last_serial, state.progress.lines, state.garbage_queue.attacks, state.phase
            if games[seat].rules.sees_board:  # a trigger may edit the board at any time
                shown += tuple(state.board.rows)
            if shown == board.shown:
                continue
            board.shown = shown
            board.redraw(games[seat])
            arcade.get_window().ctx.default_atlas.update_texture_image(board.sprite.texture)
            most -= 1
            if not most:
                self._turn = seats.index(seat) + 1
                return


def _grid_in(slot: Box, columns: int, rows: int, metrics: Metrics) -> Grid:
    """Fit a grid in `slot`. Cells snap to whole pixels for sharpness, except tiny ones, which could lose half."""
    size = min(slot.width / columns, slot.height / rows)
    if size * metrics.scale >= _SMALLEST_SHARP_CELL:
        return Grid.fitted(metrics, slot, columns, rows)
    box = slot.centered(size * columns, size * rows)
    return Grid(box.x, box.bottom, size)


def _pixel(color: Color, alpha: int = _OPAQUE) -> bytes:
    return bytes((*color, alpha))
