"""The picture of one game: well, stack, pieces, panels and effects."""

from functools import partial
from typing import NamedTuple

from ...bot.choice import Choice
from ...engine import events
from ...engine.game import Game
from ...engine.rules import Rules
from ...engine.sections import ThemeRules
from ..drawing import tiles
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box, Metrics
from ..window import GameWindow
from .callouts import CalloutLook, Callouts, paint_callouts, prepare_letters
from .chain import Chain
from .effects import Effects
from .figures import Figures, paint_captions, paint_values
from .frame import Surroundings, paint_surroundings
from .layout import lay_out
from .meter import Meter, paint_meter
from .piece import PieceLook, paint_piece
from .speech import Speech, SpeechLook, paint_speech
from .stack_sprites import StackSprites


class _Setting(NamedTuple):
    """What the layout and the tiles follow from."""

    rules: Rules
    metrics: Metrics
    area: Box
    patterns: bool


class _Front(NamedTuple):
    piece: PieceLook | None
    figures: Figures | None
    scene_frame: int | None
    meter: Meter | None
    callouts: CalloutLook
    speech: SpeechLook
    effects_time: float | None


class Field:
    """Three layers. Each is painted from a value that says what it shows, and only when that has changed."""

    def __init__(self, window: GameWindow, *, panels: bool = True, in_match: bool = False) -> None:
        self._window = window
        self._panels = panels
        self._in_match = in_match
        self.back = Canvas()
        self._stack = StackSprites()
        self.front = Canvas()
        self._effects = Effects()
        self._callouts = Callouts()
        self._speech = Speech()
        self._chain = Chain()
        self._setting: _Setting | None = None
        self._surroundings: Surroundings | None = None
        self._front: _Front | None = None

    def on_event(self, event: events.Event, game: Game) -> None:
        now = self._window.now()
        self._callouts.add(event, game, now)
        self._speech.add(event, now)
        if self._window.settings.display.motion and self._setting:
            self._effects.add(event, game, self._palette, now)

    def forget(self) -> None:
        """Another game, or another moment of it, is about to be shown."""
        self._effects = Effects()
        self._callouts = Callouts()
        self._speech = Speech()

    def draw(self, game: Game, area: Box, hint: Choice | None = None) -> None:
        display = self._window.settings.display
        setting = _Setting(game.state.rules, self._window.metrics, area, display.patterns)
        if setting != self._setting or (self._setting and setting.rules is not self._setting.rules):
            self._arrange(setting)
        self._chain.follow(game, motion=display.motion)
        is_busy = self._update_back(game)
        # Cells that had faded come back when the game is over.
        fades = setting.rules.board.fade_after is not None and not game.over
        self._stack.show(self._chain.rows[: self.layout.rows], game.frame if fades else None)
        self._update_front(game, hint, is_busy)
        self.back.draw()
        self._stack.draw()
        self.front.draw()

    def _arrange(self, setting: _Setting) -> None:
        rules = setting.rules
        self._setting = setting
        self._surroundings = None
        self._front = None
        self.layout = lay_out(rules, setting.metrics, setting.area, panels=self._panels)
        # A new one for every layout, so it also tells the canvases that their parts are out of date.
        self._palette = tiles.Palette(rules, patterns=setting.patterns)
        self._stack.arrange(setting.metrics, self.layout.grid, rules.board, self.layout.rows, self._palette)

    def _update_back(self, game: Game) -> bool:
        """True if it had to be painted."""
        surroundings = Surroundings.of(game, panels=self._panels)
        if surroundings == self._surroundings:
            return False
        self._surroundings = surroundings
        with self.back.painting(self._window.metrics) as canvas:
            paint_surroundings(canvas, self.layout, self._palette, game.state.rules, surroundings)
            if self._panels:
                canvas.part("letters", self._palette, partial(prepare_letters, canvas))
        return True

    def _update_front(self, game: Game, hint: Choice | None, is_busy: bool) -> None:
        now = self._window.now()
        front = _Front(
            PieceLook.of(game, hint),
            self._figures(game, is_busy),
            game.frame if game.scene else None,
            Meter.of(game),
            self._callouts.look(now),
            self._speech.look(now),
            now if self._effects.running else None,
        )
        if front == self._front:
            return
        self._front = front
        layout = self.layout
        palette = self._palette
        theme = game.state.rules.theme
        with self.front.painting(self._window.metrics) as canvas:
            if front.piece:
                paint = partial(paint_piece, canvas, layout, palette, theme, front.piece)
                canvas.part("piece", (palette, front.piece), paint)
            if front.meter:
                paint_meter(canvas, layout, front.meter)
            self._chain.paint(canvas, layout, palette)
            if front.figures:
                self._paint_figures(theme, front.figures)
                paint_callouts(canvas, layout, front.callouts)
                paint_speech(canvas, layout, theme, front.speech)
            self._effects.paint(canvas, layout, now)

    def _figures(self, game: Game, is_busy: bool) -> Figures | None:
        if not self._panels:
            return None
        # Text is slow to change and a new piece makes the busiest frame, so the numbers follow a frame later.
        if is_busy and self._front:
            return self._front.figures
        return Figures.in_match(game) if self._in_match else Figures.of(game)

    def _paint_figures(self, theme: ThemeRules, figures: Figures) -> None:
        canvas = self.front
        captions = [reading.caption for reading in figures.readings]
        paint = partial(paint_captions, canvas, self.layout, theme, figures.readings)
        canvas.part("captions", (self._palette, captions), paint)
        canvas.part("figures", (self._palette, figures), partial(paint_values, canvas, self.layout, theme, figures))
