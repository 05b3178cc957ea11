"""The base of the views that show one game's playing field, with a title above and key hints below."""

from collections.abc import Sequence

from ...authoring.tracing import why_it_did_not
from ...engine.game import Game
from ...engine.rules.theme import ThemeRules
from ...engine.state import events
from ...language import tr
from ...play.wording import button_labels, text_of
from ..audio.music import Cue, danger_of
from ..drawing import style
from ..drawing.backdrop import Scenery
from ..drawing.canvas import Canvas
from ..drawing.geometry import NARROW_WIDTH, Box
from ..drawing.text.fonts import lettering_of
from ..drawing.widgets import Hint
from ..field.danger import Danger
from ..field.field import Field
from ..field.layout import lay_out
from ..field.verdict import Mood, paint_band
from ..panels.trace import Trace
from .base import BaseView

MARGIN = 14
_VEIL_OPACITY = 0.85
_TITLE_HEIGHT = 22
_TITLE_MIDDLE = 12
_FOOTER_HEIGHT = 26
_FOOTER_SLACK = 3
_UPRIGHT_FOOTER_ROWS = 2
_NAME_SHARE = 0.4
_TRACE_WIDTH = 250


class FieldView(BaseView):
    least_width = NARROW_WIDTH
    room_below: float = 0
    """The height that is kept free between the field and the footer."""

    def __init__(self) -> None:
        super().__init__()
        self.field = Field(self.window)
        self.trace = Trace()
        self._was_lethal: dict[int, bool] = {}
        self._skipped_triggers: set[str] = set()

    @property
    def game(self) -> Game:
        raise NotImplementedError

    @property
    def cue(self) -> Cue:
        return Cue.of(self.theme, danger_of(self.game))

    @property
    def theme(self) -> ThemeRules:
        return self.window.skin.over(self.game.current_rules.theme)

    @property
    def scenery(self) -> Scenery:
        return Scenery.of(self.theme, self.game.level)

    @property
    def field_area(self) -> Box:
        area = (
            self.window.metrics.box.inset(style.WIDE_GAP)
            .below(_TITLE_HEIGHT)
            .above(self._footer_height + self.room_below)
        )
        return area._replace(width=area.width - _TRACE_WIDTH) if self.trace.is_shown else area

    @property
    def _footer_height(self) -> float:
        """The height of the key hints. A portrait window is narrower, so it gets more rows of them."""
        return _FOOTER_HEIGHT * (_UPRIGHT_FOOTER_ROWS if self.window.metrics.box.is_upright else 1)

    def on_game_event(self, seat: int, event: events.Event) -> None:
        self.field.on_event(event, self.game)
        if not isinstance(event, events.Attacked):  # outside a match an attack reaches nobody, so it is silent
            self.play_sound(seat, event, self.game)
        if isinstance(event, events.Fired | events.NotFired):
            self.stale |= self.trace.add(event)
        if isinstance(event, events.Fired):
            self.stale |= bool(self.game.rules.triggers[event.trigger].stage)
        elif isinstance(event, events.NotFired) and event.error and event.trigger not in self._skipped_triggers:
            self._skipped_triggers.add(event.trigger)
            self.window.notify(tr("The trigger {why}.", why=why_it_did_not(event, self.game.rules)))
        self.stale |= self.trace.is_shown and isinstance(event, events.LockScored)
        self.stale |= isinstance(event, events.Ended)

    def play_sound(self, seat: int, event: events.Event, game: Game) -> None:
        """Play an event's sound, and an alarm when the garbage that waits for a seat becomes lethal."""
        self.window.sounds.on_event(event, game.rules, self.theme)
        if isinstance(event, events.GarbageReceived | events.Spawned):
            danger = Danger.of(game)
            is_lethal = danger is not None and danger.is_lethal
            if is_lethal and not self._was_lethal.get(seat):
                self.window.sounds.play("danger", own=self.theme.sounds)
            self._was_lethal[seat] = is_lethal

    def show(self) -> None:
        super().show()
        self.window.sounds.prepare_own(self.game.rules, self.theme)

    def on_update(self, delta_time: float) -> None:
        self.game.state.traces = self.trace.is_shown
        super().on_update(delta_time)

    def draw_under(self) -> None:
        self.field.draw(self.game, self.field_area)

    def hide_queues(self) -> None:
        """Hide the pieces to come, so that a pause gives no time to plan."""
        self.field.hides_queue = True

    def button_hints(self) -> list[Hint]:
        key = self.window.bindings.key_label
        return [(key(button) or "–", meaning) for button, meaning in button_labels(self.game.rules).items()]

    def paint_veil(self, canvas: Canvas, top: float) -> None:
        """Dim the scene from `top` down, if there are controls there. The scene may be too bright for their text."""
        if self.room_below and self.theme.scene:
            canvas.rect(canvas.metrics.box.below(top), self.theme.background, _VEIL_OPACITY)

    def paint_frame(self, canvas: Canvas, title: str, hints: Sequence[Hint]) -> None:
        self.paint_veil(canvas, self.field_area.bottom + style.TILE_GAP)
        screen = canvas.metrics.box.inset(MARGIN, style.SMALL_GAP)
        muted = style.muted(self.theme)
        canvas.lettering = lettering_of(self.theme)
        middle = screen.y + _TITLE_MIDDLE
        task = text_of(self.game.rules, self.game.rules.goal.text)
        task_room = canvas.width_of(task) + style.SECTION_GAP if task else 0
        if screen.is_upright and canvas.width_of(title, bold=True) + task_room > screen.width:
            canvas.text(title, screen.x, middle, color=muted, bold=True, width=screen.width)
            size = canvas.size_to_fit(task, screen.width, style.BODY)
            canvas.text(task, screen.x, middle + style.CAPTION_HEIGHT, size, self.theme.text, width=screen.width)
        else:
            with canvas.fitting([title, task], screen.width - 2 * style.SECTION_GAP):
                name_room = max(screen.width * _NAME_SHARE, screen.width - canvas.width_of(task) - style.SECTION_GAP)
                used = canvas.text(title, screen.x, middle, color=muted, bold=True, width=name_room) + style.SECTION_GAP
                canvas.text(task, screen.x + used, middle, color=self.theme.text, width=screen.width - used)
        if self.trace.is_shown:
            area = self.field_area
            self.trace.paint(canvas, area._replace(x=area.right, width=_TRACE_WIDTH), self.game)
        self.paint_footer(canvas, screen.bottom_strip(self._footer_height - _FOOTER_SLACK), hints, muted)
        if verdict := self.verdict():
            paint_band(canvas, lay_out(self.game.current_rules, canvas.metrics, self.field_area).well, *verdict)

    def verdict(self) -> tuple[str, Mood] | None:
        """The words and the mood of the band across the well, if there is one."""
        if not self.game.over:
            return None
        return (tr("Finished"), "won") if self.game.won else (tr("Game over"), "lost")
