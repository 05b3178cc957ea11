"""What falls after a round of clearing."""

from collections.abc import Collection

from .board import Block, Board
from .shape import Cell, neighbours

Drops = dict[Cell, int]
"""The rows that each falling cell has to go."""


def row_drops(board: Board, gaps: Collection[int]) -> Drops:
    """Each row falls by the number of gaps beneath it."""
    drops = {}
    for y, row in enumerate(board.rows):
        if rows := sum(gap < y for gap in gaps):
            drops.update({(x, y): rows for x in row})
    return drops


def group_drops(board: Board, *, sticky: bool) -> Drops:
    """Each group falls as far as the floor, and the groups under it after their own fall, allow."""
    cells = {(x, y): block for y, row in enumerate(board.rows) for x, block in row.items()}
    groups = _groups(cells, sticky)
    owner = {cell: index for index, group in enumerate(groups) for cell in group}
    falls = [min(y for _, y in group) for group in groups]
    supports = _supports(cells, owner)
    # Groups may hook into one another, so one pass from the floor is not always enough.
    settled = False
    while not settled:
        settled = True
        for upper, lower, gap in supports:
            if falls[upper] > falls[lower] + gap:
                falls[upper] = falls[lower] + gap
                settled = False
    return {cell: falls[owner[cell]] for cell in cells if falls[owner[cell]]}


def _groups(cells: dict[Cell, Block], sticky: bool) -> list[list[Cell]]:
    """The cells that fall as one. A garbage row is never split, so that it is counted once."""
    garbage: dict[int, list[Cell]] = {}
    for cell, block in cells.items():
        if block.garbage:
            garbage.setdefault(block.serial, []).append(cell)
    groups = []
    unseen = set(cells)
    for start in cells:
        if start not in unseen:
            continue
        unseen.remove(start)
        group = [start]
        for cell in group:
            serial = cells[cell].serial
            for other in (*neighbours(cell), *garbage.pop(serial, ())):
                if other in unseen and (sticky or cells[other].serial == serial):
                    unseen.remove(other)
                    group.append(other)
        groups.append(group)
    return groups


def _supports(cells: dict[Cell, Block], owner: dict[Cell, int]) -> list[tuple[int, int, int]]:
    """For each place where one group is over another: the upper, the lower, and the gap between them."""
    supports = []
    highest: dict[int, int] = {}
    for x, y in cells:  # row by row, from the floor
        below = highest.get(x)
        if below is not None and owner[x, below] != owner[x, y]:
            supports.append((owner[x, y], owner[x, below], y - below - 1))
        highest[x] = y
    return supports
