"""The game view: keys become buttons, the session advances, and the field is drawn.

Whatever else happens around a game, such as hints, saving and records, is a `Plugin` that the view is handed.
"""

from collections.abc import Sequence

from ...bot.choice import Choice
from ...engine.game import Game
from ...engine.state.events import Event
from ...play.session import Session
from ...play.wording import name_of
from ..drawing.canvas import Canvas
from ..drawing.widgets import Hint
from ..field.countdown import paint_countdown
from ..input.button_mapper import ButtonMapper
from ..panels.play_keys import play_keys, teaches_keys
from .field_view import FieldView
from .pause import PauseView
from .plugin import Plugin


class GameView(FieldView):
    def __init__(self, session: Session, plugins: Sequence[Plugin] = ()) -> None:
        super().__init__()
        self.canvas = Canvas(in_play=True)
        self._painted: object = None
        self.start(session, plugins)

    @property
    def game(self) -> Game:
        return self.session.game

    def start(self, session: Session, plugins: Sequence[Plugin] = ()) -> None:
        """Switch the view to a session and its plugins."""
        self.session = session
        self.plugins = plugins
        self.buttons = ButtonMapper(session.controls[0])
        self.hint: Choice | None = None
        """A placement to outline on the field."""
        session.listener = self.on_game_event
        self.field.forget()
        self.trace.forget()
        self.stale = True

    def pause(self) -> None:
        self.window.push(PauseView(self))

    # Input

    def on_input(self, name: str, pressed: bool) -> None:
        if action := self.buttons.pass_on(name, pressed, self.window.bindings, self.window.input_time()):
            self.on_action(action)

    def on_action(self, action: str) -> None:
        if action == "pause":
            self.pause()
        elif action == "trace":
            self.trace.is_shown = not self.trace.is_shown
            self.stale = True
        for plugin in self.plugins:
            plugin.on_action(action)

    def on_interrupted(self) -> None:
        if not self.game.over:
            self.pause()

    # Time

    def update(self, seconds: float) -> None:
        self.session.advance(self.window.now())
        for plugin in self.plugins:
            plugin.update(seconds)

    def on_game_event(self, seat: int, event: Event) -> None:
        super().on_game_event(seat, event)
        for plugin in self.plugins:
            plugin.on_event(event)

    def on_show_view(self) -> None:
        self.field.hides_queue = False
        self.buttons.take_up(self.window.held_inputs, self.window.bindings)

    def on_hide_view(self) -> None:
        self.stop()

    def on_remove(self) -> None:
        self.stop()

    def stop(self) -> None:
        self.buttons.let_go()
        self.session.pause()
        for plugin in self.plugins:
            plugin.on_stop()

    # Drawing

    def draw_under(self) -> None:
        self.field.draw(self.game, self.field_area, self.hint)

    def draw_all(self) -> None:
        """Draw the view. The title, footer and countdown are repainted only when they change."""
        shown = self.session.countdown.count, teaches_keys(self.game), self.window.top
        self.stale |= shown != self._painted
        self._painted = shown
        super().draw_all()

    def paint(self, canvas: Canvas) -> None:
        self.paint_frame(canvas, self.title(), self.key_hints())
        if self.session.countdown.is_running and self.window.top is self:
            paint_countdown(canvas, self.game.current_rules, self.field_area, self.session.countdown.count)

    def title(self) -> str:
        return name_of(self.game.rules)

    def key_hints(self) -> list[Hint]:
        return [*self.button_hints(), *play_keys(self.game, self.window.bindings)]
