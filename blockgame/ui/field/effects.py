"""Which effect each event sets off. They never hold anything up, and none lies over a cell that was there before."""

import math
from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple, TypeVar

from ...engine.board.clearing import ClearRound
from ...engine.game import Game
from ...engine.state import events
from ..drawing.canvas import Canvas
from ..drawing.tiles import Palette
from . import effect_art
from .effect_art import Chips, EffectFrame
from .layout import Layout

Depth = Literal["behind", "inside", "over"]
"""Behind the frame; in the well, but under its cells; or over them."""

_Item = TypeVar("_Item")

_FLASH_SECONDS = 0.12
_SHORTEST_BETWEEN_FLASHES = 1 / 3
_BEAM_SECONDS = 0.22
_SPARK_SECONDS = 0.35
_SWEEP_SECONDS = 0.3
_SHARD_SECONDS = 0.8
_RING_SECONDS = 0.4
_WAVE_SECONDS = 0.8
_MOST_SHARDS = 20
_SPRING_SECONDS = 0.22
_DROP_SPRING = 3
_CLEAR_SPRING = 7


class _Effect(NamedTuple):
    depth: Depth
    start: float
    seconds: float
    paint: Callable[[EffectFrame], None]


class Effects:
    def __init__(self) -> None:
        self._running: list[_Effect] = []
        self._flashed_at = -math.inf
        self._sprung_at = -math.inf
        self._spring = 0

    def add(self, event: events.Event, game: Game, palette: Palette, now: float) -> None:
        def start(depth: Depth, seconds: float, paint: Callable[[EffectFrame], None]) -> None:
            self._running.append(_Effect(depth, now, seconds, paint))

        theme = palette.theme
        self._running = [effect for effect in self._running if now < effect.start + effect.seconds]
        match event:
            case events.HardDropped(piece, cells, rows) if rows and theme.glow:
                color, _ = palette.of(piece.name, piece.colors[:1])
                start("inside", _BEAM_SECONDS, partial(effect_art.beam, cells, rows, color))
                start("inside", _SPARK_SECONDS, partial(effect_art.sparks, cells, color))
                self._sprung_at = now
                self._spring = _DROP_SPRING
            case events.Placed(_, approach) if theme.lock_flash and now >= self._flashed_at + _SHORTEST_BETWEEN_FLASHES:
                self._flashed_at = now
                shown = palette.of_piece(approach.active.piece.name, approach.active.colored)
                outlines = {cell: tile.as_form("silhouette") for cell, _, tile in shown}
                start("over", _FLASH_SECONDS, partial(effect_art.flash, outlines, theme.lock_flash / 100))
            case events.Cleared(round_, chain):
                # The cells that flash may be about to move.
                self._running = [effect for effect in self._running if effect.depth != "over"]
                if game.rules.match is None:
                    start("inside", _SWEEP_SECONDS, partial(effect_art.sweep, list(round_.cleared), theme.text))
                if chain > 1 or len(round_.cleared) >= game.rules.scoring.difficult_lines:
                    start("behind", _SHARD_SECONDS, partial(effect_art.shards, _chips(round_, palette)))
                    self._sprung_at = now
                    self._spring = _CLEAR_SPRING
            case events.Locked():
                if event.spin:
                    color, _ = palette.of(event.piece.name, event.piece.colors[:1])
                    start("inside", _RING_SECONDS, partial(effect_art.ring, event.cells, color))
                if event.perfect:
                    start("behind", _WAVE_SECONDS, partial(effect_art.shock_wave, theme.accent))

    def has(self, depth: Depth, now: float) -> bool:
        return any(effect.depth == depth and now < effect.start + effect.seconds for effect in self._running)

    def paint(self, depth: Depth, canvas: Canvas, layout: Layout, now: float, strength: float) -> None:
        for effect in self._running:
            gone = max(0, now - effect.start) / effect.seconds
            if effect.depth == depth and gone < 1:
                effect.paint(EffectFrame(canvas, layout, gone, strength))

    def sag(self, now: float) -> float:
        """How far the board has given way, in units."""
        gone = (now - self._sprung_at) / _SPRING_SECONDS
        if not 0 <= gone < 1:
            return 0
        return self._spring * math.sin(math.pi * math.sqrt(gone))


def _chips(round_: ClearRound, palette: Palette) -> Chips:
    """An even sample of the cells. Rows are thinned out first, for a huge round has thousands of cells."""
    rows = _sample(list(round_.cleared.items()))
    cells = _sample([((x, y), block) for y, row in rows for x, block in row.items()])
    return [(cell, palette.of(block.piece, block.mark)[0]) for cell, block in cells]


def _sample(items: list[_Item]) -> list[_Item]:
    return items[:: math.ceil(len(items) / _MOST_SHARDS)]
