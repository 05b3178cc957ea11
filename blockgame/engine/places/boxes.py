"""Finding the full rectangles that a `[boxes]` entry asks for."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..board.board import Block, Board
from ..rules.cell_tables import BoxRule, Kinds
from ..rules.shape import Cell, neighbours
from .values import Arithmetic

Size = tuple[int, int]


class Rectangle(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def cells(self) -> list[Cell]:
        return [(self.x + dx, self.y + dy) for dy in range(self.height) for dx in range(self.width)]


class BoxSearch:
    """Finds the rectangles of one `[boxes]` entry. Each must lie wholly within one of the bitboards in `areas`."""

    def __init__(self, box: BoxRule, areas: list[int], board: Board, arithmetic: Arithmetic) -> None:
        self._box = box
        self._board = board
        self._arithmetic = arithmetic
        self._layout = arithmetic.layout
        self._corners: dict[Size, int] = {}
        """For each size, in the order in which they are tried: the bottom-left cells of the rectangles that fit."""
        for area in areas:
            for size, corners in self._fitting(area):
                self._corners[size] = self._corners.get(size, 0) | corners
        self._corners = dict(sorted(self._corners.items(), key=lambda item: self._rank(item[0])))

    def marked(self) -> tuple[int, int]:
        """The number of rectangles, which may overlap, and the bitboard of all their cells."""
        count = 0
        covered = 0
        for size, corners in self._corners.items():
            for corner in self._layout.cells(corners):
                rectangle = Rectangle(*corner, *size)
                self._arithmetic.spend(self._layout.weight)
                if not self._box.whole or self._has_whole_pieces(rectangle):
                    count += 1
                    covered |= self._layout.rectangle(*rectangle)
        return count, covered

    def to_fuse(self, kinds: Kinds, taken: int) -> Iterator[Rectangle]:
        """Rectangles that overlap neither one another nor the `taken` cells, from the floor up."""
        left = 0
        for corners in self._corners.values():
            left |= corners & ~taken
        while left:
            corner = left & -left
            left ^= corner
            if rectangle := self._first_at(corner, kinds, taken):
                taken |= self._layout.rectangle(*rectangle)
                left &= ~taken
                yield rectangle

    def _first_at(self, corner: int, kinds: Kinds, taken: int) -> Rectangle | None:
        self._arithmetic.count_operations(len(self._corners))
        for size, corners in self._corners.items():
            if not corners & corner:
                continue
            rectangle = Rectangle(*self._layout.first(corner), *size)
            self._arithmetic.spend(self._layout.weight)
            if self._layout.rectangle(*rectangle) & taken:
                continue
            if self._box.whole and not self._has_whole_pieces(rectangle):
                continue
            if not self._cuts_a_fused_box(rectangle, kinds):
                return rectangle
        return None

    def _fitting(self, cells: int) -> Iterator[tuple[Size, int]]:
        """Each of the box's sizes that fits within `cells`, with the bottom-left corners at which it does."""
        sizes = self._box.sizes
        widest = self._layout.width if self._box.or_larger else max(width for width, _ in sizes)
        highest = self._layout.height if self._box.or_larger else max(height for _, height in sizes)
        in_a_row = cells
        for width in range(1, widest + 1):
            corners = in_a_row
            for height in range(1, highest + 1):
                if not corners:
                    break
                self._arithmetic.count_operations(len(sizes))
                if self._is_wanted(width, height):
                    yield (width, height), corners
                corners &= corners >> self._layout.stride
            in_a_row &= in_a_row >> 1
            if not in_a_row:
                return

    def _is_wanted(self, width: int, height: int) -> bool:
        if self._box.or_larger:
            return any(width >= least_width and height >= least_height for least_width, least_height in self._box.sizes)
        return (width, height) in self._box.sizes

    def _rank(self, size: Size) -> tuple[int, int]:
        width, height = size
        return (-width * height, -width) if self._box.or_larger else (self._box.sizes.index(size), 0)

    def _has_whole_pieces(self, rectangle: Rectangle) -> bool:
        self._arithmetic.spend(rectangle.width * rectangle.height)
        blocks = [self._board.rows[y][x] for x, y in rectangle.cells]
        inside = Counter(block.serial for block in blocks)
        return all(inside[block.serial] == block.size for block in blocks)

    def _cuts_a_fused_box(self, rectangle: Rectangle, kinds: Kinds) -> bool:
        self._arithmetic.spend(rectangle.width * rectangle.height)
        inside = set(rectangle.cells)
        for x, y in inside:
            block = self._board.rows[y][x]
            if block.kind not in kinds.fused:
                continue
            beside = (block_at(self._board, cell) for cell in neighbours((x, y)) if cell not in inside)
            if any(other and (other.serial, other.kind) == (block.serial, block.kind) for other in beside):
                return True
        return False


def block_at(board: Board, cell: Cell) -> Block | None:
    x, y = cell
    return board.rows[y].get(x) if 0 <= y < len(board.rows) else None
