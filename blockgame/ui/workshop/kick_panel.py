"""The kick lab's page."""

import itertools
from collections.abc import Callable
from functools import partial

from ...authoring.workshop.kick_lab import Attempt, KickLab
from ...authoring.workshop.pieces import PieceEditor
from ...config.problems import counted
from ...engine.board import Board
from ...engine.shape import Cell, Shape
from ..drawing import style, tiles
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box, Grid
from ..drawing.pieces import paint_well
from ..drawing.widgets import paint_caption
from .panel import Command, arrows, piece_switch, up_and_down

_IN_VIEW = 14
_CARDS = 12
_TURN_KEYS = {"X": "cw", "Z": "ccw", "A": "half"}


class KickPanel:
    def __init__(self, editor: PieceEditor, notify: Callable[[str], None]) -> None:
        self._editor = editor
        self._notify = notify
        self.lab = KickLab(editor)
        self._selected = 0
        self.grid = Grid(0, 0, 1)
        self._well = Box(0, 0, 0, 0)
        self._corner: Cell = (0, 0)
        """The bottom-left cell in view; a large board is seen through a window that follows the piece."""
        self._stroke: bool | None = None
        self._carrying = False

    def commands(self) -> list[Command]:
        lab, rules = self.lab, self._editor.document.rules
        if not rules.pieces:
            return []
        titles = {"cw": "Turn right", "ccw": "Turn left", "half": "Half turn"}
        commands = [
            Command("Arrows", "Move", arrows(lab.move)),
            *(
                Command(key, titles[turn], {key: partial(self._turn, turn)})
                for key, turn in _TURN_KEYS.items()
                if turn in rules.rotation.turns
            ),
            piece_switch(self._editor),
            Command("C", "Clear the stack", {"C": lab.stack.clear}),
        ]
        if lab.turn is None:
            return commands
        return [
            *commands,
            Command("S", "Select next offset", up_and_down("S", self._select_next)),
            Command(
                "Shift+arrows", "Change it", arrows(lambda dx, dy: lab.nudge_offset(self._selected, dx, dy), "Shift+")
            ),
            Command("E", "Earlier", {"E": partial(self._reorder, -1)}),
            Command("L", "Later", {"L": partial(self._reorder, 1)}),
            Command("N", "New offset", {"N": self._add}),
            Command("Del", "Remove", dict.fromkeys(("DELETE", "BACKSPACE"), lambda: lab.remove_offset(self._selected))),
            Command("T", "Save as a test", {"T": self._save_test}),
        ]

    def point(self, x: float, y: float, *, primary: bool, dragging: bool) -> None:
        lab, cell = self.lab, self.grid.cell_at(x, y)
        if not dragging:
            self._stroke, self._carrying = None, False
        if not self._well.contains(x, y) or not self._editor.document.rules.pieces:
            return
        if not dragging:
            self._carrying = not primary or (lab.turn is None and cell in lab.after.cells)
            self._stroke = cell not in lab.stack
        if self._carrying:
            lab.put(cell)
        elif self._stroke is not None:
            lab.paint(cell, self._stroke)

    def paint(self, canvas: Canvas, box: Box) -> None:
        if not self._editor.document.rules.pieces:
            return
        lab, piece = self.lab, self._editor.piece
        left, right = box.split_left(box.width * 0.4, 20)
        self._paint_board(canvas, paint_caption(canvas, left, "Click to paint; right-click to place"))
        if lab.turn is None:
            advice = (
                "Paint a stack, put the piece beside it, and turn it. Each offset that the turn tries is shown here."
            )
            canvas.paragraph(advice, paint_caption(canvas, right, f"Piece {piece.name}"), color=style.MUTED)
            return
        attempts = lab.attempts()
        self._selected = max(0, min(self._selected, len(attempts) - 1))
        right = paint_caption(canvas, right, f"Piece {piece.name}, state {lab.before.state} to {lab.transition.state}")
        words, cards = right.split_top(44)
        canvas.paragraph(self._verdict(attempts), words, color=style.MUTED)
        first = self._selected // _CARDS * _CARDS
        rows = cards.rows(3 if len(attempts) > 8 else 2, 6)
        slots = [slot for row in rows for slot in row.columns(4, 6)]
        for index, (attempt, slot) in enumerate(zip(attempts[first:], slots, strict=False), first):
            self._paint_card(canvas, slot, index, attempt)

    def _verdict(self, attempts: list[Attempt]) -> str:
        table = self._editor.piece.kicks.name
        source = f" Kick table “{table}”, {counted(len(attempts), 'offset')}."
        if self.lab.is_stopped_by_center:
            return "The turn fails by the centre-column rule." + source
        winner = next((number for number, attempt in enumerate(attempts, 1) if attempt.won), None)
        return (f"Offset {winner} is the first that fits." if winner else "No offset fits, so the turn fails.") + source

    def _paint_board(self, canvas: Canvas, box: Box) -> None:
        lab, board, color = self.lab, self.lab.board, self._editor.piece.color
        after, reach = lab.after, max(_IN_VIEW, min(24, self._editor.piece.span + 4))
        columns, rows = min(board.width, reach), min(board.ceiling, reach)
        around = Shape.from_cells(after.cells)
        self._corner = left, bottom = (
            max(
                0,
                min(self._corner[0], around.left - 1, board.width - columns),
                min(around.right + 2, board.width) - columns,
            ),
            max(
                0,
                min(self._corner[1], around.bottom - 1, board.ceiling - rows),
                min(around.top + 2, board.ceiling) - rows,
            ),
        )
        outer = Grid.fitted(canvas.metrics, box.inset(2), columns, rows)
        self._well, self.grid = paint_well(canvas, outer, columns, rows), outer.starting_at(left, bottom)
        canvas.outline(self._well, style.LINE, 2)
        in_view = set(itertools.product(range(left, left + columns), range(bottom, bottom + rows)))
        canvas.cells(self.grid, sorted(in_view & lab.stack), style.GARBAGE)
        canvas.cells(self.grid, filter(in_view.__contains__, lab.before.cells), color, tiles.HOLLOW, 0.7)
        canvas.cells(self.grid, filter(in_view.__contains__, after.cells), color)

    def _paint_card(self, canvas: Canvas, card: Box, index: int, attempt: Attempt) -> None:
        canvas.rect(card, style.PANEL)
        if index == self._selected:
            canvas.outline(card, style.ACCENT)
        canvas.spot(card, partial(setattr, self, "_selected", index))
        verdict, color = ("fits", style.GOOD) if attempt.won else ("blocked", style.DANGER)
        if not attempt.tried:
            verdict, color = "not tried", style.MUTED
        inner = card.inset(6)
        canvas.text(f"{index + 1}.  {list(attempt.offset)}", inner.x, inner.y + 8, bold=True, width=inner.width)
        canvas.text(verdict, inner.x, inner.bottom - 7, style.SMALL, color)
        self._paint_attempt(canvas, inner.inset(0, 20), self.lab.board, attempt)

    def _paint_attempt(self, canvas: Canvas, box: Box, board: Board, attempt: Attempt) -> None:
        start = self.lab.before.cells
        around = Shape.from_cells([*attempt.cells, *start])
        xs, ys = range(around.left - 1, around.right + 2), range(around.bottom - 1, around.top + 2)
        outer = Grid.fitted(canvas.metrics, box, len(xs), len(ys), 18)
        paint_well(canvas, outer, len(xs), len(ys))
        grid, color = outer.starting_at(xs[0], ys[0]), self._editor.piece.color
        canvas.cells(grid, filter(board.blocked, itertools.product(xs, ys)), style.GARBAGE, opacity=0.6)
        canvas.cells(grid, start, color, tiles.HOLLOW, 0.5)
        canvas.cells(grid, attempt.cells, color, opacity=1 if attempt.tried else 0.35)
        for cell in attempt.blocked_by if attempt.tried else ():
            # A cross as well as red, for the piece may be red itself.
            mark = grid.box(*cell)
            canvas.rect(mark, style.DANGER)
            mark = mark.inset(grid.size / 4)
            canvas.line([(mark.x, mark.y), (mark.right, mark.bottom)], style.WHITE, 1.5)
            canvas.line([(mark.x, mark.bottom), (mark.right, mark.y)], style.WHITE, 1.5)

    def _turn(self, turn: str) -> None:
        self.lab.try_turn(turn)
        self._selected = next((index for index, attempt in enumerate(self.lab.attempts()) if attempt.won), 0)

    def _select_next(self, step: int) -> None:
        self._selected = (self._selected + step) % max(1, len(self.lab.transition.kicks))

    def _reorder(self, step: int) -> None:
        self.lab.move_offset(self._selected, self._selected + step)
        self._selected += step

    def _add(self) -> None:
        self.lab.add_offset(self._selected + 1)
        self._selected += 1

    def _save_test(self) -> None:
        self.lab.save_test()
        self._notify("Added as a [[tests]] entry.")
