"""How teams are told apart: each has a number, a shape and a colour."""

from collections.abc import Sequence

from ....engine.rules.declare import Color
from ....language import tr
from ...drawing import shapes, style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box

_COLORS = ((94, 200, 229), (250, 150, 110), (118, 212, 140), (177, 140, 240), (244, 140, 190), (220, 220, 220))
_SHAPES = ((24, False), (3, False), (4, False), (4, True), (3, True))
"""The corners of each team's shape, and whether its top is flat. A small pentagon would look as round as the first."""
_LEAST_SIDE_FOR_A_NUMBER = 18
_NUMBER_SHARE = 0.55
_TRIANGLE = 3
_TRIANGLE_DROP = 0.14
"""A triangle has most room near its flat side, so its number stands this much nearer to that."""


def has_teams(teams: Sequence[int]) -> bool:
    return len(set(teams)) < len(teams)


def team_name(team: int) -> str:
    return tr("Team {number}", number=team + 1)


def color_of_team(team: int) -> Color:
    return _COLORS[team % len(_COLORS)]


def team_color(teams: Sequence[int], seat: int, otherwise: Color) -> Color:
    return color_of_team(teams[seat]) if has_teams(teams) else otherwise


def paint_team_mark(canvas: Canvas, box: Box, team: int) -> None:
    """Paint a team's shape in the middle of `box`, with the team's number on it if that can be read."""
    side = min(box.width, box.height)
    corners, flat_top = _SHAPES[team % len(_SHAPES)]
    shape = shapes.polygon(round(side * canvas.metrics.scale), corners, flat_top)
    canvas.sprite(shape, box.centered(side, side), color_of_team(team))
    if side >= _LEAST_SIDE_FOR_A_NUMBER:
        size = max(size for size in style.SIZES if size <= side * _NUMBER_SHARE)
        y = box.center_y + side * _TRIANGLE_DROP * (corners == _TRIANGLE) * (-1 if flat_top else 1)
        canvas.text(str(team + 1), box.center_x, y, size, style.WELL, align="center", bold=True)
