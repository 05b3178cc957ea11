"""What each effect looks like at one moment."""

from typing import NamedTuple

from ...engine.rules.declare import Color
from ...engine.rules.shape import Cell
from ..drawing import shapes, style, tiles
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from .layout import Layout

Chips = list[tuple[Cell, Color]]

_SCATTER = (0.50, 0.93, 0.18, 0.71, 0.35, 1.00, 0.05, 0.82, 0.27, 0.62, 0.44)
"""Stands in for chance, so that an effect is the same each time that it is drawn."""
_BEAM_OPACITY = 0.5
_LONGEST_BEAM = 12
_SPARKS_A_COLUMN = 2
_SPARK_SIZE = 0.16
_SPARK_RISE = 4
_SWEEP_THICKNESS = 0.18
_SWEEP_REACH = 90
_SHARD_SIZE = 0.7
_SHARD_REACH = 330
_SHARD_LIFT = 420
_SHARD_GRAVITY = 380
_SHARD_SPIN = 500
_RING_CELLS = 7
_WAVE_WELLS = 2.6


class EffectFrame(NamedTuple):
    canvas: Canvas
    layout: Layout
    gone: float
    """The share of the effect that has passed."""
    strength: float

    @property
    def opacity(self) -> float:
        return self.strength * (1 - self.gone)

    @property
    def eased(self) -> float:
        """Fast at first."""
        return 1 - (1 - self.gone) ** 3


def flash(silhouettes: dict[Cell, tiles.Tile], whiteness: float, at: EffectFrame) -> None:
    """The cells of a piece that has locked turn white, each in the shape of its tile."""
    for (x, y), tile in silhouettes.items():
        if y < at.layout.rows:
            at.canvas.cells(at.layout.grid, [(x, y)], style.WHITE, tile, whiteness * at.opacity)


def beam(cells: list[Cell], rows: int, color: Color, at: EffectFrame) -> None:
    for x, top in dict(sorted(cells)).items():
        length = min(rows, at.layout.rows - top - 1, _LONGEST_BEAM)
        if length > 0:
            box = at.layout.grid.box(x, top + 1, 1, length)
            at.canvas.sprite(shapes.fade("up"), box, color, _BEAM_OPACITY * at.opacity)


def sparks(cells: list[Cell], color: Color, at: EffectFrame) -> None:
    light = style.blend(color, style.WHITE, 1 / 2)
    for x, top in dict(sorted(cells)).items():
        for index in range(_SPARKS_A_COLUMN):
            across = _scatter(3 * x + index) * (1 - _SPARK_SIZE)
            height = top + 1 + _SPARK_RISE * _scatter(x + top + 5 * index) * at.eased
            at.canvas.rect(at.layout.grid.box(x + across, height, _SPARK_SIZE, _SPARK_SIZE), light, at.opacity)


def sweep(rows: list[int], color: Color, at: EffectFrame) -> None:
    """A thin line that shoots out of both sides of the well."""
    layout = at.layout
    for y in rows:
        if y < layout.rows:
            row = layout.grid.box(0, y)._replace(width=layout.well.width)
            bar = row.centered(row.width, row.height * _SWEEP_THICKNESS * (1 - at.gone))
            reach = _SWEEP_REACH * at.eased
            at.canvas.rect(bar, color, at.opacity)
            at.canvas.sprite(shapes.fade("left"), bar._replace(x=bar.x - reach, width=reach), color, at.opacity)
            at.canvas.sprite(shapes.fade("right"), bar._replace(x=bar.right, width=reach), color, at.opacity)


def shards(chips: Chips, at: EffectFrame) -> None:
    """Shards of the cleared cells burst from the sides of the well, and fall."""
    well = at.layout.well
    size = at.layout.preview_cell * _SHARD_SIZE * (1 - at.gone / 2)
    for index, (cell, color) in enumerate(chips):
        start = at.layout.grid.box(*cell)
        side = 1 if start.center_x > well.center_x else -1
        x = well.center_x + side * (well.width / 2 + _SHARD_REACH * _scatter(index) * at.eased)
        y = start.center_y + (_SHARD_GRAVITY * at.gone - _SHARD_LIFT * _scatter(3 * index + 1)) * at.gone
        angle = side * _SHARD_SPIN * _scatter(index + 4) * at.gone
        box = Box(x, y, 0, 0).centered(size, size)
        at.canvas.sprite(tiles.solid(), box, color, min(at.strength, 2 * at.opacity), angle)


def ring(cells: list[Cell], color: Color, at: EffectFrame) -> None:
    x = sum(x for x, _ in cells) / len(cells)
    y = sum(y for _, y in cells) / len(cells)
    size = at.layout.grid.size * _RING_CELLS * at.eased
    at.canvas.sprite(shapes.ring(), at.layout.grid.box(x, y).centered(size, size), color, at.opacity)


def shock_wave(color: Color, at: EffectFrame) -> None:
    well = at.layout.well
    size = max(well.width, well.height) * _WAVE_WELLS * at.eased
    at.canvas.sprite(shapes.ring(), well.centered(size, size), color, at.opacity / 2)


def _scatter(index: int) -> float:
    return _SCATTER[index % len(_SCATTER)]
