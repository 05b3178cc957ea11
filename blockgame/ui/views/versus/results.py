"""How a match went."""

from ....engine.versus.match import SEATS, Match
from ....language import tr
from ....storage.match_file import MatchReplay
from ...destinations import Leave
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import NARROW_WIDTH, Box
from ...drawing.widgets import Item
from ..menu_view import MenuView

_WIDEST = 620
_MENU_WIDTH = 300
_SCORE_HEIGHT = 130
_NAME_MIDDLE = 16
_FIGURE_HEIGHT = 48
_BAR_HEIGHT = 4


class MatchResultsView(MenuView):
    least_width = NARROW_WIDTH

    def __init__(self, match: Match, names: tuple[str, str], replay: MatchReplay, rematch: Leave, leave: Leave) -> None:
        items = [
            Item(tr("Rematch"), rematch),
            Item(tr("Watch the replay"), lambda: self.window.go.replay(replay, self.show)),
            Item(tr("Menu"), leave),
        ]
        super().__init__(items, leave, {"restart": rematch})
        self._match = match
        self._names = names

    def paint(self, canvas: Canvas) -> None:
        hints = [
            ("Enter", tr("Select")),
            (self.window.bindings.key_label("restart"), tr("Rematch")),
            ("Esc", tr("Menu")),
        ]
        body = self.paint_page(canvas, tr("Winner: {name}", name=self._names[self._match.winner or 0]), hints)
        body = body.centered(min(body.width, _WIDEST), body.height)
        score, rest = body.split_top(_SCORE_HEIGHT, style.GAP)
        for seat, side in zip(SEATS, score.columns(len(SEATS)), strict=True):
            color = style.ACCENT if seat == self._match.winner else style.MUTED
            canvas.text(self._names[seat], side.center_x, side.y + _NAME_MIDDLE, style.LARGE, color, align="center")
            wins = str(self._match.wins[seat])
            canvas.text(wins, side.center_x, side.center_y + _NAME_MIDDLE, style.HUGE, color, align="center", bold=True)
        for caption, values in self._figures().items():
            row, rest = rest.split_top(_FIGURE_HEIGHT, style.TILE_GAP)
            _paint_comparison(canvas, row, caption, values)
        menu = rest.below(style.SECTION_GAP)
        self.menu.paint(canvas, menu.centered(_MENU_WIDTH, menu.height))

    def _figures(self) -> dict[str, list[float]]:
        seconds = float(self._match.seconds)
        scores = self._match.scores
        return {
            tr("Attack a minute"): [60 * score.attack / seconds for score in scores],
            tr("Pieces a second"): [score.pieces / seconds for score in scores],
            tr("Attack a piece"): [score.attack / max(1, score.pieces) for score in scores],
        }


def _paint_comparison(canvas: Canvas, row: Box, caption: str, values: list[float]) -> None:
    left, right = values
    canvas.plate(row, style.PANEL)
    inner = row.inset(style.SECTION_GAP, 0)
    canvas.text(f"{left:.2f}", inner.x, row.center_y, style.FIGURE, bold=True)
    canvas.text(caption, row.center_x, row.center_y, color=style.MUTED, align="center")
    canvas.text(f"{right:.2f}", inner.right, row.center_y, style.FIGURE, align="right", bold=True)
    if left or right:
        ours, theirs = row.bottom_strip(_BAR_HEIGHT).split_left(row.width * left / (left + right))
        canvas.rect(ours, style.ACCENT)
        canvas.rect(theirs, style.WARNING)
