"""Where the board and its panels go, for any board, any pieces and any window."""

from dataclasses import dataclass

from ...engine.rules import Rules
from ..drawing import style
from ..drawing.geometry import Box, Grid, Metrics

_SIDE = 132
_NARROWEST_SIDE = 72
_GAP = 16
_NARROW_GAP = 11
_LARGE_SLOT = 80
_SLOT = 70
_LARGEST_CELL = 60
_CALLOUTS = 104
_SHORTEST_PANELS = 490
_SMALLEST_PREVIEW_CELL = 16
_LARGEST_PREVIEW_CELL = 24


@dataclass(frozen=True)
class Layout:
    grid: Grid
    rows: int
    """Those drawn: the visible ones, and the hidden ones that pieces enter in."""
    well: Box
    hold: Box
    previews: tuple[Box, ...]
    preview_cell: float
    callouts: Box
    figures: Box


def lay_out(rules: Rules, metrics: Metrics, area: Box, *, panels: bool = True) -> Layout:
    board = rules.board
    entry_top = max(rules.spawn_places[piece.name][1] + piece.states[0].top + 1 for piece in rules.pieces)
    rows = min(board.ceiling, max(board.height + 1, entry_top))
    # Where there is little room, the panels give way before the well does.
    spare = (area.width - area.height / rows * board.width) / 2
    gap = _GAP if spare >= _SIDE + _GAP else _NARROW_GAP
    side = max(_NARROWEST_SIDE, min(_SIDE, spare - gap))
    room = area.inset(side + gap, 0) if panels else area
    grid = Grid.fitted(metrics, room, board.width, rows, _LARGEST_CELL)
    well = grid.box(0, 0, board.width, board.height)
    # The panels run beside the well, and beyond it if it is too short for them.
    height = min(area.height, max(well.height, _SHORTEST_PANELS))
    top = max(area.y, min(well.center_y - height / 2, area.bottom - height))
    left = Box(well.x - gap - side, top, side, height)
    right = Box(well.right + gap, top, side, height)
    hold, below_hold = left.below(style.CAPTION_HEIGHT).split_top(_LARGE_SLOT, style.GAP)
    callouts, figures = below_hold.split_top(_CALLOUTS)
    queue = right.below(style.CAPTION_HEIGHT)
    wanted_slot = _LARGE_SLOT if rules.queue.previews == 1 else _SLOT
    slot = min(wanted_slot, queue.height / max(1, rules.queue.previews))
    previews = tuple(Box(queue.x, queue.y + index * slot, side, slot) for index in range(rules.queue.previews))
    preview_cell = min(_LARGEST_PREVIEW_CELL, max(_SMALLEST_PREVIEW_CELL, grid.size))
    return Layout(grid, rows, well, hold, previews, preview_cell, callouts, figures)
