"""The picture of one game: well, stack, pieces, panels and effects."""

from collections.abc import Sequence
from functools import partial

from ...bot.player import Choice
from ...engine import events
from ...engine.board import Row
from ...engine.game import Game
from ...engine.piece import Piece
from ...engine.shape import Cell
from ..drawing import style, tiles
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..drawing.pieces import paint_shape, paint_well
from ..drawing.widgets import paint_caption
from ..window import GameWindow
from . import figures
from .effects import Effects
from .layout import Layout, lay_out
from .stack_sprites import StackSprites

_DANGER_SHARE = 0.8


class Field:
    """Three layers, each redone only when what it shows has changed."""

    def __init__(self, window: GameWindow, *, panels: bool = True) -> None:
        self._window = window
        self._panels = panels
        self.back, self._stack, self.front = Canvas(), StackSprites(), Canvas()
        self._effects = Effects()
        self._cleared_rows: list[int] = []
        self._drawn: dict[str, object] = {}

    def on_event(self, event: events.Event, game: Game) -> None:
        self._effects.add(event, game, self._window.now(), motion=self._window.settings.display.motion)
        if isinstance(event, events.Locked):
            self._cleared_rows = list(event.clear.rows) if event.clear else []

    def draw(self, game: Game, area: Box, hint: Choice | None = None) -> None:
        metrics, now, active = self._window.metrics, self._window.now(), game.active
        patterns = self._window.settings.display.patterns
        # Cells that had faded come back when the game is over.
        if self._changed("layout", (game, metrics, area, patterns, game.over)):
            self._drawn = {"layout": self._drawn["layout"]}
            self.layout = lay_out(game.rules, metrics, area, panels=self._panels)
            # A new one for every layout, so it also tells the canvases that their parts are out of date.
            self._palette = tiles.Palette(game.rules, patterns=patterns)
            self._stack.arrange(metrics, self.layout.grid, game.rules.board, self.layout.rows, self._palette)
        if new_piece := self._changed("back", (active, game.board.version)):
            with self.back.painting(metrics):
                self._paint_back(game, self.layout)
        fading = game.frame if game.rules.board.fade_after is not None and not game.over else None
        if self._changed("stack", (game.board.version, bool(game.clear_frames_left), fading)):
            self._stack.show(self._rows(game)[: self.layout.rows], fading)
        piece = self._palette, hint, active and (active, active.x, active.y, active.state, active.ground_frames)
        # Text is slow to change and a new piece makes the busiest frame, so the numbers follow a frame later.
        if not new_piece or "numbers" not in self._drawn:
            self._drawn["numbers"] = self._palette, game.placed, game.score, game.level, figures.tenths_played(game)
        numbers = self._panels and self._drawn["numbers"]
        if self._changed("front", (piece, numbers, self._effects.look(now))):
            with self.front.painting(metrics) as canvas:
                canvas.part("piece", piece, partial(self._paint_piece, game, hint))
                if self._panels:
                    canvas.part("figures", numbers, partial(figures.paint_values, canvas, self.layout, game))
                    self._effects.paint_callouts(canvas, self.layout, now)
                self._effects.paint(canvas, self.layout, now)
        self.back.draw()
        self._stack.draw()
        self.front.draw()

    def _changed(self, layer: str, state: object) -> bool:
        changed = self._drawn.get(layer) != state
        self._drawn[layer] = state
        return changed

    def _rows(self, game: Game) -> list[Row]:
        """The engine closes cleared rows at once; during a clear delay they are shown open."""
        rows = list(game.board.rows)
        if game.clear_frames_left and not game.over and not game.garbage and game.rules.board.collapse == "rows":
            for y in self._cleared_rows:
                rows.insert(y, {})
        return rows

    def _paint_back(self, game: Game, layout: Layout) -> None:
        in_danger = len(game.board.rows) >= game.rules.board.height * _DANGER_SHARE
        self.back.part("frame", (self._palette, in_danger), partial(self._paint_frame, game, layout, in_danger))
        if self._panels and game.rules.queue.hold:
            self._paint_slots("Hold", game, [layout.hold], [game.held] if game.held else [], spent=not game.may_hold)
        if self._panels and (previews := game.previews):
            self._paint_slots("Next", game, layout.previews[: len(previews)], previews)

    def _paint_frame(self, game: Game, layout: Layout, in_danger: bool) -> None:
        canvas, theme, board = self.back, game.rules.theme, game.rules.board
        paint_well(canvas, layout.grid, board.width, board.height, theme.well, theme.text)
        for step in range(1, 7 if in_danger else 0):
            canvas.rect(layout.well._replace(height=layout.well.height * step / 30), style.DANGER, 0.035)
        edge = style.DANGER if in_danger else theme.accent
        canvas.outline(layout.well, style.blend(theme.background, edge, 1 if in_danger else 0.5), 2)
        if self._panels:
            canvas.outline(layout.well.inset(-2), style.blend(theme.background, edge, 0.1), 3)
            self._effects.prepare(canvas)
            figures.paint_captions(canvas, layout, game)

    def _paint_slots(
        self, caption: str, game: Game, slots: Sequence[Box], pieces: Sequence[Piece], *, spent: bool = False
    ) -> None:
        theme = game.rules.theme
        panel = slots[0]._replace(height=slots[-1].bottom - slots[0].y)
        paint_caption(self.back, panel._replace(y=panel.y - 22), caption, style.muted(theme))
        self.back.rect(panel, theme.well)
        self.back.rect(panel._replace(height=2), style.blend(theme.background, theme.accent, 0.5))
        for slot, piece in zip(slots, pieces, strict=False):
            color, tile = self._palette[piece.name]
            color = style.blend(theme.well, theme.garbage, 0.7) if spent else color
            paint_shape(
                self.back, slot.inset(8, slot.height / 10), piece.states[0], color, tile, self.layout.preview_cell
            )

    def _paint_piece(self, game: Game, hint: Choice | None) -> None:
        canvas, grid, active = self.front, self.layout.grid, game.active
        if active is None:
            return
        color, tile = self._palette[active.piece.name]
        if game.shows_ghost and not game.over:
            canvas.cells(grid, self._seen(active.shape.at(active.x, active.landing)), color, tiles.HOLLOW, 0.7)
        if hint:
            canvas.cells(grid, self._seen(hint.placement.cells), style.WHITE, tiles.HOLLOW)
            if hint.holds and game.may_hold:
                canvas.outline(self.layout.hold, style.WHITE, 2)
        # It darkens as the lock delay runs out.
        waited = min(1, active.ground_frames / game.speed.lock_frames) if game.speed.lock_frames else 0
        canvas.cells(grid, self._seen(active.cells), style.blend(color, game.rules.theme.well, 0.4 * waited), tile)

    def _seen(self, cells: list[Cell]) -> list[Cell]:
        # A little beyond the rows laid out, for a piece that has turned upright at the top.
        return [(x, y) for x, y in cells if y < self.layout.rows + 2]
