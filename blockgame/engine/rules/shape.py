"""The cells of a piece in one orientation, kept as one bit mask a row."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

Cell = tuple[int, int]
"""A position, with x to the right and y up."""
FIRST_MARK = "a"


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    x, y = cell
    return (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)


class _Caching:
    """Gives a class with slots the dictionary that `cached_property` needs."""


@dataclass(frozen=True, slots=True)
class Shape(_Caching):
    """The cells of a piece in one state. Bit 0 of `masks[0]` is (left, bottom), and no edge row or column is empty."""

    left: int
    bottom: int
    masks: tuple[int, ...]
    marks: str = ""
    """For a piece of several colours, the part that each of `cells` belongs to: "a", "b" and so on."""
    width: int = field(init=False, compare=False, repr=False)
    height: int = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "width", max(self.masks).bit_length())
        object.__setattr__(self, "height", len(self.masks))

    @classmethod
    def from_cells(cls, cells: Collection[Cell]) -> "Shape":
        xs, ys = zip(*cells, strict=True)
        left = min(xs)
        bottom = min(ys)
        masks = [0] * (max(ys) - bottom + 1)
        for x, y in cells:
            masks[y - bottom] |= 1 << x - left
        return cls(left, bottom, tuple(masks))

    @classmethod
    def from_marks(cls, marks: Mapping[Cell, str]) -> "Shape":
        shape = cls.from_cells(marks)
        return replace(shape, marks="".join(marks[cell] for cell in shape.cells))

    @classmethod
    def from_masks(cls, masks: Sequence[int]) -> "Shape":
        filled = [y for y, mask in enumerate(masks) if mask]
        left = min(masks[y] & -masks[y] for y in filled).bit_length() - 1
        return cls(left, filled[0], tuple(mask >> left for mask in masks[filled[0] : filled[-1] + 1]))

    @property
    def right(self) -> int:
        return self.left + self.width - 1

    @property
    def top(self) -> int:
        return self.bottom + self.height - 1

    @property
    def count(self) -> int:
        return sum(mask.bit_count() for mask in self.masks)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """The cells in reading order: from the top, then from the left."""
        return tuple(
            (self.left + x, self.bottom + y)
            for y in reversed(range(self.height))
            for x in range(self.width)
            if self.masks[y] >> x & 1
        )

    @property
    def appearance(self) -> tuple[tuple[int, ...], str]:
        """A value that is equal for shapes that differ only in position."""
        return self.masks, self.marks

    @property
    def marked(self) -> dict[Cell, str]:
        return dict(zip(self.cells, self.marks or FIRST_MARK * len(self.cells), strict=True))

    @cached_property
    def by_row(self) -> tuple[tuple[int, tuple[int, ...]], ...]:
        """From the bottom: each row's mask, and the x of each of its cells."""
        return tuple((mask, tuple(self.left + x for x in range(self.width) if mask >> x & 1)) for mask in self.masks)

    def at(self, x: int, y: int) -> list[Cell]:
        return [(x + dx, y + dy) for dx, dy in self.cells]

    def moved(self, dx: int, dy: int) -> "Shape":
        return Shape(self.left + dx, self.bottom + dy, self.masks, self.marks)

    def turned(self, half_pivot: bool) -> "Shape":
        """The shape turned clockwise by the matrix (x, y) → (y, −x), about [0, 0] or about [0.5, 0.5]."""
        if self.marks:
            return Shape.from_marks({(y, half_pivot - x): mark for (x, y), mark in self.marked.items()})
        # As text, the top row first and the rightmost cell first, each column reads as a row of the result.
        rows = [f"{mask:0{self.width}b}" for mask in reversed(self.masks)]
        masks = tuple(int("".join(column), 2) for column in zip(*rows, strict=True))
        return Shape(self.bottom, half_pivot - self.right, masks)


def bounds(shapes: Iterable[Shape]) -> tuple[int, int, int, int]:
    """The left, bottom, width and height of the box that holds all of `shapes`."""
    lefts, bottoms, rights, tops = zip(*((s.left, s.bottom, s.right, s.top) for s in shapes), strict=True)
    left = min(lefts)
    bottom = min(bottoms)
    return left, bottom, max(rights) - left + 1, max(tops) - bottom + 1
