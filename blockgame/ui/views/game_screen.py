"""What the views that show a whole game have in common."""

from collections.abc import Sequence

from ...engine import events
from ...engine.game import Game
from ...engine.keys import Color
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..drawing.widgets import Hint, paint_hints
from ..field.field import Field
from .screen import Screen

MARGIN = 14
_TITLE_HEIGHT = 22
_TITLE_MIDDLE = 12
_FOOTER_HEIGHT = 26
_BANNER_OPACITY = 0.88


class GameScreen(Screen):
    def __init__(self) -> None:
        super().__init__()
        self.field = Field(self.window)
        self.window.sounds.prepare()

    @property
    def game(self) -> Game:
        raise NotImplementedError

    @property
    def background(self) -> Color:
        return self.game.rules.theme.background

    @property
    def field_area(self) -> Box:
        return self.window.metrics.box.inset(style.WIDE_GAP).below(_TITLE_HEIGHT).above(_FOOTER_HEIGHT)

    def on_game_event(self, event: events.Event) -> None:
        self.field.on_event(event, self.game)
        self.window.sounds.on_event(event)
        self.stale |= isinstance(event, events.Ended)

    def draw_under(self) -> None:
        self.field.draw(self.game, self.field_area)

    def paint_frame(self, canvas: Canvas, title: str, hints: Sequence[Hint]) -> None:
        screen = canvas.metrics.box.inset(MARGIN, style.SMALL_GAP)
        muted = style.muted(self.game.rules.theme)
        canvas.text(title, screen.x, screen.y + _TITLE_MIDDLE, color=muted, bold=True, width=screen.width)
        paint_hints(canvas, screen.bottom_strip(style.HINT_HEIGHT), hints, muted)
        if self.game.over:
            self.paint_banner(canvas, "Finished" if self.game.won else "Game over", style.TITLE)

    def paint_banner(self, canvas: Canvas, text: str, size: float) -> None:
        theme = self.game.rules.theme
        words = self.field_area.centered(canvas.width_of(text, size, bold=True), size)
        box = words.inset(-style.GUTTER, -style.SECTION_GAP)
        canvas.rect(box, theme.background, _BANNER_OPACITY)
        canvas.text(text, box.center_x, box.center_y, size, theme.text, align="center", bold=True)
