"""Colouring the parts of the board that a ruleset's `[tints]` choose: washes, outlines, beams and ice."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from ...engine.board.board import Row
from ...engine.game import Game
from ...engine.rules.cell_tables import Tint
from ...engine.rules.declare import Color
from ...engine.rules.shape import Cell
from ...engine.rules.theme import ThemeRules
from ..drawing import shapes, style, tiles
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..drawing.joins import joins_at
from .layout import FieldLayout

_MOST_OUTLINED = 200
"""An outline of more cells than this is drawn as a wash, which takes far fewer sprites."""
_MOST_RUNS = 400
"""Each run takes sprites of its own, so a tint that would bring all tints' runs past this is not drawn."""
_SLOWEST_GLIDE = 120
"""A beam that takes more frames than this to cross a column counts as standing still."""
_EDGE_BOOST = 2.2
# In cells.
_TRAIL = 2.2
_HALO = 0.35
_CORE = 0.08
_CRYSTALS = 0.55
_FROST = 3
_GLINT = 0.07


class Run(NamedTuple):
    """Tinted cells that lie one above another in a column, and so can be drawn as one box."""

    x: int
    y: int
    height: int


class _Pace(NamedTuple):
    """The column that a beam last moved to, when it did so, and its speed in columns a frame."""

    column: int
    frame: int
    speed: float


class Tints:
    def __init__(self) -> None:
        self._paces: dict[str, _Pace] = {}
        self._cells: dict[str, list[Cell]] = {}
        self._rows: tuple[Row, ...] = ()

    def paint(
        self,
        canvas: Canvas,
        layout: FieldLayout,
        theme: ThemeRules,
        game: Game,
        tints: Mapping[str, Tint],
        in_chain: bool,
    ) -> None:
        """During a chain the board is ahead of its animation, so washes and outlines stay where they were."""
        formulas = {name: tint.where for name, tint in tints.items() if tint.where}
        matching = dict(zip(formulas, game.where_each(formulas.values()), strict=True))
        runs_left = _MOST_RUNS
        for name, tint in tints.items():
            is_on_cells = tint.style in ("wash", "outline")
            if is_on_cells and in_chain:
                before = self._cells.get(name, ())
                cells = [(x, y) for x, y in before if y >= len(self._rows) or x not in self._rows[y]]
            else:
                top = layout.rows if is_on_cells else game.rules.board.height
                cells = [cell for cell in matching.get(name, ()) if cell[1] < top]
            runs = _count_runs(cells)
            if runs > runs_left:
                cells = []
            else:
                runs_left -= runs
            self._cells[name] = cells
            glide = self._glide(name, cells, game.frame) if tint.style == "beam" else 0
            canvas.part(
                ("tint", name), (tint, cells, glide), partial(_paint_tint, canvas, layout, theme, tint, cells, glide)
            )
        if not in_chain:
            self._rows = tuple(game.board.rows)

    def _glide(self, name: str, cells: list[Cell], frame: int) -> float:
        """How far to draw a beam towards its next column, from -1 to 1. In the rules it jumps by whole columns."""
        if not cells:
            return 0
        column = min(cells)[0]
        pace = self._paces.setdefault(name, _Pace(column, frame, 0))
        if column != pace.column:
            step = column - pace.column
            waited = frame - pace.frame
            speed = step / waited if abs(step) == 1 and 0 < waited < _SLOWEST_GLIDE else pace.speed
            pace = self._paces[name] = _Pace(column, frame, speed)
        return max(-1, min(1, pace.speed * (frame - pace.frame)))


def _paint_tint(
    canvas: Canvas, layout: FieldLayout, theme: ThemeRules, tint: Tint, cells: list[Cell], glide: float
) -> None:
    grid = layout.grid
    color = tint.color or theme.accent
    opacity = tint.opacity / 100
    if tint.style == "outline" and len(cells) <= _MOST_OUTLINED:
        shape = dict.fromkeys(cells, True)
        for cell in cells:
            tile = tiles.HOLLOW._replace(joins=joins_at(cell, shape))
            canvas.cells(grid, [cell], color, tile, min(1, _EDGE_BOOST * opacity))
        return
    for run in _runs_of(cells):
        box = grid.box(run.x, run.y, 1, run.height)
        if tint.style == "beam":
            _paint_beam(canvas, box, layout.well, color, opacity, glide)
        elif tint.style == "ice":
            _paint_ice(canvas, box, color, opacity)
        else:
            canvas.rect(box, color, opacity)


def _count_runs(cells: list[Cell]) -> int:
    tinted = set(cells)
    return sum((x, y - 1) not in tinted for x, y in cells)


def _runs_of(cells: list[Cell]) -> list[Run]:
    runs: list[Run] = []
    for x, y in sorted(cells):
        if runs and runs[-1].x == x and runs[-1].y + runs[-1].height == y:
            runs[-1] = Run(x, runs[-1].y, runs[-1].height + 1)
        else:
            runs.append(Run(x, y, 1))
    return runs


def _paint_beam(canvas: Canvas, box: Box, well: Box, color: Color, opacity: float, glide: float) -> None:
    cell = box.width
    x = max(well.x, box.x + glide * cell)
    behind, ahead = (_TRAIL, _HALO) if glide >= 0 else (_HALO, _TRAIL)
    left = min(behind * cell, x - well.x)
    right = min(ahead * cell, well.right - x)
    canvas.sprite(shapes.fade("left"), box._replace(x=x - left, width=left), color, opacity)
    canvas.sprite(shapes.fade("right"), box._replace(x=x, width=right), color, opacity)
    canvas.rect(box._replace(x=x - _CORE * cell / 2, width=_CORE * cell), style.blend(color, style.WHITE, 1 / 2))
    for y in (box.y, box.bottom):
        canvas.sprite(shapes.glow(), Box(x, y, 0, 0).centered(cell, cell), color)


def _paint_ice(canvas: Canvas, box: Box, color: Color, opacity: float) -> None:
    cell = box.width
    bright = min(1, _EDGE_BOOST * opacity)
    frost = style.blend(color, style.WHITE, 2 / 3)
    points, shaft = box.split_top(_CRYSTALS * cell)
    canvas.rect(shaft, color, opacity)
    canvas.sprite(shapes.fade("down"), shaft._replace(height=min(shaft.height, _FROST * cell)), frost, bright)
    canvas.sprite(shapes.crystals(), points, frost, bright)
    canvas.rect(shaft._replace(width=_GLINT * cell), frost, bright)
    canvas.rect(shaft._replace(x=box.center_x, width=cell / 2), frost, opacity / 3)
