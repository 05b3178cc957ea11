"""The falling piece, its ghost, and the hint that shows where the bot would put it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...bot.choice import Choice
from ...engine.board.board import Block
from ...engine.game import Game
from ...engine.rules.declare import Color
from ...engine.rules.pattern import PLAIN
from ...engine.rules.shape import Cell
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.tiles import Palette, Tile
from .layout import FieldLayout

_GLOW_BRIGHTNESS = 0.2
_DARKNESS_AT_LOCK = 0.45
_HINT_EDGE = 2
_HINT_OPACITY = 0.4
_GHOST_KIND_OPACITY = 0.55
_SPARE_ROWS = 2
"""Rows drawn above the layout's own, for a piece that has been rotated upright at the top."""


class ShownPiece(NamedTuple):
    """Everything that the piece's picture depends on. The piece is painted again only when this value changes."""

    name: str
    cells: dict[Cell, str]
    """Each cell's mark, which in a colour game is its colour. `ghost` and `hint` have the same form."""
    ghost: dict[Cell, str]
    hint: dict[Cell, str]
    hint_says_hold: bool
    lock_progress: float
    """How much of the lock delay has passed, from 0 to 1."""
    blocks: Mapping[Cell, Block]
    """The cells with their kinds, such as a bomb. Empty for a piece that has no special cells."""

    @classmethod
    def of(cls, game: Game, hint: Choice | None) -> "ShownPiece | None":
        active = game.active
        if active is None:
            return None
        lock_frames = game.speed.lock_frames
        return cls(
            name=active.piece.name,
            cells=active.colored,
            ghost=game.ghost if game.shows_ghost and not game.over else {},
            hint=hint.marked if hint else {},
            hint_says_hold=hint is not None and hint.holds and game.may_hold,
            lock_progress=min(1, float(active.ground_frames) / lock_frames) if lock_frames else 0,
            blocks=active.blocks if active.piece.kinds else {},
        )


def paint_piece(canvas: Canvas, layout: FieldLayout, palette: Palette, piece: ShownPiece, ghost_opacity: float) -> None:
    theme = palette.theme
    grid = layout.grid

    def tiles_of(cells: dict[Cell, str], blocks: Mapping[Cell, Block]) -> Iterator[tuple[Cell, Color, Tile]]:
        in_sight = {(x, y): mark for (x, y), mark in cells.items() if y < layout.rows + _SPARE_ROWS}
        return palette.of_piece(piece.name, in_sight, blocks)

    if theme.ghost and ghost_opacity:
        # Even if the piece falls apart, its cells keep their order in each column, so sorting pairs them up.
        landed = dict(zip(sorted(piece.ghost), (piece.blocks[cell] for cell in sorted(piece.blocks)), strict=False))
        for cell, color, tile in tiles_of(piece.ghost, landed):
            if tile.overlay:
                canvas.cells(grid, [cell], color, tile, ghost_opacity * _GHOST_KIND_OPACITY)
            canvas.cells(grid, [cell], color, tile.as_form("hollow"), ghost_opacity)

    for cell, color, tile in tiles_of(piece.hint, {}):
        if piece.hint[cell] != PLAIN:  # in a colour game, show which colour goes where
            canvas.cells(grid, [cell], color, tile, _HINT_OPACITY)
        canvas.cells(grid, [cell], style.on_the_well(theme), tile.as_form("hollow"))
    if piece.hint_says_hold:
        canvas.outline(layout.hold, style.on_the_well(theme), _HINT_EDGE)

    for cell, color, tile in tiles_of(piece.cells, piece.blocks):
        if theme.glow and not tile.pixels:
            color = style.blend(color, style.WHITE, _GLOW_BRIGHTNESS)
        canvas.cells(grid, [cell], style.blend(color, theme.well, _DARKNESS_AT_LOCK * piece.lock_progress), tile)
