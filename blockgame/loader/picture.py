"""Pictures of pieces and boards, in every way that they may be written."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from ..config.problems import Invalid
from ..engine.shape import Cell, Shape

_VISIBLY_EMPTY = re.compile(r"[.·_0]")
_SPACED_ROW = re.compile(r"\S([ \t]\S)*")
_EXAMPLE = '[".#.", "###"]'


@dataclass(frozen=True)
class Picture:
    rows: tuple[str, ...]
    """From the top, all of one length, with "." for an empty cell."""

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    @property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def shape(self) -> Shape | None:
        """The filled cells, counted from the bottom-left one; None if there are none."""
        text = "\n".join(self.rows)
        bits = text.translate({ord(char): "1" for char in set(text)} | {ord("."): "0", ord("\n"): "\n"})
        return Shape.from_masks([int(row, 2) for row in bits[::-1].split("\n")]) if "1" in bits else None

    @property
    def center(self) -> Cell:
        """The centre of the smallest square around it, in half cells. An odd spare row is below, a column right."""
        side = max(self.width, self.height)
        return side - 1 - (side - self.width) // 2 * 2, side - 1 - (side - self.height + 1) // 2 * 2

    def marked(self, mark: str) -> list[Cell]:
        return [(x, y) for y, row in enumerate(reversed(self.rows)) for x, char in enumerate(row) if char == mark]


def draw(cells: Iterable[Cell], left: int, bottom: int, width: int, height: int) -> list[str]:
    """The rows of a picture of `cells`, from the top."""
    filled = set(cells)
    return [
        "".join("#" if (x, y) in filled else "." for x in range(left, left + width))
        for y in reversed(range(bottom, bottom + height))
    ]


def read_picture(value: object, max_width: int, max_height: int) -> Picture:
    if isinstance(value, str):
        rows = _without_separators(_split(value))
    elif isinstance(value, list) and all(isinstance(row, str) for row in value):
        rows = _without_separators([row for text in value for row in _split(text)])
    elif isinstance(value, list) and all(isinstance(row, list) for row in value):
        rows = ["".join(_mark(cell, y, x) for x, cell in enumerate(row)) for y, row in enumerate(value)]
    else:
        raise Invalid(f"this is not a picture; write rows of . and #, like {_EXAMPLE}")
    width = max(map(len, rows), default=0)
    if width > max_width or len(rows) > max_height:
        raise Invalid(f"the picture is {width}×{len(rows)}, past the limit of {max_width}×{max_height}")
    if any("\t" in row for row in rows):
        raise Invalid("a tab inside a picture could be any number of cells; write . for each empty cell")
    return Picture(tuple(row.translate(_TO_DOTS).ljust(width, ".") for row in rows))


_TO_DOTS = str.maketrans("·_0 ", "....")


def _split(text: str) -> list[str]:
    if not text.isascii():
        # Word processors leave odd spaces and "…" for three dots, and emoji bring marks that take no room.
        visible = (char for char in text if unicodedata.category(char) not in ("Mn", "Cf"))
        text = "".join(" " if unicodedata.category(char) == "Zs" else char for char in visible).replace("…", "...")
    if "\n" in text:
        text = textwrap.dedent("\n".join(line.rstrip() for line in text.split("\n"))).strip("\n")
    if "/" in text and text.count("/") == text.count(" / ") and _VISIBLY_EMPTY.search(text):
        text = text.replace(" / ", "/")
    return re.split(r"/?\n|/", text.removesuffix("/"))


def _without_separators(rows: list[str]) -> list[str]:
    spaced = all(_SPACED_ROW.fullmatch(row.rstrip()) for row in rows) and any(map(_VISIBLY_EMPTY.search, rows))
    return [row.rstrip()[::2] for row in rows] if spaced else rows


def _mark(cell: object, row: int, column: int) -> str:
    if isinstance(cell, str) and len(cell) == 1:
        return " " if cell.isspace() else cell
    if isinstance(cell, int | Decimal) and not isinstance(cell, bool) and cell in (0, 1):
        return "#" if cell else "."
    raise Invalid("a picture's cell is 0, 1 or one character; coordinates belong under `cells`", row, column)
