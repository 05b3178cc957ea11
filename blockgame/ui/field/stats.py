"""The stats beside the well. The first is drawn large, under the queue, and the rest on the other side."""

from functools import partial

from ...engine.rules.theme import SCENES, ThemeRules
from ...play.results.rival import Gap
from ...play.results.stats import Stat
from ..drawing import style
from ..drawing.canvas import Align, Canvas
from ..drawing.geometry import Box
from .layout import FieldLayout

_STAT_HEIGHT = 54
_LEAST_STAT_HEIGHT = 46
"""Any lower, a caption would be no nearer to its own number than to the one above."""
_CAPTION_RISE = 19
_VALUE_MIDDLE = 14
_TARGET_DROP = 3
_TARGET_GAP = 5
_TRACK_WIDTH = 4
_TRACK_SHARE = 0.12
_LEAD_CAPTION_MIDDLE = 12
_LEAD_VALUE_MIDDLE = 44
_LEAD_NOTE_MIDDLE = 76
_PLATE_OPACITY = 0.85
_ENTRY_OPACITY = 0.6
_PLATE_MARGIN = 4


def paint_plates(canvas: Canvas, layout: FieldLayout, theme: ThemeRules, count: int) -> None:
    """Paint dark plates behind `count` stats, which would be hard to read on bricks or on a picture."""
    # Pieces enter above the well, and must be seen there too. The built-in scenes are plain enough at the top.
    if theme.scene and theme.scene.written not in SCENES:
        entry = layout.grid.box(0, 0, 1, layout.rows).y
        canvas.rect(layout.casing._replace(y=entry, height=layout.casing.y - entry), theme.well, _ENTRY_OPACITY)
    if not count or (theme.weave != "bricks" and not theme.scene):
        return
    if layout.lead:
        canvas.rect(layout.lead.inset(-_PLATE_MARGIN, 0), theme.well, _PLATE_OPACITY)
        count -= 1
    if count:
        column = layout.stats.bottom_strip(min(layout.stats.height, count * _STAT_HEIGHT))
        canvas.rect(column.inset(-_PLATE_MARGIN, 0), theme.well, _PLATE_OPACITY)


def room_above_stats(layout: FieldLayout, count: int) -> Box:
    """The callouts' box, with the height that `count` stats leave free under it."""
    free = layout.stats.height - _STAT_HEIGHT * (count - bool(layout.lead))
    return layout.callouts._replace(height=layout.callouts.height + max(0, free))


def paint_stats(
    canvas: Canvas, layout: FieldLayout, theme: ThemeRules, stats: list[Stat], progress: float | None, gap: Gap | None
) -> None:
    """`progress` towards the goal, from 0 to 1, fills a bar beside the well. `gap` is the lead over a record."""
    if layout.lead:
        canvas.reuse(_paint_lead, layout.lead, theme, stats[0], gap)
        stats = stats[1:]
    step = min(_STAT_HEIGHT, layout.stats.height / max(1, len(stats)))
    for below, stat in enumerate(reversed(stats)):
        y = layout.stats.bottom - _VALUE_MIDDLE - step * below
        paint = _paint_stat if step >= _LEAST_STAT_HEIGHT else _paint_line
        canvas.part((paint, y), stat, partial(paint, canvas, layout.stats, y, theme, stat))
    if progress:
        gutter = layout.casing.beside(layout.well.right - layout.casing.x)
        track = gutter.centered(_TRACK_WIDTH, gutter.height)
        canvas.rect(track.bottom_strip(track.height * progress), theme.accent)


def _paint_caption(canvas: Canvas, theme: ThemeRules, text: str, x: float, y: float, align: Align, room: float) -> None:
    """Paint a caption in capitals or, if those would be cut short, in the narrower small letters."""
    if canvas.width_of(text.upper(), style.SIZES[0], bold=True) <= room:
        text = text.upper()
    size = canvas.size_to_fit(text, room, style.SMALL, bold=True)
    canvas.text(text, x, y, size, style.muted(theme), align=align, bold=True, width=room)


def _paint_lead(canvas: Canvas, box: Box, theme: ThemeRules, stat: Stat, gap: Gap | None) -> None:
    _paint_caption(canvas, theme, stat.caption, box.x, box.y + _LEAD_CAPTION_MIDDLE, "left", box.width)
    size = canvas.size_to_fit(stat.value, box.width, style.LEAD, bold=True)
    canvas.text(stat.value, box.x, box.y + _LEAD_VALUE_MIDDLE, size, theme.accent, bold=True, width=box.width)
    y = box.y + _LEAD_NOTE_MIDDLE
    taken = canvas.text(stat.target, box.x, y, style.BODY, style.muted(theme), bold=True, width=box.width)
    if gap:
        color = style.legible(style.GOOD if gap.is_ahead else style.DANGER, theme)
        canvas.text(gap.text, box.right, y, style.BODY, color, align="right", bold=True, width=box.width - taken)
    _paint_bar(canvas, box.bottom_strip(_TRACK_WIDTH), theme, stat)


def _paint_bar(canvas: Canvas, box: Box, theme: ThemeRules, stat: Stat) -> None:
    if stat.share is not None:
        track = box._replace(height=_TRACK_WIDTH)
        canvas.rect(track, theme.text, _TRACK_SHARE)
        if stat.share:
            canvas.rect(track._replace(width=track.width * stat.share), theme.accent)


def _paint_line(canvas: Canvas, box: Box, y: float, theme: ThemeRules, stat: Stat) -> None:
    """Paint a stat on one line, for a panel that has many."""
    value = f"{stat.value} {stat.target}".strip()
    with canvas.fitting([stat.caption, value], box.width - style.SECTION_GAP):
        taken = canvas.text(value, box.right, y, style.BODY, theme.text, align="right", bold=True, width=box.width)
    _paint_caption(canvas, theme, stat.caption, box.right - taken - _TARGET_GAP, y, "right", box.width - taken)


def _paint_stat(canvas: Canvas, box: Box, y: float, theme: ThemeRules, stat: Stat) -> None:
    _paint_caption(canvas, theme, stat.caption, box.right, y - _CAPTION_RISE, "right", box.width)
    taken = 0.0
    if stat.target:
        room = box.width / 2
        size = canvas.size_to_fit(stat.target, room, style.BODY)
        muted = style.muted(theme)
        taken = canvas.text(stat.target, box.right, y + _TARGET_DROP, size, muted, align="right", width=room)
        taken += _TARGET_GAP
    room = box.width - taken
    size = canvas.size_to_fit(stat.value, room, style.STAT, bold=True)
    canvas.text(stat.value, box.right - taken, y, size, theme.text, align="right", bold=True, width=room)
    _paint_bar(canvas, box._replace(y=y + _VALUE_MIDDLE), theme, stat)
