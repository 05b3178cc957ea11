"""What a review draws on the replay: its marks over the progress bar, and the two placements of a mistake."""

from collections.abc import Callable, Collection
from functools import partial

from ....engine.rules.declare import Color
from ....engine.rules.shape import Cell
from ....play.review.mistakes import Mistake
from ....play.review.review import Grade, Review
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box, Grid
from ...drawing.tiles import Palette
from ...field.layout import FieldLayout

PLAYED_COLOR = style.DANGER
BETTER_COLOR = style.GOOD
GRADE_COLORS = {
    Grade.BEST: style.GOOD,
    Grade.GOOD: style.ACCENT,
    Grade.INACCURATE: style.WARNING,
    Grade.MISTAKE: style.DANGER,
}
_GRAPH_HEIGHT = 24
_LOWEST_COLUMN = 3
_COLUMN_WIDTH = 3
_COLUMN_STEP = 4
_PIN = 9
_CHOSEN_PIN = 15
_EDGE = 3
_BETTER_OPACITY = 0.55
_VEIL = 0.5
_CROSS_MARGIN = 0.32


def paint_timeline(
    canvas: Canvas, bar: Box, review: Review, frames: int, chosen: Mistake | None, choose: Callable[[Mistake], None]
) -> None:
    """Paint a column over the bar for each piece, as tall as its loss, and a pin on the column of each mistake."""

    def x_of(frame: int) -> float:
        return bar.x + round((bar.width - _COLUMN_WIDTH) * frame / max(1, frames) / _COLUMN_STEP) * _COLUMN_STEP

    def paint_columns() -> None:
        worst_last = sorted(review.ratings, key=lambda rating: -rating.accuracy)
        for x, rating in {x_of(rating.frame): rating for rating in worst_last}.items():
            height = max(_LOWEST_COLUMN, _GRAPH_HEIGHT * (1 - rating.accuracy / 100))
            if rating.grade is Grade.MISTAKE:
                height = _GRAPH_HEIGHT
            canvas.rect(Box(x, bar.y - style.FRAME - height, _COLUMN_WIDTH, height), GRADE_COLORS[rating.grade])

    canvas.part("columns", (review, len(review.ratings), bar, canvas.metrics), paint_columns)
    pins = {x_of(mistake.turn.frame): mistake for mistake in (*review.mistakes, *filter(None, [chosen]))}
    for x, mistake in pins.items():
        head = Box(x, bar.y - style.FRAME - _GRAPH_HEIGHT, _COLUMN_WIDTH, 0)
        if mistake is chosen:
            canvas.disc(head.centered(_CHOSEN_PIN, _CHOSEN_PIN), style.WHITE)
        canvas.disc(head.centered(_PIN, _PIN), style.DANGER)
        canvas.spot(head.centered(_CHOSEN_PIN, _CHOSEN_PIN), partial(choose, mistake))


def paint_placements(canvas: Canvas, layout: FieldLayout, palette: Palette, mistake: Mistake) -> None:
    """Paint the played piece in a red outline, and the better one, faint, in a green outline, over a dimmed stack."""
    played, better = mistake.turn.played, mistake.better
    board = mistake.turn.game.board
    canvas.rect(layout.grid.box(0, 0, board.width, min(len(board.rows), layout.rows)), palette.theme.well, _VEIL)
    for cell in mistake.shut:
        _paint_cross(canvas, layout.grid.box(*cell).inset(layout.grid.size * _CROSS_MARGIN))
    for choice, opacity in ((played, 1), (better, _BETTER_OPACITY)):
        piece = choice.search.piece
        blocks = choice.placement.as_active(piece).blocks if piece.kinds else {}
        for cell, color, tile in palette.of_piece(piece.name, choice.marked, blocks):
            if choice is played or cell not in played.marked:
                canvas.cells(layout.grid, [cell], color, tile, opacity)
    _paint_outline(canvas, layout.grid, played.marked, PLAYED_COLOR)
    _paint_outline(canvas, layout.grid, better.marked, BETTER_COLOR)
    if better.holds != played.holds:
        canvas.outline(layout.hold.inset(2 * _EDGE), BETTER_COLOR if better.holds else PLAYED_COLOR, _EDGE)


def _paint_cross(canvas: Canvas, box: Box) -> None:
    canvas.line([(box.x, box.y), (box.right, box.bottom)], PLAYED_COLOR)
    canvas.line([(box.x, box.bottom), (box.right, box.y)], PLAYED_COLOR)


def _paint_outline(canvas: Canvas, grid: Grid, cells: Collection[Cell], color: Color) -> None:
    """Paint a line along the inside of a shape's edge."""
    edge = min(_EDGE, grid.size / 4)
    for x, y in cells:
        box = grid.box(x, y)
        across = {-1: (box.x, edge), 0: (box.x, box.width), 1: (box.right - edge, edge)}
        down = {1: (box.y, edge), 0: (box.y, box.height), -1: (box.bottom - edge, edge)}
        for dx, (left, width) in across.items():
            for dy, (top, height) in down.items():
                if (x + dx, y + dy) not in cells:
                    canvas.rect(Box(left, top, width, height), color)
