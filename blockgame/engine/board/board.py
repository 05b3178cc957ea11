"""The board: its locked cells, and the tests of whether a piece fits among them and where it lands."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..rules.cell_tables import NO_KIND
from ..rules.formula import Number
from ..rules.pattern import EMPTY, PLAIN, TARGET_MARKS
from ..rules.piece import Piece
from ..rules.shape import Cell, Shape
from ..rules.tables import MAX_WIDTH


class Block(NamedTuple):
    """One locked cell, and what it came from."""

    piece: str | None = None
    frame: int = 0
    garbage: bool = False
    serial: int = 0
    """A number that the cells of one piece, or of one garbage row, have in common."""
    mark: str = PLAIN
    """In a colour game, the letter of the cell's colour, in lower case for a target. Otherwise "#"."""
    kind: str = NO_KIND
    n: Number = 0
    lock: int = 0
    """Which lock added the cell, counted from 1. This and `size` are 0 unless `State.tracks_locks` is set."""
    size: int = 0
    """How many cells its piece had; 0 if it did not come from a piece."""

    @property
    def is_target(self) -> bool:
        """Whether the cell is a colour game's target, such as a virus. Targets never fall."""
        return self.mark in TARGET_MARKS


Row = Mapping[int, Block]
"""Blocks by column. A row is replaced and never changed, so copies of a board can share it."""
_BITS = [1 << x for x in range(MAX_WIDTH)]


@dataclass(slots=True)
class Board:
    """The locked cells, kept twice: `masks` has one bit per cell for collision, and `rows` has blocks for drawing."""

    width: int
    ceiling: int
    rows: list[Row] = field(default_factory=list)
    """The rows from the floor up to the highest one that has a cell."""
    last_serial: int = 0
    masks: list[int] = field(init=False)
    full: int = field(init=False)
    """The mask of a full row."""
    _read: Sequence[tuple[Row, str]] = field(default=(), init=False, compare=False, repr=False)
    """The rows that `marks` last saw, each with its text."""
    cached_bitboards: Mapping[str, Any] | None = field(default=None, init=False, compare=False, repr=False)
    """A cache for place formulas. `places/reading.py` replaces it and never changes it, so copies can share it."""

    def __post_init__(self) -> None:
        self.full = (1 << self.width) - 1
        self.masks = [0] * self.ceiling
        for y, row in enumerate(self.rows):
            self.masks[y] = mask_of(row)

    def copy(self) -> "Board":
        board = Board(self.width, self.ceiling, [], self.last_serial)
        board.rows = self.rows.copy()
        board.masks = self.masks.copy()
        board._read = self._read
        board.cached_bitboards = self.cached_bitboards
        return board

    def marks(self) -> list[str]:
        """Each row as text, with one character a cell. Rows that have not changed come from a cache."""
        known = {id(row): text for row, text in self._read}
        self._read = [(row, known.get(id(row)) or _as_text(row, self.width)) for row in self.rows]
        return [text for _, text in self._read]

    def fits(self, shape: Shape, x: int, y: int) -> bool:
        """Whether a shape with its pivot at (x, y) is inside the board, and overlaps no cell."""
        x += shape.left
        y += shape.bottom
        if x < 0 or y < 0 or x + shape.width > self.width or y + shape.height > self.ceiling:
            return False
        if y < len(self.rows):
            masks = self.masks
            for mask in shape.masks:
                if masks[y] >> x & mask:
                    return False
                y += 1
        return True

    def is_open(self, x: int, y: int) -> bool:
        """Whether a cell is empty, and not in a wall, the floor or the ceiling."""
        return 0 <= x < self.width and 0 <= y < self.ceiling and not self.masks[y] >> x & 1

    def blocked(self, cell: Cell) -> bool:
        return not self.is_open(*cell)

    def landing(self, shape: Shape, x: int, y: int) -> int:
        """The y at which a shape dropped from (x, y) comes to rest."""
        bottom = y + shape.bottom
        if bottom > len(self.rows):
            bottom = len(self.rows)
        left = x + shape.left
        masks = self.masks
        # `fits` is written out here, because this loop is the hottest in the engine.
        while bottom:
            row = bottom - 1
            for mask in shape.masks:
                if masks[row] >> left & mask:
                    return bottom - shape.bottom
                row += 1
            bottom -= 1
        return -shape.bottom

    def new_serial(self) -> int:
        self.last_serial += 1
        return self.last_serial

    def place(self, shape: Shape, x: int, y: int, block: Block) -> None:
        """Add a shape whose cells are all the same block. This is quicker than `put`."""
        rows = self.rows
        y += shape.bottom
        while len(rows) < y + shape.height:
            rows.append({})
        masks = self.masks
        left = x + shape.left
        for mask, columns in shape.by_row:
            row = {**rows[y]}
            for column in columns:
                row[x + column] = block
            rows[y] = row
            masks[y] |= mask << left
            y += 1

    def put(self, blocks: Mapping[Cell, Block]) -> None:
        """Add blocks, each at its own position."""
        added: dict[int, dict[int, Block]] = {}
        for (x, y), block in blocks.items():
            added.setdefault(y, {})[x] = block
        while len(self.rows) <= max(added, default=-1):
            self.rows.append({})
        for y, row in added.items():
            self._set_row(y, {**self.rows[y], **row})

    def full_rows(self) -> list[int]:
        return [y for y, mask in enumerate(self.masks) if mask == self.full]

    def erase(self, cells: Mapping[int, Row]) -> None:
        """Empty some cells, given by row. Nothing falls."""
        for y, gone in cells.items():
            row = self.rows[y]
            if len(gone) == len(row):
                self._set_row(y, {})
            else:
                left = {**row}
                for x in gone:
                    del left[x]
                self.rows[y] = left
                self.masks[y] ^= mask_of(gone)
        self._trim()

    def close(self, ys: Iterable[int]) -> None:
        """Remove those of these rows that are empty. The rows above them move down."""
        for y in sorted(ys, reverse=True):
            if y < len(self.rows) and not self.rows[y]:
                del self.rows[y]
                del self.masks[y]
                self.masks.append(0)

    def restack(self, rows: Sequence[Row]) -> None:
        """Replace the rows with the same number of new ones."""
        for y, row in enumerate(rows):
            if row is not self.rows[y] and row != self.rows[y]:
                self._set_row(y, row)
        self._trim()

    def push_up(self, row: Row) -> bool:
        """Slide a row in at the floor, unless that would push cells through the ceiling."""
        if len(self.rows) == self.ceiling:
            return False
        self.rows.insert(0, row)
        self.masks.insert(0, mask_of(row))
        self.masks.pop()
        return True

    def _set_row(self, y: int, row: Row) -> None:
        self.rows[y] = row
        self.masks[y] = mask_of(row)

    def _trim(self) -> None:
        while self.rows and not self.rows[-1]:
            self.rows.pop()


def blocks_of(piece: Piece, orientation: int = 0, x: int = 0, y: int = 0) -> dict[Cell, Block]:
    """The cells of a piece with their colours, kinds and numbers, as they would lie on a board."""
    colored = piece.colored(piece.states[orientation], x, y)
    blocks = {cell: Block(piece.name, mark=color) for cell, color in colored.items()}
    if not piece.kinds:
        return blocks
    for cell, origin in zip(colored, piece.origins[orientation], strict=True):
        if origin is not None:
            number = piece.numbers[origin] if piece.numbers else 0
            blocks[cell] = blocks[cell]._replace(kind=piece.kinds[origin], n=number)
    return blocks


def _as_text(row: Row, width: int) -> str:
    marks = [EMPTY] * width
    for x, block in row.items():
        marks[x] = block.mark
    return "".join(marks)


def mask_of(columns: Iterable[int]) -> int:
    return sum(map(_BITS.__getitem__, columns))
