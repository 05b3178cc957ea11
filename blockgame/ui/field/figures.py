"""The numbers beside the well: the first one large, under the queue, and the rest on the other side."""

from typing import NamedTuple

from ...engine.game import Game
from ...engine.rules.theme import ThemeRules
from ...play.results import readings
from ...play.results.readings import Effort, Reading
from ...play.results.rival import Gap
from ...storage.settings import Panel
from ..drawing import style
from ..drawing.canvas import Align, Canvas
from ..drawing.geometry import Box
from .layout import Layout

_READING_HEIGHT = 54
_VALUE_MIDDLE = 14
_TARGET_DROP = 3
_TARGET_GAP = 5
_TRACK_WIDTH = 4
_TRACK_SHARE = 0.12
_LEAD_CAPTION_MIDDLE = 12
_LEAD_VALUE_MIDDLE = 44
_LEAD_NOTE_MIDDLE = 76
_PLATE_OPACITY = 0.85
_PLATE_MARGIN = 4


class Figures(NamedTuple):
    readings: list[Reading]
    goal_share: float | None
    gap: Gap | None = None

    @classmethod
    def of(cls, game: Game, choice: Panel, effort: Effort | None, gap: Gap | None) -> "Figures":
        return cls(readings.chosen_panel(game, choice, effort), readings.goal_share(game), gap)

    @classmethod
    def in_match(cls, game: Game) -> "Figures":
        return cls(readings.match_panel(game), readings.goal_share(game))


def paint_plates(canvas: Canvas, layout: Layout, theme: ThemeRules, count: int) -> None:
    """Figures would be hard to read on a backdrop with a pattern."""
    if theme.weave != "bricks" or not count:
        return
    if layout.lead:
        canvas.rect(layout.lead.inset(-_PLATE_MARGIN, 0), theme.well, _PLATE_OPACITY)
        count -= 1
    if count:
        column = layout.figures.bottom_strip(min(layout.figures.height, count * _READING_HEIGHT))
        canvas.rect(column.inset(-_PLATE_MARGIN, 0), theme.well, _PLATE_OPACITY)


def paint_captions(canvas: Canvas, layout: Layout, theme: ThemeRules, shown: list[Reading]) -> None:
    def paint(reading: Reading, x: float, y: float, align: Align) -> None:
        caption = reading.caption.upper()
        room = layout.figures.width
        size = canvas.size_to_fit(caption, room, style.SMALL, bold=True)
        canvas.text(caption, x, y, size, style.muted(theme), align=align, bold=True, width=room)

    if layout.lead:
        paint(shown[0], layout.lead.x, layout.lead.y + _LEAD_CAPTION_MIDDLE, "left")
    for reading, y in _placed(layout, shown):
        paint(reading, layout.figures.right, y - style.CAPTION_HEIGHT, "right")


def paint_values(canvas: Canvas, layout: Layout, theme: ThemeRules, figures: Figures) -> None:
    if layout.lead:
        _paint_lead(canvas, layout.lead, theme, figures.readings[0], figures.gap)
    for reading, y in _placed(layout, figures.readings):
        _paint_value(canvas, layout.figures, y, theme, reading)
        _paint_share(canvas, layout.figures._replace(y=y + _VALUE_MIDDLE), theme, reading)
    if figures.goal_share:
        gutter = layout.casing.beside(layout.well.right - layout.casing.x)
        track = gutter.centered(_TRACK_WIDTH, gutter.height)
        canvas.rect(track.bottom_strip(track.height * figures.goal_share), theme.accent)


def _paint_lead(canvas: Canvas, box: Box, theme: ThemeRules, reading: Reading, gap: Gap | None) -> None:
    size = canvas.size_to_fit(reading.value, box.width, style.LEAD, bold=True)
    canvas.text(reading.value, box.x, box.y + _LEAD_VALUE_MIDDLE, size, theme.accent, bold=True, width=box.width)
    y = box.y + _LEAD_NOTE_MIDDLE
    taken = canvas.text(reading.target, box.x, y, style.BODY, style.muted(theme), bold=True, width=box.width)
    if gap:
        color = style.legible(style.GOOD if gap.is_ahead else style.DANGER, theme)
        canvas.text(gap.text, box.right, y, style.BODY, color, align="right", bold=True, width=box.width - taken)
    _paint_share(canvas, box.bottom_strip(_TRACK_WIDTH), theme, reading)


def _paint_share(canvas: Canvas, box: Box, theme: ThemeRules, reading: Reading) -> None:
    if reading.share is not None:
        track = box._replace(height=_TRACK_WIDTH)
        canvas.rect(track, theme.text, _TRACK_SHARE)
        if reading.share:
            canvas.rect(track._replace(width=track.width * reading.share), theme.accent)


def _paint_value(canvas: Canvas, box: Box, y: float, theme: ThemeRules, reading: Reading) -> None:
    taken = 0.0
    if reading.target:
        muted = style.muted(theme)
        taken = canvas.text(
            reading.target, box.right, y + _TARGET_DROP, color=muted, align="right", width=box.width / 2
        )
        taken += _TARGET_GAP
    room = box.width - taken
    size = canvas.size_to_fit(reading.value, room, style.FIGURE, bold=True)
    canvas.text(reading.value, box.right - taken, y, size, theme.text, align="right", bold=True, width=room)


def _placed(layout: Layout, shown: list[Reading]) -> list[tuple[Reading, float]]:
    """Those that are not the lead, each with the middle of its number. They stand on the bottom of their box."""
    if layout.lead:
        shown = shown[1:]
    step = min(_READING_HEIGHT, layout.figures.height / max(1, len(shown)))
    lowest = layout.figures.bottom - _VALUE_MIDDLE
    return [(reading, lowest - step * (len(shown) - at)) for at, reading in enumerate(shown, 1)]
