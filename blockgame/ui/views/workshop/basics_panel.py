"""The workshop's Basics page: the name, the pieces, the board, the speed and the goal."""

from collections.abc import Callable
from functools import partial

from ....authoring.workshop import basics, world
from ....authoring.workshop.document import Document
from ....language import tr
from ...drawing import style, tiles
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box, Grid
from ...drawing.pieces import LARGEST_CELL, paint_piece_in, paint_well
from ...drawing.widgets import Item, Menu, paint_caption
from ...input.navigation import Nav
from .panel import Ask, Command, Panel

_ROWS_SHARE = 0.48
_DIAL_WIDTH = 190
_NOTE_HEIGHT = 60
_MOST_PIECES = 36
_LARGEST_SLOT = 64


class BasicsPanel(Panel):
    def __init__(self, document: Document, ask: Ask, draw_pieces: Callable[[], None]) -> None:
        self._document = document
        self._ask = ask
        self._draw_pieces = draw_pieces
        self._sets = basics.piece_sets(document)
        self.rows = Menu(self._items, dial_width=_DIAL_WIDTH)

    def commands(self) -> list[Command]:
        def moves(*navs: Nav) -> dict[str, Callable[[], object]]:
            return {nav.name: partial(self.rows.navigate, nav) for nav in navs}

        return [
            Command("↑ ↓ ← →", tr("Choose and change"), moves(Nav.UP, Nav.DOWN, Nav.LEFT, Nav.RIGHT)),
            Command(tr("Space"), tr("Select"), {"SPACE": partial(self.rows.navigate, Nav.ACCEPT)}),
        ]

    def paint(self, canvas: Canvas, box: Box) -> None:
        left, right = box.split_left(box.width * _ROWS_SHARE, style.WIDE_GUTTER)
        rows, note = left.split_bottom(_NOTE_HEIGHT, style.GAP)
        self.rows.paint(canvas, rows)
        if item := self.rows.selected:
            canvas.paragraph(item.note, note, color=style.MUTED)
        well, pieces = right.columns(2, style.NARROW_GUTTER)
        board = self._document.rules.board
        well = paint_caption(canvas, well, tr("Board  {width} × {height}", width=board.width, height=board.height))
        grid = Grid.fitted(canvas.metrics, well.inset(style.FRAME), board.width, board.height, LARGEST_CELL)
        canvas.outline(paint_well(canvas, grid, board.width, board.height), style.LINE, style.FRAME)
        self._paint_pieces(canvas, pieces)

    def _paint_pieces(self, canvas: Canvas, box: Box) -> None:
        rules = self._document.rules
        box = paint_caption(canvas, box, tr("Pieces  {count}", count=len(rules.pieces)))
        shown = rules.pieces[:_MOST_PIECES]
        palette = tiles.Palette(rules, patterns=False, theme=rules.theme)
        longest = max((max(piece.states[0].width, piece.states[0].height) for piece in shown), default=1)
        for piece, slot in zip(shown, box.tiled(len(shown), style.TILE_GAP, _LARGEST_SLOT), strict=True):
            canvas.plate(slot, style.PANEL)
            paint_piece_in(canvas, slot, rules.sample(piece), palette, slot.width / (longest + 1))
            canvas.spot(slot, self._draw_pieces)

    def _items(self) -> list[Item]:
        document = self._document
        title = document.loaded.stack.named[0].title
        rename = partial(self._ask, tr("Name"), title, partial(basics.set_name, document))
        speed = basics.speed(document)
        return [
            Item(tr("Name"), rename, title, note=tr("What the menu calls it. Space or a click changes it.")),
            *self._piece_items(),
            self._size_item(tr("Width"), "width", style.WIDE_GAP),
            self._size_item(tr("Height"), "height", 0),
            Item(
                tr("Speed"),
                value=tr(speed.label) if speed else tr("Its own curve"),
                adjust=partial(basics.step_speed, document),
                note=tr("How fast pieces fall. The page “Board and gravity” sets it level by level."),
                gap_above=style.WIDE_GAP,
            ),
            *self._goal_items(),
        ]

    def _piece_items(self) -> list[Item]:
        document = self._document
        note = tr("Draw new pieces, or change these.")
        draw = Item(tr("Draw pieces"), self._draw_pieces, "›", note=note)
        if document.own.get("kind") == "pieces":  # a piece set does not extend another set, so offer no choice
            return [draw]
        chosen = basics.piece_set(document, list(self._sets))
        choose = Item(
            tr("Pieces"),
            value=self._sets[chosen] if chosen else tr("As usual"),
            adjust=partial(basics.step_piece_set, document, list(self._sets)),
            note=tr("A set to start from."),
            gap_above=style.WIDE_GAP,
        )
        return [choose, draw]

    def _size_item(self, label: str, key: str, gap_above: float) -> Item:
        cells = getattr(self._document.rules.board, key)
        return Item(
            label,
            value=str(cells),
            adjust=lambda step: world.set_board(self._document, key, cells + step),
            note=tr("The board's size, in cells."),
            gap_above=gap_above,
        )

    def _goal_items(self) -> list[Item]:
        document = self._document
        goal = basics.goal(document)
        note = tr("What wins the game. The page “Rules” has other goals, and medals.")
        value = tr(goal.label) if goal else tr("As usual")
        items = [Item(tr("Goal"), None, value, partial(basics.step_goal, document), note, gap_above=style.WIDE_GAP)]
        if goal:
            amount = f"{float(document.own['goal'][goal.key]):,.10g}"
            items.append(Item(tr(goal.unit), None, amount, partial(basics.step_amount, document, goal), note))
        return items
