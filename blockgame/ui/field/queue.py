"""The pieces in the hold slot and the queue."""

from typing import NamedTuple

from ...engine.game import Game
from ...engine.rules.piece import Piece
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..drawing.pieces import paint_piece_in
from ..drawing.tiles import Palette
from .layout import Layout

_SPENT_SHADE = 0.6
_SLOT_MARGIN = 8


class Waiting(NamedTuple):
    held: Piece | None
    may_hold: bool
    previews: list[Piece]

    @classmethod
    def of(cls, game: Game) -> "Waiting":
        return cls(game.held, game.may_hold, game.previews)


def paint_waiting(canvas: Canvas, layout: Layout, palette: Palette, shown: Waiting) -> None:
    if shown.held:
        paint_piece_in(canvas, _inside(layout.hold), shown.held, palette, layout.preview_cell)
        if not shown.may_hold:  # dimmed rather than greyed, so that its colours can still be told
            canvas.rect(layout.hold, palette.theme.well, _SPENT_SHADE)
    for slot, piece in zip(layout.previews, shown.previews, strict=False):
        paint_piece_in(canvas, _inside(slot), piece, palette, layout.preview_cell)


def _inside(slot: Box) -> Box:
    return slot.inset(_SLOT_MARGIN, slot.height / 10)
