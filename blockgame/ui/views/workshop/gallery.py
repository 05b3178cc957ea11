"""The workshop's small pictures: every piece of the set, and every state of one piece."""

from collections.abc import Callable
from functools import partial

from ....authoring.warnings.drift import drifts, looks
from ....authoring.workshop.pieces import PieceEditor
from ....engine.rules.shape import Shape, bounds
from ....language import tr
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box, Grid
from ...drawing.widgets import paint_caption
from .inks import Inks

_GALLERY_PAGE = 60
_SLOT_GAP = 3
_FEWEST_SLOTS_ACROSS = 3
_FEWEST_CELLS_ACROSS = 5.5
_SMALLEST_NAMED_SLOT = 44
_NAME_HEIGHT = 14

_OVERLAY_WIDTH = 210
_OVERLAY_OPACITY = 0.35
_LARGEST_STATE_CELL = 18
_PIVOT_SIZE = 4
_PIVOT_RIM = 1.5


def paint_gallery(canvas: Canvas, box: Box, editor: PieceEditor, add_piece: Callable[[], None]) -> None:
    pieces = editor.document.rules.pieces
    first = max(0, editor.index) // _GALLERY_PAGE * _GALLERY_PAGE
    shown = pieces[first : first + _GALLERY_PAGE]
    caption = tr("Pieces  {count}", count=len(pieces))
    if len(pieces) > _GALLERY_PAGE:
        caption = tr("Pieces  {first}–{last} of {count}", first=first + 1, last=first + len(shown), count=len(pieces))
    box = paint_caption(canvas, box, caption)
    largest = box.columns(_FEWEST_SLOTS_ACROSS, _SLOT_GAP)[0].width
    *slots, add = box.tiled(len(shown) + 1, _SLOT_GAP, largest)
    for index, (piece, slot) in enumerate(zip(shown, slots, strict=True), first):
        canvas.rect(slot, style.RAISED if index == editor.index else style.PANEL)
        if index == editor.index:
            canvas.outline(slot, style.ACCENT)
        picture = slot.inset(_SLOT_GAP)
        if slot.width > _SMALLEST_NAMED_SLOT:
            picture, name = picture.split_bottom(_NAME_HEIGHT)
            canvas.text(
                piece.name, name.center_x, name.center_y, style.SMALL, style.MUTED, align="center", width=name.width
            )
        shape = piece.states[0]
        grid = Grid.fitted(canvas.metrics, picture, shape.width, shape.height, slot.width / _FEWEST_CELLS_ACROSS)
        Inks(editor.document.rules, piece).paint(
            canvas, grid.starting_at(shape.left, shape.bottom), shape.marked, state=0
        )
        canvas.spot(slot, partial(editor.select, index))
    canvas.rect(add, style.PANEL)
    canvas.text("+", add.center_x, add.center_y, style.STAT, style.ACCENT, align="center")
    canvas.spot(add, add_piece)


def paint_states(canvas: Canvas, box: Box, editor: PieceEditor) -> None:
    piece = editor.piece
    inks = Inks(editor.document.rules, piece)
    strip, overlay = box.split_left(box.width - _OVERLAY_WIDTH, style.SECTION_GAP)
    strip = paint_caption(
        canvas, strip, tr("States {states}, looks {looks}", states=len(piece.states), looks=looks(piece))
    )
    left, bottom, columns, rows = bounds([*piece.states, Shape(0, 0, (1,))])

    def paint_on_pivot(slot: Box, states: range, opacity: float) -> None:
        grid = Grid.fitted(canvas.metrics, slot.inset(style.TILE_GAP), columns, rows, _LARGEST_STATE_CELL)
        grid = grid.starting_at(left, bottom)
        for state in states:
            inks.paint(canvas, grid, piece.states[state].marked, opacity, state=state)
        paint_pivot(canvas, grid.box(piece.half_pivot / 2, piece.half_pivot / 2), _PIVOT_SIZE)

    for state, slot in enumerate(strip.tiled(len(piece.states), style.TILE_GAP)):
        canvas.rect(slot, style.PANEL)
        if piece.method == "table" and state == editor.state:
            canvas.outline(slot, style.ACCENT)
        paint_on_pivot(slot, range(state, state + 1), 1)
        canvas.spot(slot, partial(editor.select_state, state))
    if editor.drifts:
        overlay = paint_caption(canvas, overlay, tr("Drift"), style.WARNING)
    else:
        overlay = paint_caption(canvas, overlay, tr("All states"))
    slot, words = overlay.split_left(overlay.height, style.GAP)
    canvas.rect(slot, style.PANEL)
    paint_on_pivot(slot, range(len(piece.states)), _OVERLAY_OPACITY)
    canvas.paragraph(_explanation(editor), words, style.SMALL, style.MUTED)


def _explanation(editor: PieceEditor) -> str:
    if editor.drifts:
        return tr("Its box is larger than it needs.")
    for state, (first, offset) in drifts(editor.piece).items():
        return tr("State {state} is state {first}, moved by {offset}.", state=state, first=first, offset=list(offset))
    return tr("Laid over the pivot.")


def paint_pivot(canvas: Canvas, cell: Box, size: float) -> None:
    canvas.rect(cell.centered(size, size).inset(-_PIVOT_RIM), style.WELL)
    canvas.rect(cell.centered(size, size), style.WHITE)
