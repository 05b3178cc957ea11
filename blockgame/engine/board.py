"""The locked cells."""

from dataclasses import dataclass

from .shape import Cell, Shape


@dataclass(slots=True, eq=False)
class Block:
    """What a locked cell came from. The cells of one piece, or of one garbage row, share one."""

    piece: str | None = None
    frame: int = 0
    garbage: bool = False


Row = dict[int, Block]
"""Blocks by column."""


class Board:
    """Collision reads `masks`, a bit a cell. `rows` says the same with blocks, for drawing and cascades."""

    __slots__ = ("ceiling", "full", "masks", "rows", "version", "width")

    def __init__(self, width: int, ceiling: int) -> None:
        self.width = width
        self.ceiling = ceiling
        self.full = (1 << width) - 1
        self.masks = [0] * ceiling
        self.rows: list[Row] = []
        """From the floor to the highest filled row."""
        self.version = 0
        """Rises with every change."""

    def fits(self, shape: Shape, x: int, y: int) -> bool:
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

    def blocked(self, cell: Cell) -> bool:
        """Whether a cell is filled, or in a wall, the floor or the ceiling."""
        x, y = cell
        return not (0 <= x < self.width and 0 <= y < self.ceiling) or bool(self.masks[y] >> x & 1)

    def landing(self, shape: Shape, x: int, y: int) -> int:
        """The y at which a shape dropped from (x, y) comes to rest."""
        above_stack = len(self.rows) - shape.bottom
        if y > above_stack:
            y = above_stack
        while self.fits(shape, x, y - 1):
            y -= 1
        return y

    def place(self, shape: Shape, x: int, y: int, block: Block) -> None:
        rows, masks = self.rows, self.masks
        row, left = y + shape.bottom, x + shape.left
        while len(rows) < row + shape.height:
            rows.append({})
        for mask in shape.masks:
            masks[row] |= mask << left
            row += 1
        for dx, dy in shape.cells:
            rows[y + dy][x + dx] = block
        self.version += 1

    def snapshot(self) -> "Board":
        """A copy that is good for collisions; it shares its rows' blocks."""
        board = Board(self.width, self.ceiling)
        board.masks, board.rows = list(self.masks), list(self.rows)
        return board

    def full_rows(self) -> list[int]:
        if self.full not in self.masks:
            return []
        return [y for y, mask in enumerate(self.masks) if mask == self.full]

    def remove(self, ys: list[int]) -> None:
        """Take rows out; those above move down."""
        for y in reversed(ys):
            del self.rows[y], self.masks[y]
            self.masks.append(0)
        self._trim()

    def push_up(self, row: Row) -> bool:
        """Slide a row in at the floor, unless that would push cells through the ceiling."""
        if len(self.rows) == self.ceiling:
            return False
        self.rows.insert(0, row)
        self.masks = [_mask(row), *self.masks[:-1]]
        self.version += 1
        return True

    def replace(self, rows: list[Row]) -> None:
        self.rows = rows
        self.masks = [_mask(row) for row in rows] + [0] * (self.ceiling - len(rows))
        self._trim()

    def _trim(self) -> None:
        while self.rows and not self.rows[-1]:
            self.rows.pop()
        self.version += 1


def _mask(row: Row) -> int:
    return sum(1 << x for x in row)
