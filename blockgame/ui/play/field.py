"""The picture of one game: well, stack, pieces, panels and effects."""

from collections.abc import Sequence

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
            self._palette = tiles.Palette(game.rules, patterns=patterns)
            self._stack.arrange(metrics, self.layout.grid, game.rules.board, self.layout.rows, self._palette)
        if self._changed("back", (active, game.board.version)):
            with self.back.painting(metrics):
                self._paint_back(game, self.layout)
        fading = game.frame if game.rules.board.fade_after is not None and not game.over else None
        if self._changed("stack", (game.board.version, bool(game.clear_frames_left), fading)):
            self._stack.show(self._rows(game)[: self.layout.rows], fading)
        readings = [figures.read(figure, game) for figure in figures.figures_for(game.rules)] if self._panels else []
        place = active and (active, active.x, active.y, active.state, active.ground_frames)
        if self._changed("front", (place, hint, readings, self._effects.look(now))):
            with self.front.painting(metrics):
                self._paint_front(game, hint, readings, now)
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
        canvas, theme, board = self.back, game.rules.theme, game.rules.board
        paint_well(canvas, layout.grid, board.width, board.height, theme.well, theme.text)
        in_danger = len(game.board.rows) >= board.height * _DANGER_SHARE
        if in_danger:
            for step in range(1, 7):
                canvas.rect(layout.well._replace(height=layout.well.height * step / 30), style.DANGER, 0.035)
        edge = style.DANGER if in_danger else theme.accent
        if self._panels:
            canvas.outline(layout.well.inset(-2), style.blend(theme.background, edge, 0.1), 3)
        canvas.outline(layout.well, style.blend(theme.background, edge, 1 if in_danger else 0.5), 2)
        if not self._panels:
            return
        self._effects.prepare(canvas)
        if game.rules.queue.hold:
            self._paint_slots("Hold", game, [layout.hold], [game.held] if game.held else [], spent=not game.may_hold)
        if previews := game.previews:
            self._paint_slots("Next", game, layout.previews[: len(previews)], previews)

    def _paint_slots(
        self, caption: str, game: Game, slots: Sequence[Box], pieces: Sequence[Piece], *, spent: bool = False
    ) -> None:
        theme = game.rules.theme
        panel = slots[0]._replace(height=slots[-1].bottom - slots[0].y)
        paint_caption(
            self.back, panel._replace(y=panel.y - 22), caption, style.blend(theme.background, theme.text, 0.6)
        )
        self.back.rect(panel, theme.well)
        self.back.rect(panel._replace(height=2), style.blend(theme.background, theme.accent, 0.5))
        for slot, piece in zip(slots, pieces, strict=False):
            color, tile = self._palette[piece.name]
            color = style.blend(theme.well, theme.garbage, 0.7) if spent else color
            paint_shape(
                self.back, slot.inset(8, slot.height / 10), piece.states[0], color, tile, self.layout.preview_cell
            )

    def _paint_front(self, game: Game, hint: Choice | None, readings: list[figures.Reading], now: float) -> None:
        canvas, layout, active = self.front, self.layout, game.active
        self._effects.paint(canvas, layout, now)
        if active:
            color, tile = self._palette[active.piece.name]
            if game.shows_ghost and not game.over:
                canvas.cells(
                    layout.grid, self._seen(active.shape.at(active.x, active.landing)), color, tiles.HOLLOW, 0.7
                )
            if hint:
                canvas.cells(layout.grid, self._seen(hint.placement.cells), style.WHITE, tiles.HOLLOW)
            # It darkens as the lock delay runs out.
            waited = min(1, active.ground_frames / game.speed.lock_frames) if game.speed.lock_frames else 0
            canvas.cells(
                layout.grid, self._seen(active.cells), style.blend(color, game.rules.theme.well, 0.4 * waited), tile
            )
        if self._panels:
            if hint and hint.holds and game.may_hold:
                canvas.outline(layout.hold, style.WHITE, 2)
            self._effects.paint_callouts(canvas, layout, now)
            self._paint_figures(game, readings)

    def _paint_figures(self, game: Game, readings: list[figures.Reading]) -> None:
        canvas, box, well, theme = self.front, self.layout.figures, self.layout.well, game.rules.theme
        muted = style.blend(theme.background, theme.text, 0.6)
        step = min(54, box.height / len(readings))
        for index, (caption, value, target) in enumerate(readings):
            y = box.bottom - (len(readings) - index - 1) * step - 12
            canvas.text(caption.upper(), box.right, y - 22, style.SMALL, muted, align="right", bold=True)
            taken = canvas.text(target, box.right, y + 3, color=muted, align="right", width=box.width / 2) + 5 * bool(
                target
            )
            size = style.FIGURE if canvas.width_of(value, style.FIGURE, bold=True) <= box.width - taken else style.BODY
            color = theme.text if index else theme.accent
            canvas.text(value, box.right - taken, y, size, color, align="right", bold=True, width=box.width - taken)
        if (share := figures.goal_share(game)) is not None:
            track = Box(well.right + 8, well.y, 4, well.height)
            canvas.rect(track, style.blend(theme.background, theme.text, 0.12))
            if share:
                canvas.rect(track.split_bottom(track.height * share)[1], theme.accent)

    def _seen(self, cells: list[Cell]) -> list[Cell]:
        # A little beyond the rows laid out, for a piece that has turned upright at the top.
        return [(x, y) for x, y in cells if y < self.layout.rows + 2]
