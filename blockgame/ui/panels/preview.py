"""The menus' preview of the chosen rules: their name and description, their pieces, and the bot playing them."""

from fractions import Fraction

from ...bot.paced import PatientPlayer
from ...engine.game import Game
from ...engine.rules.rules import Rules
from ...language import tr
from ...loader.build import Loaded
from ...play.clock import FrameClock
from ...play.wording import description_of, name_of
from ..drawing import style, tiles
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..drawing.pieces import paint_piece_in
from ..drawing.widgets import paint_caption, paint_heading, paint_problems
from ..field.field import Field
from ..window import GameWindow

_MOST_PIECES = 60
_THINKING_SECONDS = 0.008
_SLICE_SECONDS = 0.002
"""The thinking time per frame for a bot that has to simulate each placement in order to judge it."""
_PACE = Fraction(3, 2)
_MOST_FOR_WORDS = 0.35
_WORDS_HEIGHT = 80
_FEWEST_PIECES_ACROSS = 3
_FEWEST_CELLS_ACROSS = 4


class Preview:
    def __init__(self, window: GameWindow, loaded: Loaded, level: int | None) -> None:
        self._window = window
        self._field = Field(window, panels=False)
        self._clock = FrameClock()
        self.board_box = Box(0, 0, 1, 1)
        self._loaded = loaded
        self._level = level
        self.player: PatientPlayer | None = None
        self._begin(seed=1)

    def follow(self, loaded: Loaded, level: int | None) -> bool:
        """Switch the preview to these rules and this level. Return True if that is a change."""
        if loaded is self._loaded and level == self._level:
            return False
        self._loaded = loaded
        self._level = level
        self._begin(seed=1)
        return True

    def update(self) -> None:
        if not self.player or not self._window.settings.display.motion:
            return
        began = self._window.now()
        game = self.player.game
        if game.over:
            self._begin(game.seed + 1)
        for _ in range(self._clock.frames_due(began, float(game.rules.timing.fps))):
            # Limit the bot's time, so that on a huge board the preview slows down and the menu does not.
            if self._window.now() - began < _THINKING_SECONDS:
                self.player.tick()

    def draw(self) -> None:
        if self.player:
            self._field.draw(self.player.game, self.board_box)

    def paint(self, canvas: Canvas, box: Box) -> None:
        if self._loaded.errors:
            paint_problems(canvas, paint_caption(canvas, box, tr("This cannot be played")), self._loaded.errors)
            return
        rules = self._loaded.rules
        name = name_of(rules)
        fits = canvas.width_of(name, style.STAT, bold=True) <= box.width
        box = paint_heading(canvas, box, name, style.STAT if fits else style.LARGE)
        credit = " " + tr("By {author}.", author=rules.author) if rules.author else ""
        about = description_of(rules) + credit
        height = max(_WORDS_HEIGHT, min(canvas.height_of(about, box.width), box.height * _MOST_FOR_WORDS))
        words, rest = box.split_top(height, style.SMALL_GAP)
        canvas.paragraph(about, words, color=style.MUTED)
        board, pieces = rest.split_left(rest.width / 2, style.NARROW_GUTTER)
        board = paint_caption(
            canvas, board, tr("Board  {width} × {height}", width=rules.board.width, height=rules.board.height)
        )
        self.board_box = board.inset(style.FRAME)
        self._paint_pieces(canvas, paint_caption(canvas, pieces, tr("Pieces  {count}", count=len(rules.pieces))), rules)

    def _paint_pieces(self, canvas: Canvas, box: Box, rules: Rules) -> None:
        palette = tiles.Palette(
            rules, patterns=self._window.settings.display.patterns, theme=self._window.skin.over(rules.theme)
        )
        shown = rules.pieces[:_MOST_PIECES]
        largest = box.columns(_FEWEST_PIECES_ACROSS, style.TILE_GAP)[0].width
        slots = box.tiled(len(shown), style.TILE_GAP, largest)
        # One size of cell for all, so that the pieces can be compared.
        longest = max(max(piece.states[0].width, piece.states[0].height) for piece in shown)
        cell = slots[0].inset(style.TILE_GAP).width / max(_FEWEST_CELLS_ACROSS, longest)
        for piece, slot in zip(shown, slots, strict=True):
            canvas.plate(slot, style.PANEL)
            paint_piece_in(canvas, slot, rules.sample(piece), palette, cell)

    def _begin(self, seed: int) -> None:
        if self._loaded.errors:
            self.player = None
            return
        game = Game(self._loaded.rules, seed, level=self._level)
        game.listener = lambda event: self._field.on_event(event, game)
        self.player = PatientPlayer(game, _PACE, _SLICE_SECONDS)
