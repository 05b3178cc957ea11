"""A colour game's locks, played out on integers: the engine's own board is too slow to try thousands on.

Bit `x * stride + y` is a cell, so a shift by 1 looks up or down. Each column ends in a spare bit, which stops a
carry or a shift from reaching the next.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ..engine.board.board import Board
from ..engine.board.color_groups import line_steps
from ..engine.rules.pattern import TARGET_MARKS
from ..engine.rules.piece import Piece
from ..engine.rules.rules import Rules
from ..engine.rules.shape import Shape
from .payoff import Groups


class Heap(NamedTuple):
    filled: int
    colors: tuple[int, ...]
    """One bitboard per colour, in the order of `match.colors`. A filled cell in none of them is grey."""
    targets: int
    tied_up: int
    """Cells that are joined to the one above. At rest, only `cascade` has joints."""
    tied_right: int


class Stamp(NamedTuple):
    """One orientation of a coloured piece, placed in the board's bottom-left corner."""

    shape: Shape
    heap: Heap
    feet: tuple[tuple[int, int], ...]
    """The x and y of the lowest cell in each of its columns."""


class ColorModel:
    def __init__(self, rules: Rules) -> None:
        assert rules.match
        self.match = rules.match
        self.width = rules.board.width
        self.stride = rules.board.ceiling + 1
        self.floor = sum(1 << x * self.stride for x in range(self.width))
        self.visible = self.rows_below(rules.board.height)
        self.steps = line_steps(self.match, self.stride)
        self._letters = list(self.match.colors)
        self._collapse = rules.collapse
        self._column = (1 << self.stride) - 1
        self._stamps: dict[tuple[object, str], Stamp] = {}

    def rows_below(self, y: int) -> int:
        return self.floor * ((1 << y) - 1)

    def beside(self, cells: int) -> int:
        return cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride

    def heap_of(self, board: Board) -> Heap:
        blocks = {x * self.stride + y: block for y, row in enumerate(board.rows) for x, block in row.items()}
        return self._heap({place: (block.mark, block.serial) for place, block in blocks.items()})

    def stamp(self, piece: Piece, shape: Shape) -> Stamp:
        key = shape.appearance, piece.colors
        if key not in self._stamps:
            cells = piece.colored(shape, -shape.left, -shape.bottom)
            heap = self._heap({x * self.stride + y: (mark, 0) for (x, y), mark in cells.items()})
            feet = dict(sorted(cells, reverse=True))
            self._stamps[key] = Stamp(shape, heap, tuple(feet.items()))
        return self._stamps[key]

    def drops(self, heap: Heap, piece: Piece) -> Iterator[tuple[Stamp, int, int]]:
        """Where the piece lands when it is dropped straight, in each orientation and column."""
        heights = self._heights(heap)
        stamps = (self.stamp(piece, shape) for shape in piece.states)
        for stamp in {stamp.heap: stamp for stamp in stamps}.values():
            for x in range(self.width - stamp.shape.width + 1):
                y = max([heights[x + dx] - dy for dx, dy in stamp.feet])
                if y + stamp.shape.height < self.stride:
                    yield stamp, x, y

    def locked(self, heap: Heap, stamp: Stamp, x: int, y: int) -> tuple[Heap, tuple[Groups, ...]]:
        """Lock a piece at (x, y). Returns the settled board, and the groups cleared in each step of the chain."""
        place = x * self.stride + y
        piece = stamp.heap
        added = piece.filled << place
        heap = Heap(
            heap.filled | added,
            tuple([cells | more << place for cells, more in zip(heap.colors, piece.colors, strict=True)]),
            heap.targets,
            heap.tied_up | piece.tied_up << place,
            heap.tied_right | piece.tied_right << place,
        )
        if self._collapse == "cells":
            heap, added = self._settled(heap, added)
        return self.resolved(heap, added)

    def resolved(self, heap: Heap, moved: int) -> tuple[Heap, tuple[Groups, ...]]:
        """Clear matches and settle until none is left. A new match must include one of the `moved` cells."""
        rounds: tuple[Groups, ...] = ()
        while moved:
            gone, groups = self._round(heap, moved)
            if not gone:
                break
            rounds += (groups,)
            heap, moved = self._settled(self._without(heap, gone), 0)
        return heap, rounds

    def rained_on(self, heap: Heap, layers: int) -> Heap:
        """The board with `layers` grey garbage cells dropped on each column."""
        filled = heap.filled
        for x, height in enumerate(self._heights(heap)):
            top = min(height + layers, self.stride - 1)
            filled |= (1 << top) - (1 << height) << x * self.stride
        return heap._replace(filled=filled)

    def group_at(self, seed: int, cells: int) -> int:
        stride = self.stride
        while True:
            grown = (seed | seed << 1 | seed >> 1 | seed << stride | seed >> stride) & cells
            if grown == seed:
                return seed
            seed = grown

    def _heights(self, heap: Heap) -> list[int]:
        return [(heap.filled >> x * self.stride & self._column).bit_length() for x in range(self.width)]

    def _heap(self, cells: dict[int, tuple[str, int]]) -> Heap:
        """Build a `Heap` from each cell's mark and piece serial, keyed by bit position."""
        colors = dict.fromkeys(self._letters, 0)
        targets = 0
        for place, (mark, _) in cells.items():
            if mark.upper() in colors:
                colors[mark.upper()] |= 1 << place
            if mark in TARGET_MARKS:
                targets |= 1 << place
        filled = sum(1 << place for place in cells)
        return Heap(filled, tuple(colors.values()), targets, self._ties(cells, 1), self._ties(cells, self.stride))

    def _ties(self, cells: dict[int, tuple[str, int]], step: int) -> int:
        if self._collapse != "cascade":
            return 0
        serials = {place: serial for place, (_, serial) in cells.items()}
        return sum(1 << place for place, serial in serials.items() if serials.get(place + step) == serial)

    def _round(self, heap: Heap, moved: int) -> tuple[int, Groups]:
        gone = 0
        groups: Groups = ()
        find = self._groups if self.match.by == "group" else self._runs
        for cells in heap.colors:
            if cells & moved:
                found, sizes = find(cells & self.visible, moved)
                if found:
                    gone |= found
                    groups += (sizes,)
        if gone:
            gone |= self.beside(gone) & self.visible & heap.filled - sum(heap.colors)
        if self.match.rows and (full := self._in_every_column(heap.filled)):
            gone |= full * self.floor
            groups += ((self.width,) * full.bit_count(),)
        return gone, groups

    def _groups(self, cells: int, moved: int) -> tuple[int, tuple[int, ...]]:
        found = 0
        sizes: tuple[int, ...] = ()
        seeds = moved & cells & self.beside(cells)
        while seeds:
            group = self.group_at(seeds & -seeds, cells)
            seeds &= ~group
            if group.bit_count() >= self.match.size:
                found |= group
                sizes += (group.bit_count(),)
        return found, sizes

    def _runs(self, cells: int, _moved: int) -> tuple[int, tuple[int, ...]]:
        """Find the runs long enough to clear, and their sizes. Runs in one direction count as one, for speed."""
        found = 0
        sizes: tuple[int, ...] = ()
        for step in self.steps:
            starts = cells
            for _ in range(self.match.size - 1):
                starts &= starts >> step
            if starts:
                for _ in range(self.match.size - 1):
                    starts |= starts << step
                found |= starts
                sizes += (starts.bit_count(),)
        return found, sizes

    def _in_every_column(self, cells: int) -> int:
        """The rows in which `cells` has every column, as bits of the first column."""
        rows = self._column
        for x in range(self.width):
            rows &= cells >> x * self.stride
        return rows

    def _without(self, heap: Heap, gone: int) -> Heap:
        kept = ~gone
        return Heap(
            heap.filled & kept,
            tuple([cells & kept for cells in heap.colors]),
            heap.targets & kept,
            heap.tied_up & kept & kept >> 1,
            heap.tied_right & kept & kept >> self.stride,
        )

    def _settled(self, heap: Heap, moved: int) -> tuple[Heap, int]:
        """Drop unsupported cells a row at a time. Returns the board, and `moved` updated to include those that fell."""
        if self._collapse == "sticky":  # what touches now holds together, but not what brushes past on the way
            heap = heap._replace(
                tied_up=heap.filled & heap.filled >> 1, tied_right=heap.filled & heap.filled >> self.stride
            )
        while loose := heap.filled & ~self._supported(heap):
            still = ~loose
            moved = moved & still | loose >> 1
            heap = Heap(
                heap.filled & still | loose >> 1,
                tuple([cells & still | (cells & loose) >> 1 for cells in heap.colors]),
                heap.targets if self._collapse != "rows" else heap.targets & still | (heap.targets & loose) >> 1,
                heap.tied_up & still | (heap.tied_up & loose) >> 1,
                heap.tied_right & still | (heap.tied_right & loose) >> 1,
            )
        if self._collapse == "sticky":
            heap = heap._replace(tied_up=0, tied_right=0)
        return heap, moved

    def _supported(self, heap: Heap) -> int:
        filled = heap.filled
        if self._collapse == "rows":
            empty_rows = self._in_every_column(~filled)
            return self.floor * ((empty_rows & -empty_rows) - 1)
        held = filled & self.floor | heap.targets
        while True:
            held |= filled & ~(filled + held)  # the carry climbs each column
            if self._collapse == "cells":
                return held
            tied = held >> 1 & heap.tied_up | held >> self.stride & heap.tied_right
            tied |= (held & heap.tied_right) << self.stride
            if not tied & ~held:
                return held
            held |= tied
