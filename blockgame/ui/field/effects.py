"""Flashes, trails and call-outs. They follow the engine's events and never hold anything up."""

import math
import string
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ...engine import events
from ...engine.clearing import Clear
from ...engine.game import Game
from ...engine.keys import Color
from ...engine.shape import Cell
from ...play.tally import lines_name, spin_name
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from .layout import Layout

_FLASH_SECONDS = 0.14
_TRAIL_SECONDS = 0.2
_CLEAR_SECONDS = 0.28
_CALLOUT_SECONDS = 1.8
_SPARK_SECONDS = 0.5
_TRAIL_STEPS = 5
_MOST_SPARKS = 24


class _Effect(NamedTuple):
    start: float
    seconds: float
    paint: Callable[[Canvas, Layout, float], None]
    """Takes the share of the effect that is still to come, from 1 to 0."""


class Effects:
    def __init__(self) -> None:
        self._moving: list[_Effect] = []
        self._callout: list[tuple[str, Color]] = []
        self._callout_until = 0.0

    def add(self, event: events.Event, game: Game, now: float, *, motion: bool) -> None:
        accent = game.rules.theme.accent
        match event:
            case events.HardDropped(piece, cells, rows) if motion and rows:
                self._moving.append(_Effect(now, _TRAIL_SECONDS, partial(_paint_trail, cells, rows, piece.color)))
            case events.Locked():
                if motion:
                    self._moving.append(_lock_effect(event, game, now))
                    if event.clear:
                        self._moving.append(
                            _Effect(now, _SPARK_SECONDS, partial(_paint_sparks, _sparks(event.clear, game)))
                        )
                lines = [
                    (spin_name(event), event.piece.color),
                    (lines_name(event), style.WARNING if _is_big(event, game) else game.rules.theme.text),
                    ("Back-to-back" * (event.back_to_back and game.rules.scoring.back_to_back != 1), style.WARNING),
                    (f"Combo {event.combo}" * bool(event.combo), accent),
                    (f"Chain {event.clear.chain}" if event.clear and event.clear.chain > 1 else "", accent),
                    ("All clear" * event.perfect, style.GOOD),
                ]
                if event.spin or event.clear:
                    self._callout = [line for line in lines if line[0]]
                    self._callout_until = now + _CALLOUT_SECONDS
            case events.LevelRose(level) if not game.rules.levels.per_piece:
                self._callout.append((f"Level {level}", style.GOOD))

    def look(self, now: float) -> object:
        """Stays equal for as long as there is nothing new to paint."""
        return now if self._moving else (self._callout_opacity(now), *self._callout)

    @staticmethod
    def prepare(canvas: Canvas) -> None:
        """Measuring letters renders them, which would otherwise make the frame of the first clear late."""
        for size in (style.LARGE, style.FIGURE):
            canvas.width_of(string.ascii_letters + string.digits + "-, ", size, bold=True)

    def paint(self, canvas: Canvas, layout: Layout, now: float) -> None:
        self._moving = [effect for effect in self._moving if now < effect.start + effect.seconds]
        for effect in self._moving:
            effect.paint(canvas, layout, min(1, 1 - (now - effect.start) / effect.seconds))

    def paint_callouts(self, canvas: Canvas, layout: Layout, now: float) -> None:
        if opacity := self._callout_opacity(now):
            box = layout.callouts
            y = box.y + 14
            for index, (text, color) in enumerate(self._callout[:5]):
                fits_large = not index and canvas.width_of(text, style.FIGURE, bold=True) <= box.width
                size = style.FIGURE if fits_large else style.LARGE
                canvas.text(text, box.right, y, size, color, align="right", bold=True, width=box.width, opacity=opacity)
                y += 23 if fits_large else 18

    def _callout_opacity(self, now: float) -> float:
        return max(0, min(1, (self._callout_until - now) * 4))


def _is_big(lock: events.Locked, game: Game) -> bool:
    return lock.clear is not None and lock.clear.lines >= game.rules.scoring.difficult_lines


def _lock_effect(lock: events.Locked, game: Game, now: float) -> _Effect:
    if not lock.clear:
        return _Effect(now, _FLASH_SECONDS, partial(_paint_flash, lock.cells))
    pause = game.clear_frames_left / float(game.rules.timing.fps)
    return _Effect(now, max(_CLEAR_SECONDS, pause), partial(_paint_clear, list(lock.clear.rows)))


def _paint_flash(cells: list[Cell], canvas: Canvas, layout: Layout, left: float) -> None:
    for x, y in cells:
        if y < layout.rows:
            canvas.rect(layout.grid.box(x, y), style.WHITE, 0.55 * left)


def _paint_trail(cells: list[Cell], rows: int, color: Color, canvas: Canvas, layout: Layout, left: float) -> None:
    tops = dict(sorted(cells))
    for x, top in tops.items():
        step = min(rows, layout.rows - top - 1, 10) / _TRAIL_STEPS
        for index in range(_TRAIL_STEPS if step > 0 else 0):
            box = layout.grid.box(x, top + 1 + index * step, 1, step)
            canvas.rect(box, color, 0.3 * left * (1 - index / _TRAIL_STEPS))


def _paint_clear(rows: list[int], canvas: Canvas, layout: Layout, left: float) -> None:
    for y in rows:
        if y < layout.rows:
            bar = layout.grid.box(0, y)._replace(width=layout.well.width)
            canvas.rect(
                bar.centered(bar.width * min(1, 1.6 * left), bar.height * (0.4 + 0.6 * left)), style.WHITE, 0.85 * left
            )


def _sparks(clear: Clear, game: Game) -> list[tuple[Cell, Color]]:
    cells = [((x, y), block.piece) for y, row in clear.rows.items() for x, block in sorted(row.items())]
    pieces, garbage = game.rules.pieces_by_name, game.rules.theme.garbage
    some = cells[:: math.ceil(len(cells) / _MOST_SPARKS)]
    return [(cell, pieces[name].color if name in pieces else garbage) for cell, name in some]


def _paint_sparks(sparks: list[tuple[Cell, Color]], canvas: Canvas, layout: Layout, left: float) -> None:
    """Chips of the cleared cells are thrown up and outwards, and fall."""
    gone, size = 1 - left, max(3, layout.grid.size * 0.4 * left)
    for index, (cell, color) in enumerate(sparks):
        start, lift = layout.grid.box(*cell), 5 + index**2 * 7 % 41 / 10
        x = start.center_x + (start.center_x - layout.well.center_x) * 0.35 * gone
        canvas.rect(
            Box(x, start.center_y + (8 * gone - lift) * gone * max(8, layout.grid.size), 0, 0).inset(-size / 2),
            color,
            min(1, 2 * left),
        )
