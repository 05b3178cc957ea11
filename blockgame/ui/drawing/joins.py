"""Which of a cell's eight neighbours are part of the same shape, as bits."""

from collections.abc import Mapping

from ...engine.rules.shape import Cell

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
_SIDES = {NORTH: (0, 1), EAST: (1, 0), SOUTH: (0, -1), WEST: (-1, 0)}
CORNERS = {16: (NORTH | EAST, 1, 1), 32: (SOUTH | EAST, 1, -1), 64: (SOUTH | WEST, -1, -1), 128: (NORTH | WEST, -1, 1)}
"""Each with the two sides beside it, and its direction."""


def joins_at(cell: Cell, kinds: Mapping[Cell, object]) -> int:
    """Cells of one kind join. A corner counts only between two sides that do, which leaves 47 cases."""
    x, y = cell
    kind = kinds[cell]
    joins = 0
    for side, (across, up) in _SIDES.items():
        if kinds.get((x + across, y + up)) == kind:
            joins |= side
    for corner, (sides, across, up) in CORNERS.items():
        if joins & sides == sides and kinds.get((x + across, y + up)) == kind:
            joins |= corner
    return joins
