"""The words beside the well that name a clear."""

import string
from typing import NamedTuple

from ...engine import events
from ...engine.game import Game
from ...engine.keys import Color
from ...play.tally import lines_name, spin_name
from ..drawing import style
from ..drawing.canvas import Canvas
from .layout import Layout

_SECONDS = 1.8
_FADING_SECONDS = 0.25
_MOST_LINES = 5
_FIRST_MIDDLE = 14
_LARGE_LEADING = 23
_LEADING = 18

_Line = tuple[str, Color]


class CalloutLook(NamedTuple):
    lines: tuple[_Line, ...]
    opacity: float


class Callouts:
    def __init__(self) -> None:
        self._lines: tuple[_Line, ...] = ()
        self._until = 0.0

    def add(self, event: events.Event, game: Game, now: float) -> None:
        match event:
            case events.Cleared(_, chain) if chain > 1 or game.rules.match:
                self._show([(f"Chain {chain}", game.rules.theme.accent)], now)
            case events.Locked() if lines := _lock_lines(event, game):
                self._show(lines, now)
            case events.LevelRose(level) if not game.rules.levels.per_piece:
                still_shown = [line for line in self._lines if now < self._until and not line[0].startswith("Level ")]
                self._show([*still_shown, (f"Level {level}", style.GOOD)], now)

    def look(self, now: float) -> CalloutLook:
        return CalloutLook(self._lines, max(0, min(1, (self._until - now) / _FADING_SECONDS)))

    def _show(self, lines: list[_Line], now: float) -> None:
        self._lines = tuple(lines)
        self._until = now + _SECONDS


def prepare_letters(canvas: Canvas) -> None:
    """Measuring letters renders them, which would otherwise make the frame of the first clear late."""
    for size in (style.LARGE, style.FIGURE):
        canvas.width_of(string.ascii_letters + string.digits + "-, ", size, bold=True)


def paint_callouts(canvas: Canvas, layout: Layout, look: CalloutLook) -> None:
    if not look.opacity:
        return
    box = layout.callouts
    y = box.y + _FIRST_MIDDLE
    for index, (text, color) in enumerate(look.lines[:_MOST_LINES]):
        size = canvas.size_to_fit(text, box.width, style.FIGURE if index == 0 else style.LARGE, bold=True)
        canvas.text(text, box.right, y, size, color, align="right", bold=True, width=box.width, opacity=look.opacity)
        y += _LARGE_LEADING if size == style.FIGURE else _LEADING


def _lock_lines(lock: events.Locked, game: Game) -> list[_Line]:
    theme = game.rules.theme
    lines = []
    if lock.spin:
        lines.append((spin_name(lock), lock.piece.color))
    if lock.lines and game.rules.match is None:
        lines.append((lines_name(lock), style.WARNING if lock.is_big else theme.text))
    if lock.back_to_back and game.rules.scoring.back_to_back != 1:
        lines.append(("Back-to-back", style.WARNING))
    if lock.combo:
        lines.append((f"Combo {lock.combo}", theme.accent))
    if len(lock.rounds) > 1:
        lines.append((f"Chain {len(lock.rounds)}", theme.accent))
    if lock.perfect:
        lines.append(("All clear", style.GOOD))
    return lines
