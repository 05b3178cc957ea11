"""The picture of one game: well, stack, pieces, panels and effects."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ...bot.choice import Choice
from ...engine.board.board import Row
from ...engine.game import Game
from ...engine.rules.cell_tables import Tint
from ...engine.rules.pattern import Pattern
from ...engine.rules.rules import Rules
from ...engine.rules.theme import ThemeRules
from ...engine.state import events
from ...play.results.readings import Effort, Reading
from ...play.results.rival import Gap
from ...storage.settings import Display
from ..drawing import tiles
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box, Metrics
from ..window import GameWindow
from .callouts import CalloutLook, Callouts, paint_callouts, prepare_letters
from .chain import Chain
from .effect_art import prepare_shapes
from .effects import Depth, Effects
from .figures import Figures, paint_captions, paint_plates, paint_values
from .frame import paint_frame
from .guide import paint_guide, shown_guide
from .layout import lay_out
from .meter import Meter, paint_meter
from .piece import PieceLook, paint_piece, prepare_tiles
from .queue import Waiting, paint_waiting
from .speech import Speech, SpeechLook, paint_speech
from .stack_sprites import StackSprites
from .tints import TintLook, Tints, paint_tint, prepare_outlines

_DANGER_SHARE = 0.8
_SMALLEST_JOINED = 9
_USUAL_GRID = 50
_FIGURES_SECONDS = 0.045
"""The clock shows tenths, so the figures need not be read in every frame."""
_GREYING_SECONDS = 0.8
_SPRITES_OF_EFFECTS = 32
_SPRITES_IN_FRONT = 128
_SPRITES_FOR_REMOVALS = 320
"""Rules that see the board may remove most of it at once, and each cell that goes is a sprite in front."""


class _Setting(NamedTuple):
    """What the layout and the tiles follow from."""

    rules: Rules
    theme: ThemeRules
    metrics: Metrics
    area: Box
    display: Display
    palette_number: int


class _Front(NamedTuple):
    piece: PieceLook | None
    waiting: Waiting | None
    figures: Figures | None
    scene_frame: int | None
    meter: Meter | None
    callouts: CalloutLook
    speech: SpeechLook
    flash_time: float | None


class Field:
    """Layers, each painted from a value that says what it shows, and only when that has changed.

    From the back: effects behind the frame, the frame, effects in the well, the stack, tints, and all that moves.
    """

    def __init__(self, window: GameWindow, *, panels: bool = True, in_match: bool = False) -> None:
        self._window = window
        self._panels = panels
        self._in_match = in_match
        self.hides_queue = False
        self._effect_layers: dict[Depth, Canvas] = {"behind": Canvas(smooth=True), "inside": Canvas(smooth=True)}
        self.back = Canvas(in_play=True)
        self._stack = StackSprites()
        self._tint_layer = Canvas()
        self._tinted: tuple[tiles.Palette, tuple[TintLook, ...]] | None = None
        self.probe: Tint | None = None
        """Practice shows this besides the ruleset's own tints."""
        self.front = Canvas(in_play=True)
        self._chain = Chain()
        self._setting: _Setting | None = None
        self._back: tuple[bool, int, Pattern | None] | None = None
        self._front: _Front | None = None
        self._rows: Sequence[Row] = ()
        self._is_busy = False
        self._prepared: object = None
        self._frame_drawn = 0
        self._lost_at: float | None = None
        self.gap: Gap | None = None
        self.effort: Effort | None = None
        self.readings: list[Reading] | None = None
        self.guide: Pattern | None = None
        """A trainer shows these two in place of the ruleset's own."""
        self.forget()

    def on_event(self, event: events.Event, game: Game) -> None:
        now = self._window.now()
        self._forget_if_rewound(game)
        self._callouts.add(event, game, self._window.skin.over(game.current_rules.theme), now)
        self._speech.add(event, game.rules, now)
        if self._window.settings.display.has_effects and self._setting:
            self._effects.add(event, game, self._palette, now)
            if isinstance(event, events.Removed):
                self._chain.add(event, game)
            if isinstance(event, events.Ended) and not game.won:
                self._lost_at = now

    def forget(self) -> None:
        """Another game, or another moment of it, is about to be shown."""
        self._effects = Effects()
        self._chain.forget()
        self._tints = Tints()
        self._callouts = Callouts()
        self._speech = Speech()
        self._front = None
        self._figures_due = 0.0
        self._lost_at = None
        self.gap = None

    def draw(self, game: Game, area: Box, hint: Choice | None = None) -> None:
        display = self._window.settings.display
        now = self._window.now()
        self._forget_if_rewound(game)
        self._arrange(game, area)
        self._chain.follow(game, motion=display.motion)
        # Cells that had faded come back when the game is over.
        fades = game.current_rules.board.fade_after is not None and not game.over
        rows = self._chain.rows[: self.layout.rows]
        if not self._stack.puts_off(rows):
            self._stack.show(rows, game.frame if fades else None, self._greyed(game, now))
            waiting = Waiting.of(game) if self._panels and not self.hides_queue else None
            self._note_if_busy(rows, waiting)
            self._update_front(game, hint, waiting, now)
            if not self._is_busy:
                self._update_back(game)
            self._update_effects(now)
        self._draw_effects("behind", now)
        spring = display.spring / 100
        with self._window.shifted(self._effects.shake(now) * spring, self._effects.sag(now) * spring):
            self.back.draw()
            self._draw_effects("inside", now)
            self._stack.draw()
            if game.rules.tints or self.probe:
                self._draw_tints(game)
            self.front.draw()

    def _forget_if_rewound(self, game: Game) -> None:
        if game.frame < self._frame_drawn:
            self.forget()
        self._frame_drawn = game.frame

    def _arrange(self, game: Game, area: Box) -> None:
        rules = game.current_rules
        theme = self._window.skin.over(rules.theme)
        display = self._window.settings.display
        number = game.level // theme.levels_each % max(1, len(theme.palettes))
        setting = _Setting(rules, theme, self._window.metrics, area, display, number)
        before = self._setting
        # Rules that differ only in their tile's image are equal.
        if before and setting == before and rules is before.rules and theme is before.theme:
            return
        self._setting = setting
        self._back = None
        self._front = None
        self.back.typeface = self.front.typeface = theme.typeface
        self.layout = lay_out(rules, setting.metrics, area, panels=self._panels)
        joined = not display.plain and self.layout.grid.size * setting.metrics.scale >= _SMALLEST_JOINED
        # A new one for every layout, so it also tells the canvases that their parts are out of date.
        self._palette = tiles.Palette(rules, patterns=display.patterns, theme=theme, level=game.level, joined=joined)
        self._stack.arrange(setting.metrics, self.layout.grid, rules.board, self.layout.rows, self._palette)
        # A stage mostly has the tiles of the one before, and its first frame cannot spare the time to check them all.
        prepared = game.rules, setting.metrics, self.layout.grid.size, display, number, theme.style, theme.typeface
        if self._panels and prepared != self._prepared:
            self._prepared = prepared
            self._prepare(rules)

    def _prepare(self, rules: Rules) -> None:
        """Make textures and sprites in a game's first frame, which would otherwise make a lock's frame late."""
        with self.front.painting(self._window.metrics) as canvas:
            prepare_letters(canvas)
            prepare_tiles(canvas, self.layout, self._palette, rules)
            prepare_shapes(canvas, has_kinds=bool(rules.cells))
            if any(tint.style == "outline" for tint in rules.tints.values()):
                prepare_outlines(canvas, self.layout.grid)
            canvas.keep_ready(_SPRITES_FOR_REMOVALS if rules.cells or rules.tints else _SPRITES_IN_FRONT)
        for layer in self._effect_layers.values():
            layer.keep_ready(_SPRITES_OF_EFFECTS)
        self._stack.keep_ready(self.layout.rows)

    def _greyed(self, game: Game, now: float) -> int:
        if self._lost_at is None or not game.over:
            return 0
        return int(self.layout.rows * min(1, (now - self._lost_at) / _GREYING_SECONDS))

    def _update_effects(self, now: float) -> None:
        for depth, layer in self._effect_layers.items():
            if self._effects.has(depth, now):
                with layer.painting(self._window.metrics) as canvas:
                    self._effects.paint(depth, canvas, self.layout, now, self._window.settings.display.effects / 100)

    def _draw_effects(self, depth: Depth, now: float) -> None:
        if self._effects.has(depth, now):
            self._effect_layers[depth].draw()

    def _draw_tints(self, game: Game) -> None:
        tints = {**game.rules.tints, "": self.probe} if self.probe else game.rules.tints
        layout = self.layout
        palette = self._palette
        looks = self._tints.look(game, tints, layout.rows, in_chain=self._chain.is_running)
        if (palette, looks) != self._tinted:
            self._tinted = palette, looks
            with self._tint_layer.painting(self._window.metrics) as canvas:
                for name, look in zip(tints, looks, strict=True):
                    paint = partial(paint_tint, canvas, layout.grid, layout.well, palette.theme.accent, look)
                    canvas.part(name, (palette, look), paint)
        self._tint_layer.draw()

    def _update_back(self, game: Game) -> None:
        in_danger = len(game.board.rows) >= game.rules.board.height * _DANGER_SHARE and not game.over
        figure_count = len(self._front.figures.readings) if self._front and self._front.figures else 0
        guide = shown_guide(game, self.guide)
        if (in_danger, figure_count, guide) == self._back:
            return
        self._back = in_danger, figure_count, guide
        theme = self._palette.theme
        ruling = self._window.settings.display.grid / _USUAL_GRID if theme.grid else 0
        with self.back.painting(self._window.metrics) as canvas:
            rules = game.current_rules
            paint_frame(canvas, self.layout, rules, theme, ruling=ruling, in_danger=in_danger, panels=self._panels)
            paint_plates(canvas, self.layout, theme, figure_count)
            if guide:
                paint_guide(canvas, self.layout.grid, self._palette, rules, guide)

    def _note_if_busy(self, rows: Sequence[Row], waiting: Waiting | None) -> None:
        """New rows or a new queue make the busiest frames, so words, numbers and the well follow one frame later."""
        has_changed = self._front is not None and (waiting != self._front.waiting or rows != self._rows)
        self._is_busy = has_changed and not self._is_busy
        self._rows = rows

    def _update_front(self, game: Game, hint: Choice | None, waiting: Waiting | None, now: float) -> None:
        kept = self._front if self._is_busy else None
        if kept:
            self._figures_due = now
        front = _Front(
            PieceLook.of(game, hint),
            waiting,
            kept.figures if kept else self._figures(game, now),
            game.frame if self._chain.is_running else None,
            Meter.of(game),
            kept.callouts if kept else self._callouts.look(game, now),
            self._speech.look(now),
            now if self._effects.has("over", now) else None,
        )
        if front == self._front:
            return
        self._front = front
        layout = self.layout
        palette = self._palette
        display = self._window.settings.display
        with self.front.painting(self._window.metrics) as canvas:
            # What changes least comes first: a change in the number of sprites moves all that follow.
            if front.figures:
                self._paint_figures(front.figures)
            if front.waiting:
                paint = partial(paint_waiting, canvas, layout, palette, front.waiting)
                canvas.part("waiting", (palette, front.waiting), paint)
            if front.piece:
                paint = partial(paint_piece, canvas, layout, palette, front.piece, display.ghost / 100)
                canvas.part("piece", (palette, front.piece), paint)
            if front.meter:
                paint_meter(canvas, layout, front.meter)
            self._chain.paint(canvas, layout, palette)
            if front.figures:
                paint = partial(paint_callouts, canvas, layout, palette.theme, front.callouts)
                canvas.part("callouts", (palette, front.callouts), paint)
                paint_speech(canvas, layout, palette.theme, front.speech)
            self._effects.paint("over", canvas, layout, now, display.effects / 100)

    def _figures(self, game: Game, now: float) -> Figures | None:
        if not self._panels:
            return None
        if self._front and now < self._figures_due and not game.over:
            return self._front.figures
        self._figures_due = now - now % _FIGURES_SECONDS + _FIGURES_SECONDS  # so that a match's two clocks agree
        if self.readings:
            return Figures(self.readings, None)
        if self._in_match:
            return Figures.in_match(game)
        return Figures.of(game, self._window.settings.panel, self.effort, self.gap)

    def _paint_figures(self, figures: Figures) -> None:
        canvas = self.front
        theme = self._palette.theme
        captions = [reading.caption for reading in figures.readings]
        paint = partial(paint_captions, canvas, self.layout, theme, figures.readings)
        canvas.part("captions", (self._palette, captions), paint)
        canvas.part("figures", (self._palette, figures), partial(paint_values, canvas, self.layout, theme, figures))
