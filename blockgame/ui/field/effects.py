"""Which visual effect each event starts. Effects never delay play, and most are drawn under the cells."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal, NamedTuple, TypeVar

from ...engine.board.board import Row
from ...engine.game import Game
from ...engine.rules.declare import Color
from ...engine.rules.shape import Cell
from ...engine.rules.theme import ThemeRules
from ...engine.state import events
from ..clear_size import Size, is_celebrated, size_of, size_of_attack
from ..drawing import style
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
_LIGHT_SECONDS = 0.4
_AMOUNT_SECONDS = 0.9
_AMOUNT_SIZES = (style.STAT, style.TITLE, style.LEAD, style.HEADLINE)
_ROWS_FOR_THE_GHOST = 2
_NEAR_THE_HEADLINE = 0.45, 0.8
"""An amount that starts between these shares of the well's height would rise into the name of a big clear."""
_WIN_SECONDS = 2.6
_FIREWORK_SECONDS = 0.9
_BETWEEN_FIREWORKS = 0.34
_FIREWORKS = ((0.3, 0.15), (0.72, 0.55), (0.7, 0.12), (0.28, 0.58), (0.45, 0.13))
"""Where each firework of a win bursts, in shares of the well's width and height."""
_UNDER_THE_HEADLINE = 0.5, 0.66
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


class _Burst(NamedTuple):
    """How strongly a clear of one size bursts."""

    shards: int
    force: float
    debris: int
    spring: int
    halo: float


_BURSTS = {
    Size.SMALL: _Burst(shards=6, force=0.4, debris=6, spring=0, halo=0),
    Size.GOOD: _Burst(shards=12, force=0.65, debris=8, spring=5, halo=1.1),
    Size.BIG: _Burst(shards=20, force=1, debris=10, spring=9, halo=1.6),
    Size.HUGE: _Burst(shards=30, force=1.4, debris=10, spring=13, halo=2.4),
}


class Effects:
    def __init__(self, *, has_room: bool) -> None:
        """A small board, without `has_room`, gets no effects that would reach far over its neighbours."""
        self._has_room = has_room
        self._running: list[_Effect] = []
        self._flashed_at = -math.inf
        self._lit_at = -math.inf
        self._sprung_at = -math.inf
        self._spring = 0
        self._shaken_at = -math.inf
        self.lost_at = math.inf
        self.attack_from: Cell | None = None
        """Where the latest attack was made."""

    def add(self, event: events.Event, game: Game, palette: Palette, now: float) -> None:
        start = partial(self._start, now)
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
            case events.Cleared(round_):
                # The cells that flash may be about to move.
                self._running = [effect for effect in self._running if effect.depth != "over"]
                if game.rules.match is None:
                    whole = [y for y, row in round_.cleared.items() if len(row) == game.board.width]
                    start("inside", _SWEEP_SECONDS, partial(effect_art.sweep, whole, theme.text))
                if game.rules.cells:
                    self._add_blast(round_.cleared, game, palette, now)
                if is_celebrated(event):
                    self._add_burst(round_.cleared, size_of(event, game.current_rules), 0, palette, now)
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
                if is_celebrated(event):
                    # If the stack has closed at once, debris inside it would look like cells in its holes.
                    floor = 0 if game.scene else len(event.board.rows)
                    self._add_burst(event.rounds[-1].cleared, size_of(event, game.current_rules), floor, palette, now)
            case events.Ended() if not game.won:
                self.lost_at = now

    def add_attack(self, attack: events.Attacked, game: Game, theme: ThemeRules, now: float) -> None:
        """Show an attack's amount over the place where it was made, clear of the stack and the headline."""
        x = sorted(attack.cells)[len(attack.cells) // 2][0] if attack.cells else game.board.width // 2
        near = {x - 1, x, x + 1}
        top = max((y + 1 for y, row in enumerate(game.board.rows) if not near.isdisjoint(row)), default=0)
        size = size_of_attack(attack.made, game.current_rules)
        row, height = top + _ROWS_FOR_THE_GHOST, game.rules.board.height
        lowest, highest = (int(height * share) for share in _NEAR_THE_HEADLINE)
        if size >= Size.BIG and lowest <= row < highest:
            row = highest
        self.attack_from = x, min(row, height - 1)
        type_size = _AMOUNT_SIZES[size] if self._has_room else style.LARGE
        paint = partial(effect_art.amount, f"+{attack.made}", self.attack_from, type_size, size.color(theme))
        self._start(now, "inside", _AMOUNT_SECONDS, paint)

    def add_win(self, size: Size, theme: ThemeRules, now: float) -> None:
        gold = style.GOLD if theme.glow else Size.BIG.color(theme)
        self._light(gold, size, _WIN_SECONDS, theme, now)
        for index, (across, down) in enumerate(_FIREWORKS):
            paint = partial(effect_art.firework, across, down, gold)
            self._start(now + index * _BETWEEN_FIREWORKS, "inside", _FIREWORK_SECONDS, paint)

    def add_knockout(self, theme: ThemeRules, now: float) -> None:
        self._running = []
        self._shaken_at = now
        self._light(style.ALARM, Size.BIG, _WIN_SECONDS / 2, theme, now)

    def _start(self, now: float, depth: Depth, seconds: float, paint: Callable[[EffectFrame], None]) -> None:
        self._running = [*self._running, _Effect(depth, now, seconds, paint)][-_MOST_RUNNING:]

    def _add_burst(self, cleared: Mapping[int, Row], size: Size, floor: int, palette: Palette, now: float) -> None:
        """Debris starts no lower than the row `floor`."""
        start = partial(self._start, now)
        size = size if self._has_room else Size.SMALL
        burst, color = _BURSTS[size], size.color(palette.theme)
        debris = [((x, max(y, floor)), chip) for (x, y), chip in _chips(cleared, palette, burst.debris)]
        start("inside", _DEBRIS_SECONDS, partial(effect_art.debris, debris))
        if self._has_room:
            chips = _chips(cleared, palette, burst.shards)
            start("behind", _SHARD_SECONDS, partial(effect_art.shards, chips, burst.force))
        if size >= Size.GOOD:
            self._light(color, size, _LIGHT_SECONDS * size, palette.theme, now)
            self._sprung_at = now
            self._spring = burst.spring
        if size >= Size.BIG and palette.theme.glow:
            start("behind", _WAVE_SECONDS, partial(effect_art.shock_wave, color))
        if size >= Size.HUGE:
            start("inside", _FIREWORK_SECONDS, partial(effect_art.firework, *_UNDER_THE_HEADLINE, color))
            self._shaken_at = now

    def _light(self, color: Color, size: Size, seconds: float, theme: ThemeRules, now: float) -> None:
        """Light up the well. A light that comes too soon after another is put off, or left out, so none flickers."""
        if not theme.glow or self._lit_at > now:
            return
        self._lit_at = max(now, self._lit_at + _SHORTEST_BETWEEN_FLASHES)
        start = partial(self._start, self._lit_at)
        start("inside", seconds, partial(effect_art.uplight, color, size / Size.HUGE))
        if self._has_room:
            start("behind", seconds, partial(effect_art.halo, color, _BURSTS[size].halo))
        if self._has_room and size is Size.HUGE:
            start("behind", seconds, partial(effect_art.rays, color))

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
            self._start(now, "over", _BLAST_SECONDS, blast)
            self._start(now, "over", _DEBRIS_SECONDS, debris)
            self._shaken_at = now

    def has(self, depth: Depth, now: float) -> bool:
        return any(effect.depth == depth and now < effect.start + effect.seconds for effect in self._running)

    def paint(self, depth: Depth, canvas: Canvas, layout: FieldLayout, now: float, strength: float) -> None:
        for effect in self._running:
            progress = (now - effect.start) / effect.seconds
            if effect.depth == depth and 0 <= progress < 1:
                effect.paint(EffectFrame(canvas, layout, progress, strength))

    def greyed(self, now: float) -> float:
        """How far up the stack has turned grey since the game was lost, from 0 to 1."""
        return max(0, min(1, (now - self.lost_at) / _GREYING_SECONDS))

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


def _chips(cleared: Mapping[int, Row], palette: Palette, most: int = _MOST_SHARDS) -> Chips:
    """An even sample of the cleared cells. Rows are sampled first, because a huge clear has thousands of cells."""
    rows = _sample(list(cleared.items()))
    cells = _sample([((x, y), block) for y, row in rows for x, block in row.items()], most)
    return [(cell, palette.of_block(block)[0]) for cell, block in cells]


def _sample(items: list[_Item], most: int = _MOST_SHARDS) -> list[_Item]:
    return items[:: math.ceil(len(items) / most)]
