"""The workshop's small pictures: every piece of the set, and every state of one piece."""

from collections.abc import Callable
from functools import partial

from ...authoring.drift import drift_text, looks
from ...authoring.workshop.pieces import PieceEditor
from ...config.problems import counted
from ...engine.shape import Shape, bounds
from ..drawing import style, tiles
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box, Grid
from ..drawing.pieces import paint_shape
from ..drawing.widgets import paint_caption

_GALLERY_PAGE = 60


def paint_gallery(canvas: Canvas, box: Box, editor: PieceEditor, add_piece: Callable[[], None]) -> None:
    pieces = editor.document.rules.pieces
    first = max(0, editor.index) // _GALLERY_PAGE * _GALLERY_PAGE
    shown = pieces[first : first + _GALLERY_PAGE]
    part = f"{first + 1}–{first + len(shown)} of " * (len(pieces) > _GALLERY_PAGE)
    box = paint_caption(canvas, box, f"Pieces  {part}{len(pieces)}")
    *slots, add = box.tiled(len(shown) + 1, 3, largest=(box.width - 6) / 3)
    for index, (piece, slot) in enumerate(zip(shown, slots, strict=True), first):
        canvas.rect(slot, style.RAISED if index == editor.index else style.PANEL)
        if index == editor.index:
            canvas.outline(slot, style.ACCENT)
        picture = slot.inset(3)
        if slot.width > 44:
            picture, name = picture.split_bottom(14)
            canvas.text(
                piece.name, name.center_x, name.center_y, style.SMALL, style.MUTED, align="center", width=name.width
            )
        paint_shape(canvas, picture, piece.states[0], piece.color, largest=slot.width / 5.5)
        canvas.spot(slot, partial(editor.select, index))
    canvas.rect(add, style.PANEL)
    canvas.text("+", add.center_x, add.center_y, style.FIGURE, style.ACCENT, align="center")
    canvas.spot(add, add_piece)


def paint_states(canvas: Canvas, box: Box, editor: PieceEditor) -> None:
    piece = editor.piece
    strip, overlay = box.split_left(box.width - 210, 16)
    strip = paint_caption(canvas, strip, f"{counted(len(piece.states), 'state')}, {counted(looks(piece), 'look')}")
    left, bottom, columns, rows = bounds([*piece.states, Shape(0, 0, (1,))])

    def paint_on_pivot(slot: Box, states: range, opacity: float) -> None:
        grid = Grid.fitted(canvas.metrics, slot.inset(4), columns, rows, 18).starting_at(left, bottom)
        for state in states:
            canvas.cells(grid, piece.states[state].cells, piece.color, tiles.PLAIN, opacity)
        paint_pivot(canvas, grid.box(piece.half_pivot / 2, piece.half_pivot / 2), 4)

    for state, slot in enumerate(strip.tiled(len(piece.states), 4)):
        canvas.rect(slot, style.PANEL)
        if piece.method == "table" and state == editor.state:
            canvas.outline(slot, style.ACCENT)
        paint_on_pivot(slot, range(state, state + 1), 1)
        canvas.spot(slot, partial(editor.select_state, state))
    overlay = paint_caption(
        canvas, overlay, "Drift" if editor.drifts else "No drift", style.WARNING if editor.drifts else style.MUTED
    )
    slot, words = overlay.split_left(overlay.height, 8)
    canvas.rect(slot, style.PANEL)
    paint_on_pivot(slot, range(len(piece.states)), 0.35)
    cause = drift_text(piece).partition(";")[0].capitalize() or "It swings about an off-centre pivot"
    canvas.paragraph(
        f"{cause}." if editor.drifts else "All states, laid over the pivot.", words, style.SMALL, style.MUTED
    )


def paint_pivot(canvas: Canvas, cell: Box, size: float) -> None:
    canvas.rect(cell.centered(size + 3, size + 3), style.WELL)
    canvas.rect(cell.centered(size, size), style.WHITE)
