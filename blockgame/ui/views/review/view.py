"""The review view: a replay beside the bot's review of it, which fills in while the player looks."""

from functools import partial

from ....engine.game import Game
from ....engine.state import events
from ....language import tr
from ....play.review.mistakes import Mistake
from ....play.review.review import Review
from ....play.wording import name_of
from ....storage.replay import Replay
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.tiles import Palette
from ...drawing.widgets import Hint
from ...field.field import Field
from ...field.layout import lay_out
from ...input.navigation import Nav
from ..playback import PlaybackView
from .marks import paint_placements, paint_timeline
from .panel import Panel, warm_up

_SLICE_SECONDS = 0.011
_SHORT_SLICE_SECONDS = 0.004
"""How long the review works after each drawn frame. It is the short slice if the view must be painted again too."""
_REPORT_SECONDS = 0.12
"""How often the panel catches up with the review."""
_PANEL_WIDTH = 290
_UPRIGHT_PANEL_HEIGHT = 236


class ReviewView(PlaybackView):
    """Shows one seat's board. While the replay is paused at a mistake, the better placement is outlined."""

    room_below = 76
    seat_frames_a_slice = 150  # the review needs the rest of the frame

    def __init__(self, replay: Replay, round_index: int = 0, seat: int = 0) -> None:
        super().__init__(replay, seat)
        self.field = Field(self.window, in_match=replay.is_match)
        self.clock.paused = True
        self._step_round(round_index)
        self._reviews: dict[tuple[int, int], Review] = {}
        self._panel = Panel(self._go_to)
        warm_up(self.canvas, self.window.metrics)
        self._is_slice_due = False
        self._reported: tuple[Review, int, bool] | None = None
        self._report_due = 0.0
        self._has_shown_a_mistake = False
        self._keys |= {
            **dict.fromkeys(("TAB", "y"), self._next_seat),
            **dict.fromkeys(("MINUS", "NUM_SUBTRACT"), partial(self.clock.change_speed, -1)),
            **dict.fromkeys(("EQUAL", "NUM_ADD"), partial(self.clock.change_speed, 1)),
            "x": self._take_over,
        }

    @property
    def review(self) -> Review:
        """The review of the seat and round on screen."""
        place = self.playback.round_index, self.focus
        if place not in self._reviews:
            self._reviews[place] = Review(self.playback.replay, *place)
        return self._reviews[place]

    @property
    def mistake(self) -> Mistake | None:
        """The mistake at which the replay is paused."""
        frame = self._frame
        at_frame = (mistake for mistake in self.review.mistakes if mistake.turn.frame == frame)
        return next(at_frame, None) if self.clock.paused else None

    @property
    def game(self) -> Game:
        mistake = self.mistake
        return mistake.turn.game if mistake else super().game

    @property
    def is_alone(self) -> bool:
        return True

    @property
    def field_area(self) -> Box:
        return self._areas[0]

    def is_heard(self, seat: int) -> bool:
        return seat == self.focus

    def on_game_event(self, seat: int, event: events.Event) -> None:
        if seat == self.focus:
            super().on_game_event(seat, event)

    def navigate(self, nav: Nav) -> None:
        mistakes = self.review.mistakes
        if nav is Nav.DOWN and mistakes:
            self._go_to(next((one for one in mistakes if one.turn.frame > self._frame), mistakes[0]))
        elif nav is Nav.UP and mistakes:
            self._go_to(next((one for one in reversed(mistakes) if one.turn.frame < self._frame), mistakes[-1]))
        elif nav not in (Nav.UP, Nav.DOWN):
            super().navigate(nav)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if not self._is_slice_due:
            return
        self._is_slice_due = False
        review = self.review
        progress = review, review.pieces_seen, review.is_done
        if progress != self._reported and self.window.now() >= self._report_due:
            self._reported = progress
            self._report_due = self.window.now() + _REPORT_SECONDS
            self.stale = True
            if review.mistakes and self.clock.paused and not self._frame and not self._has_shown_a_mistake:
                self._go_to(review.mistakes[0])
        elif not review.is_done:
            review.work(_SHORT_SLICE_SECONDS if self.stale else _SLICE_SECONDS)

    def draw_under(self) -> None:
        self._is_slice_due = True
        self.field.is_studied = self.mistake is not None
        super().draw_under()

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        mistake = self.mistake
        if mistake:
            game = mistake.turn.game
            layout = lay_out(game.current_rules, canvas.metrics, self.field_area)
            patterns = self.window.settings.display.patterns
            palette = Palette(game.current_rules, patterns=patterns, theme=self.theme, level=game.level)
            paint_placements(canvas, layout, palette, mistake)
        self._panel.paint(canvas, self._areas[1], self.review, mistake, float(self.seats.fps))

    @property
    def _areas(self) -> tuple[Box, Box]:
        """The boxes of the field and of the panel."""
        area = super().field_area
        if self.window.metrics.box.is_upright:
            return area.split_bottom(_UPRIGHT_PANEL_HEIGHT, style.WIDE_GAP)
        return area.split_left(area.width - _PANEL_WIDTH - style.WIDE_GAP, style.WIDE_GAP)

    @property
    def _shows_frames(self) -> bool:
        return False

    def _title(self) -> str:
        name = self.names[self.focus] if self.playback.replay.is_match else name_of(self.game.rules)
        return tr("Review  ·  {name}", name=name)

    def _hints(self) -> list[Hint]:
        replaced = ("↓", "↑", "T")
        return [
            ("↓", tr("Next mistake"), partial(self.navigate, Nav.DOWN)),
            ("T", tr("Play on from here"), self._take_over),
            *(hint for hint in super()._hints() if hint[0] not in replaced),
            ("↑", tr("Previous mistake"), partial(self.navigate, Nav.UP)),
            ("-", tr("Slower"), self._keys["MINUS"]),
            ("=", tr("Faster"), self._keys["EQUAL"]),
        ]

    def _paint_marks(self, canvas: Canvas) -> None:
        paint_timeline(canvas, self._bar, self.review, self.playback.recorded.frames, self.mistake, self._go_to)

    def _go_to(self, mistake: Mistake) -> None:
        self.clock.paused = True
        self._has_shown_a_mistake = True
        self.field.forget()
        self._sought = mistake.turn.frame
        self.stale = True

    def _next_seat(self) -> None:
        self.watch(self.focus + 1)
        self.field.forget()
