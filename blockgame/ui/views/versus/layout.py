"""Where each seat's board goes: a duel side by side, and more seats round one large board in the middle."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ...drawing import style
from ...drawing.geometry import Box

HEADING_HEIGHT = 40
MOST_SEATS_IN_FULL = 4
_FOOTER_HEIGHT = 26
_NAME_HEIGHT = 18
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


def lay_out(screen: Box, seats: int, focus: int, board_shape: float, left_seat: int = 0) -> ArenaLayout:
    """Lay out a match's boards on the screen. `board_shape` is a smaller board's width divided by its height."""
    page = screen.inset(style.WIDE_GAP, style.SMALL_GAP)
    heading, rest = page.split_top(HEADING_HEIGHT)
    room, footer = rest.split_bottom(_FOOTER_HEIGHT * (2 if screen.is_upright else 1), style.GAP)
    if seats == 2:
        sides = room.rows(seats, HEADING_HEIGHT) if screen.is_upright else room.columns(seats, style.WIDE_GUTTER)
        large = dict(zip((left_seat, 1 - left_seat), sides, strict=True))
        names = {seat: side._replace(y=side.y - HEADING_HEIGHT, height=HEADING_HEIGHT) for seat, side in large.items()}
        return ArenaLayout(heading, footer, large, {}, names)
    others = [seat for seat in range(seats) if seat != focus]
    name_height = _NAME_HEIGHT if seats <= _MOST_SEATS_NAMED else 0
    middle, slots = _around_the_middle(room, len(others), board_shape, name_height)
    boards = {seat: slot.above(name_height) for seat, slot in zip(others, slots, strict=False)}
    names = {seat: slot.bottom_strip(name_height) for seat, slot in zip(others, slots, strict=False) if name_height}
    return ArenaLayout(heading, footer, {focus: middle}, boards, names)


def _around_the_middle(room: Box, count: int, shape: float, name_height: float) -> tuple[Box, Sequence[Box]]:
    if room.is_upright:
        strip, middle = room.split_top(room.height * _UPRIGHT_OTHERS_SHARE, style.GAP)
        return middle, _slots(strip, count, shape, name_height)
    width = min(room.height * _MIDDLE_WIDTH_TO_HEIGHT, room.width * (1 - 2 * _LEAST_SIDE_SHARE))
    side = (room.width - width) / 2 - style.GAP
    left, right = room._replace(width=side), room.beside(room.width - side)
    each = math.ceil(count / 2)
    slots = [*_slots(left, each, shape, name_height), *_slots(right, each, shape, name_height)]
    return room.centered(width, room.height), slots


def _slots(area: Box, count: int, shape: float, name_height: float) -> list[Box]:
    """Split `area` into a grid of `count` boxes, choosing the number of columns that makes the boards largest."""
    gap = style.GAP if name_height else style.TILE_GAP

    def board_height(columns: int) -> float:
        slot = area.table(math.ceil(count / columns), columns, gap)[0]
        return min(slot.height - name_height, slot.width / shape)

    columns = max(range(1, count + 1), key=board_height)
    rows = math.ceil(count / columns)
    height = rows * (board_height(columns) + name_height + gap) - gap
    return area.centered(area.width, height).table(rows, columns, gap)[:count]
