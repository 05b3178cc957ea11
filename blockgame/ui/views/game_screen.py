"""What the views that show a whole game have in common."""

from collections.abc import Sequence

from ...engine import events
from ...engine.game import Game
from ...engine.keys import Color
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..drawing.widgets import Hint, paint_banner, paint_hints
from ..field.field import Field
from .screen import Screen
from .trace import Trace

MARGIN = 14
_TITLE_HEIGHT = 22
_TITLE_MIDDLE = 12
_FOOTER_HEIGHT = 26
_NAME_SHARE = 0.4
_TRACE_WIDTH = 250


class GameScreen(Screen):
    def __init__(self) -> None:
        super().__init__()
        self.field = Field(self.window)
        self.trace = Trace()
        self.window.sounds.prepare()

    @property
    def game(self) -> Game:
        raise NotImplementedError

    @property
    def background(self) -> Color:
        return self.game.state.rules.theme.background

    @property
    def field_area(self) -> Box:
        area = self.window.metrics.box.inset(style.WIDE_GAP).below(_TITLE_HEIGHT).above(_FOOTER_HEIGHT)
        return area._replace(width=area.width - _TRACE_WIDTH) if self.trace.is_shown else area

    def on_game_event(self, event: events.Event) -> None:
        self.field.on_event(event, self.game)
        self.window.sounds.on_event(event)
        if isinstance(event, events.Fired):
            self.trace.add(event)
            self.stale |= self.trace.is_shown or bool(self.game.rules.triggers[event.trigger].stage)
        self.stale |= self.trace.is_shown and isinstance(event, events.Locked)
        self.stale |= isinstance(event, events.Ended)

    def draw_under(self) -> None:
        self.field.draw(self.game, self.field_area)

    def paint_frame(self, canvas: Canvas, title: str, hints: Sequence[Hint]) -> None:
        screen = canvas.metrics.box.inset(MARGIN, style.SMALL_GAP)
        muted = style.muted(self.game.state.rules.theme)
        middle = screen.y + _TITLE_MIDDLE
        task = self.game.rules.goal.text
        name_room = screen.width * _NAME_SHARE if task else screen.width
        used = canvas.text(title, screen.x, middle, color=muted, bold=True, width=name_room) + style.SECTION_GAP
        canvas.text(task, screen.x + used, middle, color=self.game.state.rules.theme.text, width=screen.width - used)
        if self.trace.is_shown:
            area = self.field_area
            self.trace.paint(canvas, area._replace(x=area.right, width=_TRACE_WIDTH), self.game)
        paint_hints(canvas, screen.bottom_strip(style.HINT_HEIGHT), hints, muted)
        if self.game.over:
            paint_banner(canvas, self.field_area, "Finished" if self.game.won else "Game over", style.TITLE)
