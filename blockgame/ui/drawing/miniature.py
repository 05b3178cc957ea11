"""A small picture of a game's board, for cards and results."""

from ...engine.game import Game
from ...engine.rules.theme import ThemeRules
from . import tiles
from .canvas import Canvas
from .geometry import Box, Grid
from .joins import ALONE, spans_in

_MOST_COLUMNS = 24
_EDGE = 2


def paint_miniature(canvas: Canvas, box: Box, game: Game, theme: ThemeRules, rows: int, *, piece: bool = True) -> None:
    """Paint the lowest `rows` of the board, and the falling piece at their top if there is room."""
    columns = min(game.board.width, _MOST_COLUMNS)
    grid = Grid.fitted(canvas.metrics, box.inset(_EDGE), columns, rows)
    well = grid.box(0, 0, columns, rows)
    canvas.rect(well.inset(-_EDGE).below(_EDGE), theme.accent)
    canvas.rect(well, theme.well)
    palette = tiles.Palette(game.rules, patterns=False, theme=theme, level=game.level)
    shown = [{x: block for x, block in row.items() if x < columns} for row in game.board.rows[:rows]]
    blocks = {(x, y): block for y, row in enumerate(shown) for x, block in row.items()}
    joins = {} if palette.join == "stack" else palette.joins_in(shown, range(rows))
    spans = spans_in(enumerate(game.board.rows[:rows]), palette.fused)
    for cell, block in blocks.items():
        color, tile = palette.of_block(block, spans.get(cell, ALONE))
        tile = tile._replace(joins=joins.get(cell, 0))
        canvas.cells(grid, [cell], color, tile)
    if piece and game.active:
        top = max(y for _, y in game.active.colored)
        lifted = {(x, y - top + rows - 1): block for (x, y), block in game.active.blocks.items()}
        cells = {cell: block.mark for cell, block in lifted.items()}
        if all(x < columns and y >= 0 and (x, y) not in blocks for x, y in cells):
            for cell, color, tile in palette.of_piece(game.active.piece.name, cells, lifted):
                canvas.cells(grid, [cell], color, tile)
