"""The daily game's page: a day's game and results, the streak, and a calendar."""

from datetime import date, timedelta
from functools import partial

from ....authoring import library
from ....authoring.lint import inspect
from ....authoring.live import LiveRules
from ....language import tr
from ....play import daily
from ....play.results.stats import Stat
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import NARROW_WIDTH, Box
from ...drawing.widgets import Hint, Item, Menu, paint_caption, paint_heading
from ...input.navigation import DIRECTIONS, Nav
from ...panels.headline import headline
from ..base import BaseView
from ..play.starting import start_game
from ..results.panels import CARD_HEIGHT, paint_cards
from .month import WEEK, month_away, paint_month
from .posting import copy_line, read_days

_SUMMARY_WIDTH = 280
_UPRIGHT_SUMMARY_HEIGHT = 330
_DESCRIPTION_HEIGHT = 62
_MONTH_KEYS = {"PAGEUP": -1, "PAGEDOWN": 1}
_COPY_KEYS = ("C", "y")


class DailyView(BaseView):
    least_width = NARROW_WIDTH

    def __init__(self) -> None:
        super().__init__()
        self._today = daily.today()
        self.chosen = self._today
        self._days: dict[date, daily.Day] = {}
        self._modes = {entry.name: entry for entry in library.bundled_entries()}
        self._buttons = Menu(lambda: [Item(tr("Play"), self._play, is_primary=True)])

    def on_show_view(self) -> None:
        self._days = read_days(self.window)

    def update(self, seconds: float) -> None:
        today = daily.today()
        if today != self._today:  # midnight has passed, or the time zone has changed
            was_on_today = self.chosen == self._today
            self._today = today
            self._choose(today if was_on_today else self.chosen)

    def on_input(self, name: str, pressed: bool) -> None:
        if pressed and name in _COPY_KEYS:
            copy_line(self.window, self.chosen)
        elif pressed and name in _MONTH_KEYS:
            self._choose(month_away(self.chosen, _MONTH_KEYS[name]))
        else:
            super().on_input(name, pressed)

    def navigate(self, nav: Nav) -> None:
        if nav in DIRECTIONS:
            right, up = DIRECTIONS[nav]
            self._choose(self.chosen + timedelta(days=right - WEEK * up))
        elif nav is Nav.ACCEPT:
            self._play()
        elif nav is Nav.BACK:
            self.leave()

    def paint(self, canvas: Canvas) -> None:
        hints: list[Hint] = [
            ("Enter", tr("Play"), self._play),
            ("C", tr("Copy the result"), partial(copy_line, self.window, self.chosen)),
            ("Esc", tr("Back"), self.leave),
            ("← → ↑ ↓", tr("Another day")),
            ("PgUp PgDn", tr("Another month")),
        ]
        body = self.paint_page(canvas, tr("Daily"), hints)
        summary, month = body.split_page(_SUMMARY_WIDTH, _UPRIGHT_SUMMARY_HEIGHT, style.WIDE_GUTTER)
        self._paint_summary(canvas, summary)
        paint_month(canvas, month, self._days, self.chosen, self._today, self._choose)

    def _paint_summary(self, canvas: Canvas, box: Box) -> None:
        mode = self._modes[daily.mode_of(self.chosen)]
        played = self._days.get(self.chosen, daily.Day())
        is_today = self.chosen == self._today
        box = paint_caption(canvas, box, tr("Today") if is_today else self.chosen.isoformat(), style.ACCENT)
        box = paint_heading(canvas, box, mode.shown_title, style.TITLE)
        about, box = box.split_top(_DESCRIPTION_HEIGHT)
        canvas.paragraph(mode.shown_description, about, color=style.MUTED)
        best = [Stat(tr("Best"), headline(played.best) if played.best else "–")]
        counts = [
            Stat(tr("Tries"), str(len(played.tries))),
            Stat(tr("Days in a row"), str(daily.streak(self._days, self._today))),
        ]
        for stats in (best, counts):
            row, box = box.split_top(CARD_HEIGHT, style.SMALL_GAP)
            paint_cards(canvas, row, stats)
        button, box = box.below(style.GAP).split_top(style.ROW, style.GAP)
        self._buttons.paint(canvas, button)
        if is_today:
            note = tr("The same pieces for everyone, and new ones tomorrow.")
        else:
            note = tr("A day counts for the streak while it is still that date somewhere on Earth.")
        canvas.paragraph(note, box, style.SMALL, style.MUTED)

    def _choose(self, day: date) -> None:
        self.chosen = min(max(day, daily.FIRST_DAY), self._today)
        self.stale = True

    def _play(self) -> None:
        names = daily.stack_of(self.chosen)
        live = LiveRules(names, (), inspect(names), follow=False)
        start_game(self.window, live, seed=daily.seed_of(self.chosen), daily=True)
