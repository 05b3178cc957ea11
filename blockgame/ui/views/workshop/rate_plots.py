"""The two plots of the Rate page: the games' lengths on a scale, and the median at each width of the board."""

import math
from collections import Counter

from ....language import tr
from ....play.rating.rating import Rating
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.plot import Plot

_SHORTEST_SCALE = 600
"""Room for the dominoes on the usual board, so that the scale seldom changes while the games come in."""
_SCALE_STEP = 100
_BINS = 100
_FEWEST_IN_TALLEST_BIN = 5
_BAND_OPACITY = 0.16
_TICK = 6
_LABEL_HEIGHT = 18
_BAR_SHARE = 0.6


def paint_scale(canvas: Canvas, box: Box, rating: Rating) -> None:
    """A histogram of the set's games, with its median and quartiles, over an axis that marks the well-known sets."""
    lengths = rating.lengths
    end = math.ceil(max([_SHORTEST_SCALE, *lengths[-1:], *rating.scale.values()]) / _SCALE_STEP) * _SCALE_STEP
    bins = Counter(min(length * _BINS // end, _BINS - 1) for length in lengths)
    chart, labels = box.split_bottom(_LABEL_HEIGHT, _TICK)
    plot = Plot(chart, (0, 0), (end, max([_FEWEST_IN_TALLEST_BIN, *bins.values()])))

    def x_of(pieces: float) -> float:
        return plot.to_screen((pieces, 0))[0]

    if quartiles := rating.quartiles:
        low, high = map(x_of, quartiles)
        canvas.rect(chart._replace(x=low, width=high - low), style.ACCENT, _BAND_OPACITY)
    for index, count in sorted(bins.items()):
        x, y = plot.to_screen((index * end / _BINS, count))
        canvas.rect(Box(x, y, chart.width / _BINS - 1, chart.bottom - y), style.ACCENT)
    canvas.rect(chart._replace(y=chart.bottom, height=1), style.LINE)
    if rating.median is not None:
        canvas.rect(chart._replace(x=x_of(rating.median) - 1, width=2), style.WHITE)
        name = tr("this set (games: {count})", count=len(lengths))
        if x_of(rating.median) < chart.center_x:
            canvas.text(name, x_of(lengths[-1]) + style.WIDE_GAP, chart.center_y, style.SMALL, style.ACCENT)
        else:
            x = x_of(lengths[0]) - style.WIDE_GAP
            canvas.text(name, x, chart.center_y, style.SMALL, style.ACCENT, align="right")
    _paint_marks(canvas, labels, [(x_of(median), f"{tr(name)} {median:,}") for name, median in rating.scale.items()])


def _paint_marks(canvas: Canvas, labels: Box, marks: list[tuple[float, str]]) -> None:
    """Centre each label under its mark on the axis, as far as its neighbours and the ends of the axis allow."""
    marks = sorted(marks)
    widths = [canvas.width_of(text, style.SMALL) + style.WIDE_GAP for _, text in marks]
    free = labels.x
    for index, (x, text) in enumerate(marks):
        canvas.rect(Box(x - 1, labels.y - _TICK, 2, _TICK), style.MUTED)
        left = max(free, min(x - widths[index] / 2, labels.right - sum(widths[index:])))
        canvas.text(text, left + widths[index] / 2, labels.center_y, style.SMALL, style.MUTED, align="center")
        free = left + widths[index]


def paint_widths(canvas: Canvas, box: Box, rating: Rating) -> None:
    """A bar for each width. The board's own stands out, and one that is unknown or cannot be played has no bar."""
    medians = rating.by_width
    for width, column in zip(rating.widths, box.columns(len(rating.widths)), strict=True):
        is_own = width == rating.rules.board.width
        ink = style.TEXT if is_own else style.MUTED
        room, label = column.below(_LABEL_HEIGHT).split_bottom(_LABEL_HEIGHT)
        name = tr("{width} wide", width=width)
        canvas.text(name, label.center_x, label.center_y, style.SMALL, ink, align="center", width=label.width)
        height = room.height * medians.get(width, 0) / max([1, *medians.values()])
        bar = room.bottom_strip(height).centered(room.width * _BAR_SHARE, height)
        canvas.rect(bar, style.ACCENT if is_own else style.LINE)
        if width in medians:
            canvas.text(
                f"{medians[width]:,}", bar.center_x, bar.y - _LABEL_HEIGHT / 2, style.SMALL, ink, align="center"
            )
