"""Painting the board's two pictures: `start` and `guide`."""

from typing import Literal

from ...engine.rules.pattern import PLAIN, Pattern
from ...engine.rules.rules import Rules
from ...engine.rules.shape import Cell
from ...loader.picture import EMPTY_MARKS, draw
from ...loader.write import as_toml
from .document import Document

Which = Literal["start", "guide"]


def letters(rules: Rules) -> list[str]:
    """List the marks to paint with: grey, the colour and target letters (or one-letter piece names), and cell kinds."""
    if rules.match:
        usual = [*rules.match.colors, *map(str.lower, rules.match.colors)]
    else:
        usual = [name for name in rules.pieces_by_name if len(name) == 1 and name.isalnum() and name not in EMPTY_MARKS]
    return list(dict.fromkeys([PLAIN, *usual, *rules.kinds.by_mark]))


def marks_of(rules: Rules, which: Which) -> dict[Cell, str]:
    picture = rules.board.start if which == "start" else rules.board.guide
    return picture.marks if picture else {}


def paint(document: Document, which: Which, cell: Cell, letter: str | None, *, same_stroke: bool = False) -> None:
    """Paint a cell of the starting board or the guide with a letter, or erase it if `letter` is None."""
    marks = marks_of(document.rules, which)
    if marks.get(cell) == letter:
        return
    if letter:
        marks[cell] = letter
    else:
        del marks[cell]
    height = max((y + 1 for _, y in marks), default=0)
    picture = Pattern(tuple(draw(marks, 0, 0, document.rules.board.width, height)))
    with document.editing(same_stroke=same_stroke) as toml:
        toml.set(("board", which), as_toml(picture) if marks else "")
