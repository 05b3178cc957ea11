"""The piece in play, its ghost and the hint."""

from typing import NamedTuple

from ...bot.choice import Choice
from ...engine.game import Game
from ...engine.pattern import PLAIN
from ...engine.sections import ThemeRules
from ...engine.shape import Cell
from ..drawing import style, tiles
from ..drawing.canvas import Canvas
from .layout import Layout

_GHOST_OPACITY = 0.7
_DARKEST = 0.4
_HINT_EDGE = 2
_HINT_OPACITY = 0.4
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
        )


def paint_piece(canvas: Canvas, layout: Layout, palette: tiles.Palette, theme: ThemeRules, look: PieceLook) -> None:
    def seen(cells: dict[Cell, str]) -> list[tuple[Cell, str]]:
        return [(cell, mark) for cell, mark in cells.items() if cell[1] < layout.rows + _SPARE_ROWS]

    for cell, mark in seen(look.ghost):
        color, _ = palette.of(look.name, mark)
        canvas.cells(layout.grid, [cell], color, tiles.HOLLOW, _GHOST_OPACITY)
    for cell, mark in seen(look.hint):
        if mark != PLAIN:  # which way round it goes
            canvas.cells(layout.grid, [cell], *palette.of(look.name, mark), _HINT_OPACITY)
        canvas.cells(layout.grid, [cell], style.WHITE, tiles.HOLLOW)
    if look.hint_holds:
        canvas.outline(layout.hold, style.WHITE, _HINT_EDGE)
    for cell, mark in seen(look.cells):
        color, tile = palette.of(look.name, mark)
        canvas.cells(layout.grid, [cell], style.blend(color, theme.well, _DARKEST * look.waited), tile)
