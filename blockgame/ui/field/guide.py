"""The outlines that show the player where to put pieces, from a ruleset's `board.guide`."""

from ...engine.game import Game
from ...engine.rules.pattern import Pattern
from ...engine.rules.rules import Rules
from ..drawing import tiles
from ..drawing.canvas import Canvas
from ..drawing.geometry import Grid

_TINT_OPACITY = 0.16
_EDGE_OPACITY = 0.55


def shown_guide(game: Game, instead: Pattern | None = None) -> Pattern | None:
    """The guide to draw. None once a line has cleared, because the stack has then moved away from the guide."""
    return None if game.lines else instead or game.rules.board.guide


def paint_guide(canvas: Canvas, grid: Grid, palette: tiles.Palette, rules: Rules, guide: Pattern) -> None:
    for cell, mark in guide.marks.items():
        if rules.match:
            color, _ = palette.of(None, mark) if mark in rules.match.colors else palette.of(None)
        else:
            color, _ = palette.of(mark if mark in rules.pieces_by_name else None)
        canvas.rect(grid.box(*cell), color, _TINT_OPACITY)
        canvas.cells(grid, [cell], color, tiles.HOLLOW, _EDGE_OPACITY)
