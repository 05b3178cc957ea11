"""A month of daily games, as a calendar."""

import calendar
from collections.abc import Callable, Mapping
from datetime import date
from functools import partial

from ....language import later, tr
from ....play.daily import Day
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.medal import paint_medal

WEEK = 7
_MOST_WEEKS = 6
_WEEKDAYS = later("Mon Tue Wed Thu Fri Sat Sun")
_HEADING_HEIGHT = 32
_ARROW_WIDTH = 36
_CURSOR = 2
_NUMBER_INSET = 12
_MEDAL_SHARE = 0.46
_DOT_SHARE = 0.4
_STREAK_TINT = 0.25
_FUTURE_OPACITY = 0.35


def paint_month(
    canvas: Canvas, box: Box, days: Mapping[date, Day], chosen: date, today: date, choose: Callable[[date], None]
) -> None:
    heading, box = box.split_top(_HEADING_HEIGHT)
    _paint_heading(canvas, heading, chosen, choose)
    names, box = box.split_top(style.CAPTION_HEIGHT)
    for cell, name in zip(names.columns(WEEK, style.SMALL_GAP), tr(_WEEKDAYS).split(), strict=True):
        canvas.text(name, cell.center_x, cell.center_y, style.SMALL, style.MUTED, align="center")
    dates = calendar.Calendar().itermonthdates(chosen.year, chosen.month)
    for cell, day in zip(box.table(_MOST_WEEKS, WEEK, style.SMALL_GAP), dates, strict=False):
        if day.month != chosen.month:
            continue
        if day == chosen:
            canvas.plate(cell.inset(-_CURSOR), style.ACCENT, rounding=style.ROUNDING + _CURSOR)
        _paint_day(canvas, cell, day, days.get(day), today)
        if day <= today:
            canvas.spot(cell, partial(choose, day))


def month_away(day: date, step: int) -> date:
    """Return the first day of the month that is `step` months after the month of `day`."""
    year, month = divmod(day.year * 12 + day.month - 1 + step, 12)
    return date(year, month + 1, 1)


def _paint_heading(canvas: Canvas, box: Box, chosen: date, choose: Callable[[date], None]) -> None:
    canvas.text(f"{chosen:%Y-%m}", box.center_x, box.center_y, style.LARGE, align="center", bold=True)
    for arrow, step, x in (("‹", -1, box.x), ("›", 1, box.right - _ARROW_WIDTH)):
        button = box._replace(x=x, width=_ARROW_WIDTH)
        canvas.text(arrow, button.center_x, button.center_y, style.LARGE, style.MUTED, align="center", bold=True)
        canvas.spot(button, partial(choose, month_away(chosen, step)))


def _paint_day(canvas: Canvas, cell: Box, day: date, played: Day | None, today: date) -> None:
    opacity = _FUTURE_OPACITY if day > today else 1
    is_in_streak = played is not None and played.is_on_time
    canvas.plate(cell, style.blend(style.PANEL, style.GOOD, _STREAK_TINT) if is_in_streak else style.PANEL, opacity)
    color = style.ACCENT if day == today else style.MUTED
    x = cell.x + style.SMALL_GAP
    canvas.text(str(day.day), x, cell.y + _NUMBER_INSET, style.SMALL, color, bold=day <= today)
    if played is None:
        return
    side = min(cell.width, cell.height) * _MEDAL_SHARE
    mark = cell.below(_NUMBER_INSET).centered(side, side)
    if played.medal:
        paint_medal(canvas, mark, played.medal)
    else:
        canvas.disc(mark.centered(side * _DOT_SHARE, side * _DOT_SHARE), style.MUTED)
