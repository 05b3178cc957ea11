"""The graph of a player's results under one ruleset. Better is always higher, so a time axis runs downwards."""

from itertools import accumulate

from ....language import tr
from ....play.results.trend import LONG_AVERAGE, SHORT_AVERAGE, Trend
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.plot import Plot
from ...drawing.widgets import paint_caption

_MOST_POINTS = 120
_TICKS = 5
_PADDING = 12
_Y_AXIS_WIDTH = 62
_X_AXIS_HEIGHT = 20
_DOT = 5


def paint_graph(canvas: Canvas, box: Box, trend: Trend | None) -> None:
    canvas.plate(box, style.PANEL)
    inner = box.inset(_PADDING)
    if trend is None or len(trend.merits) < 2:
        canvas.paragraph(tr("The graph begins with your second finished game."), inner, color=style.MUTED)
        return
    merits = trend.merits
    shown = _spread_over(len(merits))
    bests = list(accumulate(merits, max))
    count = LONG_AVERAGE if len(merits) >= 2 * LONG_AVERAGE else SHORT_AVERAGE
    averages = [(number, value) for number in shown if (value := trend.average(count, number)) is not None]
    games = [(number, merits[number - 1]) for number in shown]
    low = min(value for _, value in [*games, *averages])
    high = bests[-1]
    chart = paint_caption(canvas, inner, "↑ " + tr("Better"), style.GOOD)
    plot = Plot(chart.beside(_Y_AXIS_WIDTH).above(_X_AXIS_HEIGHT).below(style.GAP), (1, low), (len(merits), high))
    ticks = {low + (high - low) * step / (_TICKS - 1) for step in range(_TICKS)}
    plot.paint_axes(
        canvas,
        lambda number: tr("Game {number}", number=f"{number:,.0f}"),
        [(value, trend.text_of(value).removesuffix(".000")) for value in sorted(ticks)],
    )
    for game in games:
        canvas.disc(Box(*plot.to_screen(game), 0, 0).centered(_DOT, _DOT), style.MUTED)
    plot.paint_steps(canvas, [(number, bests[number - 1]) for number in shown], style.WARNING)
    legend = [(tr("Your best"), style.WARNING)]
    if len(averages) > 1:
        canvas.line(map(plot.to_screen, averages), style.ACCENT)
        legend.append((tr("Average of {count}", count=count), style.ACCENT))
    x = inner.right
    for name, color in legend:
        x -= canvas.text(name, x, inner.y + style.CAPTION_MIDDLE, style.SMALL, color, align="right") + style.WIDE_GAP


def _spread_over(count: int) -> list[int]:
    """The numbers of the games to draw, from the first to the last. A long history is sampled evenly."""
    points = min(count, _MOST_POINTS)
    return [1 + step * (count - 1) // (points - 1) for step in range(points)]
