"""The view that shows a game's rule at work, the first time that the game is opened, and from its pause menu."""

from collections.abc import Callable
from functools import partial
from itertools import chain, count, islice

from ....authoring.live import LiveRules
from ....engine.game import Game
from ....language import tr
from ....play.clock import FrameClock
from ....play.intro import Intro, frames_of, intro_in
from ....play.wording import name_of, text_of
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.widgets import Hint
from ...input.navigation import Nav
from ...window import GameWindow
from ..field_view import FieldView

_CAPTION_HEIGHT = 84
_WIDEST_CAPTION = 680
_LEADING = 1.25


def introduce(window: GameWindow, live: LiveRules, play: Callable[[], None]) -> None:
    """Call `play`, after the game's introduction if it has one that the player has not seen."""
    if intro := intro_in(live.layers, live.rules, window.settings.cards.introduced):
        window.push(IntroView(live, intro, play))
    else:
        play()


class IntroView(FieldView):
    room_below = _CAPTION_HEIGHT + style.GAP

    def __init__(self, live: LiveRules, intro: Intro, play: Callable[[], None]) -> None:
        super().__init__()
        rules = live.rules
        self._play = play
        self._clock = FrameClock()
        self._frames = chain.from_iterable(frames_of(intro, rules, partial(self.on_game_event, 0)) for _ in count())
        """The introduction, over and over, so that there is time to read its words."""
        self._game = next(self._frames)
        self._title = intro.layer.title
        self._words = text_of(rules, intro.layer.header.description)

    @property
    def game(self) -> Game:
        return self._game

    def update(self, seconds: float) -> None:
        frames = self._clock.frames_due(self.window.now(), float(self.game.rules.timing.fps))
        for game in islice(self._frames, frames):
            if game is not self._game:
                self._game = game
                self.field.forget()
                self.stale = True

    def navigate(self, nav: Nav) -> None:
        if nav is Nav.ACCEPT:
            self._start()
        elif nav is Nav.BACK:
            self.leave()

    def verdict(self) -> None:
        """Show no band, even if a test ends its game."""

    def paint(self, canvas: Canvas) -> None:
        hints: list[Hint] = [("Enter", tr("Got it"), self._start), ("Esc", tr("Back"), self.leave)]
        self.paint_frame(canvas, name_of(self.game.rules), hints)
        area = self.field_area
        caption = area._replace(y=area.bottom + style.GAP, height=_CAPTION_HEIGHT)
        self._paint_caption(canvas, caption.centered(min(area.width, _WIDEST_CAPTION), _CAPTION_HEIGHT))

    def _paint_caption(self, canvas: Canvas, box: Box) -> None:
        canvas.plate(box, self.theme.accent)
        canvas.plate(box.inset(style.FRAME), style.PANEL, rounding=style.ROUNDING - 1)
        heading, box = box.inset(style.WIDE_GAP, style.SMALL_GAP).split_top(style.CAPTION_HEIGHT)
        color = style.legible(self.theme.accent, style.THEME)
        title = tr("How it works").upper()
        canvas.text(title, heading.center_x, heading.center_y, style.BODY, color, align="center", bold=True)
        for size in (style.LARGE, style.BODY, style.SMALL):
            lines = canvas.even_lines_of(self._words, box.width, size)
            fitting = int(box.height / (size * _LEADING))
            if len(lines) <= fitting:
                break
        for text, row in zip(lines, box.rows(max(1, min(len(lines), fitting))), strict=False):
            canvas.text(text, row.center_x, row.center_y, size, align="center", width=row.width)

    def _start(self) -> None:
        if self._title not in (seen := self.window.settings.cards.introduced):
            self.window.change_settings("cards", introduced=(*seen, self._title))
        self.leave()
        self._play()
