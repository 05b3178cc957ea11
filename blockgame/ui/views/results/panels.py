"""The panels of the results: stats, the pace, and the clears."""

from collections import Counter
from collections.abc import Sequence

from ....engine.rules.clock_text import clock
from ....engine.rules.declare import Color
from ....language import tr
from ....play.results.stats import Stat
from ....storage.records import Record
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.plot import Plot, Point
from ...drawing.widgets import paint_caption

CARD_HEIGHT = 56
_PADDING = 9
_CARD_CAPTION_MIDDLE = 15
_CARD_VALUE_MIDDLE = 38

_Y_AXIS_WIDTH = 46
_X_AXIS_HEIGHT = 18
_LONGEST_PLAIN_NUMBER = 100_000
_LONGEST_IN_THOUSANDS = 100_000_000

_CLEAR_ROWS = 4
_CLEAR_COLUMNS = 2
_CLEAR_ROW_HEIGHT = 18
_FIRST_CLEAR_MIDDLE = 7
_CLEAR_COUNT_WIDTH = 26


def paint_cards(canvas: Canvas, row: Box, stats: Sequence[Stat], least: int = 0) -> None:
    """Paint a card for each stat. The row is divided into at least `least` columns."""
    for card, stat in zip(row.columns(max(least, len(stats)), style.SMALL_GAP), stats, strict=False):
        canvas.plate(card, style.PANEL)
        left = card.x + _PADDING
        room = card.width - _PADDING - style.TILE_GAP
        value = f"{stat.value} {stat.target}".strip()
        if canvas.width_of(value, style.LARGE, bold=True) > room:  # drop the target, rather than cut the text
            value = stat.value
        canvas.text(stat.caption, left, card.y + _CARD_CAPTION_MIDDLE, style.SMALL, style.MUTED, width=room)
        size = canvas.size_to_fit(value, room, style.LARGE, bold=True)
        canvas.text(value, left, card.y + _CARD_VALUE_MIDDLE, size, bold=True, width=room)


def paint_pace(canvas: Canvas, box: Box, record: Record, best: Record | None, accent: Color) -> None:
    """Plot the game against the player's best over time: lines if it is ranked by time, and otherwise score."""
    by_lines = record.race and (record.won or not record.ranks)
    canvas.plate(box, style.PANEL)
    inner = paint_caption(canvas, box.inset(_PADDING), tr("Lines over time") if by_lines else tr("Score over time"))
    runs = [(_pace_points(record, by_lines), tr("This game"), accent)]
    if best:  # inserted first, so that it is drawn underneath
        runs.insert(0, (_pace_points(best, by_lines), tr("Your best"), style.MUTED))
    points = [point for line, _, _ in runs for point in line]
    longest = max(1, *(seconds for seconds, _ in points))
    highest = max(1, *(value for _, value in points))
    chart = inner.beside(_Y_AXIS_WIDTH).above(_X_AXIS_HEIGHT).inset(0, style.TILE_GAP)
    plot = Plot(chart, (0, 0), (longest, highest))
    plot.paint_axes(canvas, lambda seconds: clock(seconds, 0), [(0, "0"), (highest, _shortened(highest))])
    legend_x = inner.right
    legend_y = box.y + _PADDING + style.CAPTION_MIDDLE
    for line, name, color in runs:
        plot.paint_steps(canvas, line, color)
        legend_x -= canvas.text(name, legend_x, legend_y, style.SMALL, color, align="right") + style.WIDE_GAP


def paint_clears(canvas: Canvas, box: Box, counts: Counter[str]) -> None:
    canvas.plate(box, style.PANEL)
    inner = paint_caption(canvas, box.inset(_PADDING, style.GAP), tr("Clears"))
    clears = counts.most_common()
    room = _CLEAR_ROWS * _CLEAR_COLUMNS
    if len(clears) > room:
        others = sum(count for _, count in clears[room - 1 :])
        clears = [*clears[: room - 1], (tr("Others"), others)]
    columns = inner.columns(_CLEAR_COLUMNS, style.NARROW_GUTTER)
    for index, (kind, count) in enumerate(clears):
        column = columns[index // _CLEAR_ROWS]
        y = inner.y + _FIRST_CLEAR_MIDDLE + index % _CLEAR_ROWS * _CLEAR_ROW_HEIGHT
        canvas.text(kind, column.x, y, style.SMALL, width=column.width - _CLEAR_COUNT_WIDTH)
        canvas.text(f"{count:,}", column.right, y, style.SMALL, align="right", bold=True)


def _pace_points(record: Record, by_lines: bool) -> list[Point]:
    points = [(seconds, lines if by_lines else score) for seconds, lines, score in record.pace]
    return [(0, 0), *points]


def _shortened(number: float) -> str:
    """Format a number briefly enough to label the plot's axis, such as 250k."""
    if number < _LONGEST_PLAIN_NUMBER:
        return f"{number:,.0f}"
    if number < _LONGEST_IN_THOUSANDS:
        return f"{number / 1000:,.0f}k"
    return f"{number:.0e}"
