"""The bar beside the well that shows the garbage that is waiting."""

from typing import NamedTuple

from ...engine.game import Game
from ..drawing import style
from ..drawing.canvas import Canvas
from .layout import Layout

_WIDTH = 6
_FROM_WELL = 1


class Meter(NamedTuple):
    pending: float
    ripe: float
    """Both in rows."""

    @classmethod
    def of(cls, game: Game) -> "Meter | None":
        garbage_queue = game.state.garbage_queue
        if not garbage_queue.attacks:
            return None
        in_a_row = game.board.width if game.rules.attack.lands == "above" else 1
        return cls(garbage_queue.pending / in_a_row, garbage_queue.ready(game.frame) / in_a_row)


def paint_meter(canvas: Canvas, layout: Layout, meter: Meter) -> None:
    track = layout.well._replace(x=layout.well.x - _FROM_WELL - _WIDTH, width=_WIDTH)
    for rows, color in ((meter.pending, style.WARNING), (meter.ripe, style.DANGER)):
        if rows:
            canvas.rect(track.bottom_strip(min(track.height, rows * layout.grid.size)), color)
