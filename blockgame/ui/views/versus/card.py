"""The card before a round that shows who meets whom."""

from collections.abc import Sequence
from typing import NamedTuple

from ....engine.rules.declare import Color
from ....language import tr
from ....play.versus.cast import Character
from ...drawing import shapes, style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box, Metrics
from .nameplates import paint_group, paint_pips
from .teams import color_of_team, has_teams, paint_team_mark, team_name

SECONDS = 1.7
"""How long a match at this machine shows the card, before its countdown."""
SLIDE_SECONDS = 0.3
_HEIGHT = 340
_WIDEST = 900
_TITLE_HEIGHT = 54
_NAME_HEIGHT = 40
_NOTE_HEIGHT = 22
_PIP = 14
_MIDDLE_WIDTH = 110
_STRIPE = 4
_VEIL_OPACITY = 0.55
_WASH_OPACITY = 0.55
_MOST_NAMED = 4


class Side(NamedTuple):
    cast: Sequence[Character]
    team: int | None
    wins: int | None
    """None for a crowd, whose seats each have wins of their own."""


def sides_of(cast: Sequence[Character], teams: Sequence[int], wins: Sequence[int], seat: int) -> list[Side]:
    """A seat's own side, and then all who play against it."""
    sides = []
    for is_own in (True, False):
        seats = [other for other, team in enumerate(teams) if (team == teams[seat]) == is_own]
        is_one = len({teams[other] for other in seats}) == 1
        team = teams[seats[0]] if is_one and has_teams(teams) else None
        sides.append(Side([cast[other] for other in seats], team, max(wins[o] for o in seats) if is_one else None))
    return sides


def paint_card(
    canvas: Canvas, metrics: Metrics, title: str, sides: Sequence[Side], wins_needed: int, arrived: float
) -> None:
    """`arrived` runs from 0 to 1, as the two sides slide in."""
    screen = metrics.box
    band = screen.centered(screen.width, _HEIGHT)
    canvas.rect(screen, style.BLACK, _VEIL_OPACITY)
    canvas.rect(band, style.BACKGROUND)
    heading, body = band.centered(min(band.width - 2 * style.GUTTER, _WIDEST), band.height).split_top(_TITLE_HEIGHT)
    away = screen.width / 2 * (1 - arrived) ** 3
    places = body.above(style.WIDE_GAP).columns(2, _MIDDLE_WIDTH)
    for side, half, place, is_left in zip(sides, band.columns(2), places, (True, False), strict=True):
        usual = style.ACCENT if is_left else style.DANGER
        color = usual if side.team is None else color_of_team(side.team)
        shift = -away if is_left else away
        half = half._replace(x=half.x + shift)
        canvas.sprite(shapes.fade("right" if is_left else "left"), half, color, _WASH_OPACITY)
        for y in (half.y - _STRIPE, half.bottom):
            canvas.rect(half._replace(y=y, height=_STRIPE), color)
        portraits = _paint_side(canvas, place._replace(x=place.x + shift), side, wins_needed, color)
    canvas.text(title, heading.center_x, heading.center_y, style.LARGE, align="center", bold=True, width=heading.width)
    canvas.text(tr("VS"), band.center_x, portraits.center_y, style.HEADLINE, style.GOLD, align="center", bold=True)


def _paint_side(canvas: Canvas, box: Box, side: Side, wins_needed: int, color: Color) -> Box:
    """Returns the strip that the portraits fill."""
    rest, pips = box.split_bottom(_NOTE_HEIGHT)
    rest, note = rest.split_bottom(_NOTE_HEIGHT)
    portraits, line = rest.split_bottom(_NAME_HEIGHT, style.TILE_GAP)
    filled = paint_group(canvas, portraits, side.cast)
    names = tr(", ").join(one.name for one in side.cast) if len(side.cast) <= _MOST_NAMED else ""
    if side.team is not None:
        name = team_name(side.team)
        step = line.height + style.GAP
        line = line.centered(step + canvas.width_of(name, style.TITLE, bold=True), line.height)
        paint_team_mark(canvas, line._replace(width=line.height).inset(style.TILE_GAP), side.team)
        canvas.text(name, line.x + step, line.center_y, style.TITLE, bold=True)
    else:
        is_one = len(side.cast) == 1
        name = side.cast[0].name if is_one else tr("{count} rivals", count=len(side.cast))
        names = side.cast[0].strength if is_one else names
        size = canvas.size_to_fit(name, line.width, style.TITLE, bold=True)
        canvas.text(name, line.center_x, line.center_y, size, align="center", bold=True, width=line.width)
    canvas.text(names, note.center_x, note.center_y, align="center", width=note.width)
    if side.wins is not None:
        paint_pips(canvas, pips.centered(pips.width, _PIP), side.wins, wins_needed, color)
    return filled
