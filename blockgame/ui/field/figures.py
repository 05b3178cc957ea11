"""The numbers in the side panel."""

from typing import NamedTuple

from ...engine.game import Game
from ...engine.sections import ThemeRules
from ...play import readings
from ...play.readings import Reading
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from .layout import Layout

_READING_HEIGHT = 54
_VALUE_MIDDLE = 12
_TARGET_DROP = 3
_TARGET_GAP = 5
_TRACK_WIDTH = 4
_TRACK_SHARE = 0.12


class Figures(NamedTuple):
    readings: list[Reading]
    goal_share: float | None

    @classmethod
    def of(cls, game: Game) -> "Figures":
        return cls(readings.panel(game), readings.goal_share(game))

    @classmethod
    def in_match(cls, game: Game) -> "Figures":
        return cls(readings.match_panel(game), readings.goal_share(game))


def paint_captions(canvas: Canvas, layout: Layout, theme: ThemeRules, shown: list[Reading]) -> None:
    box = layout.figures
    muted = style.muted(theme)
    for reading, y in _placed(layout, shown):
        middle = y - style.CAPTION_HEIGHT
        canvas.text(
            reading.caption.upper(), box.right, middle, style.SMALL, muted, align="right", bold=True, width=box.width
        )


def paint_values(canvas: Canvas, layout: Layout, theme: ThemeRules, figures: Figures) -> None:
    track_color = style.blend(theme.background, theme.text, _TRACK_SHARE)
    for index, (reading, y) in enumerate(_placed(layout, figures.readings)):
        _paint_value(canvas, layout.figures, y, theme, reading, is_first=index == 0)
        if reading.share is not None:
            track = layout.figures._replace(y=y + _VALUE_MIDDLE, height=_TRACK_WIDTH)
            canvas.rect(track, track_color)
            if reading.share:
                canvas.rect(track._replace(width=track.width * reading.share), theme.accent)
    if figures.goal_share is not None:
        track = layout.well._replace(x=layout.well.right + style.GAP, width=_TRACK_WIDTH)
        canvas.rect(track, track_color)
        if figures.goal_share:
            canvas.rect(track.bottom_strip(track.height * figures.goal_share), theme.accent)


def _paint_value(canvas: Canvas, box: Box, y: float, theme: ThemeRules, reading: Reading, *, is_first: bool) -> None:
    taken = 0.0
    if reading.target:
        muted = style.muted(theme)
        taken = canvas.text(
            reading.target, box.right, y + _TARGET_DROP, color=muted, align="right", width=box.width / 2
        )
        taken += _TARGET_GAP
    room = box.width - taken
    size = canvas.size_to_fit(reading.value, room, style.FIGURE, bold=True)
    color = theme.accent if is_first else theme.text
    canvas.text(reading.value, box.right - taken, y, size, color, align="right", bold=True, width=room)


def _placed(layout: Layout, shown: list[Reading]) -> list[tuple[Reading, float]]:
    """Each with the middle of its number. They stand on the bottom of their box."""
    step = min(_READING_HEIGHT, layout.figures.height / len(shown))
    lowest = layout.figures.bottom - _VALUE_MIDDLE
    return [(reading, lowest - step * (len(shown) - at)) for at, reading in enumerate(shown, 1)]
