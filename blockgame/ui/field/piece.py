"""The piece in play, its ghost and the hint."""

from typing import NamedTuple

from ...bot.player import Choice
from ...engine.game import Game
from ...engine.sections import ThemeRules
from ...engine.shape import Cell
from ..drawing import style, tiles
from ..drawing.canvas import Canvas
from .layout import Layout

_GHOST_OPACITY = 0.7
_DARKEST = 0.4
_HINT_EDGE = 2
_SPARE_ROWS = 2
"""Beyond those laid out, for a piece that has turned upright at the top."""


class PieceLook(NamedTuple):
    name: str
    cells: list[Cell]
    ghost: list[Cell]
    hint: list[Cell]
    hint_holds: bool
    waited: float
    """The share of the lock delay that has gone."""

    @classmethod
    def of(cls, game: Game, hint: Choice | None) -> "PieceLook | None":
        active = game.active
        if active is None:
            return None
        ghost = []
        if game.shows_ghost and not game.over:
            ghost = active.shape.at(active.x, active.landing(game.board))
        lock_frames = game.speed.lock_frames
        return cls(
            name=active.piece.name,
            cells=active.cells,
            ghost=ghost,
            hint=hint.placement.cells if hint else [],
            hint_holds=hint is not None and hint.holds and game.may_hold,
            waited=min(1, active.ground_frames / lock_frames) if lock_frames else 0,
        )


def paint_piece(canvas: Canvas, layout: Layout, palette: tiles.Palette, theme: ThemeRules, look: PieceLook) -> None:
    def seen(cells: list[Cell]) -> list[Cell]:
        return [(x, y) for x, y in cells if y < layout.rows + _SPARE_ROWS]

    color, tile = palette[look.name]
    canvas.cells(layout.grid, seen(look.ghost), color, tiles.HOLLOW, _GHOST_OPACITY)
    canvas.cells(layout.grid, seen(look.hint), style.WHITE, tiles.HOLLOW)
    if look.hint_holds:
        canvas.outline(layout.hold, style.WHITE, _HINT_EDGE)
    canvas.cells(layout.grid, seen(look.cells), style.blend(color, theme.well, _DARKEST * look.waited), tile)
