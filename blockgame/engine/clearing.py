"""Clearing full rows, and what falls afterwards."""

from dataclasses import dataclass, field

from .board import Block, Board, Row
from .shape import Cell, neighbours


@dataclass
class Clear:
    rows: dict[int, Row] = field(default_factory=dict)
    """The first round's rows, by where they were."""
    lines: int = 0
    garbage: int = 0
    chain: int = 0


def clear_lines(board: Board, collapse: str) -> Clear:
    clear = Clear()
    while full := board.full_rows():
        rows = {y: board.rows[y] for y in full}
        clear.rows = clear.rows or rows
        clear.lines += len(full)
        clear.garbage += len({block for row in rows.values() for block in row.values() if block.garbage})
        clear.chain += 1
        if collapse == "rows":
            board.remove(full)
        else:
            cells = {(x, y): b for y, row in enumerate(board.rows) if y not in rows for x, b in row.items()}
            board.replace(_settle(cells, _groups(cells, sticky=collapse == "sticky"), len(board.rows)))
    return clear


def _groups(cells: dict[Cell, Block], *, sticky: bool) -> list[list[Cell]]:
    """The cells that fall as one. A garbage row is never split, so that it is counted once."""
    garbage: dict[Block, list[Cell]] = {}
    for cell, block in cells.items():
        if block.garbage:
            garbage.setdefault(block, []).append(cell)
    groups, seen = [], set()
    for start in cells:
        if start in seen:
            continue
        seen.add(start)
        group = [start]
        for cell in group:
            for other in (*neighbours(cell), *garbage.pop(cells[cell], ())):
                if other in cells and other not in seen and (sticky or cells[other] is cells[cell]):
                    seen.add(other)
                    group.append(other)
        groups.append(group)
    return groups


def _settle(cells: dict[Cell, Block], groups: list[list[Cell]], height: int) -> list[Row]:
    """Let each group fall as far as the floor, and the groups under it after their own fall, allow."""
    owner = {cell: index for index, group in enumerate(groups) for cell in group}
    falls = [height] * len(groups)
    supports: list[tuple[int, int, int]] = []
    highest: dict[int, tuple[int, int]] = {}
    for x, y in cells:  # row by row, from the floor
        group = owner[x, y]
        falls[group] = min(falls[group], y)
        if x in highest and highest[x][0] != group:
            supports.append((group, highest[x][0], y - highest[x][1] - 1))
        highest[x] = group, y
    # Groups may hook into one another, so one pass from the floor is not always enough.
    settled = False
    while not settled:
        settled = True
        for upper, lower, gap in supports:
            if falls[upper] > falls[lower] + gap:
                falls[upper] = falls[lower] + gap
                settled = False
    rows: list[Row] = [{} for _ in range(height)]
    for (x, y), block in cells.items():
        rows[y - falls[owner[x, y]]][x] = block
    return rows
