"""The picture of one game: the well, the stack, the pieces, the side panels and the effects."""

from ...bot.choice import Choice
from ...engine.game import Game
from ...engine.rules.cell_tables import Tint
from ...engine.rules.pattern import Pattern
from ...engine.state import events
from ...play.results.rival import Gap
from ...play.results.stats import Effort, Stat, chosen_panel, goal_share, match_panel
from ..clear_size import Size, is_celebrated, size_of
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..drawing.text.fonts import lettering_of
from ..drawing.tiles import Palette
from ..window import GameWindow
from .callouts import Callouts, headline_of, paint_callouts
from .chain import Chain
from .collapse import Collapse
from .danger import Danger, paint_alarm, paint_entry
from .effects import Depth, Effects
from .frame import paint_frame
from .guide import paint_guide, shown_guide
from .headline import Headline
from .instruction import Instruction, paint_arrow, paint_instruction
from .layout import lay_out
from .meter import Meter, paint_meter
from .piece import ShownPiece, paint_piece
from .queue import paint_queue
from .speech import Speech, paint_speech
from .stack import StackSprites
from .stats import paint_plates, paint_stats, room_above_stats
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
        self._effect_canvases = {"behind": Canvas(smooth=True), "inside": Canvas(smooth=True, in_play=True)}
        self.headline = Headline()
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
        self.instruction: Instruction | None = None
        self.forget()

    def forget(self) -> None:
        """Stop all animations, because another game, or another moment of this one, is about to be shown."""
        self._effects = Effects(has_room=self._panels)
        self.headline.clear()
        self._collapse: Collapse | None = None
        self._has_celebrated = False
        self._chain = Chain()
        self._tints = Tints()
        self._callouts = Callouts()
        self._speech = Speech()
        self.gap = None

    def on_event(self, event: events.Event, game: Game) -> None:
        now = self._window.now()
        self._forget_if_rewound(game)
        theme = self._window.skin.over(game.current_rules.theme)
        self._callouts.add(event, game, theme, now)
        self._speech.add(event, game.rules, now)
        if not self._has_effects:
            if self._in_match and isinstance(event, events.Attacked):
                self._callouts.add_attack(event.made, theme, now)
            return
        self._effects.add(event, game, self._palette, now)
        match event:
            case events.Removed():
                self._chain.add(event, game)
            case events.Cleared() | events.LockScored() if self._panels and is_celebrated(event):
                if (size := size_of(event, game.current_rules)) >= Size.BIG:
                    self.headline.show(headline_of(event, game.current_rules), size, now)
            case events.Attacked() if self._in_match:
                self._effects.add_attack(event, game, theme, now)
            case events.Ended() if game.won:
                self.celebrate()
            case events.Ended() if self._in_match:
                self.headline.clear()
                self._effects.add_knockout(theme, now)

    def celebrate(self, *, is_rival: bool = False) -> None:
        """Show that this game has been won. A rival's win is kept small. Only the first call counts."""
        if self._has_effects and not self._has_celebrated:
            self._has_celebrated = True
            self.headline.clear()
            self._effects.add_win(Size.GOOD if is_rival else Size.HUGE, self._palette.theme, self._window.now())

    @property
    def attack_from(self) -> Box | None:
        """Where this game's latest attack was shown."""
        cell = self._effects.attack_from
        return self.layout.grid.box(*cell) if cell else None

    def draw(self, game: Game, area: Box, hint: Choice | None = None) -> None:
        """Draw all layers. A view with several fields may draw each layer for all of them before the next."""
        self.prepare(game, area, hint)
        self.draw_behind()
        self.draw_well()
        self.draw_cells()

    def prepare(self, game: Game, area: Box, hint: Choice | None = None) -> None:
        now = self._window.now()
        self._forget_if_rewound(game)
        self._arrange(game, area)
        self._chain.follow(game, motion=self._window.settings.display.motion)
        spring = self._window.settings.display.spring / 100
        self._jolt = self._effects.shake(now) * spring, self._effects.sag(now) * spring
        stats = self._stats(game)
        self._paint_back(game, len(stats), now)
        self._update_stack(game, now)
        self._paint_front(game, stats, hint, now)

    def draw_behind(self) -> None:
        self._draw_effects("behind")

    def draw_well(self) -> None:
        with self._window.shifted(*self._jolt):
            self._back.draw()
            self._draw_effects("inside")
            self.headline.draw(self._window, self.layout.well, self._palette.theme)

    def draw_cells(self) -> None:
        with self._window.shifted(*self._jolt):
            if self._collapse:
                self._collapse.draw(self._window.now() - self._effects.lost_at)
            else:
                self._stack.draw()
            self.front.draw()

    @property
    def _has_effects(self) -> bool:
        return self._window.settings.display.has_effects and self._arranged_for is not None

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
        self._collapse = None
        self.layout = layout = lay_out(rules, metrics, area, panels=self._panels)
        joined = not display.plain and layout.grid.size * metrics.scale >= _SMALLEST_JOINED_PIXELS
        self._palette = Palette(rules, patterns=display.patterns, theme=theme, level=game.level, joined=joined)
        for canvas in (self._back, self.front, self.headline.canvas, *self._effect_canvases.values()):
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

    def _paint_back(self, game: Game, stat_count: int, now: float) -> None:
        layout, palette, rules = self.layout, self._palette, game.current_rules
        display = self._window.settings.display
        danger = Danger.of(game)
        with self._back.painting(self._metrics) as canvas:
            canvas.reuse(paint_frame, layout, rules, palette.theme, display.grid, bool(danger), self._panels)
            if not display.plain:
                paint_plates(canvas, layout, palette.theme, stat_count)
            if danger and danger.is_lethal:
                paint_alarm(canvas, layout, palette.theme, now * display.has_effects, panels=self._panels)
            if danger and not self.hides_queue and not self.is_studied:
                canvas.reuse(paint_entry, layout, palette.theme, danger.entry)
            if guide := shown_guide(game, self.guide):
                canvas.reuse(paint_guide, layout.grid, palette, rules, guide)
            if self.instruction:
                canvas.reuse(paint_instruction, layout, palette.theme, self.instruction)
            if self.instruction and (gap := self.instruction.gap):
                paint_arrow(canvas, layout, gap, game.board, now * display.motion)

    def _update_stack(self, game: Game, now: float) -> None:
        if self._in_match and game.over and self._effects.lost_at <= now:
            rows = game.board.rows[: self.layout.rows]
            self._collapse = self._collapse or Collapse(rows, self._metrics, self.layout, self._palette)
            return
        self._collapse = None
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
            if not self._collapse and (piece := ShownPiece.of(game, hint)):
                canvas.reuse(paint_piece, layout, palette, piece, 0 if self.is_studied else display.ghost / 100)
            if not self._collapse and (meter := Meter.of(game)):
                canvas.reuse(paint_meter, layout, meter)
            self._chain.paint(canvas, layout, palette)
            if self._panels:
                canvas.reuse(
                    paint_callouts, room_above_stats(layout, len(stats)), theme, self._callouts.shown(game, now)
                )
                paint_speech(canvas, layout, theme, self._speech, now)
            self._effects.paint("over", canvas, layout, now, display.effects / 100)

    def _draw_effects(self, depth: Depth) -> None:
        now = self._window.now()
        if self._effects.has(depth, now):
            with self._effect_canvases[depth].painting(self._metrics) as canvas:
                self._effects.paint(depth, canvas, self.layout, now, self._window.settings.display.effects / 100)
            canvas.draw()
