"""The pieces in the hold slot and the queue."""

from functools import partial

from ...engine.rules.piece import Piece
from ..drawing.canvas import Canvas
from ..drawing.pieces import paint_piece_in
from ..drawing.tiles import Palette
from .layout import FieldLayout

_SPENT_SHADE = 0.6
_SLOT_MARGIN = 8


def paint_queue(
    canvas: Canvas, layout: FieldLayout, palette: Palette, held: Piece | None, may_hold: bool, previews: list[Piece]
) -> None:
    for slot, piece in zip((layout.hold, *layout.previews), (held, *previews), strict=False):
        if piece:
            box = slot.inset(_SLOT_MARGIN, slot.height / 10)
            paint = partial(paint_piece_in, canvas, box, piece, palette, layout.preview_cell)
            canvas.part((slot, piece.name), piece, paint)
    if held and not may_hold:  # dimmed rather than greyed, so that its colours can still be told apart
        canvas.rect(layout.hold, palette.theme.well, _SPENT_SHADE)
