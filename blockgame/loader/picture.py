"""Reading pictures of pieces and boards, in every way that they may be written."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from ..config.budget import spend
from ..config.problems import Invalid, quoted
from ..config.toml_text import Rows
from ..config.values import read_text
from ..engine.rules.pattern import Pattern
from ..engine.rules.shape import Cell, Shape
from ..language import tr
from .marks import empty_mark, looks_blank, refuse_second_empty_mark

EMPTY_MARKS = ".·_0"
_TO_DOTS = str.maketrans(dict.fromkeys(f"{EMPTY_MARKS} ", "."))
_SEPARATORS = ",;|:、│"
_BRACKETS = "[](){}【】"
_RESERVED = EMPTY_MARKS + _SEPARATORS + _BRACKETS + ' #@/\\"'
_TAKES_NO_ROOM = ("Mn", "Me", "Cf")
_ROW_COST = 4
_EXAMPLE = '[".#.", "###"]'


@dataclass(frozen=True)
class Picture(Rows):
    """A picture's rows from the top, all of one length. An empty cell is ".", and a filled one keeps its mark."""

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
        """The default pivot, in half cells: the centre of the smallest square around the picture.

        If the picture cannot be centred in that square, the spare row is below it, and the spare column to its right.
        """
        side = max(self.width, self.height)
        spare_left = (side - self.width) // 2
        spare_below = (side - self.height + 1) // 2
        return side - 1 - 2 * spare_left, side - 1 - 2 * spare_below

    @property
    def marks(self) -> dict[Cell, str]:
        return Pattern(self.rows).marks

    def marked(self, mark: str) -> list[Cell]:
        return [(x, y) for y, row in enumerate(reversed(self.rows)) for x, char in enumerate(row) if char == mark]


def draw(cells: Iterable[Cell] | Mapping[Cell, str], left: int, bottom: int, width: int, height: int) -> list[str]:
    """The rows of a picture of `cells`, from the top. They are "#" unless they come with their marks."""
    marks = cells if isinstance(cells, Mapping) else dict.fromkeys(cells, "#")
    return [
        "".join(marks.get((x, y), ".") for x in range(left, left + width))
        for y in reversed(range(bottom, bottom + height))
    ]


def read_mark(value: object) -> str:
    """The character that stands for a kind of cell."""
    mark = _plain(read_text(value))
    if len(mark) != 1 or not mark.isprintable():
        raise Invalid(tr('a mark is one character, like "o" or "*"'))
    if mark in _RESERVED or looks_blank(mark):
        raise Invalid(
            tr('{mark} has a meaning of its own in pictures; choose another, like "o" or "*"', mark=quoted(mark))
        )
    return mark


def read_picture(value: object, max_width: int, max_height: int, *, is_board: bool = False) -> Picture:
    if isinstance(value, str):
        value = [value]
    if isinstance(value, list) and all(isinstance(row, str) for row in value):
        spend(sum(map(_cost_of, value)))
        rows = _read_texts(list(map(_plain, value)), is_board)
    elif isinstance(value, list) and all(isinstance(row, list) for row in value):
        rows = ["".join(_mark(cell, y, x) for x, cell in enumerate(row)) for y, row in enumerate(value)]
        rows = _with_empty_cells(rows, is_board) or rows
    else:
        raise Invalid(tr("this is not a picture; write rows of . and #, like {example}", example=_EXAMPLE))
    width = max(map(len, rows), default=0)
    if width > max_width or len(rows) > max_height:
        raise Invalid(
            tr(
                "the picture is {width}×{count}, past the limit of {max_width}×{max_height}",
                width=width,
                count=len(rows),
                max_width=max_width,
                max_height=max_height,
            )
        )
    if any("\t" in row for row in rows):
        raise Invalid(tr("a tab inside a picture could be any number of cells; write . for each empty cell"))
    return Picture(tuple(row.translate(_TO_DOTS).ljust(width, ".") for row in rows))


def _cost_of(text: str) -> int:
    """The cost of reading one of a picture's texts, in units of the loading budget."""
    rows = 1 + text.count("/") + text.count("\n")
    return _ROW_COST * rows + (len(text) // 2 if text.isascii() else len(text))


def _read_texts(texts: list[str], is_board: bool) -> list[str]:
    """The rows of a picture given as text. Spaces are cells, unless some other mark means "empty"."""
    rows = [row for text in texts for row in _split(_without_padded_slashes(text))]
    rows = _without_spacing(_without_separators(rows))
    if with_empty_cells := _with_empty_cells(rows, is_board):
        if not is_board and _has_spaces_for_slashes(with_empty_cells):
            raise Invalid(tr('is the space a cell or a separator? Write / between rows, like ".#./###"'))
        return with_empty_cells
    return _without_separators([row for text in texts for row in _split(text)])


def _has_spaces_for_slashes(rows: list[str]) -> bool:
    """Whether spaces seem to separate the rows, as in ".#. ###"."""
    groups = rows[0].split()
    return len(rows) == 1 and len(groups) > 1 and all(len(group) > 1 for group in groups)


def _with_empty_cells(rows: list[str], is_board: bool) -> list[str] | None:
    """The rows with "." in each empty cell; None if no visible mark means "empty"."""
    if any(mark in row for row in rows for mark in EMPTY_MARKS):
        refuse_second_empty_mark(rows, EMPTY_MARKS, is_board=is_board)
        return rows
    if mark := empty_mark([row.rstrip() for row in rows], is_board=is_board):
        return [row.replace(mark, ".") for row in rows]
    return None


def _plain(text: str) -> str:
    """The text with plain characters in place of those from word processors, input methods and emoji keyboards."""
    return text if text.isascii() else "".join(map(_plain_char, text))


def _plain_char(char: str) -> str:
    category = unicodedata.category(char)
    if category in _TAKES_NO_ROOM:
        return ""
    if category in ("Zl", "Zp"):
        return "\n"
    if category == "Zs" or char == "\N{BRAILLE PATTERN BLANK}":
        return " "
    if char == "…" or "！" <= char <= "～":  # three dots, or full-width ASCII
        return unicodedata.normalize("NFKC", char)
    return char


def _without_padded_slashes(text: str) -> str:
    return text.replace(" / ", "/") if text.count("/") == text.count(" / ") else text


def _split(text: str) -> list[str]:
    if "\n" in text:
        text = textwrap.dedent("\n".join(line.rstrip() for line in text.split("\n"))).strip("\n")
    return re.split(r"/?\n|/", text.removesuffix("/"))


def _without_separators(rows: list[str]) -> list[str]:
    """The rows without separators, as in "0,1,0" and "|.|#|.|". Other punctuation is refused."""
    marks = set("".join(rows)) - set(" \t")
    punctuation = sorted(marks.intersection(_SEPARATORS + _BRACKETS + "\\"))
    if not punctuation or len(marks - set(EMPTY_MARKS)) == 1:  # then the cells are drawn with that sign
        return rows
    separator = punctuation[0]
    if len(punctuation) == 1 and separator in _SEPARATORS:
        trimmed = [row.strip().removesuffix(separator) for row in rows]
        if separator in "|│" and all(row.startswith(separator) for row in trimmed):
            trimmed = [row.removeprefix(separator) for row in trimmed]
        cells = [[cell.strip() for cell in row.split(separator)] for row in trimmed]
        if all(len(cell) == 1 for row in cells for cell in row):
            return ["".join(row) for row in cells]
    raise Invalid(
        tr(
            'is {separator} a cell or a separator? Write one mark for each cell and / between rows, like ".#./###"',
            separator=quoted(separator),
        )
    )


def _without_spacing(rows: list[str]) -> list[str]:
    """The rows without an even gap between single marks, as in ". # ."."""
    gaps = {gap for row in rows for gap in re.findall(r"\s+", row.strip())}
    cells = [row.split() for row in rows]
    if len(gaps) > 1 or not all(cells) or any(len(cell) > 1 for row in cells for cell in row):
        return rows
    # Indentation and wide gaps stand for cells, unless the marks make a whole grid without them.
    is_loose = any(row[0].isspace() for row in rows) or any(len(gap) > 1 for gap in gaps)
    is_grid = len(rows) > 1 and bool(gaps) and len(set(map(len, cells))) == 1
    if is_loose and not is_grid:
        return rows
    return ["".join(row) for row in cells]


def _mark(cell: object, row: int, column: int) -> str:
    if isinstance(cell, str) and len(mark := _plain(cell)) == 1:
        return " " if mark.isspace() else mark
    if isinstance(cell, int | Decimal) and not isinstance(cell, bool) and cell in (0, 1):
        return "#" if cell else "."
    raise Invalid(tr("a picture's cell is 0, 1 or one character; coordinates belong under `cells`"), row, column)
