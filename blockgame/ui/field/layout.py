"""Where the board and its panels go, for any board, any pieces and any window."""

from dataclasses import dataclass

from ...engine.rules.rules import Rules
from ..drawing import style
from ..drawing.geometry import Box, Grid, Metrics

EDGE = 3
"""The thickness of the frame."""
TAB_HEIGHT = 22
_SIDE = 132
_NARROWEST_SIDE = 76
_GUTTER = 8
"""The gap between the well and the frame, in which the garbage bar and the goal's bar are drawn."""
_LARGE_SLOT = 80
_SLOT = 70
_LARGEST_CELL = 60
_CALLOUTS = 130
_LEAD_HEIGHT = 92
_SHORTEST_PANELS = 390
_SMALLEST_PREVIEW_CELL = 16
_LARGEST_PREVIEW_CELL = 24


@dataclass(frozen=True)
class FieldLayout:
    grid: Grid
    rows: int
    """How many rows are drawn: those of the well, and those above it in which pieces enter."""
    well: Box
    casing: Box
    """The well and its gutters."""
    hold: Box
    previews: tuple[Box, ...]
    preview_cell: float
    callouts: Box
    stats: Box
    lead: Box | None
    """The box of the one large stat, if the queue leaves room for it."""


def lay_out(rules: Rules, metrics: Metrics, area: Box, *, panels: bool = True) -> FieldLayout:
    board = rules.board
    entry_top = max(rules.spawn_positions[piece.name][1] + piece.states[0].top + 1 for piece in rules.pieces)
    rows = min(board.ceiling, max(board.height + 1, entry_top))
    # Where there is little room, the panels shrink before the well does.
    gap = _GUTTER + EDGE
    spare = (area.width - area.height / rows * board.width) / 2
    side = max(_NARROWEST_SIDE, min(_SIDE, spare - gap - EDGE))
    room = area.inset(side + gap + EDGE, 0) if panels else area
    grid = Grid.fitted(metrics, room, board.width, rows, _LARGEST_CELL)
    well = grid.box(0, 0, board.width, board.height)
    casing = well.inset(-_GUTTER, 0) if panels else well
    # The panels run beside the well, and beyond it if it is too short for them.
    height = min(area.height, max(well.height, _SHORTEST_PANELS))
    top = max(area.y, min(well.center_y - height / 2, area.bottom - height))
    left = Box(well.x - gap - side, top, side, height)
    right = Box(well.right + gap, top, side, height)
    hold, below_hold = left.below(TAB_HEIGHT).split_top(_LARGE_SLOT, style.WIDE_GAP)
    words = below_hold if rules.queue.hold else left
    callouts, stats = words._replace(width=side - style.GAP).split_top(min(_CALLOUTS, words.height / 3))
    queue = right.below(TAB_HEIGHT)
    wanted_slot = _LARGE_SLOT if rules.queue.previews == 1 else _SLOT
    slot = min(wanted_slot, queue.height / max(1, rules.queue.previews))
    previews = tuple(Box(queue.x, queue.y + index * slot, side, slot) for index in range(rules.queue.previews))
    has_room_for_lead = queue.height - slot * len(previews) >= _LEAD_HEIGHT
    lead = right.bottom_strip(_LEAD_HEIGHT).beside(style.GAP) if has_room_for_lead else None
    preview_cell = min(_LARGEST_PREVIEW_CELL, max(_SMALLEST_PREVIEW_CELL, grid.size))
    return FieldLayout(grid, rows, well, casing, hold, previews, preview_cell, callouts, stats, lead)
