"""The panel of a review: the accuracy, the progress, the list of mistakes, and the words on the chosen one."""

import string
from collections import Counter
from collections.abc import Callable
from functools import partial

from ....engine.rules.clock_text import clock
from ....language import later, tr
from ....play.review.mistakes import Mistake
from ....play.review.review import Grade, Review
from ....play.review.words import aim_text, better_text, explanation, mistake_name
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box, Metrics
from ...drawing.widgets import paint_caption
from .marks import BETTER_COLOR, GRADE_COLORS, PLAYED_COLOR

_GRADE_NAMES = {
    Grade.BEST: later("Best"),
    Grade.GOOD: later("Good"),
    Grade.INACCURATE: later("Inaccurate"),
    Grade.MISTAKE: later("Mistakes"),
}
_ACCURACY_COLORS = ((90, style.GOOD), (75, style.ACCENT), (0, style.WARNING))
"""Each colour with the least accuracy that has it."""
_SPARE_SPRITES = 240
_PADDING = 12
_SUMMARY_HEIGHT = 150
_ACCURACY_HEIGHT = 50
_SHARES_HEIGHT = 8
_LINE = 20
_KEY = 10
_ROW = 26
_NUMBER_WIDTH = 38
_TIME_WIDTH = 44
_SCROLL_BAR = 3
_DETAIL_HEIGHT = 110
_UPRIGHT_DETAIL_HEIGHT = 80


class Panel:
    def __init__(self, choose: Callable[[Mistake], None]) -> None:
        self._choose = choose
        self._first_row = 0

    def paint(self, canvas: Canvas, box: Box, review: Review, chosen: Mistake | None, fps: float) -> None:
        if review.problem:
            canvas.paragraph(review.problem, _paint_plate(canvas, box), style.LARGE, style.WARNING)
            return
        if box.is_upright:
            summary, rest = box.split_top(_SUMMARY_HEIGHT, style.GAP)
            mistakes, detail = rest.split_bottom(_DETAIL_HEIGHT, style.GAP)
        else:
            rest, detail = box.split_bottom(_UPRIGHT_DETAIL_HEIGHT, style.SMALL_GAP)
            summary, mistakes = rest.columns(2, style.SMALL_GAP)
        _paint_summary(canvas, _paint_plate(canvas, summary), review)
        self._paint_list(canvas, _paint_plate(canvas, mistakes), review, chosen, fps)
        detail = _paint_plate(canvas, detail)
        if chosen:
            _paint_detail(canvas, detail, chosen)
        else:
            text = tr("Each piece has a column over the bar. The taller it is, the more that placement lost.")
            canvas.paragraph(text, detail, color=style.MUTED)

    def _paint_list(self, canvas: Canvas, box: Box, review: Review, chosen: Mistake | None, fps: float) -> None:
        mistakes = review.mistakes
        box = paint_caption(canvas, box, tr("Mistakes"))
        if not mistakes:
            text, color = (tr("None. A clean game!"), style.GOOD) if review.is_done else (tr("None yet."), style.MUTED)
            canvas.paragraph(text, box, color=color)
            return
        room = max(1, int(box.height // _ROW))
        first = min(self._first_row, len(mistakes) - room)
        if chosen:  # scroll so that its neighbours are in sight too
            index = [mistake.turn.number for mistake in mistakes].index(chosen.turn.number)
            first = min(max(first, index - room + 2), index - 1, len(mistakes) - room)
        first = self._first_row = max(0, first)
        for place, mistake in enumerate(mistakes[first : first + room]):
            row = Box(box.x, box.y + place * _ROW, box.width, _ROW)
            canvas.spot(row, partial(self._choose, mistake))
            _paint_row(canvas, row, mistake, fps, is_chosen=mistake is chosen)
        if len(mistakes) > room:
            share = room * _ROW / len(mistakes)
            canvas.rect(Box(box.right + style.SMALL_GAP, box.y + first * share, _SCROLL_BAR, room * share), style.LINE)


def warm_up(canvas: Canvas, metrics: Metrics) -> None:
    """Make the letters and sprites that the first mistake will need. Left until then, they would drop a frame."""
    with canvas.painting(metrics):
        for size, bold in ((style.SMALL, False), (style.BODY, False), (style.SMALL, True), (style.LARGE, True)):
            canvas.text(string.ascii_letters + string.digits + "#%.,:/", 0, 0, size, bold=bold)
        for _ in range(_SPARE_SPRITES):
            canvas.rect(metrics.box, style.PANEL)


def _paint_plate(canvas: Canvas, box: Box) -> Box:
    canvas.plate(box, style.PANEL)
    return box.inset(_PADDING, style.GAP)


def _paint_summary(canvas: Canvas, box: Box, review: Review) -> None:
    middle = box.y + style.CAPTION_MIDDLE
    canvas.text(aim_text(review.aim), box.right, middle, style.SMALL, style.MUTED, align="right")
    line, box = paint_caption(canvas, box, tr("Accuracy")).split_top(_ACCURACY_HEIGHT, style.TILE_GAP)
    accuracy = review.accuracy
    if accuracy is not None:
        color = next(color for least, color in _ACCURACY_COLORS if accuracy >= least)
        color = color if review.is_done else style.MUTED
        canvas.text(f"{accuracy:.1f}%", line.x, line.center_y, style.LEAD, color, bold=True)
    if not review.is_done:
        canvas.text(tr("Reviewing…"), line.right, line.center_y - _LINE / 2, style.SMALL, align="right")
        progress = f"{review.pieces_seen:,} / {review.pieces:,}"
        canvas.text(progress, line.right, line.center_y + _LINE / 2, style.SMALL, style.MUTED, align="right")

    counts = Counter(rating.grade for rating in review.ratings)
    shares, box = box.split_top(_SHARES_HEIGHT, style.GAP)
    canvas.rect(shares, style.RAISED)
    piece_width = shares.width / max(1, len(review.ratings) if review.is_done else review.pieces)
    cells = [cell for row in box._replace(height=2 * _LINE).rows(2) for cell in row.columns(2, style.GUTTER)]
    for (grade, name), cell in zip(_GRADE_NAMES.items(), cells, strict=True):
        share, shares = shares.split_left(counts[grade] * piece_width)
        if counts[grade]:
            canvas.rect(share, GRADE_COLORS[grade])
        canvas.text(tr(name), cell.x, cell.center_y, style.SMALL, style.MUTED)
        canvas.text(
            f"{counts[grade]:,}", cell.right, cell.center_y, color=GRADE_COLORS[grade], align="right", bold=True
        )


def _paint_row(canvas: Canvas, row: Box, mistake: Mistake, fps: float, *, is_chosen: bool) -> None:
    if is_chosen:
        canvas.plate(row.inset(-style.TILE_GAP, 0), style.RAISED)
    y = row.center_y
    canvas.text(f"#{mistake.turn.number}", row.x + style.FRAME, y, style.SMALL, style.DANGER, bold=True)
    name = row.beside(_NUMBER_WIDTH + style.GAP)
    canvas.text(mistake_name(mistake), name.x, y, width=name.width - _TIME_WIDTH)
    canvas.text(clock(mistake.turn.frame / fps, 0), row.right - style.FRAME, y, style.SMALL, style.MUTED, align="right")


def _paint_detail(canvas: Canvas, box: Box, mistake: Mistake) -> None:
    heading, box = box.split_top(_LINE + style.TILE_GAP)
    canvas.text(mistake_name(mistake), heading.x, heading.center_y, style.LARGE, bold=True, width=heading.width)
    words, legend = box.split_bottom(_LINE)
    canvas.paragraph(explanation(mistake), words)
    for label, color in ((tr("As played"), PLAYED_COLOR), (better_text(mistake), BETTER_COLOR)):
        key, legend = legend.split_left(_KEY + 2 * style.FRAME, style.SMALL_GAP)
        canvas.outline(key.centered(_KEY, _KEY), color, style.FRAME)
        used = canvas.text(label, legend.x, legend.center_y, style.SMALL, color, width=legend.width)
        legend = legend.beside(used + style.SECTION_GAP)
