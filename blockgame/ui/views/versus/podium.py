"""The podium of a match's results."""

from collections.abc import Sequence
from typing import NamedTuple

from ....play.versus.cast import Character
from ...drawing import shapes, style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from .nameplates import paint_group
from .teams import paint_team_mark, team_name

STEPS = 3
_STEP_SHARES = (0.42, 0.31, 0.22)
"""The height of the first, second and third step, as a share of the podium's without the names."""
_PORTRAIT_SHARES = (0.58, 0.5, 0.5)
_MEDALS = style.MEDALS[STEPS - 1 :: -1]
_WIDEST_STEP = 190
_NAME_HEIGHT = 24
_TOP_EDGE = 4
_STEP_TINT = 0.22
_RAYS_SHARE = 2.6
_RAYS_OPACITY = 0.6
_GLOW_OPACITY = 0.2
_MOST_PORTRAITS = 6


class Step(NamedTuple):
    """A seat or a team on the podium."""

    place: int
    cast: Sequence[Character]
    team: int | None
    figure: str
    """What is written on the step: the place, or the rounds won."""


def paint_podium(canvas: Canvas, box: Box, steps: Sequence[Step], risen: float) -> None:
    """Paint the steps from left to right. `risen` runs from 0 to 1, as they rise."""
    box = box.centered(min(box.width, _WIDEST_STEP * len(steps)), box.height)
    has_winner = sum(step.place == 1 for step in steps) == 1
    room = box.height - _NAME_HEIGHT
    columns = box.columns(len(steps), style.TILE_GAP)
    for step, column in sorted(zip(steps, columns, strict=True), key=lambda pair: pair[0].place):
        grade = min(step.place, STEPS) - 1
        height = room * _STEP_SHARES[grade]
        above, block = column.split_bottom(max(_TOP_EDGE, height * risen))
        above, name = above.split_bottom(_NAME_HEIGHT)
        portraits = above.bottom_strip(room * _PORTRAIT_SHARES[grade]).inset(style.TILE_GAP, 0)
        if step.place == 1 and has_winner:
            reach = portraits.height * _RAYS_SHARE
            canvas.sprite(shapes.glow(), portraits.centered(reach, reach), style.GOLD, _GLOW_OPACITY * risen)
            canvas.sprite(shapes.rays(), portraits.centered(reach, reach), style.GOLD, _RAYS_OPACITY * risen)
        paint_group(canvas, portraits, step.cast[:_MOST_PORTRAITS])
        _paint_name(canvas, name, step)
        medal = _MEDALS[grade]
        canvas.rect(block, style.blend(style.PANEL, medal, _STEP_TINT))
        canvas.rect(block._replace(height=_TOP_EDGE), medal)
        size = max(size for size in style.SIZES if size <= max(style.SMALL, height - style.WIDE_GAP))
        face = block.below(_TOP_EDGE)
        canvas.text(step.figure, face.center_x, face.center_y, size, medal, align="center", bold=True, opacity=risen**4)


def _paint_name(canvas: Canvas, box: Box, step: Step) -> None:
    name = step.cast[0].name if step.team is None else team_name(step.team)
    if step.team is not None:
        width = min(box.width, box.height + canvas.width_of(name, style.LARGE, bold=True) + 1)
        mark, box = box.centered(width, box.height).split_left(box.height)
        paint_team_mark(canvas, mark.inset(style.TILE_GAP), step.team)
    size = canvas.size_to_fit(name, box.width, style.LARGE, bold=True)
    canvas.text(name, box.center_x, box.center_y, size, align="center", bold=True, width=box.width)
