"""Menus, tabs, buttons and key hints. arcade's own cannot be worked with the arrow keys."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from ...config.problems import Problem
from ...engine.keys import Color
from ..input.navigation import Nav
from . import style
from .canvas import Canvas
from .geometry import Box

Hint = tuple[str, str] | tuple[str, str, Callable[[], object]]
"""A key, what it does, and perhaps the same for a click."""


@dataclass(frozen=True)
class Item:
    label: str
    activate: Callable[[], object] | None = None
    value: str = ""
    adjust: Callable[[int], object] | None = None
    """Called with -1 or 1."""
    note: str = ""
    color: Color = style.TEXT
    gap_above: float = 0
    key: str = ""
    """Shown on a cap before the label."""


class Menu:
    """A column of items, which are asked for afresh each time so that they always show the present values."""

    def __init__(self, items: Callable[[], Sequence[Item]], index: int = 0, *, dial_width: float = 150) -> None:
        self._items = items
        self._dial_width = dial_width
        self.index = index
        self._first_shown = 0

    @property
    def selected(self) -> Item | None:
        items = self._items()
        return items[min(self.index, len(items) - 1)] if items else None

    def navigate(self, nav: Nav) -> None:
        item = self.selected
        if item is None:
            return
        if nav in (Nav.UP, Nav.DOWN):
            self.index = (self.index + (1 if nav is Nav.DOWN else -1)) % len(self._items())
        elif nav in (Nav.LEFT, Nav.RIGHT) and item.adjust:
            item.adjust(1 if nav is Nav.RIGHT else -1)
        elif nav is Nav.ACCEPT:
            self._activate(item)

    def paint(self, canvas: Canvas, box: Box, row_height: float = 36, *, focused: bool = True) -> None:
        items = self._items()
        self.index = max(0, min(self.index, len(items) - 1))
        room = max(1, int((box.height - sum(item.gap_above for item in items)) // row_height))
        first = self._first_shown = max(0, min(self._first_shown, self.index, len(items) - room), self.index - room + 1)
        y = box.y
        for index, item in enumerate(items[first : first + room], first):
            y += item.gap_above
            self._paint_item(canvas, Box(box.x, y, box.width, row_height - 3), index, item, focused)
            y += row_height
        if len(items) > room:
            share = (y - box.y) / len(items)
            canvas.rect(Box(box.right + 4, box.y + first * share, 3, room * share), style.LINE)

    def _paint_item(self, canvas: Canvas, row: Box, index: int, item: Item, focused: bool) -> None:
        size, selected = style.LARGE if row.height > 32 else style.BODY, index == self.index
        canvas.rect(row, style.RAISED if selected and not item.key else style.PANEL)
        if selected and focused:
            canvas.rect(row._replace(width=3), style.ACCENT)
        select = partial(setattr, self, "index", index)
        canvas.spot(row, lambda: (select(), self._activate(item)), select)
        inner = row.inset(14, 0)
        if item.key:
            paint_hints(canvas, Box(row.x + 6, row.center_y - 11.5, 30, 23), [(item.key, "")])
            inner = inner.split_left(22)[1]
        room = inner.width - min(canvas.width_of(item.value, size) + 8, inner.width * 0.45)
        used = canvas.text(item.label, inner.x, row.center_y, size, item.color, width=room)
        if not item.adjust:
            color = style.MUTED if item.color == style.TEXT else item.color
            canvas.text(item.value, inner.right, row.center_y, size, color, align="right", width=inner.width - used - 8)
            return
        _, dial = row.split_left(row.width - self._dial_width)
        canvas.text(item.value, dial.center_x, row.center_y, size, item.color, align="center", width=dial.width - 48)
        for arrow, step, x in (("‹", -1, dial.x), ("›", 1, dial.right - 30)):
            color = style.ACCENT if selected else style.MUTED
            canvas.text(arrow, x + 15, row.center_y - 1, style.LARGE, color, align="center", bold=True)
            canvas.spot(Box(x, row.y, 30, row.height), partial(item.adjust, step), select)

    @staticmethod
    def _activate(item: Item) -> None:
        if item.activate:
            item.activate()
        elif item.adjust:
            item.adjust(1)


def paint_tabs(canvas: Canvas, box: Box, names: Sequence[str], current: int, choose: Callable[[int], object]) -> None:
    canvas.rect(box._replace(y=box.bottom - 1, height=1), style.LINE)
    x = box.x
    for index, name in enumerate(names):
        width = canvas.text(name, x + 14, box.center_y, color=style.TEXT if index == current else style.MUTED) + 28
        if index == current:
            canvas.rect(Box(x, box.bottom - 3, width, 3), style.ACCENT)
        canvas.spot(Box(x, box.y, width, box.height), partial(choose, index))
        x += width


def paint_hints(canvas: Canvas, box: Box, hints: Sequence[Hint], color: Color = style.MUTED) -> None:
    """Keys on caps, flowing from the left and on into further rows."""
    x, y = box.x, box.y
    for key, meaning, *click in hints:
        cap = canvas.width_of(key, style.SMALL) + 12
        width = cap + 6 + canvas.width_of(meaning, style.SMALL)
        if x + width > box.right and x > box.x:
            x, y = box.x, y + 24
        canvas.rect(Box(x, y + 2, cap, 19), style.RAISED)
        canvas.text(key, x + 6, y + 11.5, style.SMALL)
        canvas.text(meaning, x + cap + 6, y + 11.5, style.SMALL, color)
        if click:
            canvas.spot(Box(x, y, width, 23), click[0])
        x += width + 14


def paint_caption(canvas: Canvas, box: Box, text: str, color: Color = style.MUTED) -> Box:
    """A small heading. Returns the room under it."""
    canvas.text(text.upper(), box.x, box.y + 8, style.SMALL, color, bold=True, width=box.width)
    return box.split_top(22)[1]


def paint_problems(canvas: Canvas, box: Box, problems: Sequence[Problem]) -> None:
    """Errors first, as many as fit."""
    for count, problem in enumerate(sorted(problems, key=lambda problem: problem.severity)):
        if count and box.height < 80:
            canvas.text(f"and {len(problems) - count} more", box.x, box.y + 8, style.SMALL, style.MUTED)
            return
        name = problem.file.replace("\\", "/").rpartition("/")[2]
        place = f"{name}, line {problem.line}" if problem.line else name
        color = style.WARNING if problem.warning else style.DANGER
        canvas.text(f"{place}: {problem.severity}", box.x, box.y + 9, color=color, bold=True, width=box.width)
        box = _paint_cause(canvas, box.split_top(20)[1], problem)


def _paint_cause(canvas: Canvas, box: Box, problem: Problem) -> Box:
    box = canvas.paragraph(problem.summary, box)
    if problem.source_line.strip() and box.height >= 40:
        canvas.text(problem.source_line.strip(), box.x + 12, box.y + 10, style.SMALL, style.MUTED, width=box.width - 12)
        box = box.split_top(20)[1]
    return box.split_top(10)[1]
