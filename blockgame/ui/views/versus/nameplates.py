"""Showing who is who: a name with its portrait, a group of portraits, and the pips of the rounds won."""

import math
from collections.abc import Sequence

from ....engine.rules.declare import Color
from ....play.versus.cast import Character
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.portraits import paint_portrait
from .teams import paint_team_mark

_MOST_PIPS = 7
_PIP_STEP = 1.35
_PIP_RIM = 0.14
_GAP_SHARE = 0.08
_ROOM_FOR_A_PORTRAIT = 5
"""A nameplate has a portrait if it is this many times wider than high."""


def paint_nameplate(
    canvas: Canvas,
    box: Box,
    character: Character,
    size: float,
    color: Color,
    team: int | None = None,
    *,
    before: str = "",
) -> Box:
    """Paint a team's mark, a portrait if it fits, and a name, centred in `box`. Returns the room to their right."""
    is_bold = size >= style.LARGE
    name = f"{before} {character.name}".strip()
    step = box.height + style.TILE_GAP
    width = canvas.width_of(name, size, bold=is_bold) + 1 + step * (team is not None)
    has_portrait = box.width >= box.height * _ROOM_FOR_A_PORTRAIT
    rest = box.centered(min(box.width, width + step * has_portrait), box.height)
    if team is not None:
        mark, rest = rest.split_left(box.height, style.TILE_GAP)
        paint_team_mark(canvas, mark, team)
    if has_portrait:
        portrait, rest = rest.split_left(box.height, style.TILE_GAP)
        paint_portrait(canvas, portrait, character.portrait)
    size = canvas.size_to_fit(name, rest.width, size, bold=is_bold)
    canvas.text(name, rest.x, rest.center_y, size, color, bold=is_bold, width=rest.width)
    return box.beside(rest.right - box.x)


def paint_group(canvas: Canvas, box: Box, cast: Sequence[Character]) -> Box:
    """Paint portraits as large as fit, in centred rows on the bottom of `box`. Returns the strip that they fill."""

    def step_for(across: int) -> float:
        return min(box.width / across, box.height / math.ceil(len(cast) / across))

    across = max(range(1, len(cast) + 1), key=step_for)
    step = step_for(across)
    rows = [cast[first : first + across] for first in range(0, len(cast), across)]
    filled = box.bottom_strip(step * len(rows))
    for row, strip in zip(rows, filled.rows(len(rows)), strict=True):
        for character, slot in zip(row, strip.centered(step * len(row), step).columns(len(row)), strict=True):
            paint_portrait(canvas, slot.inset(step * _GAP_SHARE / 2), character.portrait)
    return filled


def pips_width(height: float, needed: int) -> float:
    return 0 if needed == 1 else height * _PIP_STEP * (needed if needed <= _MOST_PIPS else _MOST_PIPS / 2)


def paint_pips(canvas: Canvas, box: Box, wins: int, needed: int, color: Color) -> None:
    """Paint a pip for each round that it takes to win, and fill those that are won. A single round needs none."""
    if needed > _MOST_PIPS:
        canvas.text(f"{wins} / {needed}", box.center_x, box.center_y, style.BODY, color, align="center", bold=True)
    elif needed > 1:
        for number, slot in enumerate(box.centered(pips_width(box.height, needed), box.height).columns(needed)):
            pip = slot.centered(box.height, box.height)
            canvas.disc(pip, style.GOLD if number < wins else color)
            if number >= wins:
                canvas.disc(pip.inset(box.height * _PIP_RIM), style.WELL)
