"""How the game went."""

from typing import TYPE_CHECKING

from ...engine.referee import ENDINGS
from ...play.archive import Outcome
from ...storage.records import Record
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..drawing.plot import Plot
from ..drawing.widgets import Item, paint_caption
from .menu_screen import MenuScreen
from .records import RecordsView, headline
from .replay import ReplayView

if TYPE_CHECKING:
    from .play import PlayView


class ResultsView(MenuScreen):
    def __init__(self, play: "PlayView", outcome: Outcome) -> None:
        self._play = play
        self._session = play.session
        self.outcome = outcome
        items = [Item("Play again", play.restart)]
        if replay := outcome.replay:
            items.append(Item("Watch the replay", lambda: ReplayView(replay, self.show).show()))
        items.append(Item("Records", lambda: RecordsView(self.show, outcome.record.fingerprint).show()))
        super().__init__([*items, Item("Menu", play.leave)], play.leave, {"restart": play.restart})

    def update(self, seconds: float) -> None:
        if self._play.follow_files(seconds) and self._play.live.broken:
            self.window.notify(self._play.live.problems[0].headline)

    def paint(self, canvas: Canvas) -> None:
        game, outcome = self._session.game, self.outcome
        hints = [("↑ ↓", "Choose"), ("Enter", "Select"), ("Esc", "Menu")]
        body = self.paint_page(canvas, "Finished" if game.won else "Game over", hints)
        why = ENDINGS[game.ending] if game.ending else ""
        canvas.text(f"{game.rules.name}  ·  {why}", body.x, body.y, color=style.MUTED, width=body.width)
        left, right = body.split_top(26)[1].split_left(250, 28)
        summary, menu = left.split_bottom(4 * 36, 8)
        self._paint_summary(canvas, summary, outcome)
        self.menu.paint(canvas, menu)
        figures, rest = right.split_top(128, 12)
        pace, clears = rest.split_bottom(104, 12)
        self._paint_figures(canvas, figures)
        self._paint_pace(canvas, pace, outcome.record, outcome.earlier_best)
        self._paint_clears(canvas, clears)

    def _paint_summary(self, canvas: Canvas, box: Box, outcome: Outcome) -> None:
        record, best = outcome.record, outcome.earlier_best
        box = paint_caption(canvas, box, "Time" if record.race and record.won else "Score")
        canvas.text(headline(record), box.x, box.y + 20, style.TITLE, style.ACCENT, bold=True, width=box.width)
        box = box.split_top(48)[1]
        if record.grade:
            box = canvas.paragraph(f"Grade {record.grade}", box, style.LARGE)
        if outcome.rank == 1 and best:
            box = canvas.paragraph("A new record", box, style.LARGE, style.GOOD)
        elif outcome.rank:
            box = canvas.paragraph(f"Number {outcome.rank} in your records" if best else "Your first record here", box)
        if best:
            box = canvas.paragraph(f"Best before: {headline(best)}", box, color=style.MUTED)
        for note in outcome.notes:
            box = canvas.paragraph(note, box.split_top(8)[1], style.SMALL, style.WARNING)

    def _paint_figures(self, canvas: Canvas, box: Box) -> None:
        record, session = self.outcome.record, self._session
        figures = {
            "Time": style.clock(record.seconds),
            "Score": f"{record.score:,}",
            "Lines": f"{record.lines:,}",
            "Level": str(session.game.level),
            "Pieces a second": f"{record.pieces / record.seconds:.2f}" if record.seconds else "–",
            "Keys a piece": f"{session.tally.keys / record.pieces:.2f}" if record.pieces else "–",
            "Finesse faults": f"{session.finesse.faults:,} of {record.pieces:,}",
            "Best combo": str(session.tally.best_combo),
        }
        cards = [card for row in box.rows(2, 4) for card in row.columns(4, 4)]
        for card, (caption, value) in zip(cards, figures.items(), strict=True):
            canvas.rect(card, style.PANEL)
            canvas.text(caption, card.x + 10, card.y + 17, style.SMALL, style.MUTED)
            canvas.text(value, card.x + 10, card.y + 41, style.LARGE, bold=True, width=card.width - 14)

    def _paint_pace(self, canvas: Canvas, box: Box, record: Record, best: Record | None) -> None:
        canvas.rect(box, style.PANEL)
        inner = paint_caption(canvas, box.inset(10), "Lines over time" if record.race else "Score over time")
        runs = [(record, "This game", style.ACCENT), *([(best, "Your best", style.MUTED)] if best else [])]
        lines = [
            [(0.0, 0.0), *((at, done if record.race else score) for at, done, score in run.pace)] for run, *_ in runs
        ]
        longest, highest = (max(1, *(point[axis] for line in lines for point in line)) for axis in (0, 1))
        plot = Plot(inner.split_left(52)[1].split_bottom(18)[0].inset(0, 4), (0, 0), (longest, highest))
        top = (
            f"{highest:,.0f}" if highest < 100_000 else f"{highest / 1000:,.0f}k" if highest < 1e8 else f"{highest:.0e}"
        )
        plot.paint_axes(canvas, lambda seconds: style.clock(seconds, 0), [(0, "0"), (highest, top)])
        x = inner.right
        for line, (_, name, color) in reversed(list(zip(lines, runs, strict=True))):
            plot.paint_steps(canvas, line, color)
            x -= canvas.text(name, x, box.y + 18, style.SMALL, color, align="right") + 16

    def _paint_clears(self, canvas: Canvas, box: Box) -> None:
        canvas.rect(box, style.PANEL)
        inner = paint_caption(canvas, box.inset(10, 8), "Clears")
        clears = self._session.tally.clears.most_common()
        if not clears:
            canvas.paragraph("None this time.", inner, color=style.MUTED)
        if len(clears) > 12:
            clears[11:] = [("Others", sum(count for _, count in clears[11:]))]
        for index, (kind, count) in enumerate(clears):
            column, y = inner.columns(3, 20)[index // 4], inner.y + 7 + index % 4 * 17
            canvas.text(kind, column.x, y, style.SMALL, width=column.width - 26)
            canvas.text(f"{count:,}", column.right, y, style.SMALL, align="right", bold=True)
