"""Which visual effect each event starts. Effects never delay play, and most are drawn under the cells."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal, NamedTuple, TypeVar

from ...engine.board.board import Row
from ...engine.game import Game
from ...engine.state import events
from ..drawing.canvas import Canvas
from ..drawing.joins import ALONE, spans_in
from ..drawing.tiles import Palette
from . import effect_art
from .effect_art import Chips, EffectFrame, Fireball
from .layout import FieldLayout

Depth = Literal["behind", "inside", "over"]
"""Where an effect is drawn: behind the frame, in the well but under the cells, or over the cells."""

_Item = TypeVar("_Item")

_MOST_RUNNING = 24
"""Triggers can set off many effects in every frame, so beyond this number the oldest are dropped."""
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
_BLAST_SECONDS = 0.5
_DEBRIS_SECONDS = 0.6
_FUSING_SECONDS = 0.55
_CHANGE_SECONDS = 0.35
_MOST_FIREBALLS = 8
_SHAKE_SECONDS = 0.35
_SHAKE = 7
_SHAKES = 4
_GREYING_SECONDS = 0.8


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
        self._shaken_at = -math.inf
        self._lost_at = math.inf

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
            case events.PieceLocked(_, approach) if (
                theme.lock_flash and now >= self._flashed_at + _SHORTEST_BETWEEN_FLASHES
            ):
                self._flashed_at = now
                active = approach.active
                shown = palette.of_piece(active.piece.name, active.colored, active.blocks if active.piece.kinds else {})
                outlines = {cell: tile.as_form("silhouette") for cell, _, tile in shown}
                start("over", _FLASH_SECONDS, partial(effect_art.flash, outlines, theme.lock_flash / 100))
            case events.Cleared(round_, chain):
                # The cells that flash may be about to move.
                self._running = [effect for effect in self._running if effect.depth != "over"]
                if game.rules.match is None:
                    whole = [y for y, row in round_.cleared.items() if len(row) == game.board.width]
                    start("inside", _SWEEP_SECONDS, partial(effect_art.sweep, whole, theme.text))
                if game.rules.cells:
                    self._add_blast(round_.cleared, game, palette, now)
                if chain > 1 or len(round_.cleared) >= game.current_rules.scoring.difficult_lines:
                    start("behind", _SHARD_SECONDS, partial(effect_art.shards, _chips(round_.cleared, palette)))
                    self._sprung_at = now
                    self._spring = _CLEAR_SPRING
            case events.Removed(cleared):
                start("inside", _DEBRIS_SECONDS, partial(effect_art.debris, _chips(cleared, palette)))
                self._add_blast(cleared, game, palette, now)
            case events.Fused(cells, kind):
                color = game.rules.cells[kind].color_for(1) or theme.text
                start("over", _FUSING_SECONDS, partial(effect_art.fusing, cells, color))
            case events.Painted() if changed := _of_a_new_kind(event, game, palette):
                start("over", _CHANGE_SECONDS, partial(effect_art.changing, changed))
            case events.LockScored():
                if event.spin:
                    color, _ = palette.of(event.piece.name, event.piece.colors[:1])
                    start("inside", _RING_SECONDS, partial(effect_art.ring, event.cells, color))
                if event.perfect:
                    start("behind", _WAVE_SECONDS, partial(effect_art.shock_wave, theme.accent))
            case events.Ended() if not game.won:
                self._lost_at = now
        self._running = self._running[-_MOST_RUNNING:]

    def _add_blast(self, cleared: Mapping[int, Row], game: Game, palette: Palette, now: float) -> None:
        explosive = game.rules.kinds.explosive
        if not explosive:
            return
        spans = spans_in(cleared.items(), palette.fused)
        fireballs = []
        for y, row in cleared.items():
            for x, block in row.items():
                span = spans.get((x, y), ALONE)
                if block.kind in explosive and span.x == span.y == 0:
                    fireballs.append(Fireball(x, y, span.width, span.height, palette.of_block(block)[0]))
        if fireballs:
            blast = partial(effect_art.blast, _sample(fireballs, _MOST_FIREBALLS))
            debris = partial(effect_art.debris, _chips(cleared, palette))
            self._running += [
                _Effect("over", now, _BLAST_SECONDS, blast),
                _Effect("over", now, _DEBRIS_SECONDS, debris),
            ]
            self._shaken_at = now

    def has(self, depth: Depth, now: float) -> bool:
        return any(effect.depth == depth and now < effect.start + effect.seconds for effect in self._running)

    def paint(self, depth: Depth, canvas: Canvas, layout: FieldLayout, now: float, strength: float) -> None:
        for effect in self._running:
            progress = max(0, now - effect.start) / effect.seconds
            if effect.depth == depth and progress < 1:
                effect.paint(EffectFrame(canvas, layout, progress, strength))

    def greyed(self, now: float) -> float:
        """How far up the stack has turned grey since the game was lost, from 0 to 1."""
        return max(0, min(1, (now - self._lost_at) / _GREYING_SECONDS))

    def sag(self, now: float) -> float:
        """How far a hard drop or a big clear has pushed the board down, in layout units."""
        progress = (now - self._sprung_at) / _SPRING_SECONDS
        if not 0 <= progress < 1:
            return 0
        return self._spring * math.sin(math.pi * math.sqrt(progress))

    def shake(self, now: float) -> float:
        """How far a blast has thrown the board to the side, in layout units."""
        progress = (now - self._shaken_at) / _SHAKE_SECONDS
        if not 0 <= progress < 1:
            return 0
        return _SHAKE * (1 - progress) * math.sin(math.tau * _SHAKES * progress)


def _of_a_new_kind(painted: events.Painted, game: Game, palette: Palette) -> Chips:
    """The cells that a trigger turned into another kind. Empty if it painted many, as in mirroring the board."""
    if len(painted.before) > _MOST_SHARDS:
        return []
    rows = game.board.rows
    changed: Chips = []
    for (x, y), before in painted.before.items():
        block = rows[y].get(x) if y < len(rows) else None
        if block and (before is None or before.kind != block.kind):
            changed.append(((x, y), palette.of_block(block)[0]))
    return changed


def _chips(cleared: Mapping[int, Row], palette: Palette) -> Chips:
    """An even sample of the cleared cells. Rows are sampled first, because a huge clear has thousands of cells."""
    rows = _sample(list(cleared.items()))
    cells = _sample([((x, y), block) for y, row in rows for x, block in row.items()])
    return [(cell, palette.of_block(block)[0]) for cell, block in cells]


def _sample(items: list[_Item], most: int = _MOST_SHARDS) -> list[_Item]:
    return items[:: math.ceil(len(items) / most)]
