"""The words beside the well that name a clear."""

from typing import NamedTuple

from ...engine.game import Game
from ...engine.rules.clock_text import clock
from ...engine.rules.declare import Color
from ...engine.rules.rules import Rules
from ...engine.rules.theme import ThemeRules
from ...engine.state import events
from ...language import tr
from ...play.results.statistics import lines_name, seconds_played, spin_name
from ...storage.records import is_race
from ..drawing import style
from ..drawing.canvas import Canvas
from .layout import FieldLayout

_SECONDS = 1.8
_FADING_SECONDS = 0.25
_BADGE_HEIGHT = 20
_LEADING = 1.1
_SPLITS = 4
_GROWING_SIZES = (style.LARGE, style.LARGE, style.STAT, style.STAT, style.TITLE)


class _Line(NamedTuple):
    text: str
    color: Color
    size: float = style.LARGE


class ShownCallouts(NamedTuple):
    lines: tuple[_Line, ...]
    opacity: float
    back_to_back: int
    """The number on the B2B badge, which does not fade but stays until the streak ends."""


class Callouts:
    def __init__(self) -> None:
        self._lines: list[_Line] = []
        self._level: list[_Line] = []
        self._until = 0.0

    def add(self, event: events.Event, game: Game, theme: ThemeRules, now: float) -> None:
        if now >= self._until:
            self._lines = []
            self._level = []
        match event:
            case events.Cleared(_, chain) if chain > 1 or game.rules.match:
                self._lines = [_growing(tr("Chain {count}", count=chain), chain, theme)]
            case events.LockScored() if lines := _lock_lines(event, game, theme):
                self._lines = lines
            case events.LevelRose(level) if _announces_levels(game, theme):
                self._level = [_Line(tr("Level {level}", level=level), style.GOOD)]
            case _:
                return
        self._until = now + _SECONDS

    def shown(self, game: Game, now: float) -> ShownCallouts:
        opacity = max(0, min(1, (self._until - now) / _FADING_SECONDS))
        run = max(0, game.progress.difficult_streak - 1) if _has_badge(game.current_rules) else 0
        return ShownCallouts((*self._lines, *self._level) if opacity else (), opacity, run)


def paint_callouts(canvas: Canvas, layout: FieldLayout, theme: ThemeRules, shown: ShownCallouts) -> None:
    box = layout.callouts
    if shown.back_to_back:
        badge, box = box.split_top(_BADGE_HEIGHT, style.SMALL_GAP)
        canvas.plate(badge, style.legible(style.WARNING, theme))
        text = tr("B2B ×{count}", count=shown.back_to_back)
        canvas.text(text, badge.center_x, badge.center_y, color=theme.well, align="center", bold=True, width=box.width)
    for line in shown.lines:
        size = canvas.size_to_fit(line.text, box.width, line.size, bold=True)
        row, box = box.split_top(size * _LEADING, style.TILE_GAP)
        if box.height < 0:
            return
        color = style.legible(line.color, theme)
        canvas.text(
            line.text,
            row.right,
            row.center_y,
            size,
            color,
            align="right",
            bold=True,
            width=row.width,
            opacity=shown.opacity,
        )


def _has_badge(rules: Rules) -> bool:
    """Whether to show the engine's B2B count. A ruleset that shows a counter of that name has its own way to count."""
    has_own_count = any(counter.show.upper() == "B2B" for counter in rules.counters.values())
    return rules.scoring.back_to_back != 1 and not has_own_count


def _announces_levels(game: Game, theme: ThemeRules) -> bool:
    """Not if every piece raises the level, nor if the panel hides it: the ruleset may have a level of its own."""
    is_shown = not theme.panel or "level" in theme.panel
    return is_shown and not game.rules.levels.per_piece


def _growing(text: str, count: int, theme: ThemeRules) -> _Line:
    return _Line(text, theme.accent, _GROWING_SIZES[min(count, len(_GROWING_SIZES) - 1)])


def _lock_lines(lock: events.LockScored, game: Game, theme: ThemeRules) -> list[_Line]:
    lines = []
    if lock.spin:
        lines.append(_Line(spin_name(lock), lock.piece.color))
    if lock.lines and game.rules.match is None:
        lines.append(_Line(lines_name(lock), style.WARNING if lock.is_big else theme.text, style.STAT))
    elif lock.rounds and game.rules.match is None:
        cells = sum(len(row) for round_ in lock.rounds for row in round_.cleared.values())
        lines.append(_Line(tr("Cleared ×{count}", count=cells), theme.text, style.STAT))
    if lock.combo and game.rules.match is None:
        lines.append(_growing(tr("Combo {count}", count=lock.combo), lock.combo // 2, theme))
    if len(lock.rounds) > 1:
        lines.append(_growing(tr("Chain {count}", count=len(lock.rounds)), len(lock.rounds), theme))
    if lock.perfect:
        lines.append(_Line(tr("Perfect clear"), style.GOOD, style.STAT))
    if split := _split(lock, game):
        lines.append(_Line(f"{split} · {clock(seconds_played(game))}", theme.text, style.BODY))
    return lines


def _split(lock: events.LockScored, game: Game) -> int:
    """If this clear completed a quarter of a race, the line count of that split, such as 20 of 40. Otherwise 0."""
    goal = game.rules.goal.lines
    if not goal or not is_race(game.rules):
        return 0
    quarter = game.lines * _SPLITS // goal
    return goal * quarter // _SPLITS if quarter > (game.lines - lock.lines) * _SPLITS // goal else 0
