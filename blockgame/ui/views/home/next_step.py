"""Drawing the top of the home view: the campaign's next step, and the medals won."""

from ....language import tr
from ....loader.art import built_in_picture
from ...drawing import style
from ...drawing.buttons import paint_primary
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.medal import MEDAL_NAMES, paint_medal
from ...drawing.widgets import paint_caption
from ..campaign.goal import Goal, Overview
from .card_art import paint_file

_PICTURE_SHARE = 0.34
_TITLE_HEIGHT = 40
_BUTTON_WIDTH = 120
_BUTTON_HEIGHT = 30
_BAR_HEIGHT = 6
_MEDAL = 26
_MEDALS_HEIGHT = 50
_COUNT_MIDDLE = 9
_UNWON_VEIL = 0.7


def paint_goal(canvas: Canvas, box: Box, goal: Goal | None) -> None:
    if goal is None:
        words = _paint_title(canvas, box.inset(style.SECTION_GAP), tr("Campaign"), tr("Every step is passed"))
        canvas.paragraph(tr("There are higher medals to win on each of them."), words, color=style.MUTED)
        return
    picture, words = box.inset(style.TILE_GAP).split_left(box.width * _PICTURE_SHARE)
    paint_file(canvas, picture, built_in_picture("card-journey"))
    caption = "  ·  ".join(filter(None, (tr("Next step"), goal.branch)))
    words = _paint_title(canvas, words.inset(style.SECTION_GAP, style.WIDE_GAP), caption, goal.title)
    words, strip = words.split_bottom(_BUTTON_HEIGHT, style.TILE_GAP)
    canvas.paragraph(goal.task, words)
    paint_primary(canvas, strip._replace(width=min(strip.width, _BUTTON_WIDTH)), tr("Start"), is_selected=False)


def paint_progress(canvas: Canvas, box: Box, overview: Overview) -> None:
    steps = tr("{passed} of {steps}", passed=overview.passed, steps=overview.steps)
    rest = _paint_title(canvas, box.inset(style.SECTION_GAP), tr("Map"), steps)
    bar = rest._replace(height=_BAR_HEIGHT)
    canvas.rect(bar, style.LINE)
    if overview.passed:
        canvas.rect(bar._replace(width=bar.width * overview.passed / overview.steps), style.GOOD)
    tiers = range(1, len(MEDAL_NAMES))
    for medal, room in zip(tiers, rest.bottom_strip(_MEDALS_HEIGHT).columns(len(tiers)), strict=True):
        icon, below = room.split_top(_MEDAL, style.TILE_GAP)
        side = min(_MEDAL, room.width - style.TILE_GAP)
        count = overview.medals[medal]
        if count:
            paint_medal(canvas, icon.centered(side, side), medal)
        else:
            canvas.disc(icon.centered(side, side), style.blend(style.MEDALS[medal - 1], style.PANEL, _UNWON_VEIL))
        color = style.TEXT if count else style.MUTED
        canvas.text(str(count), below.center_x, below.y + _COUNT_MIDDLE, color=color, align="center", bold=True)


def _paint_title(canvas: Canvas, box: Box, caption: str, title: str) -> Box:
    """Paint a caption and a title, and return the box under them."""
    line, rest = paint_caption(canvas, box, caption, style.ACCENT).split_top(_TITLE_HEIGHT, style.TILE_GAP)
    size = max(style.LARGE, canvas.size_to_fit(title, line.width, style.TITLE, bold=True))
    canvas.text(title, line.x, line.center_y, size, bold=True, width=line.width)
    return rest
