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
        return self.window.metrics.box.inset(12).split_top(22)[1].split_bottom(26)[0]

    def on_game_event(self, event: events.Event) -> None:
        self.field.on_event(event, self.game)
        self.window.sounds.on_event(event)
        self.stale |= isinstance(event, events.Ended)

    def draw_under(self) -> None:
        self.field.draw(self.game, self.field_area)

    def paint_frame(self, canvas: Canvas, title: str, hints: Sequence[Hint]) -> None:
        screen, theme = canvas.metrics.box.inset(14, 6), self.game.rules.theme
        muted = style.muted(theme)
        canvas.text(title, screen.x, screen.y + 12, color=muted, bold=True, width=screen.width)
        paint_hints(canvas, screen.split_bottom(23)[1], hints, muted)
        if self.game.over:
            self.paint_banner(canvas, "Finished" if self.game.won else "Game over", style.TITLE)

    def paint_banner(self, canvas: Canvas, text: str, size: float) -> None:
        area, theme = self.field_area, self.game.rules.theme
        box = area.centered(canvas.width_of(text, size, bold=True) + 48, size + 32)
        canvas.rect(box, theme.background, 0.88)
        canvas.text(text, box.center_x, box.center_y, size, theme.text, align="center", bold=True)
