"""A picture of cells as a ruleset draws it, such as a starting board or the rows of garbage."""

import string
from collections.abc import Container
from dataclasses import dataclass

from .shape import Cell

EMPTY = "."
PLAIN = "#"
TARGET_MARKS = string.ascii_lowercase
"""In a colour game, a capital letter is a cell of that colour, and its small letter is a target, such as a virus."""


@dataclass(frozen=True)
class Pattern:
    rows: tuple[str, ...]
    """The rows from the top, without empty rows above the cells or empty cells at the end of a row."""

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def count(self) -> int:
        """The number of filled cells."""
        return sum(len(row) - row.count(EMPTY) for row in self.rows)

    def keeping(self, meaningful: Container[str]) -> "Pattern":
        """A copy in which each mark that is not `meaningful` is "#", so that pictures which mean the same are equal."""
        rows = ("".join(mark if mark == EMPTY or mark in meaningful else PLAIN for mark in row) for row in self.rows)
        return Pattern(tuple(rows))

    @property
    def marks(self) -> dict[Cell, str]:
        """The mark of each filled cell, by its position from the bottom-left corner."""
        rows = enumerate(reversed(self.rows))
        return {(x, y): mark for y, row in rows for x, mark in enumerate(row) if mark != EMPTY}
