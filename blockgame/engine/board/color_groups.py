"""Finding cells of one colour that touch, or that lie in a line.

The visible board is read as one text, a mark for each cell and a wall after each row. A set of cells is an integer
with one bit for each character of that text, so a shift by 1 looks sideways and a shift by `stride` looks up.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import compress

from ..rules.pattern import EMPTY, PLAIN, TARGET_MARKS
from ..rules.tables import ColorMatchRules

_ONE = ord("1")
_BYTE_VALUES = 256


@dataclass(slots=True)
class ColorGroups:
    """The groups and runs that are large enough to clear."""

    cells: int = 0
    colors: int = 0
    sizes: Counter[int] = field(default_factory=Counter)
    """How many groups or runs there are of each size."""


class ColorGrid:
    """The visible board as one text, from which sets of cells are read as integers."""

    def __init__(self, rows: Sequence[str], width: int) -> None:
        self.stride = width + 1
        self._as_marked = "".join([row + EMPTY for row in rows]).encode()
        self.text = self._as_marked.upper()

    def cells_of(self, mark: str) -> int:
        return _as_set(self.text.translate(_table(mark, b"0", b"1")))

    @property
    def targets(self) -> int:
        return _as_set(self._as_marked.translate(_table(TARGET_MARKS, b"0", b"1")))

    def beside(self, cells: int) -> int:
        return cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride

    def greys_beside(self, cells: int) -> int:
        return self.cells_of(PLAIN) & self.beside(cells)

    def by_row(self, cells: int) -> Iterator[tuple[int, list[int]]]:
        """Each row that has some of these cells, and their columns."""
        flags = _as_flags(cells)
        for y, start in enumerate(range(0, len(flags), self.stride)):
            if columns := list(compress(range(self.stride), flags[start : start + self.stride])):
                yield y, columns


@lru_cache(maxsize=256)
def _table(marks: str, others_become: bytes = b"\0", these_become: bytes = b"\1") -> bytes:
    """A table for `bytes.translate`, which reads a whole board far faster than a loop could."""
    table = [others_become] * _BYTE_VALUES
    for mark in marks:
        table[ord(mark)] = these_become
    return b"".join(table)


def _as_set(digits: bytes | bytearray) -> int:
    return int(digits[::-1] or b"0", 2)


def _as_flags(cells: int) -> bytes:
    """A set of cells as one byte for each bit: 1 for a cell in the set, and 0 for any other."""
    return f"{cells:b}"[::-1].encode().translate(_table("1"))


def find_color_groups(rules: ColorMatchRules, grid: ColorGrid) -> ColorGroups:
    matches = ColorGroups()
    for color in rules.colors:
        if ord(color) not in grid.text:
            continue
        cells = grid.cells_of(color)
        if rules.by == "group":
            found = _groups(grid, cells, rules.size, matches.sizes)
        else:
            found = _runs(cells, line_steps(rules, grid.stride), rules.size, matches.sizes)
        if found:
            matches.cells |= found
            matches.colors += 1
    return matches


def line_steps(rules: ColorMatchRules, stride: int) -> tuple[int, ...]:
    if rules.by == "diagonal":
        return 1, stride, stride - 1, stride + 1
    return 1, stride


def _runs(cells: int, steps: Sequence[int], size: int, sizes: Counter[int]) -> int:
    found = 0
    for step in steps:
        going_on = cells & ~(cells << step)  # the first cell of each run
        for _ in range(size - 1):
            going_on = going_on << step & cells
        for back in range(size):
            found |= going_on >> back * step
        length = size
        while going_on:  # each run's cell number `length`
            found |= going_on
            longer = going_on << step & cells
            sizes[length] += going_on.bit_count() - longer.bit_count()
            going_on = longer
            length += 1
    return found


def _groups(grid: ColorGrid, cells: int, size: int, sizes: Counter[int]) -> int:
    cores = _cores(grid, cells, size)
    if not cores:
        return 0
    candidates = cores | cells & grid.beside(cores)
    # A spare row at the end stands for the ceiling, and, by a negative index, for the floor.
    unseen = bytearray(_as_flags(candidates) + bytes(grid.stride))
    found = bytearray(b"0" * len(unseen))
    start = unseen.find(True)
    while start >= 0:
        group = _flood(unseen, start, grid.stride)
        if len(group) >= size:
            sizes[len(group)] += 1
            for index in group:
                found[index] = _ONE
        start = unseen.find(True, start)
    return _as_set(found)


def _flood(unseen: bytearray, start: int, stride: int) -> list[int]:
    unseen[start] = False
    group = [start]
    for index in group:
        for other in (index - 1, index + 1, index - stride, index + stride):
            if unseen[other]:
                unseen[other] = False
                group.append(other)
    return group


def _cores(grid: ColorGrid, cells: int, size: int) -> int:
    """A quick filter. In a group of at least `size` cells, every cell is among the returned cells or touches one."""
    if size <= 2:
        return cells & grid.beside(cells)
    left, right, below, above = (
        cells & near for near in (cells << 1, cells >> 1, cells << grid.stride, cells >> grid.stride)
    )
    two_neighbours = left & right | below & above | (left | right) & (below | above)
    if size == 3:
        return two_neighbours
    three_neighbours = left & right & (below | above) | below & above & (left | right)
    return three_neighbours | two_neighbours & grid.beside(two_neighbours)
