"""The picture of one game: the well, the stack, the pieces, the side panels and the effects."""

from ...bot.choice import Choice
from ...engine.game import Game
from ...engine.rules.cell_tables import Tint
from ...engine.rules.pattern import Pattern
from ...engine.state import events
from ...play.results.rival import Gap
from ...play.results.stats import Effort, Stat, chosen_panel, goal_share, match_panel
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..drawing.text.fonts import lettering_of
from ..drawing.tiles import Palette
from ..window import GameWindow
from .callouts import Callouts, paint_callouts
from .chain import Chain
from .effects import Depth, Effects
from .frame import is_in_danger, paint_frame
from .guide import paint_guide, shown_guide
from .layout import lay_out
from .meter import Meter, paint_meter
from .piece import ShownPiece, paint_piece
from .queue import paint_queue
from .speech import Speech, paint_speech
from .stack import StackSprites
from .stats import paint_plates, paint_stats
from .tints import Tints
from .warm_up import warm_up

_SMALLEST_JOINED_PIXELS = 9


class Field:
    """Draws a game in layers. A view passes on the game's events, and calls `draw` once a frame.

    The locked cells are a sprite list. What lies behind them and in front of them is described to a `Canvas` in every
    frame, and the canvas touches only the sprites that differ.
    """

    def __init__(self, window: GameWindow, *, panels: bool = True, in_match: bool = False) -> None:
        self._window = window
        self._panels = panels
        self._in_match = in_match
        self._back = Canvas(in_play=True)
        self.front = Canvas(in_play=True)
        self._effect_canvases = {"behind": Canvas(smooth=True), "inside": Canvas(smooth=True)}
        self._arranged_for: object = None
        self._geometry: object = None
        self._last_frame = 0
        # A view sets these to show what the game itself does not know.
        self.hides_queue = False
        self.is_studied = False
        """Whether a position is shown for study: with no ghost, and with a stack that does not fade."""
        self.effort: Effort | None = None
        self.gap: Gap | None = None
        self.stats: list[Stat] | None = None
        """Stats to show in place of the ruleset's own."""
        self.guide: Pattern | None = None
        """A guide to show in place of the ruleset's own."""
        self.probe: Tint | None = None
        """A tint to show besides the ruleset's own."""
        self.forget()

    def forget(self) -> None:
        """Stop all animations, because another game, or another moment of this one, is about to be shown."""
        self._effects = Effects()
        self._chain = Chain()
        self._tints = Tints()
        self._callouts = Callouts()
        self._speech = Speech()
        self.gap = None

    def on_event(self, event: events.Event, game: Game) -> None:
        now = self._window.now()
        self._forget_if_rewound(game)
        self._callouts.add(event, game, self._window.skin.over(game.current_rules.theme), now)
        self._speech.add(event, game.rules, now)
        if self._window.settings.display.has_effects and self._arranged_for:
            self._effects.add(event, game, self._palette, now)
            if isinstance(event, events.Removed):
                self._chain.add(event, game)

    def draw(self, game: Game, area: Box, hint: Choice | None = None) -> None:
        display = self._window.settings.display
        now = self._window.now()
        self._forget_if_rewound(game)
        self._arrange(game, area)
        self._chain.follow(game, motion=display.motion)
        stats = self._stats(game)
        self._paint_back(game, len(stats))
        self._update_stack(game, now)
        self._paint_front(game, stats, hint, now)

        self._draw_effects("behind", now)
        spring = display.spring / 100
        with self._window.shifted(self._effects.shake(now) * spring, self._effects.sag(now) * spring):
            self._back.draw()
            self._draw_effects("inside", now)
            self._stack.draw()
            self.front.draw()

    def _forget_if_rewound(self, game: Game) -> None:
        if game.frame < self._last_frame:
            self.forget()
        self._last_frame = game.frame

    def _arrange(self, game: Game, area: Box) -> None:
        """Work out the layout and the palette again, if anything that they depend on has changed."""
        rules = game.current_rules
        theme = self._window.skin.over(rules.theme)
        metrics = self._window.metrics
        display = self._window.settings.display
        palette_number = game.level // theme.levels_each % max(1, len(theme.palettes))
        # By id as well, because rules that were reloaded for a new picture are equal to the old ones.
        arranged_for = id(rules), id(theme), rules, theme, metrics, area, display, palette_number
        if arranged_for == self._arranged_for:
            return
        self._arranged_for = arranged_for
        self._metrics = metrics
        self.layout = layout = lay_out(rules, metrics, area, panels=self._panels)
        joined = not display.plain and layout.grid.size * metrics.scale >= _SMALLEST_JOINED_PIXELS
        self._palette = Palette(rules, patterns=display.patterns, theme=theme, level=game.level, joined=joined)
        for canvas in (self._back, self.front):
            canvas.lettering = lettering_of(theme)
            canvas.forget_parts()
        geometry = metrics, layout.grid, rules.board.width, layout.rows
        if geometry != self._geometry:
            self._geometry = geometry
            self._stack = StackSprites(*geometry)
            if self._panels:
                warm_up(self.front, metrics, layout, self._palette, rules)

    def _stats(self, game: Game) -> list[Stat]:
        if not self._panels:
            return []
        if self.stats:
            return self.stats
        return match_panel(game) if self._in_match else chosen_panel(game, self._window.settings.panel, self.effort)

    def _paint_back(self, game: Game, stat_count: int) -> None:
        layout, palette, rules = self.layout, self._palette, game.current_rules
        display = self._window.settings.display
        with self._back.painting(self._metrics) as canvas:
            canvas.reuse(paint_frame, layout, rules, palette.theme, display.grid, is_in_danger(game), self._panels)
            if not display.plain:
                paint_plates(canvas, layout, palette.theme, stat_count)
            if guide := shown_guide(game, self.guide):
                canvas.reuse(paint_guide, layout.grid, palette, rules, guide)

    def _update_stack(self, game: Game, now: float) -> None:
        grey_rows = int(self.layout.rows * self._effects.greyed(now)) if game.over else 0
        self._stack.update(self._chain.rows[: self.layout.rows], self._palette, grey_rows)
        board = game.current_rules.board
        if board.fade_after is not None:
            self._stack.fade(None if game.over or self.is_studied else game.frame, board.fade_after, board.fade_frames)

    def _paint_front(self, game: Game, stats: list[Stat], hint: Choice | None, now: float) -> None:
        layout, palette, theme = self.layout, self._palette, self._palette.theme
        display = self._window.settings.display
        with self.front.painting(self._metrics) as canvas:
            if self._panels:
                progress = None if self.stats else goal_share(game)
                canvas.reuse(paint_stats, layout, theme, stats, progress, self.gap)
            if self._panels and not self.hides_queue:
                canvas.reuse(paint_queue, layout, palette, game.held, game.may_hold, game.previews)
            if tints := {**game.rules.tints, "": self.probe} if self.probe else game.rules.tints:
                self._tints.paint(canvas, layout, theme, game, tints, self._chain.is_running)
            if piece := ShownPiece.of(game, hint):
                canvas.reuse(paint_piece, layout, palette, piece, 0 if self.is_studied else display.ghost / 100)
            if meter := Meter.of(game):
                canvas.reuse(paint_meter, layout, meter)
            self._chain.paint(canvas, layout, palette)
            if self._panels:
                canvas.reuse(paint_callouts, layout, theme, self._callouts.shown(game, now))
                paint_speech(canvas, layout, theme, self._speech, now)
            self._effects.paint("over", canvas, layout, now, display.effects / 100)

    def _draw_effects(self, depth: Depth, now: float) -> None:
        if self._effects.has(depth, now):
            with self._effect_canvases[depth].painting(self._metrics) as canvas:
                self._effects.paint(depth, canvas, self.layout, now, self._window.settings.display.effects / 100)
            canvas.draw()
