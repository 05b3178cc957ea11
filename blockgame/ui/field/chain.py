"""Animating a line clear, a chain or a trigger's removal: cells that flash and vanish, and cells that fall."""

from collections.abc import Sequence
from typing import NamedTuple

from ...engine.board.board import Row
from ...engine.board.group_fall import Drops
from ...engine.board.scene import Scene
from ...engine.game import Game
from ...engine.rules.shape import Cell
from ...engine.rules.theme import ThemeRules
from ...engine.state import events
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.joins import ALONE, Span, spans_in
from ..drawing.tiles import Palette
from .layout import FieldLayout

_MOST_CELLS = 300
"""Animating more cells than this would make the frame late, so they jump to where they end."""
_LARGEST_USUAL_BOARD = 2000
_MOST_CELLS_ON_A_HUGE_BOARD = 40
_BRIGHTEST = 0.75
_SHRINKS_FROM = 0.55
_BLINK = (0.3, 0.6)
_REMOVAL_FRAMES = 9
"""How long cells that a trigger removed take to vanish, and then how long the rest take to fall."""


class _Removal(NamedTuple):
    scenes: tuple[Scene, ...]
    frame: int
    placed: int


class Chain:
    """Animates the game's current scene. Its only clock is the game's frame, so pausing and seeking just work."""

    def __init__(self) -> None:
        self.rows: Sequence[Row] = ()
        """The cells that are not moving, which the stack draws."""
        self._scene: Scene | None = None
        self._progress = 0.0
        self._moves = False
        self._spans: dict[Cell, Span] = {}
        self._removal: _Removal | None = None

    @property
    def is_running(self) -> bool:
        return self._scene is not None

    def add(self, removed: events.Removed, game: Game) -> None:
        scenes = [Scene(removed.left, 1, cleared=removed.cleared)]
        drops = _closing_up(removed) if game.current_rules.collapse == "rows" else removed.drops
        if drops:
            scenes.append(Scene(removed.left, 1, drops=drops))
        self._removal = _Removal(tuple(scenes), game.frame, game.placed)

    def follow(self, game: Game, *, motion: bool) -> None:
        moment = game.scene or self._moment_of_removal(game)
        if moment is None:
            self._scene = None
            self.rows = game.board.rows
            return
        scene, self._progress = moment
        if scene is self._scene:
            return
        self._scene = scene
        count = len(scene.drops) + sum(map(len, scene.cleared.values()))
        is_huge = game.board.width * game.rules.board.height > _LARGEST_USUAL_BOARD
        most = _MOST_CELLS_ON_A_HUGE_BOARD if is_huge else _MOST_CELLS
        reveals_faded_cells = game.current_rules.board.fade_after is not None and bool(scene.drops)
        self._moves = motion and count <= most and not reveals_faded_cells
        self.rows = _standing(scene) if self._moves else scene.rows
        moving = scene.cleared.items() or enumerate(scene.rows)
        self._spans = spans_in(moving, game.rules.kinds.fused) if self._moves else {}

    def paint(self, canvas: Canvas, layout: FieldLayout, palette: Palette) -> None:
        if self._scene and self._moves:
            _paint_vanishing(canvas, layout, palette, self._scene, self._spans, self._progress)
            _paint_falling(canvas, layout, palette, self._scene, self._spans, self._progress)

    def _moment_of_removal(self, game: Game) -> tuple[Scene, float] | None:
        """The scene of a trigger's removal, and its progress. Play does not wait for it, so the next lock ends it."""
        removal = self._removal
        if removal is None:
            return None
        index, frames = divmod(game.frame - removal.frame, _REMOVAL_FRAMES)
        if game.over or game.placed != removal.placed or not 0 <= index < len(removal.scenes):
            self._removal = None
            return None
        return removal.scenes[index], frames / _REMOVAL_FRAMES


def _closing_up(removed: events.Removed) -> Drops:
    """How far each cell falls when the rows that a trigger emptied are taken out."""
    drops: Drops = {}
    emptied = 0
    for y, row in enumerate(removed.left):
        if y in removed.cleared and not row:
            emptied += 1
        elif emptied:
            drops |= {(x, y): emptied for x in row}
    return drops


def _standing(scene: Scene) -> list[Row]:
    rows = list(scene.rows)
    for y in {y for _, y in scene.drops}:
        rows[y] = {x: block for x, block in rows[y].items() if (x, y) not in scene.drops}
    return rows


def _paint_vanishing(
    canvas: Canvas, layout: FieldLayout, palette: Palette, scene: Scene, spans: dict[Cell, Span], progress: float
) -> None:
    for y, row in scene.cleared.items():
        for x, block in row.items():
            box = layout.grid.box(x, y)
            from_centre = abs(box.center_x - layout.well.center_x) / (layout.well.width / 2)
            size, brightness = _size_and_brightness(palette.theme, progress, from_centre)
            if y < layout.rows and size:
                color, tile = palette.of_block(block, spans.get((x, y), ALONE))
                box = box.centered(box.width * size, box.height * size)
                canvas.tile(box, layout.grid, style.blend(color, style.WHITE, brightness), tile)


def _size_and_brightness(theme: ThemeRules, progress: float, from_centre: float) -> tuple[float, float]:
    """A cleared cell's size and brightness, at a `progress` of the clear from 0 to 1."""
    if theme.clear == "wipe":
        return from_centre > progress, 0
    if theme.clear == "blink":  # once, however short the pause, so that it cannot flicker
        return not _BLINK[0] < progress < _BLINK[1], 0
    return min(1, (1 - progress) / (1 - _SHRINKS_FROM)), _BRIGHTEST * min(1, progress / _SHRINKS_FROM)


def _paint_falling(
    canvas: Canvas, layout: FieldLayout, palette: Palette, scene: Scene, spans: dict[Cell, Span], progress: float
) -> None:
    """All cells accelerate together, and each stops where it lands."""
    fallen = max(scene.drops.values(), default=0) * progress**2
    for (x, y), rows in scene.drops.items():
        height = y - min(rows, fallen)
        if height < layout.rows:
            block = scene.rows[y][x]
            canvas.tile(layout.grid.box(x, height), layout.grid, *palette.of_block(block, spans.get((x, y), ALONE)))
