"""How far cells fall that hold together: all that touch, or what is left of each piece."""

from collections import deque
from collections.abc import Iterator

from .board import Block, Board, Row
from .shape import Cell, neighbours

Drops = dict[Cell, int]
"""The rows that each falling cell has to go."""

_WORK_A_FRAME = 9500
_LIGHT, _MEDIUM, _HEAVY = 1, 2, 4
"""What a step yields: roughly how much work it was."""


class GroupFall:
    """On a huge board this takes longer than a frame, so it can be worked out bit by bit while a round is on show."""

    def __init__(self, board: Board, collapse: str) -> None:
        self.rows = board.rows.copy()
        self.rows_after: list[Row] = []
        self._sticky = collapse == "sticky"
        self._cells: dict[Cell, Block] = {}
        self._garbage: dict[int, list[Cell]] = {}
        self._owners: dict[Cell, int] = {}
        self._falls: list[int] = []
        """By group: the most that it may fall, as far as is known."""
        self._supports: list[tuple[int, int, int]] = []
        """For each place where one group is over another: the upper, the lower, and the gap between them."""
        self._drops: Drops = {}
        self._steps = self._work()

    def advance(self) -> None:
        done = 0
        for work in self._steps:
            done += work
            if done >= _WORK_A_FRAME:
                return

    def finish(self) -> Drops:
        deque(self._steps, maxlen=0)
        return self._drops

    def _work(self) -> Iterator[int]:
        yield from self._list_cells()
        for cell in self._cells:
            if cell not in self._owners:
                yield from self._gather(cell)
        yield from self._find_supports()
        yield from self._rest_on_supports()
        yield from self._fall()

    def _list_cells(self) -> Iterator[int]:
        for y, row in enumerate(self.rows):
            for x, block in row.items():
                self._cells[x, y] = block
                if block.garbage:
                    self._garbage.setdefault(block.serial, []).append((x, y))
                yield _LIGHT

    def _gather(self, start: Cell) -> Iterator[int]:
        """A garbage row is never split, so that it is counted once."""
        group = len(self._falls)
        self._falls.append(start[1])  # cells come row by row, so this is the group's lowest
        self._owners[start] = group
        members = [start]
        for cell in members:
            block = self._cells[cell]
            if block.mark.islower():  # a target never falls
                self._falls[group] = 0
            for other in (*neighbours(cell), *self._garbage.pop(block.serial, ())):
                is_new = other in self._cells and other not in self._owners
                if is_new and (self._sticky or self._cells[other].serial == block.serial):
                    self._owners[other] = group
                    members.append(other)
            yield _HEAVY

    def _find_supports(self) -> Iterator[int]:
        highest: dict[int, int] = {}
        for x, y in self._cells:
            below = highest.get(x)
            if below is not None and self._owners[x, below] != self._owners[x, y]:
                self._supports.append((self._owners[x, y], self._owners[x, below], y - below - 1))
            highest[x] = y
            yield _MEDIUM

    def _rest_on_supports(self) -> Iterator[int]:
        """Groups may hook into one another, so one pass from the floor is not always enough."""
        falls = self._falls
        settled = False
        while not settled:
            settled = True
            for upper, lower, gap in self._supports:
                if falls[upper] > falls[lower] + gap:
                    falls[upper] = falls[lower] + gap
                    settled = False
                    yield _LIGHT

    def _fall(self) -> Iterator[int]:
        rows: list[dict[int, Block]] = [{} for _ in self.rows]
        for (x, y), block in self._cells.items():
            fall = self._falls[self._owners[x, y]]
            rows[y - fall][x] = block
            if fall:
                self._drops[x, y] = fall
            yield _LIGHT
        self.rows_after = [*rows]
