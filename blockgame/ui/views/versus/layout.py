"""Where each seat's board goes: a duel side by side, and more seats round one large board, team by team."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ...drawing import style
from ...drawing.geometry import Box
from .teams import has_teams

HEADING_HEIGHT = 40
MOST_SEATS_IN_FULL = 4
_FOOTER_HEIGHT = 26
NAME_HEIGHT = 26
_MARK_HEIGHT = 14
_BANNER_HEIGHT = 30
_MIDDLE_WIDTH_TO_HEIGHT = 0.84
"""The shape of the middle board's box, which is enough for a standard board and its side panels."""
_LEAST_SIDE_SHARE = 0.2
_UPRIGHT_OTHERS_SHARE = 0.33
_MOST_SEATS_NAMED = 17


class ArenaLayout(NamedTuple):
    heading: Box
    footer: Box
    large: dict[int, Box]
    """The boxes of the large boards, which have side panels, by seat."""
    others: dict[int, Box]
    """The boxes of the smaller boards, by seat."""
    names: dict[int, Box]
    banners: dict[int, Box]
    """Where two teams play, the strip over each one's boards, by team."""


def lay_out(screen: Box, teams: Sequence[int], focus: int, board_shape: float, left_seat: int = 0) -> ArenaLayout:
    """Lay out the boards of seats in these `teams`. `board_shape` is a smaller board's width divided by its height."""
    seats = len(teams)
    page = screen.inset(style.WIDE_GAP, style.SMALL_GAP)
    heading, rest = page.split_top(HEADING_HEIGHT)
    room, footer = rest.split_bottom(_FOOTER_HEIGHT * (2 if screen.is_upright else 1), style.GAP)
    if seats == 2:
        sides = room.rows(seats, HEADING_HEIGHT) if screen.is_upright else room.columns(seats, style.WIDE_GUTTER)
        large = dict(zip((left_seat, 1 - left_seat), sides, strict=True))
        names = {seat: side._replace(y=side.y - HEADING_HEIGHT, height=HEADING_HEIGHT) for seat, side in large.items()}
        return ArenaLayout(heading, footer, large, {}, names, {})
    own = teams[focus]
    others = sorted(set(range(seats)) - {focus}, key=lambda seat: (teams[seat] != own, teams[seat], seat))
    name_height = NAME_HEIGHT if seats <= _MOST_SEATS_NAMED else 0
    middle, areas = _around_the_middle(room)
    banners = {}
    if len(set(teams)) == 2:
        on_the_left = teams.count(own) - 1
        for team, area in zip((own, teams[others[-1]]), areas, strict=True):
            banners[team] = area.below(style.GAP)._replace(height=_BANNER_HEIGHT)
        areas = [area.below(_BANNER_HEIGHT + 2 * style.GAP) for area in areas]
    else:
        on_the_left = math.ceil(len(others) / 2)
        name_height = name_height or _MARK_HEIGHT * has_teams(teams)
    if room.is_upright and not banners:
        slots = _slots(areas[0]._replace(width=room.width), len(others), board_shape, name_height)
    elif not banners:
        slots = [slot for area in areas for slot in _slots(area, on_the_left, board_shape, name_height)]
    else:
        counts = on_the_left, len(others) - on_the_left
        tallest = _fit(areas[0], max(counts), board_shape, name_height)[1]  # all boards have one size
        slots = []
        for area, count in zip(areas, counts, strict=True):
            slots += _slots(area, count, board_shape, name_height, tallest) if count else []
    boards = {seat: slot.above(name_height) for seat, slot in zip(others, slots, strict=False)}
    names = {seat: slot.bottom_strip(name_height) for seat, slot in zip(others, slots, strict=False) if name_height}
    return ArenaLayout(heading, footer, {focus: middle}, boards, names, banners)


def _around_the_middle(room: Box) -> tuple[Box, list[Box]]:
    """The box of the large board, and the left and right areas for the others."""
    if room.is_upright:
        strip, middle = room.split_top(room.height * _UPRIGHT_OTHERS_SHARE, style.GAP)
        return middle, strip.columns(2, style.SECTION_GAP)
    width = min(room.height * _MIDDLE_WIDTH_TO_HEIGHT, room.width * (1 - 2 * _LEAST_SIDE_SHARE))
    return room.centered(width, room.height), room.columns(2, width + 2 * style.GAP)


def _fit(area: Box, count: int, shape: float, name_height: float) -> tuple[int, float]:
    """The number of columns that makes `count` boards largest, and the boards' height then."""

    def board_height(columns: int) -> float:
        slot = area.table(math.ceil(count / columns), columns, _gap(name_height))[0]
        return min(slot.height - name_height, slot.width / shape)

    columns = max(range(1, count + 1), key=board_height)
    return columns, board_height(columns)


def _slots(area: Box, count: int, shape: float, name_height: float, tallest: float = math.inf) -> list[Box]:
    """Split `area` into a grid of `count` boxes, for boards that are as large as fit but no more than `tallest`."""
    columns, height = _fit(area, count, shape, name_height)
    rows = math.ceil(count / columns)
    gap = _gap(name_height)
    grid = area.centered(area.width, rows * (min(height, tallest) + name_height + gap) - gap)
    return grid.table(rows, columns, gap)[:count]


def _gap(name_height: float) -> float:
    return style.GAP if name_height == NAME_HEIGHT else style.TILE_GAP
