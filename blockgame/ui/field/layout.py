"""Where the board and its panels go, for any board, any pieces and any window."""

from dataclasses import dataclass

from ...engine.rules import Rules
from ..drawing.geometry import Box, Grid, Metrics

_SIDE = 132
_GAP = 16
_CAPTION = 22
_SLOT = 70
_LARGEST_CELL = 60
_CALLOUTS = 104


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
    room = area.inset(_SIDE + _GAP, 0) if panels else area
    grid = Grid.fitted(metrics, room, board.width, rows, _LARGEST_CELL)
    well = grid.box(0, 0, board.width, board.height)
    # The panels run beside the well, and beyond it if it is too short for them.
    height = min(area.height, max(well.height, 490))
    top = max(area.y, min(well.center_y - height / 2, area.bottom - height))
    left, right = Box(well.x - _GAP - _SIDE, top, _SIDE, height), Box(well.right + _GAP, top, _SIDE, height)
    hold, below_hold = left.split_top(_CAPTION)[1].split_top(_SLOT + 10, 8)
    callouts, figures = below_hold.split_top(_CALLOUTS)
    queue = right.split_top(_CAPTION)[1]
    slot = min(_SLOT + 10 * (rules.queue.previews == 1), queue.height / max(1, rules.queue.previews))
    previews = tuple(Box(queue.x, queue.y + index * slot, _SIDE, slot) for index in range(rules.queue.previews))
    return Layout(grid, rows, well, hold, previews, min(24, max(16, grid.size)), callouts, figures)
