"""The menu's picture of the current choice: its words, its pieces, and the bot playing it."""

from ...bot.performer import Performer
from ...engine.game import Game
from ...engine.rules import Rules
from ...loader.build import Loaded
from ...play.clock import FrameClock
from ..drawing import style, tiles
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..drawing.pieces import paint_shape
from ..drawing.widgets import paint_caption, paint_problems
from ..field.field import Field
from ..window import GameWindow

_MOST_PIECES = 60
_THINKING_SECONDS = 0.008


class Preview:
    def __init__(self, window: GameWindow) -> None:
        self._window = window
        self._field = Field(window, panels=False)
        self._clock = FrameClock()
        self._box = Box(0, 0, 1, 1)
        self.performer: Performer | None = None

    def update(self) -> None:
        if not self.performer or not self._window.settings.display.motion:
            return
        game, began = self.performer.game, self._window.now()
        if game.over:
            self._begin(game.rules, game.progress.start_level, game.seed + 1)
        for _ in range(self._clock.frames_due(began, float(game.rules.timing.fps))):
            # On a huge board the preview slows down, not the menu.
            if self._window.now() - began < _THINKING_SECONDS:
                self.performer.tick()

    def draw(self) -> None:
        if self.performer:
            self._field.draw(self.performer.game, self._box)

    def paint(self, canvas: Canvas, box: Box, loaded: Loaded, level: int) -> None:
        if loaded.errors:
            self.performer = None
            paint_problems(canvas, paint_caption(canvas, box, "This cannot be played"), loaded.errors)
            return
        rules, game = loaded.rules, self.performer and self.performer.game
        if not game or game.rules is not rules or game.progress.start_level != level:
            self._begin(rules, level, 1)
        size = style.FIGURE if canvas.width_of(rules.name, style.FIGURE, bold=True) <= box.width else style.LARGE
        canvas.text(rules.name, box.x, box.y + 13, size, bold=True, width=box.width)
        words, rest = box.split_top(34)[1].split_top(80, 6)
        canvas.paragraph(rules.description + f" By {rules.author}." * bool(rules.author), words, color=style.MUTED)
        board, pieces = rest.split_left(rest.width * 0.5, 20)
        self._box = paint_caption(canvas, board, f"Board  {rules.board.width} × {rules.board.height}").inset(2)
        pieces = paint_caption(canvas, pieces, f"Pieces  {len(rules.pieces)}")
        palette = tiles.Palette(rules, patterns=self._window.settings.display.patterns)
        shown = rules.pieces[:_MOST_PIECES]
        slots = pieces.tiled(len(shown), 4, largest=(pieces.width - 8) / 3)
        cell = (slots[0].width - 8) / max(4, *(max(piece.states[0].width, piece.states[0].height) for piece in shown))
        for piece, slot in zip(shown, slots, strict=True):
            canvas.rect(slot, style.PANEL)
            paint_shape(canvas, slot, piece.states[0], *palette[piece.name], largest=cell)

    def _begin(self, rules: Rules, level: int, seed: int) -> None:
        game = Game(rules, seed, level=level)
        game.listener = lambda event: self._field.on_event(event, game)
        self.performer = Performer(game, frames_per_input=8)
