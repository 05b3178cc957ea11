"""The piece in play, its ghost and the hint."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...bot.choice import Choice
from ...engine.board.board import Block
from ...engine.game import Game
from ...engine.rules.declare import Color
from ...engine.rules.pattern import PLAIN
from ...engine.rules.rules import Rules
from ...engine.rules.shape import Cell
from ..drawing import style, tiles
from ..drawing.canvas import Canvas
from .layout import Layout
from .queue import Waiting, paint_waiting

_MOST_PREPARED = 18
_BRIGHTNESS = 0.2
_DARKEST = 0.45
_HINT_EDGE = 2
_HINT_OPACITY = 0.4
_GHOST_KIND_OPACITY = 0.55
_SPARE_ROWS = 2
"""Beyond those laid out, for a piece that has turned upright at the top."""


class PieceLook(NamedTuple):
    name: str
    cells: dict[Cell, str]
    """Each with its mark, as are those of the ghost and the hint."""
    ghost: dict[Cell, str]
    hint: dict[Cell, str]
    hint_holds: bool
    waited: float
    """The share of the lock delay that has gone."""
    blocks: Mapping[Cell, Block] = {}
    """Its cells with their kinds, if it has any."""

    @classmethod
    def of(cls, game: Game, hint: Choice | None) -> "PieceLook | None":
        active = game.active
        if active is None:
            return None
        lock_frames = game.speed.lock_frames
        return cls(
            name=active.piece.name,
            cells=active.colored,
            ghost=game.ghost if game.shows_ghost and not game.over else {},
            hint=hint.marked if hint else {},
            hint_holds=hint is not None and hint.holds and game.may_hold,
            waited=min(1, active.ground_frames / lock_frames) if lock_frames else 0,
            blocks=active.blocks if active.piece.kinds else {},
        )


def prepare_tiles(canvas: Canvas, layout: Layout, palette: tiles.Palette, rules: Rules) -> None:
    """Make the tiles of every orientation ahead, so that the frame that first shows one is not late."""
    for piece in rules.pieces[:_MOST_PREPARED]:
        for shape in piece.states:
            cells = piece.colored(shape)
            if len(cells) <= _MOST_PREPARED:
                paint_piece(canvas, layout, palette, PieceLook(piece.name, cells, cells, {}, False, 0), ghost=1)
                for cell, color, tile in palette.of_piece(piece.name, cells):
                    canvas.cells(layout.grid, [cell], color, tile.as_form("silhouette"))  # for the flash of a lock
        if len(piece.states[0].cells) <= _MOST_PREPARED:
            paint_waiting(canvas, layout, palette, Waiting(piece if rules.queue.hold else None, True, [piece]))
    for kind in list(rules.cells)[:_MOST_PREPARED]:
        for mark in rules.match.colors if rules.match else PLAIN:
            canvas.cells(layout.grid, [(0, 0)], *palette.of_block(Block(mark=mark, kind=kind)))


def paint_piece(canvas: Canvas, layout: Layout, palette: tiles.Palette, look: PieceLook, ghost: float) -> None:
    """Paint the active piece, its ghost and the hint. `ghost` is the ghost's opacity."""

    def seen(cells: dict[Cell, str], blocks: Mapping[Cell, Block]) -> Iterator[tuple[Cell, Color, tiles.Tile]]:
        in_sight = {cell: mark for cell, mark in cells.items() if cell[1] < layout.rows + _SPARE_ROWS}
        return palette.of_piece(look.name, in_sight, blocks)

    theme = palette.theme
    grid = layout.grid
    # Cells that fall apart keep their order in each column.
    landed = dict(zip(sorted(look.ghost), map(look.blocks.__getitem__, sorted(look.blocks)), strict=False))
    for cell, color, tile in seen(look.ghost if theme.ghost and ghost else {}, landed):
        if tile.overlay:
            canvas.cells(grid, [cell], color, tile, ghost * _GHOST_KIND_OPACITY)
        canvas.cells(grid, [cell], color, tile.as_form("hollow"), ghost)
    for cell, color, tile in seen(look.hint, {}):
        if look.hint[cell] != PLAIN:  # which way round it goes
            canvas.cells(grid, [cell], color, tile, _HINT_OPACITY)
        canvas.cells(grid, [cell], theme.text, tile.as_form("hollow"))
    if look.hint_holds:
        canvas.outline(layout.hold, theme.text, _HINT_EDGE)
    for cell, color, tile in seen(look.cells, look.blocks):
        if theme.glow and not tile.pixels:
            color = style.blend(color, style.WHITE, _BRIGHTNESS)
        canvas.cells(grid, [cell], style.blend(color, theme.well, _DARKEST * look.waited), tile)
