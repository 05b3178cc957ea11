"""Menus, tabs, buttons and key hints. arcade's own widgets cannot be operated with the arrow keys."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ...config.problems import Problem
from ...engine.rules.declare import Color
from ...language import tr
from ..input.navigation import Nav
from . import style
from .buttons import paint_primary
from .canvas import Canvas
from .geometry import Box

Hint = tuple[str, str] | tuple[str, str, Callable[[], object]]
"""A key's name, what the key does, and optionally a function to call when the hint is clicked."""

_PADDING = 14
_ROW_GAP = 3
_CURSOR = 2
_PRIMARY_GROWTH = 16
"""The extra height of a primary button: half for the button, and half for a gap under it."""
_SLIDER_STEPS = 20
_MARKER = 3
"""The thickness of the bar that marks the current tab, of a slider and of the scroll bar."""
_DIAL_WIDTH = 150
_DIAL_MARGIN = 24
_ARROW_WIDTH = 30
_MOST_FOR_VALUE = 0.45
"""The share of a row that a long label leaves to its value."""
_KEY_WIDTH = 22

_CAP_HEIGHT = 19
_CAP_PADDING = 6
_HINT_LEADING = 24
_WRAP_LOSS = 100
"""About how much of a row of hints stays empty where it wraps."""

_HEADING_MIDDLE = 13
_HEADING_HEIGHT = 34
_BANNER_OPACITY = 0.88
_DIALOG_PADDING = 22

_PROBLEM_LINE = 20
_PROBLEM_LOCATION_MIDDLE = 9
_PROBLEM_GAP = 10
_ROOM_FOR_A_PROBLEM = 4 * _PROBLEM_LINE


@dataclass(frozen=True)
class Item:
    label: str
    activate: Callable[[], object] | None = None
    value: str = ""
    adjust: Callable[[int], object] | None = None
    """Called with -1 or 1 when the player presses left or right."""
    note: str = ""
    color: Color = style.TEXT
    gap_above: float = 0
    key: str = ""
    """A shortcut, shown as a key cap before the label."""
    caps: tuple[str, ...] = ()
    """Keys, shown as key caps in place of the value."""
    share: float | None = None
    """The position of the item's slider, from 0 to 1. None if it has no slider."""
    slide: Callable[[float], object] | None = None
    """Called with the position, from 0 to 1, at which the slider was clicked."""
    enter: Callable[[str], object] | None = None
    """Called with all that has been typed of a number so far."""
    label_share: float = 1
    """How much of the row the label may take."""
    is_primary: bool = False
    """Whether this is the page's main action, which is drawn as a lit button."""

    @property
    def quiet_color(self) -> Color:
        """The colour of the item's value and note."""
        return style.MUTED if self.color == style.TEXT else self.color


class Menu:
    """A column of items, which are asked for afresh each time so that they always show the present values."""

    def __init__(self, items: Callable[[], Sequence[Item]], index: int = 0, *, dial_width: float = _DIAL_WIDTH) -> None:
        self._items = items
        self._dial_width = dial_width
        self.index = index
        self.in_sight = slice(0, 0)
        """The rows that the last painting had room for."""
        self.rows: list[Box] = []
        """The boxes in which those rows were painted."""

    @property
    def selected(self) -> Item | None:
        items = self._items()
        return items[self._index_among(items)] if items else None

    def navigate(self, nav: Nav) -> None:
        items = self._items()
        if not items:
            return
        index = self._index_among(items)
        item = items[index]
        if nav is Nav.UP:
            self.index = (index - 1) % len(items)
        elif nav is Nav.DOWN:
            self.index = (index + 1) % len(items)
        elif nav in (Nav.LEFT, Nav.RIGHT) and item.adjust:
            item.adjust(1 if nav is Nav.RIGHT else -1)
        elif nav is Nav.ACCEPT:
            self._activate(item)

    def paint(self, canvas: Canvas, box: Box, row_height: float = style.ROW, *, focused: bool = True) -> None:
        items = self._items()
        current = self._index_among(items)
        gaps = menu_height(items, row_height=0)
        room = max(1, int((box.height - gaps) // row_height))
        # Scroll no further than it takes to have the current row in sight.
        first = min(self.in_sight.start, current, len(items) - room)
        first = max(first, current - room + 1, 0)
        self.in_sight = slice(first, first + room)
        self.rows = []
        y = box.y
        for index, item in enumerate(items[self.in_sight], first):
            y += item.gap_above
            row = Box(box.x, y, box.width, row_height - _ROW_GAP)
            selected = index == current
            if item.is_primary:
                row = row._replace(height=row.height + _PRIMARY_GROWTH / 2)
                paint_primary(canvas, row, item.label, is_selected=selected and focused)
            else:
                if selected and focused:
                    canvas.plate(row.inset(-_CURSOR), style.ACCENT, rounding=style.ROUNDING + _CURSOR)
                canvas.plate(row, style.RAISED if selected and not item.key else style.PANEL)
            self.rows.append(row)
            canvas.spot(row, partial(self._click, index, item), partial(self._select, index))
            if not item.is_primary:
                size = style.LARGE if row.height > style.COMPACT_ROW else style.BODY
                texts = [item.label] if item.adjust else [item.label, item.value]
                taken = _PADDING + (self._dial_width if item.adjust else 2 * _PADDING)
                with canvas.fitting(texts, row.width - taken, size):
                    self._paint_item(canvas, row, index, item, selected, size)
            y += row_height + _PRIMARY_GROWTH * item.is_primary
        if len(items) > room:
            share = (y - box.y) / len(items)
            canvas.rect(Box(box.right + style.TILE_GAP, box.y + first * share, _MARKER, room * share), style.LINE)

    def _paint_item(self, canvas: Canvas, row: Box, index: int, item: Item, selected: bool, size: float) -> None:
        inner = row.inset(_PADDING, 0)
        if item.key:
            cap = row.beside(_CAP_PADDING)._replace(y=row.center_y - style.HINT_HEIGHT / 2)
            paint_hints(canvas, cap, [(item.key, "")])
            inner = inner.beside(_KEY_WIDTH)
        for_value = min(canvas.width_of(item.value, size) + style.GAP, inner.width * _MOST_FOR_VALUE)
        room = min(inner.width - for_value, row.width * item.label_share - _PADDING)
        used = canvas.text(item.label, inner.x, row.center_y, size, item.color, width=room)
        if item.caps:
            _paint_caps(canvas, inner.beside(used + style.GAP), item.caps, item.color)
            return
        if not item.adjust:
            room = inner.width - used - style.GAP
            canvas.text(item.value, inner.right, row.center_y, size, item.quiet_color, align="right", width=room)
            return
        dial = row.beside(row.width - self._dial_width)
        room = dial.width - 2 * _DIAL_MARGIN
        canvas.text(item.value, dial.center_x, row.center_y, size, item.color, align="center", width=room)
        color = style.ACCENT if selected else style.MUTED
        if item.share is not None:
            _paint_slider(canvas, dial.inset(_ARROW_WIDTH, 0), item, item.share, color)
        for arrow, step, x in (("‹", -1, dial.x), ("›", 1, dial.right - _ARROW_WIDTH)):
            button = Box(x, row.y, _ARROW_WIDTH, row.height)
            canvas.text(arrow, button.center_x, button.center_y - 1, style.LARGE, color, align="center", bold=True)
            canvas.spot(button, partial(item.adjust, step), partial(self._select, index))

    def _index_among(self, items: Sequence[Item]) -> int:
        """The items may have become fewer since the index was set."""
        return max(0, min(self.index, len(items) - 1))

    def _select(self, index: int) -> None:
        self.index = index

    def _click(self, index: int, item: Item) -> None:
        self._select(index)
        self._activate(item)

    @staticmethod
    def _activate(item: Item) -> None:
        if item.activate:
            item.activate()
        elif item.adjust and not item.enter:  # Enter after typing a number must leave it as typed
            item.adjust(1)


def led_by_primary(items: Sequence[Item]) -> list[Item]:
    """The items, with the first as the primary button."""
    return [replace(items[0], is_primary=True), *items[1:]]


def menu_height(items: Sequence[Item], row_height: float = style.ROW) -> float:
    return sum(row_height + item.gap_above + _PRIMARY_GROWTH * item.is_primary for item in items)


def _paint_slider(canvas: Canvas, box: Box, item: Item, share: float, color: Color) -> None:
    track = box.above(2).bottom_strip(_MARKER)
    canvas.rect(track, style.LINE)
    canvas.rect(track._replace(width=track.width * min(1, share)), color)
    if item.slide:
        for step, spot in enumerate(box.columns(_SLIDER_STEPS + 1)):
            canvas.spot(spot, partial(item.slide, step / _SLIDER_STEPS))


def _paint_caps(canvas: Canvas, box: Box, keys: Sequence[str], color: Color) -> None:
    """Paint key caps from the right, as many as fit."""
    x = box.right
    for key in reversed(keys):
        width = max(_CAP_HEIGHT, canvas.width_of(key, style.SMALL) + 2 * _CAP_PADDING)
        x -= width
        if x < box.x:
            return
        _paint_cap(canvas, Box(x, box.center_y - _CAP_HEIGHT / 2, width, _CAP_HEIGHT), key, color)
        x -= style.TILE_GAP


def _paint_cap(canvas: Canvas, cap: Box, key: str, color: Color = style.TEXT) -> None:
    canvas.plate(cap, style.LINE, rounding=style.TILE_GAP)
    canvas.text(key, cap.center_x, cap.center_y, style.SMALL, color, align="center")


def paint_tabs(canvas: Canvas, box: Box, names: Sequence[str], current: int, choose: Callable[[int], object]) -> None:
    canvas.rect(box._replace(y=box.bottom - 1, height=1), style.LINE)
    x = box.x
    with canvas.fitting(names, box.width - 2 * style.GAP * len(names)):
        spare = box.width - sum(map(canvas.width_of, names))
        padding = max(style.TILE_GAP, min(_PADDING, spare / len(names) / 2))
        for index, name in enumerate(names):
            color = style.TEXT if index == current else style.MUTED
            width = canvas.text(name, x + padding, box.center_y, color=color) + 2 * padding
            if index == current:
                canvas.rect(Box(x, box.bottom - _MARKER, width, _MARKER), style.ACCENT)
            canvas.spot(Box(x, box.y, width, box.height), partial(choose, index))
            x += width


def paint_hints(canvas: Canvas, box: Box, hints: Sequence[Hint], color: Color = style.MUTED) -> None:
    """Paint each key as a key cap with its meaning, from left to right, wrapping into further rows."""
    rows = max(1, box.height // _HINT_LEADING)
    room = rows * box.width - len(hints) * (2 * _CAP_PADDING + style.SMALL_GAP + _PADDING) - (rows - 1) * _WRAP_LOSS
    with canvas.fitting((hint[0] + hint[1] for hint in hints), room, style.SMALL):
        _paint_hints(canvas, box, hints, color)


def _paint_hints(canvas: Canvas, box: Box, hints: Sequence[Hint], color: Color) -> None:
    x, y = box.x, box.y
    for key, meaning, *click in hints:
        cap_width = canvas.width_of(key, style.SMALL) + 2 * _CAP_PADDING
        width = cap_width + style.SMALL_GAP + canvas.width_of(meaning, style.SMALL)
        if x + width > box.right and x > box.x:
            x = box.x
            y += _HINT_LEADING
        hint = Box(x, y, width, style.HINT_HEIGHT)
        cap = Box(x, hint.center_y - _CAP_HEIGHT / 2, cap_width, _CAP_HEIGHT)
        _paint_cap(canvas, cap, key)
        canvas.text(meaning, cap.right + style.SMALL_GAP, hint.center_y, style.SMALL, color)
        if click:
            canvas.spot(hint, click[0])
        x += width + _PADDING


def paint_heading(canvas: Canvas, box: Box, text: str, size: float = style.STAT) -> Box:
    """Paint a heading, and return the room under it."""
    canvas.text(text, box.x, box.y + _HEADING_MIDDLE, size, bold=True, width=box.width)
    return box.below(_HEADING_HEIGHT)


def paint_caption(canvas: Canvas, box: Box, text: str, color: Color = style.MUTED) -> Box:
    """A small heading. Returns the room under it."""
    size = canvas.size_to_fit(text.upper(), box.width, style.SMALL, bold=True)
    canvas.text(text.upper(), box.x, box.y + style.CAPTION_MIDDLE, size, color, bold=True, width=box.width)
    return box.below(style.CAPTION_HEIGHT)


def paint_banner(canvas: Canvas, area: Box, text: str, size: float, color: Color = style.TEXT) -> None:
    """A word or two on a plate, in the middle of an area."""
    words = area.centered(canvas.width_of(text, size, bold=True), size)
    box = words.inset(-style.GUTTER, -style.SECTION_GAP)
    canvas.plate(box, style.BACKGROUND, _BANNER_OPACITY, style.WIDE_GAP)
    canvas.text(text, box.center_x, box.center_y, size, color, align="center", bold=True)


def paint_dialog(canvas: Canvas, width: float, height: float, veil_opacity: float) -> Box:
    """An empty panel in the middle of a dimmed screen. Returns the room in it."""
    canvas.rect(canvas.metrics.box, style.BACKGROUND, veil_opacity)
    panel = canvas.metrics.box.centered(min(width, canvas.metrics.box.width - style.GUTTER), height)
    canvas.plate(panel.inset(-canvas.metrics.hairline), style.LINE, rounding=style.WIDE_GAP + 1)
    canvas.plate(panel, style.BACKGROUND, rounding=style.WIDE_GAP)
    return panel.inset(_DIALOG_PADDING)


def paint_problems(canvas: Canvas, box: Box, problems: Sequence[Problem]) -> None:
    """Paint a ruleset's problems, errors first, as many as fit."""
    for count, problem in enumerate(sorted(problems, key=lambda problem: problem.severity)):
        if count and box.height < _ROOM_FOR_A_PROBLEM:
            canvas.text(
                tr("and {count} more", count=len(problems) - count),
                box.x,
                box.y + style.CAPTION_MIDDLE,
                style.SMALL,
                style.MUTED,
            )
            return
        name = problem.file.replace("\\", "/").rpartition("/")[2]
        location = tr("{file}, line {line}", file=name, line=problem.line) if problem.line else name
        color = style.WARNING if problem.warning else style.DANGER
        middle = box.y + _PROBLEM_LOCATION_MIDDLE
        severity = tr("warning") if problem.warning else tr("error")
        canvas.text(f"{location}: {severity}", box.x, middle, color=color, bold=True, width=box.width)
        box = _paint_cause(canvas, box.below(_PROBLEM_LINE), problem)


def _paint_cause(canvas: Canvas, box: Box, problem: Problem) -> Box:
    box = canvas.paragraph(problem.summary, box)
    source = problem.source_line.strip()
    if source and box.height >= 2 * _PROBLEM_LINE:
        line, box = box.split_top(_PROBLEM_LINE)
        line = line.beside(style.WIDE_GAP)
        canvas.text(source, line.x, line.center_y, style.SMALL, style.MUTED, width=line.width)
    return box.below(_PROBLEM_GAP)
