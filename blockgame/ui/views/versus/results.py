"""The results of a match: the two sides of a duel compared, or a ranking of a larger match's players."""

from collections.abc import Callable, Sequence

from ....language import tr
from ....play.versus.lineup import shown_names
from ....play.versus.round_stats import MatchWithStats
from ....storage.replay import Replay
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import NARROW_WIDTH, Box
from ...drawing.widgets import Item
from ...window import GameWindow
from ..menu_view import MenuView
from ..replay import ReplayView
from ..review.view import ReviewView
from . import hud
from .standings import paint_standings, race_stats, stats_of

_WIDEST = 620
_MENU_WIDTH = 300
_MENU_HEIGHT = 4 * style.ROW
_SCORE_HEIGHT = 118
_NAME_MIDDLE = 16
_STAT_HEIGHT = 38
_BAR_HEIGHT = 4


class MatchResultsView(MenuView):
    least_width = NARROW_WIDTH

    def __init__(
        self,
        match: MatchWithStats,
        own_seats: Sequence[int],
        replay: Replay,
        close_match: Callable[[], None],
        rematch: Callable[[], None] | None = None,
        onward: Sequence[Item] = (),
    ) -> None:
        """`close_match` closes the match's view, which lies under this one. An online match has no `rematch`."""
        watch = Item(tr("Watch the replay"), lambda: self.window.push(ReplayView(replay)))
        seat = own_seats[0] if own_seats else 0
        review = Item(tr("Review"), lambda: self.window.push(ReviewView(replay, seat=seat)))
        if rematch:
            items = [*onward, Item(tr("Rematch"), rematch), watch, review, Item(tr("Menu"), close_match)]
            super().__init__(items, {"restart": rematch})
        else:
            super().__init__([Item(tr("Back to the room"), close_match), watch, review])
        self._close_match = close_match
        self._has_rematch = rematch is not None
        self._match = match
        self._own_seats = own_seats
        self._names = shown_names(match.seats, own_seats)

    def leave(self) -> None:
        self._close_match()

    def paint(self, canvas: Canvas) -> None:
        rematch = [(self.window.bindings.key_label("restart"), tr("Rematch"))] if self._has_rematch else []
        hints = [("Enter", tr("Select")), *rematch, ("Esc", tr("Back"))]
        body = self.paint_page(canvas, self._title(), hints)
        body = body.centered(min(body.width, _WIDEST), body.height)
        if len(self._names) == 2:
            menu = self._paint_duel(canvas, body).below(style.SECTION_GAP)
        else:
            table, menu = body.split_bottom(_MENU_HEIGHT, style.SECTION_GAP)
            paint_standings(canvas, table, self._match, self._own_seats)
        self.menu.paint(canvas, menu.centered(_MENU_WIDTH, menu.height))

    def _title(self) -> str:
        leaders = self._match.leaders
        if not leaders:
            return tr("Draw")
        winner = leaders[0]
        teams = self._match.round.teams
        if hud.has_teams(teams):
            return tr("Winner: team {number}", number=teams[winner] + 1)
        return tr("Winner: {name}", name=self._names[winner])

    def _paint_duel(self, canvas: Canvas, body: Box) -> Box:
        """Paint a duel's score and the two sides' stats, and return the box left under them."""
        score, rest = body.split_top(_SCORE_HEIGHT, style.GAP)
        seats = (1, 0) if list(self._own_seats) == [1] else (0, 1)  # the sides that they had in play
        for seat, side in zip(seats, score.columns(2), strict=True):
            color = style.ACCENT if seat in self._match.leaders else style.MUTED
            name = self._names[seat]
            canvas.text(
                name, side.center_x, side.y + _NAME_MIDDLE, style.LARGE, color, align="center", width=side.width
            )
            wins = str(self._match.wins[seat])
            canvas.text(wins, side.center_x, side.center_y + _NAME_MIDDLE, style.HUGE, color, align="center", bold=True)
        if len(self._own_seats) > 1:
            canvas.text(
                tally_text(self.window), score.center_x, score.bottom - style.GAP, color=style.MUTED, align="center"
            )
        left_race, right_race = (race_stats(self._match, seat) for seat in seats)
        for (caption, ours), theirs in zip(left_race.items(), right_race.values(), strict=True):
            row, rest = rest.split_top(_STAT_HEIGHT, style.TILE_GAP)
            _paint_pair(canvas, row, caption, ours, theirs)
        left, right = (stats_of(self._match.total_of(seat)) for seat in seats)
        for caption in [tr("PPS")] if left_race else left:
            row, rest = rest.split_top(_STAT_HEIGHT, style.TILE_GAP)
            _paint_comparison(canvas, row, caption, left[caption], right[caption])
        return rest


def tally_text(window: GameWindow) -> str:
    left, right = window.sitting_wins
    return tr("Matches this sitting: {left} – {right}", left=left, right=right)


def _paint_pair(canvas: Canvas, row: Box, caption: str, left: str, right: str) -> None:
    canvas.plate(row, style.PANEL)
    inner = row.inset(style.SECTION_GAP, 0)
    canvas.text(left, inner.x, row.center_y, style.STAT, bold=True)
    canvas.text(caption, row.center_x, row.center_y, color=style.MUTED, align="center")
    canvas.text(right, inner.right, row.center_y, style.STAT, align="right", bold=True)


def _paint_comparison(canvas: Canvas, row: Box, caption: str, left: float, right: float) -> None:
    _paint_pair(canvas, row, caption, f"{left:.2f}", f"{right:.2f}")
    if left or right:
        ours, theirs = row.bottom_strip(_BAR_HEIGHT).split_left(row.width * left / (left + right))
        canvas.rect(ours, style.ACCENT)
        canvas.rect(theirs, style.WARNING)
