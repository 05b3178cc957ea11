"""The bar beside the well that shows how much garbage is waiting, and how much of that is ready to enter."""

from typing import NamedTuple

from ...engine.game import Game
from ...engine.versus.routing import garbage_per_row
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from .layout import FieldLayout

_WIDTH = 6
_FROM_WELL = 1
_BADGE_HEIGHT = 18
_MOST_SHOWN = 999


class Meter(NamedTuple):
    pending: int
    ready: int
    per_row: int

    @classmethod
    def of(cls, game: Game) -> "Meter | None":
        queue = game.state.garbage_queue
        if not queue.attacks:
            return None
        return cls(queue.pending, queue.ready(game.frame), garbage_per_row(game.rules))


def paint_meter(canvas: Canvas, layout: FieldLayout, meter: Meter) -> None:
    track = layout.well._replace(x=layout.well.x - _FROM_WELL - _WIDTH, width=_WIDTH)

    def bar(garbage: int) -> Box:
        return track.bottom_strip(min(track.height, garbage / meter.per_row * layout.grid.size))

    canvas.rect(bar(meter.pending), style.WARNING)
    if meter.ready:
        canvas.rect(bar(meter.ready), style.DANGER)
    number = str(min(meter.pending, _MOST_SHOWN))
    width = max(_BADGE_HEIGHT, canvas.width_of(number, style.SMALL, bold=True) + style.GAP)
    badge = Box(track.center_x - width / 2, bar(meter.pending).y - _BADGE_HEIGHT, width, _BADGE_HEIGHT)
    canvas.rect(badge, style.DANGER if meter.ready else style.WARNING)
    canvas.text(number, badge.center_x, badge.center_y, style.SMALL, style.BLACK, align="center", bold=True)
