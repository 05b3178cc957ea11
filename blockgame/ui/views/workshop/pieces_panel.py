"""The page on which pieces are painted."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ....authoring.describe import weight_text
from ....authoring.workshop import keys
from ....authoring.workshop.pieces import SWATCHES, PieceEditor
from ....engine.rules.shape import Cell
from ....language import later, tr
from ....loader.colors import hex_color
from ....loader.forms import MAX_BOX
from ...drawing import style
from ...drawing.buttons import BUTTON_HEIGHT, Button, paint_button
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box, Grid
from ...drawing.pieces import paint_well
from ...drawing.widgets import Item, Menu, paint_caption
from .formula_prompt import FormulaPrompt
from .gallery import paint_gallery, paint_pivot, paint_states
from .inks import Inks
from .palette_picker import PalettePicker
from .panel import Ask, Command, Panel, Show, arrows, piece_switch, up_and_down

_GALLERY_SHARE = 0.24
_UPRIGHT_GALLERY_SHARE = 0.28
_STATES_HEIGHT = 112
_STATES_GAP = 10
_PROPERTIES_WIDTH = 256
_LARGEST_CELL = 56
_PIVOT_SIZE = 7
_MOVING_PIVOT_SIZE = 12
_SWATCH_HEIGHT = 20
_SWATCH_GAP = 3
_BRUSH_HEIGHT = 30
_METHODS = {"matrix": later("matrix"), "table": later("table")}
_FEWEST_BRUSH_SLOTS = 6
_LETTER_SHARE = 0.4
"""The size of the letter tag in a cell's corner, as a fraction of the cell's side."""
_SMALLEST_LETTERED_CELL = 30


class PiecesPanel(Panel):
    def __init__(self, editor: PieceEditor, ask: Ask, show: Show) -> None:
        self._show = show
        self._editor = editor
        self._ask = ask
        self._cursor: Cell = (1, 1)
        self._moves_pivot = False
        self._properties = Menu(self._property_items, dial_width=style.PROPERTY_DIAL_WIDTH)
        self.grid = Grid(0, 0, 1)
        self._easel = Box(0, 0, 0, 0)
        self._stroke: bool | None = None
        """Whether the current drag fills cells (True) or erases them (False). None when there is no drag."""
        self._stroke_began_with = ""
        self._stroke_at: Cell = (0, 0)
        self.palette = PalettePicker(editor)

    def commands(self) -> list[Command]:
        editor = self._editor
        new = Command("N", tr("New piece"), {"N": self._add})
        palette = Command("L", tr("Pick from a palette"), {"L": self.palette.switch})
        if self.palette.is_open:
            return self.palette.commands()
        if not editor.document.rules.pieces:
            return [new, palette]
        states = [
            Command("S", tr("Next state"), up_and_down("S", lambda step: editor.select_state(editor.state + step))),
            Command("A", tr("Add state"), {"A": editor.add_state}),
            Command("X", tr("Remove state"), {"X": editor.remove_state}),
        ]
        if self._moves_pivot:
            pivot = Command("P", tr("Pivot done"), {"P": self._toggle_pivot, "ESCAPE": self._toggle_pivot})
        else:
            pivot = Command("P", tr("Pivot"), {"P": self._toggle_pivot})
        steady = Command("F", tr("Remove drift") if editor.drifts else tr("Steady it"), {"F": editor.remove_drift})
        color_keys: dict[str, Callable[[], object]] = {"C": self._next_color, "Shift+C": self._type_color}
        if editor.document.rules.match:
            color_keys = up_and_down("C", self._change_brush)
        return [
            Command(tr("Arrows"), tr("Move pivot") if self._moves_pivot else tr("Cursor"), arrows(self._arrow)),
            Command(tr("Space"), tr("Paint"), {"SPACE": self._toggle_at_cursor}),
            new,
            palette,
            Command(tr("Shift+arrows"), tr("Slide"), arrows(self._slide, "Shift+")),
            pivot,
            Command("D", tr("Duplicate"), {"D": editor.duplicate}),
            Command("M", tr("Mirror"), {"M": editor.mirror}),
            Command("Del", tr("Delete"), {"DELETE": editor.delete, "BACKSPACE": editor.delete}),
            piece_switch(editor),
            *(states if editor.piece.method == "table" else []),
            *([steady] if editor.can_be_steadied else []),
            Command("R", "", {"R": self._rename}),
            Command("T", "", {"T": editor.switch_method}),
            Command("C", "", color_keys),
            Command("K", "", up_and_down("K", editor.change_kind)),
            Command("G", "", up_and_down("G", self._weigh)),
            Command("V", tr("Type a weight or formula"), {"V": self._type_weight}),
            Command("W H", "", up_and_down("W", self._widen) | up_and_down("H", self._heighten)),
        ]

    def point(self, x: float, y: float, *, primary: bool, dragging: bool) -> None:
        editor = self._editor
        if not dragging:
            self._stroke = None
        if self.palette.is_open or not editor.document.rules.pieces:
            return
        if self._stroke is None and not self._easel.contains(x, y):
            return
        drawing, (left, bottom) = editor.easel
        cell = self.grid.cell_at(x, y)
        if self._moves_pivot or not primary:
            across, up = self._nearest_pivot(x, y)
            editor.redraw(replace(editor.drawing, pivot=(across - 2 * left, up - 2 * bottom)))
            return
        if not dragging:
            marks = drawing.states[editor.state].marked
            # A drag from a new piece's only cell is meant to draw on, not to erase it.
            self._stroke = not editor.matches_brush(cell) or len(marks) == 1
            self._stroke_began_with = editor.document.text
            self._stroke_at = cell
            self._paint_on(0, 0)
        # A quick drag skips cells, so walk to the pointer. The grid's numbering shifts when the box grows.
        while self._stroke is not None and (cell := self.grid.cell_at(x, y)) != self._stroke_at:
            dx = cell[0] - self._stroke_at[0]
            dy = cell[1] - self._stroke_at[1]
            if abs(dx) >= abs(dy):
                self._paint_on(dx // abs(dx), 0)
            else:
                self._paint_on(0, dy // abs(dy))

    def release(self) -> None:
        self._stroke = None

    def _paint_on(self, dx: int, dy: int) -> None:
        """Take the stroke one cell on. Its grid keeps its place on screen, even if the box grows left or down."""
        editor = self._editor
        x, y = self._stroke_at = self._stroke_at[0] + dx, self._stroke_at[1] + dy
        editor.paint((x, y), bool(self._stroke), same_stroke=editor.document.text != self._stroke_began_with)
        self._cursor = max(0, x), max(0, y)
        if self._stroke:
            self.grid = self.grid.starting_at(max(0, -x), max(0, -y))
            self._stroke_at = self._cursor

    def paint(self, canvas: Canvas, box: Box) -> None:
        left, rest = box.split_page(box.width * _GALLERY_SHARE, box.height * _UPRIGHT_GALLERY_SHARE, style.SECTION_GAP)
        gallery, buttons = left.split_bottom(2 * BUTTON_HEIGHT + style.TILE_GAP, style.GAP)
        paint_gallery(canvas, gallery, self._editor, self._add)
        self._paint_buttons(canvas, buttons)
        if self.palette.is_open:
            self.palette.paint(canvas, rest)
        elif self._editor.document.rules.pieces:
            upper, states = rest.split_bottom(_STATES_HEIGHT, _STATES_GAP)
            easel, properties = upper.split_left(upper.width - _PROPERTIES_WIDTH, style.SECTION_GAP)
            self._paint_properties(canvas, properties)
            paint_states(canvas, states, self._editor)
            self._paint_easel(canvas, easel)  # last, since a stroke may reach over the rest

    def _paint_buttons(self, canvas: Canvas, box: Box) -> None:
        editor = self._editor
        upper, lower = box.rows(2, style.TILE_GAP)
        paint_button(canvas, upper, Button(tr("Pick from a palette"), self.palette.switch, is_lit=self.palette.is_open))
        actions = {tr("Duplicate"): editor.duplicate, tr("Mirror"): editor.mirror, tr("Delete"): editor.delete}
        for (label, action), slot in zip(actions.items(), lower.columns(len(actions), style.TILE_GAP), strict=True):
            paint_button(canvas, slot, Button(label, action))

    def _paint_easel(self, canvas: Canvas, box: Box) -> None:
        editor = self._editor
        drawing, (left, bottom) = editor.easel
        written = editor.drawing
        if self._moves_pivot:
            caption = tr("Click to set the pivot")
        elif drawing.method == "table":
            caption = tr("Click to paint, state {state}", state=editor.state)
        else:
            caption = tr("Click to paint")
        box = paint_caption(canvas, box, caption)
        ring_x = _ring(drawing.width)
        ring_y = _ring(drawing.height)
        columns = drawing.width + 2 * ring_x
        rows = drawing.height + 2 * ring_y
        if self._stroke is None:  # during a stroke the grid stays as it is, so that cells stay under the pointer
            outer = Grid.fitted(canvas.metrics, box, columns, rows, _LARGEST_CELL)
            self._easel = outer.box(0, 0, columns, rows)
            self.grid = outer.starting_at(-ring_x, -ring_y)
        grid = self.grid
        easel = self._easel
        across, down = (round(side / grid.size) for side in (easel.width, easel.height))
        paint_well(canvas, Grid(easel.x, easel.bottom, grid.size), across, down, style.BACKGROUND)
        in_box = grid.starting_at(-left, -bottom)
        canvas.outline(paint_well(canvas, in_box, written.width, written.height, style.PANEL), style.LINE)
        self._paint_cells(canvas, grid, drawing.states[editor.state].marked)
        if not self._moves_pivot:
            canvas.outline(grid.box(*self._cursor_in_reach).inset(style.FRAME), style.TEXT)
        pivot = in_box.box(written.pivot[0] / 2, written.pivot[1] / 2)
        if box.inset(-style.GAP).contains(pivot.center_x, pivot.center_y):
            paint_pivot(canvas, pivot, _MOVING_PIVOT_SIZE if self._moves_pivot else _PIVOT_SIZE)

    def _paint_cells(self, canvas: Canvas, grid: Grid, marked: dict[Cell, str]) -> None:
        editor = self._editor
        rules = editor.document.rules
        Inks(rules, editor.piece, editor.brushes).paint(canvas, grid, marked, state=editor.state)
        if not rules.match or grid.size < _SMALLEST_LETTERED_CELL:
            return
        side = grid.size * _LETTER_SHARE
        for cell, letter in marked.items():
            tag = grid.box(*cell)._replace(width=side, height=side)
            canvas.rect(tag, style.WELL)
            canvas.text(letter, tag.center_x, tag.center_y, style.SMALL, align="center")

    def _paint_properties(self, canvas: Canvas, box: Box) -> None:
        height = len(self._property_items()) * style.PROPERTY_ROW
        rows, rest = paint_caption(canvas, box, tr("This piece")).split_top(height, style.FRAME)
        self._properties.paint(canvas, rows, style.PROPERTY_ROW, focused=False)
        if self._editor.document.rules.match:
            brushes, words = rest.split_top(_BRUSH_HEIGHT, style.GAP)
            self._paint_brushes(canvas, brushes)
            advice = tr("Each letter is dealt a colour of its own. Shift with W, H, G or C goes back.")
        else:
            swatches, words = rest.split_top(_SWATCH_HEIGHT, style.GAP)
            self._paint_swatches(canvas, swatches)
            advice = tr("Shift with W, H or G lowers the number; Shift+C takes any colour.")
        canvas.paragraph(advice + " " + tr("Painting beside the box enlarges it."), words, style.SMALL, style.MUTED)

    def _paint_brushes(self, canvas: Canvas, box: Box) -> None:
        editor = self._editor
        inks = Inks(editor.document.rules, editor.piece, editor.brushes)
        slots = box.columns(max(_FEWEST_BRUSH_SLOTS, len(editor.brushes)), _SWATCH_GAP)
        for index, (letter, slot) in enumerate(zip(editor.brushes, slots, strict=False)):
            color, _ = inks.of(letter)
            canvas.rect(slot, color)
            canvas.text(letter, slot.center_x, slot.center_y, color=style.WELL, align="center", bold=True)
            if letter == editor.brush:
                canvas.outline(slot, style.WHITE, style.FRAME)
            canvas.spot(slot, partial(editor.select_brush, index))

    def _paint_swatches(self, canvas: Canvas, swatches: Box) -> None:
        for color, swatch in zip(SWATCHES, swatches.columns(len(SWATCHES), _SWATCH_GAP), strict=True):
            canvas.rect(swatch, color)
            if color == self._editor.piece.color:
                canvas.outline(swatch, style.WHITE, style.FRAME)
            canvas.spot(swatch, partial(self._editor.set_color, hex_color(color)))

    def _property_items(self) -> list[Item]:
        editor = self._editor
        piece = editor.piece
        drawing = editor.drawing
        color = Item(tr("Colour"), self._type_color, hex_color(piece.color), key="C")
        if editor.document.rules.match:  # a colour-matching game never shows a piece's own colour
            color = Item(tr("Paint with"), value=editor.brush, adjust=self._change_brush, key="C")
        kind = Item(tr("Kind of cell"), value=editor.kind, adjust=editor.change_kind, key="K")
        return [
            Item(tr("Name"), self._rename, piece.name, key="R"),
            Item(tr("Rotates by"), value=tr(_METHODS[piece.method]), adjust=lambda _: editor.switch_method(), key="T"),
            Item(tr("Box width"), value=str(drawing.width), adjust=self._widen, key="W"),
            Item(tr("Box height"), value=str(drawing.height), adjust=self._heighten, key="H"),
            Item(tr("Weight"), self._type_weight, weight_text(piece), self._weigh, key="G"),
            color,
            *([kind] if editor.document.rules.cells else []),
        ]

    @property
    def _cursor_in_reach(self) -> Cell:
        drawing = self._editor.easel.drawing
        x, y = self._cursor
        return _in_reach(x, drawing.width), _in_reach(y, drawing.height)

    def _nearest_pivot(self, x: float, y: float) -> Cell:
        """Return the cell centre or corner that is nearest to a point on screen, measured in half cells."""
        across = (x - self.grid.left) / self.grid.size * 2 - 1
        up = (self.grid.floor - y) / self.grid.size * 2 - 1
        # Centres and corners together form a square grid turned by 45°, so round along the diagonals.
        along = round((across + up) / 2)
        against = round((across - up) / 2)
        return along + against, along - against

    def _add(self) -> None:
        self._editor.add()
        self._cursor = (1, 1)
        self._moves_pivot = self.palette.is_open = False

    def _arrow(self, dx: int, dy: int) -> None:
        if self._moves_pivot:
            self._editor.redraw(self._editor.drawing.pivot_moved(dx, dy))
        else:
            x, y = self._cursor_in_reach
            self._cursor = x + dx, y + dy

    def _toggle_at_cursor(self) -> None:
        editor = self._editor
        cell = self._cursor_in_reach
        editor.paint(cell, not editor.matches_brush(cell))
        self._cursor = max(0, cell[0]), max(0, cell[1])

    def _toggle_pivot(self) -> None:
        self._moves_pivot = not self._moves_pivot

    def _slide(self, dx: int, dy: int) -> None:
        self._editor.redraw(self._editor.drawing.moved(self._editor.state, dx, dy))

    def _widen(self, step: int) -> None:
        self._editor.redraw(self._editor.drawing.resized(step, 0))

    def _heighten(self, step: int) -> None:
        self._editor.redraw(self._editor.drawing.resized(0, step))

    def _weigh(self, step: int) -> None:
        weight = self._editor.piece.weight
        if isinstance(weight, int):
            self._editor.set_weight(weight + step)
        else:
            self._type_weight()

    def _type_weight(self) -> None:
        row = keys.weight_row(self._editor.document, self._editor.piece)
        if field := keys.formula_field(self._editor.document, row):
            self._show(FormulaPrompt(".".join(row.path), row.text, field))

    def _rename(self) -> None:
        self._ask(tr("The piece's name"), self._editor.piece.name, self._editor.rename)

    def _change_brush(self, step: int) -> None:
        editor = self._editor
        editor.select_brush(editor.brushes.index(editor.brush) + step)

    def _next_color(self) -> None:
        color = self._editor.piece.color
        index = SWATCHES.index(color) + 1 if color in SWATCHES else 0
        self._editor.set_color(hex_color(SWATCHES[index % len(SWATCHES)]))

    def _type_color(self) -> None:
        self._ask(
            tr("A colour: #rrggbb, or a name such as tomato"),
            hex_color(self._editor.piece.color),
            self._editor.set_color,
        )


def _ring(size: int) -> int:
    """Return the width of the margin around a piece's box. Painting there enlarges the box, so the largest has none."""
    return 1 if size < MAX_BOX else 0


def _in_reach(at: int, size: int) -> int:
    ring = _ring(size)
    return max(-ring, min(at, size - 1 + ring))
