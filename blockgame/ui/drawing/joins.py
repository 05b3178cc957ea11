"""How cells merge: joins, which have a bit for each neighbour of the same shape, and spans of fused bodies."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from ...engine.board.board import Row
from ...engine.rules.shape import Cell

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
_SIDES = {NORTH: (0, 1), EAST: (1, 0), SOUTH: (0, -1), WEST: (-1, 0)}
CORNERS = {16: (NORTH | EAST, 1, 1), 32: (SOUTH | EAST, 1, -1), 64: (SOUTH | WEST, -1, -1), 128: (NORTH | WEST, -1, 1)}
"""For each corner's bit: the bits of the two sides beside it, and its direction as x and y."""


def joins_at(cell: Cell, shapes: Mapping[Cell, object]) -> int:
    """The neighbours that have the same value in `shapes`. A corner counts only if both sides beside it do."""
    x, y = cell
    shape = shapes[cell]
    joins = 0
    for side, (across, up) in _SIDES.items():
        if shapes.get((x + across, y + up)) == shape:
            joins |= side
    for corner, (sides, across, up) in CORNERS.items():
        if joins & sides == sides and shapes.get((x + across, y + up)) == shape:
            joins |= corner
    return joins


class Span(NamedTuple):
    """The size of a fused body, such as a 4×4 square, and one cell's position in it, from the bottom left."""

    width: int = 1
    height: int = 1
    x: int = 0
    y: int = 0


ALONE = Span()


def spans_in(rows: Iterable[tuple[int, Row]], fused: Collection[str]) -> dict[Cell, Span]:
    """The span of each cell whose kind is in `fused`. What a line clear leaves of a body is a smaller body."""
    if not fused:
        return {}
    bodies = {(x, y): (block.kind, block.serial) for y, row in rows for x, block in row.items() if block.kind in fused}
    in_order = sorted(bodies)
    left, below = _runs(bodies, in_order, -1)
    right, above = _runs(bodies, in_order[::-1], 1)
    return {
        cell: Span(left[cell] + 1 + right[cell], below[cell] + 1 + above[cell], left[cell], below[cell])
        for cell in bodies
    }


def _runs(bodies: Mapping[Cell, object], in_order: list[Cell], step: int) -> tuple[dict[Cell, int], dict[Cell, int]]:
    """For each cell, how many cells of the same body follow it in the direction `step`: across, and upright."""
    across: dict[Cell, int] = {}
    upright: dict[Cell, int] = {}
    for x, y in in_order:
        body = bodies[x, y]
        across[x, y] = across[x + step, y] + 1 if bodies.get((x + step, y)) == body else 0
        upright[x, y] = upright[x, y + step] + 1 if bodies.get((x, y + step)) == body else 0
    return across, upright
