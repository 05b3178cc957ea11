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
from ..clear_size import Size, size_of
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box

_SECONDS = 1.8
_FADING_SECONDS = 0.25
_BADGE_HEIGHT = 20
_LEADING = 1.1
_PLATE_OPACITY = 0.75
_SPLITS = 4
_COMBO_SIZES = (style.LARGE, style.LARGE, style.STAT)
_NAME_SIZES = (style.LARGE, style.STAT, style.TITLE, style.TITLE)
"""The size of type for each size of clear."""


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
        self._attack: list[_Line] = []
        self._until = 0.0

    def add(self, event: events.Event, game: Game, theme: ThemeRules, now: float) -> None:
        if now >= self._until:
            self._lines = []
            self._level = []
        if now >= self._until or isinstance(event, events.Cleared):
            self._attack = []
        match event:
            case events.Cleared(_, chain) if chain > 1 or game.rules.match:
                self._lines = [_sized(tr("Chain {count}", count=chain), size_of(event, game.current_rules), theme)]
            case events.LockScored() if lines := _lock_lines(event, game, theme):
                self._lines = lines
            case events.LevelRose(level) if _announces_levels(game, theme):
                self._level = [_Line(tr("Level {level}", level=level), style.GOOD)]
            case _:
                return
        self._until = now + _SECONDS

    def add_attack(self, amount: int, theme: ThemeRules, now: float) -> None:
        """Tell of an attack in words, for a player who has turned off the effects that would show it."""
        self._attack = [_Line(tr("Attack +{count}", count=amount), theme.text)]
        self._until = now + _SECONDS

    def shown(self, game: Game, now: float) -> ShownCallouts:
        opacity = max(0, min(1, (self._until - now) / _FADING_SECONDS))
        run = max(0, game.progress.difficult_streak - 1) if _has_badge(game.current_rules) else 0
        return ShownCallouts((*self._attack, *self._lines, *self._level) if opacity else (), opacity, run)


def headline_of(clear: events.Cleared | events.LockScored, rules: Rules) -> list[str]:
    """The one or two lines that name a clear in the well."""
    if isinstance(clear, events.LockScored) and clear.perfect:
        return tr("Perfect clear").split()
    chain = clear.chain if isinstance(clear, events.Cleared) else len(clear.rounds)
    if chain > 1:
        return [tr("Chain {count}", count=chain)]
    if isinstance(clear, events.Cleared) or rules.match or not clear.lines:
        return []
    return [spin_name(clear), lines_name(clear)] if clear.spin else [lines_name(clear)]


def paint_callouts(canvas: Canvas, box: Box, theme: ThemeRules, shown: ShownCallouts) -> None:
    if shown.back_to_back:
        badge, box = box.split_top(_BADGE_HEIGHT, style.SMALL_GAP)
        canvas.plate(badge, style.legible(style.WARNING, theme))
        text = tr("B2B ×{count}", count=shown.back_to_back)
        canvas.text(text, badge.center_x, badge.center_y, color=theme.well, align="center", bold=True, width=box.width)
    # Where the lines are too tall for the box, the large ones shrink first.
    largest = next((size for size in reversed(_NAME_SIZES) if _height(shown.lines, size) <= box.height), style.BODY)
    for line in shown.lines:
        size = canvas.size_to_fit(line.text, box.width, min(line.size, largest), bold=True)
        row, box = box.split_top(size * _LEADING, style.TILE_GAP)
        if box.height < 0:
            return
        if theme.scene:
            canvas.rect(row.inset(-style.TILE_GAP, -style.TILE_GAP / 2), theme.well, _PLATE_OPACITY * shown.opacity)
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


def _height(lines: tuple[_Line, ...], largest: float) -> float:
    return sum(min(line.size, largest) * _LEADING + style.TILE_GAP for line in lines)


def _has_badge(rules: Rules) -> bool:
    """Whether to show the engine's B2B count. A ruleset that shows a counter of that name has its own way to count."""
    has_own_count = any(counter.show.upper() == "B2B" for counter in rules.counters.values())
    return rules.scoring.back_to_back != 1 and not has_own_count


def _announces_levels(game: Game, theme: ThemeRules) -> bool:
    """Not if every piece raises the level, nor if the panel hides it: the ruleset may have a level of its own."""
    is_shown = not theme.panel or "level" in theme.panel
    return is_shown and not game.rules.levels.per_piece


def _sized(text: str, size: Size, theme: ThemeRules) -> _Line:
    return _Line(text, size.color(theme), _NAME_SIZES[size])


def _lock_lines(lock: events.LockScored, game: Game, theme: ThemeRules) -> list[_Line]:
    size = size_of(lock, game.current_rules)
    lines = []
    if lock.perfect:
        lines += [_sized(word, size, theme) for word in tr("Perfect clear").split()]
        size = Size.SMALL  # the rest is the lesser news
    if lock.spin:
        lines.append(_Line(spin_name(lock), lock.piece.color))
    if lock.lines and game.rules.match is None:
        lines.append(_sized(lines_name(lock), size, theme))
    elif lock.rounds and game.rules.match is None:
        cells = sum(len(row) for round_ in lock.rounds for row in round_.cleared.values())
        lines.append(_sized(tr("Cleared ×{count}", count=cells), size, theme))
    if lock.combo and game.rules.match is None:
        type_size = _COMBO_SIZES[min(lock.combo // 2, len(_COMBO_SIZES) - 1)]
        lines.append(_Line(tr("Combo {count}", count=lock.combo), theme.accent, type_size))
    if len(lock.rounds) > 1:
        lines.append(_sized(tr("Chain {count}", count=len(lock.rounds)), size, theme))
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
