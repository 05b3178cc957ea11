"""What the screens that show a match have in common: two fields, the score, and attacks that fly across."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ....engine.rules.theme import ThemeRules
from ....engine.state import events
from ....engine.versus.match import SEATS, Match
from ....language import tr
from ...audio.music import Cue, danger_of
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import NARROW_WIDTH, Box
from ...drawing.widgets import Hint, paint_banner, paint_hints
from ...field.field import Field
from ..base import BaseView

_HEADING_HEIGHT = 40
_FOOTER_HEIGHT = 26
_SCORE_WIDTH = 120
_FLIGHT_SECONDS = 0.45
_FLIGHT_ARC = 90
_FLIGHT_SIZES = (8, 20)
_TAIL = 6
_TAIL_STEP = 0.03

_Point = tuple[float, float]


class _Flight(NamedTuple):
    began: float
    start: _Point
    end: _Point
    rows: int


class ArenaView(BaseView):
    least_width = NARROW_WIDTH

    def __init__(self, names: tuple[str, str]) -> None:
        super().__init__()
        self.names = names
        self.fields = [Field(self.window, in_match=True) for _ in SEATS]
        self._flights: list[_Flight] = []
        self._sky = Canvas()
        self._has_drawn = False
        self.window.sounds.prepare()

    @property
    def match(self) -> Match:
        raise NotImplementedError

    @property
    def cue(self) -> Cue:
        games = self.match.round.games
        dangers = [danger_of(games[seat]) for seat in SEATS if self.is_heard(seat)]
        return Cue(self.theme.tune, max(dangers, default=0))

    @property
    def theme(self) -> ThemeRules:
        return self.window.skin.over(self.match.round.games[0].state.current_rules.theme)

    def on_seat_event(self, seat: int, event: events.Event) -> None:
        self.fields[seat].on_event(event, self.match.round.games[seat])
        if self.is_heard(seat) or isinstance(event, events.Attacked):
            self.window.sounds.on_event(event)
        if (
            isinstance(event, events.Attacked)
            and event.sent
            and self._has_drawn
            and self.window.settings.display.motion
        ):
            cell = self.fields[seat].layout.grid.box(*event.cells[0])
            well = self.fields[1 - seat].layout.well
            self._flights.append(_Flight(self.window.now(), (cell.center_x, cell.y), (well.x, well.bottom), event.sent))

    def is_heard(self, seat: int) -> bool:
        return True

    def draw_under(self) -> None:
        for field, game, area in zip(self.fields, self.match.round.games, self._areas(), strict=True):
            field.draw(game, area)
        self._has_drawn = True
        now = self.window.now()
        self._flights = [flight for flight in self._flights if now < flight.began + _FLIGHT_SECONDS]
        if self._flights:
            with self._sky.painting(self.window.metrics) as canvas:
                for flight in self._flights:
                    _paint_flight(canvas, flight, (now - flight.began) / _FLIGHT_SECONDS)
            self._sky.draw()

    def paint_arena(self, canvas: Canvas, hints: Sequence[Hint]) -> None:
        screen = canvas.metrics.box.inset(style.WIDE_GAP, style.SMALL_GAP)
        heading = screen._replace(height=_HEADING_HEIGHT)
        muted = style.muted(self.theme)
        wins = self.match.wins
        score_x = heading.right - _SCORE_WIDTH / 2 if screen.is_upright else heading.center_x
        canvas.text(
            f"{wins[0]} : {wins[1]}", score_x, heading.center_y, style.TITLE, self.theme.text, align="center", bold=True
        )
        for name, area in zip(self.names, self._areas(), strict=True):
            middle = area.y - _HEADING_HEIGHT / 2
            canvas.text(
                name, area.center_x, middle, style.LARGE, muted, align="center", width=area.width - 2 * _SCORE_WIDTH
            )
        paint_hints(canvas, screen.bottom_strip(self._footer_height), hints, muted)
        if self.match.round.over:
            self._paint_verdict(canvas)

    def _paint_verdict(self, canvas: Canvas) -> None:
        winner = self.match.round.winner
        for seat, area in enumerate(self._areas()):
            if winner is None:
                paint_banner(canvas, area, tr("Draw"), style.TITLE)
            elif seat == winner:
                paint_banner(canvas, area, tr("Win"), style.TITLE, style.GOOD)
            else:
                paint_banner(canvas, area, tr("Out"), style.TITLE, style.MUTED)

    def _areas(self) -> list[Box]:
        screen = self.window.metrics.box.inset(style.GAP)
        room = screen.below(_HEADING_HEIGHT).above(self._footer_height + style.GAP)
        return (
            room.rows(len(SEATS), _HEADING_HEIGHT) if screen.is_upright else room.columns(len(SEATS), style.WIDE_GUTTER)
        )

    @property
    def _footer_height(self) -> float:
        return _FOOTER_HEIGHT * (2 if self.window.metrics.box.is_upright else 1)


def _paint_flight(canvas: Canvas, flight: _Flight, share: float) -> None:
    smallest, largest = _FLIGHT_SIZES
    size = min(largest, smallest + 2 * flight.rows)
    for step in range(_TAIL):
        along = max(0, share - step * _TAIL_STEP)
        x, y = (start + (end - start) * along for start, end in zip(flight.start, flight.end, strict=True))
        y -= _FLIGHT_ARC * math.sin(math.pi * along)
        left = 1 - step / _TAIL
        canvas.rect(Box(x, y, 0, 0).inset(-size * left / 2), style.WARNING if step else style.WHITE, left)
