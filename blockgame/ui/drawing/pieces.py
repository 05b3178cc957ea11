"""Drawing wells, and pieces outside of them."""

from ...engine.board.board import blocks_of
from ...engine.rules.declare import Color
from ...engine.rules.piece import Piece
from . import style, tiles
from .canvas import Canvas
from .geometry import Box, Grid

_SMALLEST_RULED = 7
_RULING_SHARE = 0.08
LARGEST_CELL = 24


def paint_piece_in(
    canvas: Canvas, box: Box, piece: Piece, palette: tiles.Palette, largest: float = LARGEST_CELL
) -> None:
    """Paint a piece in its spawn orientation, and in its colours."""
    shape = piece.states[0]
    grid = Grid.fitted(canvas.metrics, box, shape.width, shape.height, largest).starting_at(shape.left, shape.bottom)
    for cell, color, tile in palette.of_piece(
        piece.name, piece.colored(shape), blocks_of(piece) if piece.kinds else {}
    ):
        canvas.cells(grid, [cell], color, tile)


def paint_well(
    canvas: Canvas,
    grid: Grid,
    columns: int,
    rows: int,
    color: Color = style.WELL,
    ink: Color = style.TEXT,
    strength: float = 1,
) -> Box:
    box = grid.box(0, 0, columns, rows)
    canvas.rect(box, color)
    if strength and grid.size * canvas.metrics.scale >= _SMALLEST_RULED:
        ruling = style.blend(color, ink, _RULING_SHARE * strength)
        hair = 1 / canvas.metrics.scale
        for x in range(1, columns):
            canvas.rect(box._replace(x=box.x + x * grid.size - hair, width=hair), ruling)
        for y in range(1, rows):
            canvas.rect(box._replace(y=box.y + y * grid.size - hair, height=hair), ruling)
    return box
