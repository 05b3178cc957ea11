"""The workshop's kick lab, which shows each kick that a rotation tries."""

import itertools
from collections.abc import Callable
from functools import partial

from ....authoring.workshop.kick_lab import KEY_VARIABLES, Attempt, KickLab
from ....authoring.workshop.pieces import PieceEditor
from ....engine.board.board import Board
from ....engine.rules.shape import Cell, Shape
from ....language import tr
from ....play.advice import INPUT_NAMES
from ...drawing import style, tiles
from ...drawing.buttons import Button, paint_buttons
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box, Grid
from ...drawing.pieces import paint_well
from ...drawing.widgets import paint_caption
from .inks import Inks
from .panel import Command, Panel, arrows, piece_switch, up_and_down

_FEWEST_CELLS_IN_VIEW = 14
_MOST_CELLS_IN_VIEW = 24
_CELLS_AROUND_PIECE = 2
_BOARD_SHARE = 0.4
_BOARD_BUTTONS_HEIGHT = 56
_VERDICT_HEIGHT = 40
_CONDITION_HEIGHT = 58

_CARD_COLUMNS = 4
_FEWEST_CARD_ROWS = 2
_MOST_CARD_ROWS = 3
_CARDS = _CARD_COLUMNS * _MOST_CARD_ROWS
_CARD_TEXT_HEIGHT = 20
_CARD_VERDICT_MIDDLE = 7
_LARGEST_CARD_CELL = 18
_CROSS_THICKNESS = 1.5
_ASKED_INSET = 0.3

_BEFORE_OPACITY = 0.7
_CARD_STACK_OPACITY = 0.6
_CARD_BEFORE_OPACITY = 0.5
_UNTRIED_OPACITY = 0.35

_TURN_KEYS = {"X": "cw", "Z": "ccw", "A": "half"}
_ARROW_SIGNS = {"←": (-1, 0), "→": (1, 0), "↑": (0, 1), "↓": (0, -1)}


class KickPanel(Panel):
    def __init__(self, editor: PieceEditor, notify: Callable[[str], None]) -> None:
        self._editor = editor
        self._notify = notify
        self.lab = KickLab(editor)
        self._cursor = 0
        self.grid = Grid(0, 0, 1)
        self._well = Box(0, 0, 0, 0)
        self._corner: Cell = (0, 0)
        """The bottom-left cell in view. Only part of a large board is shown, and it scrolls to follow the piece."""
        self._stroke: bool | None = None
        self._carrying = False

    def commands(self) -> list[Command]:
        lab = self.lab
        rules = self._editor.document.rules
        if not rules.pieces:
            return []
        commands = [
            Command(tr("Arrows"), tr("Move"), arrows(lab.move)),
            *self._turn_commands(),
            piece_switch(self._editor),
            Command("C", tr("Clear the stack"), {"C": lab.stack.clear}),
        ]
        if lab.reads(*KEY_VARIABLES):
            held = tr(" and ").join(tr(INPUT_NAMES[button]) for button in lab.held) or tr("no key")
            commands.append(Command("H", tr("Held: {held}", held=held), {"H": lab.hold_next_keys}))
        if lab.reads("climbs"):
            commands.append(Command("U", tr("Upward kicks taken: {climbs}", climbs=lab.climbs), {"U": lab.count_climb}))
        if lab.turn is None:
            return commands
        return [
            *commands,
            Command("S", tr("Select next offset"), up_and_down("S", self._select_next)),
            Command(
                tr("Shift+arrows"),
                tr("Change it"),
                arrows(lambda dx, dy: lab.nudge_offset(self._selected, dx, dy), "Shift+"),
            ),
            *self._offset_commands(),
        ]

    def _turn_commands(self) -> list[Command]:
        titles = {"cw": tr("Rotate right"), "ccw": tr("Rotate left"), "half": tr("180")}
        return [
            Command(key, titles[turn], {key: partial(self._turn, turn)})
            for key, turn in _TURN_KEYS.items()
            if turn in self._editor.document.rules.rotation.turns
        ]

    def _offset_commands(self) -> list[Command]:
        lab = self.lab
        remove: Callable[[], object] = partial(lab.remove_offset, self._selected)
        commands = [
            Command("E", tr("Earlier"), {"E": partial(self._reorder, -1)}),
            Command("L", tr("Later"), {"L": partial(self._reorder, 1)}),
            Command("N", tr("New offset"), {"N": self._add}),
            Command("Del", tr("Remove"), dict.fromkeys(("DELETE", "BACKSPACE"), remove)),
        ]
        if lab.mirrored_key != lab.key:
            commands.append(Command("M", tr("Mirror to {key}", key=lab.mirrored_key), {"M": self._mirror}))
        if lab.reversed_key != lab.key:
            commands.append(Command("R", tr("Reverse to {key}", key=lab.reversed_key), {"R": self._reverse}))
        return [*commands, Command("T", tr("Save as a test"), {"T": self._save_test})]

    def point(self, x: float, y: float, *, primary: bool, dragging: bool) -> None:
        lab = self.lab
        cell = self.grid.cell_at(x, y)
        if not dragging:
            self._stroke = None
            self._carrying = False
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
        lab = self.lab
        piece = self._editor.piece
        left, right = box.split_page(box.width * _BOARD_SHARE, box.height * _BOARD_SHARE, style.NARROW_GUTTER)
        left, buttons = left.split_bottom(_BOARD_BUTTONS_HEIGHT, style.GAP)
        others = [
            Button(tr("Other piece"), lambda: self._editor.select(self._editor.index + 1)),
            Button(tr("Clear the stack"), lab.stack.clear),
        ]
        paint_buttons(canvas, buttons, [*_buttons(self._turn_commands()), *others])
        self._paint_board(canvas, paint_caption(canvas, left, tr("Click to paint; right-click to place")))
        if lab.turn is None:
            advice = tr("Paint a stack, put the piece beside it, and rotate it. Each kick that it tries is shown here.")
            canvas.paragraph(
                advice, paint_caption(canvas, right, tr("Piece {name}", name=piece.name)), color=style.MUTED
            )
            return
        attempts = lab.attempts()
        right = paint_caption(
            canvas,
            right,
            tr(
                "Piece {name}, state {before} to {after}",
                name=piece.name,
                before=lab.before.orientation,
                after=lab.transition.orientation,
            ),
        )
        words, cards = right.split_top(_VERDICT_HEIGHT)
        canvas.paragraph(self._verdict(attempts), words, color=style.MUTED)
        if lab.transition.is_conditional:
            words, cards = cards.split_top(_CONDITION_HEIGHT)
            canvas.paragraph(self._about_condition(attempts[self._selected]), words, style.SMALL)
        nudges = [Button(sign, partial(lab.nudge_offset, self._selected, *step)) for sign, step in _ARROW_SIGNS.items()]
        cards = paint_buttons(canvas, cards, [*nudges, *_buttons(self._offset_commands())])
        first = self._selected // _CARDS * _CARDS
        few = len(attempts) <= _FEWEST_CARD_ROWS * _CARD_COLUMNS
        slots = cards.table(_FEWEST_CARD_ROWS if few else _MOST_CARD_ROWS, _CARD_COLUMNS, style.SMALL_GAP)
        for index, (attempt, slot) in enumerate(zip(attempts[first:], slots, strict=False), first):
            self._paint_card(canvas, slot, index, attempt)

    @property
    def _selected(self) -> int:
        """The index of the selected kick offset, kept in range: an undo or another turn may shorten the list."""
        return max(0, min(self._cursor, len(self.lab.transition.kicks) - 1))

    @property
    def _inks(self) -> Inks:
        return Inks(self._editor.document.rules, self._editor.piece)

    def _select(self, index: int) -> None:
        self._cursor = index

    def _verdict(self, attempts: list[Attempt]) -> str:
        table = self._editor.piece.kicks.name
        source = " " + tr("Kick table “{table}”, offsets: {count}.", table=table, count=len(attempts))
        if self.lab.is_stopped_by_center:
            return tr("The rotation fails by the centre-column rule.") + source
        for number, attempt in enumerate(attempts, 1):
            if attempt.won:
                return tr("Offset {number} is the first that fits.", number=number) + source
        return tr("No offset fits, so the rotation fails.") + source

    def _about_condition(self, attempt: Attempt) -> str:
        number = self._selected + 1
        if attempt.condition is None:
            return tr("Offset {number} has no condition. Select one that is marked “if” to see its own.", number=number)
        formula = attempt.condition.formula.text
        if attempt.passed_over:
            need = tr("Offset {number} was passed over. It needs “{formula}”.", number=number, formula=formula)
        else:
            need = tr("Offset {number} needs “{formula}”.", number=number, formula=formula)
        answers = [
            tr("{question} is {value}", question=question, value=value)
            for question, value in self.lab.answers(attempt.condition).items()
        ]
        return tr("{need} Here {answers}.", need=need, answers="; ".join(answers)) if answers else need

    def _paint_board(self, canvas: Canvas, box: Box) -> None:
        lab = self.lab
        board = lab.board
        after = lab.after
        color = self._editor.piece.color
        reach = self._editor.piece.span + 2 * _CELLS_AROUND_PIECE
        reach = max(_FEWEST_CELLS_IN_VIEW, min(reach, _MOST_CELLS_IN_VIEW))
        columns = min(board.width, reach)
        rows = min(board.ceiling, reach)
        around = Shape.from_cells(after.cells)
        left = _scrolled(self._corner[0], around.left, around.right, columns, board.width)
        bottom = _scrolled(self._corner[1], around.bottom, around.top, rows, board.ceiling)
        self._corner = left, bottom
        outer = Grid.fitted(canvas.metrics, box.inset(style.FRAME), columns, rows)
        self.grid = outer.starting_at(left, bottom)
        self._well = paint_well(canvas, outer, columns, rows)
        canvas.outline(self._well, style.LINE, style.FRAME)
        in_view = set(itertools.product(range(left, left + columns), range(bottom, bottom + rows)))
        canvas.cells(self.grid, sorted(in_view & lab.stack), style.GARBAGE)
        canvas.cells(self.grid, in_view.intersection(lab.before.cells), color, tiles.HOLLOW, _BEFORE_OPACITY)
        marked = after.shape.moved(after.x, after.y).marked
        self._inks.paint(canvas, self.grid, {cell: mark for cell, mark in marked.items() if cell in in_view})

    def _paint_card(self, canvas: Canvas, card: Box, index: int, attempt: Attempt) -> None:
        canvas.rect(card, style.PANEL)
        if index == self._selected:
            canvas.outline(card, style.ACCENT)
        canvas.spot(card, partial(self._select, index))
        if attempt.passed_over:
            verdict, color = tr("passed over"), style.ACCENT
        elif not attempt.tried:
            verdict, color = tr("not tried"), style.MUTED
        elif attempt.won:
            verdict, color = tr("fits"), style.GOOD
        else:
            verdict, color = tr("blocked"), style.DANGER
        inner = card.inset(style.SMALL_GAP)
        title = f"{index + 1}.  {list(attempt.offset)}"
        if attempt.condition:
            title += "  if"
        canvas.text(title, inner.x, inner.y + style.CAPTION_MIDDLE, bold=True, width=inner.width)
        canvas.text(verdict, inner.x, inner.bottom - _CARD_VERDICT_MIDDLE, style.SMALL, color)
        self._paint_attempt(canvas, inner.inset(0, _CARD_TEXT_HEIGHT), self.lab.board, attempt)

    def _paint_attempt(self, canvas: Canvas, box: Box, board: Board, attempt: Attempt) -> None:
        start = self.lab.before.cells
        asked = self.lab.cells_asked_about(attempt.condition)
        around = Shape.from_cells([*attempt.cells, *start, *asked])
        xs = range(around.left - 1, around.right + 2)
        ys = range(around.bottom - 1, around.top + 2)
        outer = Grid.fitted(canvas.metrics, box, len(xs), len(ys), _LARGEST_CARD_CELL)
        paint_well(canvas, outer, len(xs), len(ys))
        grid = outer.starting_at(xs[0], ys[0])
        color = self._editor.piece.color
        canvas.cells(grid, filter(board.blocked, itertools.product(xs, ys)), style.GARBAGE, opacity=_CARD_STACK_OPACITY)
        canvas.cells(grid, start, color, tiles.HOLLOW, _CARD_BEFORE_OPACITY)
        marked = dict(zip(attempt.cells, self.lab.transition.shape.marked.values(), strict=True))
        self._inks.paint(canvas, grid, marked, 1 if attempt.tried else _UNTRIED_OPACITY)
        for cell in asked:
            canvas.outline(grid.box(*cell).inset(grid.size * _ASKED_INSET), style.WHITE)
        if not attempt.tried:
            return
        for cell in attempt.blocked_by:
            # Draw a cross as well as red, since the piece may itself be red.
            mark = grid.box(*cell)
            canvas.rect(mark, style.DANGER)
            mark = mark.inset(grid.size / 4)
            canvas.line([(mark.x, mark.y), (mark.right, mark.bottom)], style.WHITE, _CROSS_THICKNESS)
            canvas.line([(mark.x, mark.bottom), (mark.right, mark.y)], style.WHITE, _CROSS_THICKNESS)

    def _turn(self, turn: str) -> None:
        self.lab.try_turn(turn)
        self._cursor = next((index for index, attempt in enumerate(self.lab.attempts()) if attempt.won), 0)

    def _select_next(self, step: int) -> None:
        self._cursor = (self._selected + step) % max(1, len(self.lab.transition.kicks))

    def _reorder(self, step: int) -> None:
        target = self._selected + step
        self.lab.move_offset(self._selected, target)
        self._cursor = target

    def _add(self) -> None:
        target = self._selected + 1
        self.lab.add_offset(target)
        self._cursor = target

    def _mirror(self) -> None:
        self.lab.copy_mirrored()
        self._notify(tr("{key} now has these offsets, with left and right swapped.", key=self.lab.mirrored_key))

    def _reverse(self) -> None:
        self.lab.copy_reversed()
        self._notify(tr("{key} now has the opposite of each offset.", key=self.lab.reversed_key))

    def _save_test(self) -> None:
        self.lab.save_test()
        self._notify(tr("Added as a [[tests]] entry."))


def _buttons(commands: list[Command]) -> list[Button]:
    return [Button(command.meaning, next(iter(command.keys.values()))) for command in commands]


def _scrolled(start: int, first: int, last: int, in_view: int, total: int) -> int:
    """Return the scroll position on one axis, moved just enough to show `first` to `last` and a cell either side."""
    latest = min(first - 1, total - in_view)
    earliest = min(last + 2, total) - in_view
    return max(0, earliest, min(start, latest))
