"""Flashes, trails and sparks. They follow the engine's events and never hold anything up."""

import math
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import NamedTuple

from ...engine import events
from ...engine.clearing import Round
from ...engine.game import Game
from ...engine.keys import Color
from ...engine.shape import Cell
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..drawing.tiles import Palette
from .layout import Layout

_FLASH_SECONDS = 0.14
_FLASH_OPACITY = 0.55
_TRAIL_SECONDS = 0.2
_TRAIL_STEPS = 5
_TRAIL_OPACITY = 0.3
_LONGEST_TRAIL = 10
_SWEEP_SECONDS = 0.28
_SWEEP_OPACITY = 0.6
_SWEEP_THICKNESS = 0.2
_SPARK_SECONDS = 0.5
_MOST_SPARKS = 24
_SPARK_SIZE = 0.4
_SMALLEST_SPARK = 3
_SPARK_SPREAD = 0.35
_SPARK_GRAVITY = 8
_SPARK_LIFTS = (5.0, 5.7, 7.8, 7.2, 8.0, 6.1, 5.6, 6.5, 8.8, 8.4, 5.3)


class _Effect(NamedTuple):
    start: float
    seconds: float
    paint: Callable[[Canvas, Layout, float], None]
    """Takes the share of the effect that is still to come, from 1 to 0."""


class Effects:
    def __init__(self) -> None:
        self.running: list[_Effect] = []

    def add(self, event: events.Event, game: Game, palette: Palette, now: float) -> None:
        match event:
            case events.HardDropped(piece, cells, rows) if rows:
                color, _ = palette.of(piece.name, piece.colors[:1])
                self.running.append(_Effect(now, _TRAIL_SECONDS, partial(_paint_trail, cells, rows, color)))
            case events.Placed(cells):
                standing = [cell for cell in cells if game.board.blocked(cell)]
                self.running.append(_Effect(now, _FLASH_SECONDS, partial(_paint_flash, standing)))
            case events.Cleared(round_):
                self.running.append(_Effect(now, _SPARK_SECONDS, partial(_paint_sparks, _sparks(round_, palette))))
                if (
                    game.scene is None and game.rules.match is None
                ):  # there is no pause in which to show the cells going
                    self.running.append(_Effect(now, _SWEEP_SECONDS, partial(_paint_sweep, list(round_.cleared))))

    def paint(self, canvas: Canvas, layout: Layout, now: float) -> None:
        self.running = [effect for effect in self.running if now < effect.start + effect.seconds]
        for effect in self.running:
            gone = (now - effect.start) / effect.seconds
            effect.paint(canvas, layout, min(1, 1 - gone))


def _paint_flash(cells: list[Cell], canvas: Canvas, layout: Layout, left: float) -> None:
    for x, y in cells:
        if y < layout.rows:
            canvas.rect(layout.grid.box(x, y), style.WHITE, _FLASH_OPACITY * left)


def _paint_trail(cells: list[Cell], rows: int, color: Color, canvas: Canvas, layout: Layout, left: float) -> None:
    tops = dict(sorted(cells))
    for x, top in tops.items():
        step = min(rows, layout.rows - top - 1, _LONGEST_TRAIL) / _TRAIL_STEPS
        if step <= 0:
            continue
        for index in range(_TRAIL_STEPS):
            box = layout.grid.box(x, top + 1 + index * step, 1, step)
            canvas.rect(box, color, _TRAIL_OPACITY * left * (1 - index / _TRAIL_STEPS))


def _paint_sweep(rows: list[int], canvas: Canvas, layout: Layout, left: float) -> None:
    """Thin, because the stack has already moved down into these rows."""
    for y in rows:
        if y < layout.rows:
            row = layout.grid.box(0, y)._replace(width=layout.well.width)
            bar = row.centered(row.width, row.height * _SWEEP_THICKNESS * left)
            canvas.rect(bar, style.WHITE, _SWEEP_OPACITY * left)


def _sparks(round_: Round, palette: Palette) -> list[tuple[Cell, Color]]:
    cells = (((x, y), block) for y, row in round_.cleared.items() for x, block in row.items())
    step = math.ceil(sum(map(len, round_.cleared.values())) / _MOST_SPARKS)
    return [(cell, palette.of(block.piece, block.mark)[0]) for cell, block in islice(cells, 0, None, step)]


def _paint_sparks(sparks: list[tuple[Cell, Color]], canvas: Canvas, layout: Layout, left: float) -> None:
    """Chips of the cleared cells are thrown up and outwards, and fall."""
    gone = 1 - left
    size = max(_SMALLEST_SPARK, layout.grid.size * _SPARK_SIZE * left)
    for index, (cell, color) in enumerate(sparks):
        start = layout.grid.box(*cell)
        lift = _SPARK_LIFTS[index % len(_SPARK_LIFTS)]
        x = start.center_x + (start.center_x - layout.well.center_x) * _SPARK_SPREAD * gone
        y = start.center_y + (_SPARK_GRAVITY * gone - lift) * gone * layout.grid.size
        canvas.rect(Box(x, y, 0, 0).inset(-size / 2), color, min(1, 2 * left))
