"""What each effect looks like at one moment."""

import math
from typing import NamedTuple

import arcade

from ...engine.rules.declare import Color
from ...engine.rules.shape import Cell
from ..drawing import shapes, style, tiles
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from .layout import FieldLayout

Chips = list[tuple[Cell, Color]]

_SCATTER = (0.50, 0.93, 0.18, 0.71, 0.35, 1.00, 0.05, 0.82, 0.27, 0.62, 0.44)
"""Used in place of random numbers, so that a particle follows the same path in every frame."""
_BEAM_OPACITY = 0.5
_LONGEST_BEAM = 12
_SPARKS_A_COLUMN = 2
_SPARK_SIZE = 0.16
_SPARK_RISE = 4
_SWEEP_THICKNESS = 0.18
_SWEEP_REACH = 90
_SHARD_SIZE = 0.7
_SHARD_REACH = 330
_SHARD_LIFT = 720
_SHARD_GRAVITY = 380
_SHARD_SPIN = 500
_RING_CELLS = 7
_WAVE_WELLS = 2.6
_FIRE_CELLS = 4.5
_BLAST_RING_CELLS = 6.5
_FLAME = (255, 226, 130)
_DEBRIS_SIZE = 0.4
_DEBRIS_REACH = 7
_DEBRIS_LIFT = 7
_DEBRIS_GRAVITY = 8
_FUSING_RING = 2.4
_SPARKLE_CELLS = 1.3
_SPARKLE_PIXELS = 48
_CHANGE_CELLS = 2.4
_LIGHT_OPACITY = 0.42
_HALO_OPACITY = 0.35
_RAYS_WELLS = 3
_RAYS_OPACITY = 0.42
_RAYS_DEGREES = 24
_STARS = 12
_STAR_SIZE = 22
_STAR_FALL = 0.35
_AMOUNT_RISE = 0.8
_AMOUNT_HALO = 2.6


class Fireball(NamedTuple):
    """A cell, or a fused body of cells, that explodes."""

    x: int
    y: int
    width: int
    height: int
    color: Color


class EffectFrame(NamedTuple):
    canvas: Canvas
    layout: FieldLayout
    progress: float
    """How much of the effect has passed, from 0 to 1."""
    strength: float

    @property
    def opacity(self) -> float:
        return self.strength * (1 - self.progress)

    @property
    def eased(self) -> float:
        """The progress, on a curve that starts fast and slows down."""
        return 1 - (1 - self.progress) ** 3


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
            bar = row.centered(row.width, row.height * _SWEEP_THICKNESS * (1 - at.progress))
            reach = _SWEEP_REACH * at.eased
            at.canvas.rect(bar, color, at.opacity)
            at.canvas.sprite(shapes.fade("left"), bar._replace(x=bar.x - reach, width=reach), color, at.opacity)
            at.canvas.sprite(shapes.fade("right"), bar._replace(x=bar.right, width=reach), color, at.opacity)


def shards(chips: Chips, force: float, at: EffectFrame) -> None:
    """Shards of the cleared cells burst from the sides of the well, and fall. A `force` of 1 is a big clear's."""
    well = at.layout.well
    size = at.layout.preview_cell * _SHARD_SIZE * math.sqrt(force) * (1 - at.progress / 2)
    for index, (cell, color) in enumerate(chips):
        start = at.layout.grid.box(*cell)
        side = 1 if start.center_x > well.center_x else -1
        x = well.center_x + side * (well.width / 2 + _SHARD_REACH * force * _scatter(index) * at.eased)
        lift = _SHARD_LIFT * _scatter(3 * index + index // len(_SCATTER) + 1)
        y = start.center_y + force * (_SHARD_GRAVITY * at.progress - lift) * at.progress
        angle = side * _SHARD_SPIN * _scatter(index + 4) * at.progress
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
    at.canvas.sprite(shapes.ring(), well.centered(size, size), color, at.opacity / 3)


def uplight(color: Color, height: float, at: EffectFrame) -> None:
    """Light rises from the floor of the well, to a share of its `height`."""
    well = at.layout.well
    lit = well.bottom_strip(well.height * height * (1 + at.eased) / 2)
    at.canvas.sprite(shapes.fade("up"), lit, color, _LIGHT_OPACITY * at.opacity)


def halo(color: Color, reach: float, at: EffectFrame) -> None:
    """A glow behind the well, `reach` times as large as the well."""
    well = at.layout.well
    size = max(well.width, well.height) * reach
    at.canvas.sprite(shapes.glow(), well.centered(size, size), color, _HALO_OPACITY * at.opacity)


def rays(color: Color, at: EffectFrame) -> None:
    well = at.layout.well
    size = max(well.width, well.height) * _RAYS_WELLS * (1 + at.eased) / 2
    opacity = _RAYS_OPACITY * min(at.strength, 2 * at.opacity)
    at.canvas.sprite(shapes.rays(), well.centered(size, size), color, opacity, _RAYS_DEGREES * at.progress)


def firework(across: float, down: float, color: Color, at: EffectFrame) -> None:
    """Stars fly apart from a point, which is given in shares of the well's width and height."""
    well = at.layout.well
    size = min(_STAR_SIZE, at.layout.grid.size) * (1 - at.progress / 2)
    for index in range(_STARS):
        reach = well.width / 2 * (1 + _scatter(index)) / 2 * at.eased
        x = well.x + well.width * across + reach * math.cos(math.tau * index / _STARS)
        y = well.y + well.height * down + reach * (math.sin(math.tau * index / _STARS) + _STAR_FALL * at.progress**2)
        shade = color if index % 3 else style.WHITE
        box = Box(x, y, 0, 0).centered(size, size)
        at.canvas.sprite(sparkle(), box, shade, min(at.strength, 2 * at.opacity), 90 * at.progress)


def amount(text: str, cell: Cell, type_size: float, color: Color, at: EffectFrame) -> None:
    """The amount of an attack jumps up from a cell, and fades."""
    well = at.layout.well
    start = at.layout.grid.box(*cell)
    half = at.canvas.width_of(text, type_size, bold=True) / 2
    x = max(well.x + half, min(well.right - half, start.center_x))
    y = start.bottom - type_size * (1 / 2 + _AMOUNT_RISE * at.eased)
    opacity = min(at.strength, 3 * at.opacity)
    glow = type_size * _AMOUNT_HALO
    at.canvas.sprite(shapes.glow(), Box(x, y, 0, 0).centered(glow, glow), color, at.opacity / 3)
    at.canvas.text(text, x, y, type_size, color, align="center", bold=True, opacity=opacity)


def sparkle() -> arcade.Texture:
    return shapes.star(_SPARKLE_PIXELS, 4)


def blast(fireballs: list[Fireball], at: EffectFrame) -> None:
    """Fire that swells and thins out, a white heart that is soon gone, and a shock ring."""
    for ball in fireballs:
        box = at.layout.grid.box(ball.x, ball.y, ball.width, ball.height)
        fire = box.width * _FIRE_CELLS * (1 + at.eased) / 2
        shock = box.width * _BLAST_RING_CELLS * at.eased
        at.canvas.sprite(shapes.glow(), box.centered(1.5 * fire, fire), ball.color, at.opacity)
        at.canvas.sprite(shapes.glow(), box.centered(fire, 0.7 * fire), _FLAME, at.opacity * (1 - at.progress))
        at.canvas.sprite(shapes.glow(), box.centered(fire, fire), style.WHITE, at.strength * (1 - at.eased))
        at.canvas.sprite(shapes.ring(), box.centered(shock, shock), _FLAME, at.opacity * (1 - at.progress))


def debris(chips: Chips, at: EffectFrame) -> None:
    """Bits of the removed cells are thrown up from where they were, and fall."""
    size = at.layout.grid.size * _DEBRIS_SIZE * (1 - at.progress / 2)
    for index, ((x, y), color) in enumerate(chips):
        across = _DEBRIS_REACH * (_scatter(index) - 1 / 2) * at.eased
        up = (_DEBRIS_LIFT * _scatter(3 * index + 1) - _DEBRIS_GRAVITY * (at.progress - 1 / 4)) * at.progress
        box = at.layout.grid.box(x + across, y + up).centered(size, size)
        at.canvas.sprite(tiles.solid(), box, color, min(at.strength, 2 * at.opacity), _SHARD_SPIN * across / 4)


def fusing(cells: list[Cell], color: Color, at: EffectFrame) -> None:
    """A newly fused body flashes white and fades, and its corners sparkle."""
    left, bottom = min(cells)
    right, top = max(cells)
    box = at.layout.grid.box(left, bottom, right - left + 1, top - bottom + 1)
    reach = max(box.width, box.height) * (1 + (_FUSING_RING - 1) * at.eased)
    at.canvas.rect(box, style.WHITE, at.opacity * (1 - at.progress))
    at.canvas.sprite(shapes.ring(), box.centered(reach, reach), color, at.opacity)
    size = at.layout.grid.size * _SPARKLE_CELLS * (1 - at.progress)
    for x in (box.x, box.right):
        for y in (box.y, box.bottom):
            at.canvas.sprite(
                sparkle(), Box(x, y, 0, 0).centered(size, size), style.WHITE, at.strength, 90 * at.progress
            )


def changing(chips: Chips, at: EffectFrame) -> None:
    """A ring closes in on each cell that has turned into another kind."""
    size = at.layout.grid.size * (1 + (_CHANGE_CELLS - 1) * (1 - at.eased))
    for cell, color in chips:
        light = style.blend(color, style.WHITE, 1 / 2)
        at.canvas.sprite(shapes.ring(), at.layout.grid.box(*cell).centered(size, size), light, at.opacity)


def _scatter(index: int) -> float:
    return _SCATTER[index % len(_SCATTER)]
