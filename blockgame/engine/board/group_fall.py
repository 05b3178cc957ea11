"""Sticky and cascade gravity: how far each connected group of cells falls after a clear.

A cell is known here by its index, `y * stride + x`. On a huge board, such lists are far quicker than dictionaries.
"""

from collections import deque
from collections.abc import Iterator

from ..rules.cell_tables import NO_KINDS, Kinds
from ..rules.shape import Cell
from .board import Block, Board, Row

Drops = dict[Cell, int]
"""For each falling cell, the number of rows that it falls."""

_LIGHT, _HEAVY = 1, 8
"""The relative costs of a quick step and a slow step for one cell, used to spread the computing over frames."""
_WORK_A_CELL = _HEAVY + 5 * _LIGHT
_NO_GROUP = -1


class GroupFall:
    """Computes how far a board's groups fall. On a huge board, the computing is spread over `frames` frames."""

    def __init__(self, board: Board, collapse: str, frames: int = 1, kinds: Kinds = NO_KINDS) -> None:
        """With `collapse="cells"`, only the cells of a fused box hold together."""
        self.rows = board.rows.copy()
        self._sticky = collapse == "sticky"
        self._is_by_cell = collapse == "cells"
        self._kinds = kinds
        self._stride = board.width + 1  # with a wall after each row
        # A spare row at the end stands for the ceiling, and, by a negative index, for the floor.
        size = (len(self.rows) + 1) * self._stride
        self._ungrouped: list[Block | None] = [None] * size
        self._groups = [_NO_GROUP] * size
        self._garbage: dict[int, list[int]] = {}
        self._falls: list[int] = []
        """For each group, the most rows that it can fall, as far as is known yet."""
        self._rows_after: list[dict[int, Block]] = [{} for _ in self.rows]
        self._work_a_frame = sum(map(len, self.rows)) * _WORK_A_CELL // frames
        self._steps = self._work()

    def advance(self) -> None:
        """Do one frame's share of the work."""
        done = 0
        for work in self._steps:
            done += work
            if done > self._work_a_frame:
                return

    def finish(self) -> list[Row]:
        """Do the rest of the work, and return the rows as they are after the fall."""
        deque(self._steps, maxlen=0)
        return [*self._rows_after]

    def drops(self) -> Drops:
        """How many rows each cell falls. Call this after `finish`."""
        drops = {}
        for y, row in enumerate(self.rows):
            groups = self._groups_in(y)
            for x in row:
                if fall := self._falls[groups[x]]:
                    drops[x, y] = fall
        return drops

    def _work(self) -> Iterator[int]:
        yield from self._list_cells()
        yield from self._gather_groups()
        # Groups may hook into one another, so one pass from the floor is not always enough.
        before = None
        while self._falls != before:
            before = self._falls.copy()
            yield from self._rest_on_supports()
        yield from self._fall()

    def _list_cells(self) -> Iterator[int]:
        for y, row in enumerate(self.rows):
            start = y * self._stride
            for x, block in row.items():
                self._ungrouped[start + x] = block
                if block.garbage and not self._is_by_cell:
                    self._garbage.setdefault(block.serial, []).append(start + x)
            yield len(row) * _LIGHT

    def _gather_groups(self) -> Iterator[int]:
        """Sort the cells into groups. A garbage row always stays one group, so that it is counted as dug only once."""
        ungrouped = self._ungrouped
        stride = self._stride
        fixed = self._kinds.fixed
        is_by_cell = self._is_by_cell
        for start, first in enumerate(ungrouped):
            if first is None:
                continue
            ungrouped[start] = None
            fall = start // stride  # indices go row by row, so this is the group's lowest row
            members = [(start, first)]
            for index, block in members:
                self._groups[index] = len(self._falls)
                if block.is_target or block.kind in fixed:
                    fall = 0
                beside: tuple[int, ...] = index - 1, index + 1, index - stride, index + stride
                if is_by_cell and block.kind not in self._kinds.fused:
                    beside = ()
                for other in (*beside, *self._garbage.pop(block.serial, ())):
                    near = ungrouped[other]
                    if near and (self._sticky or near.serial == block.serial):
                        ungrouped[other] = None
                        members.append((other, near))
                yield _HEAVY
            self._falls.append(fall)

    def _rest_on_supports(self) -> Iterator[int]:
        falls = self._falls
        heights = [0] * self._stride
        for y, row in enumerate(self.rows):
            groups = self._groups_in(y)
            for x in row:
                room = y - heights[x]
                if falls[groups[x]] > room:
                    falls[groups[x]] = room
            for x in row:
                heights[x] = y - falls[groups[x]] + 1
            yield len(row) * _LIGHT

    def _fall(self) -> Iterator[int]:
        for y, row in enumerate(self.rows):
            groups = self._groups_in(y)
            for x, block in row.items():
                self._rows_after[y - self._falls[groups[x]]][x] = block
            yield len(row) * _LIGHT

    def _groups_in(self, y: int) -> list[int]:
        """The group of each cell in a row, by column."""
        return self._groups[y * self._stride : (y + 1) * self._stride]
