"""The page on which the starting board, and the guide, are painted."""

from functools import partial

from ....authoring.workshop import pictures
from ....authoring.workshop.document import Document
from ....engine.board.board import Block
from ....engine.rules.declare import Color
from ....engine.steps.stacking import as_marked
from ....language import later, tr
from ...drawing import style, tiles
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box, Grid
from ...drawing.pieces import paint_well
from ...drawing.widgets import paint_caption
from ...field.guide import paint_guide
from .panel import Command, Panel, arrows

_SIDE_WIDTH = 200
_SWATCH = 30
_SWATCHES_HEIGHT = 150
_LARGEST_CELL = 40
_CAPTIONS = {"start": later("Painting the starting board"), "guide": later("Painting the guide")}
_ADVICE = later(
    "Click or drag to paint; the right button erases. The goal and the order of the pieces are under Rules."
)
_NOT_A_GAME = later("This file is not a game, so what you paint here goes onto any game that it is used on.")


class StartPanel(Panel):
    def __init__(self, document: Document) -> None:
        self._document = document
        self._which: pictures.Which = "start"
        self._brush = 0
        self._cursor = (0, 0)
        self._erases = False
        self._stroke_began_with = ""
        self.grid = Grid(0, 0, 1)

    def commands(self) -> list[Command]:
        other = tr("Paint the guide") if self._which == "start" else tr("Paint the starting board")
        return [
            Command("← → ↑ ↓", tr("Move"), arrows(self._move)),
            Command(tr("Space"), tr("Paint or erase"), {"SPACE": partial(self._paint_at_cursor, primary=True)}),
            Command("C", tr("Next colour"), {"C": lambda: self._choose(self._brush + 1)}),
            Command("G", other, {"G": self._switch_picture}),
        ]

    def point(self, x: float, y: float, *, primary: bool, dragging: bool) -> None:
        board = self._document.rules.board
        column, row = self.grid.cell_at(x, y)
        if 0 <= column < board.width and 0 <= row < board.height:
            self._cursor = column, row
            self._paint_at_cursor(primary=primary, dragging=dragging)

    def paint(self, canvas: Canvas, box: Box) -> None:
        rules = self._document.rules
        palette = tiles.Palette(rules, patterns=False)
        side, room = box.split_left(_SIDE_WIDTH, style.GUTTER)
        swatches, advice = paint_caption(canvas, side, tr(_CAPTIONS[self._which])).split_top(
            _SWATCHES_HEIGHT, style.GAP
        )
        letters = pictures.letters(rules)
        for index, swatch in enumerate(swatches.tiled(len(letters), style.SMALL_GAP, _SWATCH)):
            color, tile = self._color_and_tile(palette, letters[index])
            if tile.overlay:
                canvas.tile(swatch, Grid(0, 0, swatch.width), color, tile)
            else:
                canvas.rect(swatch, color)
                middle = swatch.center_x, swatch.center_y
                canvas.text(letters[index], *middle, color=style.WELL, align="center", bold=True)
            canvas.spot(swatch, partial(self._choose, index))
            if letters[index] == self._letter:
                canvas.outline(swatch, style.WHITE, style.FRAME)
        advice = canvas.paragraph(tr(_ADVICE), advice, style.SMALL, style.MUTED)
        if self._document.loaded.stack.named[0].header.kind != "game":
            canvas.paragraph(tr(_NOT_A_GAME), advice.below(style.GAP), style.SMALL, style.WARNING)
        board = rules.board
        self.grid = Grid.fitted(canvas.metrics, room.inset(style.FRAME), board.width, board.height, _LARGEST_CELL)
        canvas.outline(paint_well(canvas, self.grid, board.width, board.height), style.LINE, style.FRAME)
        if board.guide:
            paint_guide(canvas, self.grid, palette, rules, board.guide)
        for cell, mark in pictures.marks_of(rules, "start").items():
            canvas.cells(self.grid, [cell], *self._color_and_tile(palette, mark))
        canvas.outline(self.grid.box(*self._cursor), style.WHITE)

    def _color_and_tile(self, palette: tiles.Palette, mark: str) -> tuple[Color, tiles.Tile]:
        rules = self._document.rules
        if mark in rules.kinds.by_mark:
            return palette.of_block(as_marked(rules, Block(), mark))
        if rules.match:
            return palette.of(None, mark)
        return palette.of(mark if mark in rules.pieces_by_name else None)

    @property
    def _letter(self) -> str:
        letters = pictures.letters(self._document.rules)
        return letters[self._brush % len(letters)]

    def _choose(self, brush: int) -> None:
        self._brush = brush

    def _switch_picture(self) -> None:
        self._which = "guide" if self._which == "start" else "start"

    def _move(self, across: int, up: int) -> None:
        board = self._document.rules.board
        x, y = self._cursor
        self._cursor = (x + across) % board.width, (y + up) % board.height

    def _paint_at_cursor(self, *, primary: bool, dragging: bool = False) -> None:
        document = self._document
        if not dragging:
            there = pictures.marks_of(document.rules, self._which).get(self._cursor)
            self._erases = not primary or there == self._letter
            self._stroke_began_with = document.text
        letter = None if self._erases else self._letter
        pictures.paint(
            document, self._which, self._cursor, letter, same_stroke=document.text != self._stroke_began_with
        )
