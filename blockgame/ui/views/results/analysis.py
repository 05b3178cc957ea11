"""The analysis of a finished game: its split times against the best, and its most frequent finesse faults."""

from ....engine.rules.clock_text import clock
from ....language import tr
from ....play.advice import names_text
from ....play.results.archive import Outcome
from ....play.results.finesse import Fault
from ....play.results.splits import splits_of
from ....play.run import Run
from ...drawing import style, tiles
from ...drawing.canvas import Canvas
from ...drawing.geometry import NARROW_WIDTH, Box, Grid
from ...drawing.widgets import Hint, paint_caption
from ...input.navigation import Nav
from ...panels.table import ROW_HEIGHT, paint_row
from ..base import BaseView

_MOST_FAULTS = 3
_FAULT_HEIGHT = 84
_PICTURE_WIDTH = 130
_PICTURE_ROWS = 4


class AnalysisView(BaseView):
    least_width = NARROW_WIDTH

    def __init__(self, run: Run, outcome: Outcome) -> None:
        super().__init__()
        self._rules = run.game.rules
        self._faults = run.finesse.most_frequent(_MOST_FAULTS)
        self._splits = splits_of(outcome.record)
        self._races_ghost = run.ghost is not None
        rival = run.ghost or outcome.earlier_best
        self._rival_splits = {split.lines: split for split in splits_of(rival)} if rival else {}
        self._first_shown = 0

    def navigate(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self.leave()
        elif nav is Nav.ACCEPT and self._faults:
            from ..practice import PracticeView  # slow to import

            self.window.push(PracticeView(self._rules, faults=[fault for fault, _ in self._faults]))
        elif nav in (Nav.UP, Nav.DOWN):
            self._first_shown += 1 if nav is Nav.DOWN else -1

    def paint(self, canvas: Canvas) -> None:
        hints: list[Hint] = [("↑ ↓", tr("Scroll")), ("Esc", tr("Back"), self.leave)]
        if self._faults:
            hints.insert(0, ("Enter", tr("Drill these faults"), lambda: self.navigate(Nav.ACCEPT)))
        body = self.paint_page(canvas, tr("Splits and finesse"), hints)
        splits, faults = body.split_page(body.width / 2, body.height / 2, style.GUTTER)
        caption = tr("Each ten matches") if self._rules.match else tr("Each ten lines")
        self._paint_splits(canvas, paint_caption(canvas, splits, caption))
        faults = paint_caption(canvas, faults, tr("Most frequent finesse faults"))
        if not self._faults:
            canvas.paragraph(tr("No key was wasted."), faults, color=style.GOOD)
        for fault, count in self._faults:
            card, faults = faults.split_top(_FAULT_HEIGHT, style.GAP)
            self._paint_fault(canvas, card, fault, count)

    def _paint_splits(self, canvas: Canvas, box: Box) -> None:
        if not self._splits:
            canvas.paragraph(tr("This game ended before its first split."), box, color=style.MUTED)
            return
        counted = tr("Matches") if self._rules.match else tr("Lines")
        rival = tr("To beat") if self._races_ghost else tr("Your best")
        box = paint_row(canvas, box, [counted, tr("Time"), tr("Split"), rival, tr("Gap")], is_heading=True)
        room = int(box.height // ROW_HEIGHT)
        self._first_shown = max(0, min(self._first_shown, len(self._splits) - room))
        for split in self._splits[self._first_shown :][:room]:
            texts = [str(split.lines), clock(split.at), f"{split.seconds:.2f}", "–", "–"]
            colors = [style.TEXT, style.TEXT, style.TEXT, style.MUTED, style.MUTED]
            if other := self._rival_splits.get(split.lines):
                gap = round(split.seconds, 2) - round(other.seconds, 2)
                texts[-2:] = f"{other.seconds:.2f}", f"{gap:+.2f}"
                colors[-1] = style.GOOD if gap <= 0 else style.DANGER
            box = paint_row(canvas, box, texts, colors)

    def _paint_fault(self, canvas: Canvas, card: Box, fault: Fault, count: int) -> None:
        canvas.plate(card, style.PANEL)
        picture, words = card.inset(style.GAP).split_left(_PICTURE_WIDTH, style.WIDE_GAP)
        columns = self._rules.board.width
        rows = max(_PICTURE_ROWS, fault.shape.height)
        grid = Grid.fitted(canvas.metrics, picture, columns, rows)
        canvas.rect(grid.box(0, 0, columns, rows), style.WELL)
        canvas.cells(grid, [(x, 0) for x in range(columns)], style.LINE, tiles.HOLLOW)
        canvas.cells(grid, fault.shape.at(0, 0), self._rules.pieces_by_name[fault.piece].color)
        words = paint_caption(canvas, words, f"{fault.piece}  × {count}", style.TEXT)
        canvas.paragraph(tr("The shortest way: {shortest}.", shortest=names_text(fault.inputs)), words, style.SMALL)
