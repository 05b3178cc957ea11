"""A fumen's pages, to and from its digits.

A page is its field, an action and perhaps a comment. The field is written as runs of differences from what the
page before left behind. The action is a piece, and flags that say what happens to the field afterwards.
"""

from collections.abc import Iterator, Sequence
from enum import IntFlag
from itertools import groupby
from typing import NamedTuple

from ...engine.rules.pattern import EMPTY
from .digits import Damaged, Reader, comment_text, number_text
from .quiz import next_comment

WIDTH = 10
HEIGHT = 23
_MARKS = ".ILOZTJSX"
"""The letter for each cell value in the format, indexed by that value."""
_UNCHANGED = len(_MARKS) - 1
"""The stored value of an unchanged cell. It is added to every difference, so that none is negative."""
_EMPTY_ROW = EMPTY * WIDTH
_MOST_REPEATS = 63
_ORIENTATIONS = 4
# Each piece upside down, pointing right, as it spawns, and pointing left. `@` is the cell at the stored position.
_PICTURES = {
    "I": ("#@##", "#/@/#/#", "#@##", "#/@/#/#"),
    "L": ("#@#/#..", "#./@./##", "..#/#@#", "##/.@/.#"),
    "O": ("@#/##", "@#/##", "@#/##", "@#/##"),
    "Z": ("#@./.##", ".#/@#/#.", "#@./.##", ".#/@#/#."),
    "T": ("#@#/.#.", "#./@#/#.", ".#./#@#", ".#/#@/.#"),
    "J": ("#@#/..#", "##/@./#.", "#../#@#", ".#/.@/##"),
    "S": (".@#/##.", "#./#@/.#", ".@#/##.", "#./#@/.#"),
}

Field = str
"""A fumen board, as one letter per cell in reading order. The last row is below the floor, for rising garbage."""


class _Flag(IntFlag):
    RISE = 1
    MIRROR = 2
    GUIDELINE_COLORS = 4
    COMMENT = 8
    NO_LOCK = 16


class _Action(NamedTuple):
    piece: str | None
    orientation: int
    position: int
    flags: _Flag


def read_pages(digits: str, height: int) -> Iterator[tuple[list[str], str, str | None]]:
    """Decode each page as its rows, its comment, and the piece that is drawn into the rows. Raises Damaged.

    A piece that locks shows on the next page. It is drawn on its own page only where it would not be seen otherwise.
    """
    reader = Reader(digits)
    field = _EMPTY_ROW * (height + 1)
    comment = ""
    repeats = 0
    while not reader.is_at_end:
        if repeats:
            repeats -= 1
        else:
            field, repeats = _read_field(reader, field)
        action = _read_action(reader, len(field))
        if _Flag.COMMENT in action.flags:
            comment = reader.comment()
        with_piece = _with_piece(field, action)
        if reader.is_at_end or _Flag.NO_LOCK in action.flags:
            yield _stack(with_piece), comment, action.piece
        else:
            yield _stack(field), comment, None
        if _Flag.NO_LOCK in action.flags:
            comment = next_comment(comment, None)
        else:
            field = _after_lock(with_piece, action.flags)
            comment = next_comment(comment, action.piece)


def write_pages(pages: Sequence[tuple[Sequence[str], str]]) -> str:
    """Encode pages as fumen digits. Each page is its rows and a comment; no piece is written."""
    parts: list[str] = []
    before = _EMPTY_ROW * (HEIGHT + 1)
    inherited = ""
    counter_at = None
    for index, (rows, comment) in enumerate(pages):
        field = "".join(rows).rjust(WIDTH * HEIGHT, EMPTY) + _EMPTY_ROW
        if field != before:
            parts.append(_field_text(before, field))
            counter_at = None
        elif counter_at is None or len(parts) - counter_at > _MOST_REPEATS + 1:
            parts += [_field_text(before, field), number_text(0, 1)]
            counter_at = len(parts) - 1
        else:  # an unchanged field is followed by a count of the further pages that share it
            parts[counter_at] = number_text(len(parts) - counter_at - 1, 1)
        parts.append(_action_text(comment if comment != inherited else None, is_first=index == 0))
        before = _after_lock(field, _Flag(0))
        inherited = next_comment(comment, None)
    return "".join(parts)


def _read_field(reader: Reader, before: Field) -> tuple[Field, int]:
    """Read a page's field. Also return how many of the following pages omit theirs, because it is unchanged."""
    differences: list[int] = []
    while len(differences) < len(before):
        difference, further = divmod(reader.number(2), len(before))
        differences += [difference - _UNCHANGED] * (1 + further)
    del differences[len(before) :]  # other programs accept a last run that is too long
    if difference == _UNCHANGED and 1 + further == len(before):
        return before, reader.number(1)
    numbers = [_MARKS.index(mark) + difference for mark, difference in zip(before, differences, strict=True)]
    if not all(0 <= number < len(_MARKS) for number in numbers):
        raise Damaged
    return "".join(_MARKS[number] for number in numbers), 0


def _field_text(before: Field, field: Field) -> str:
    differences = (_MARKS.index(new) - _MARKS.index(old) for old, new in zip(before, field, strict=True))
    runs = ((difference + _UNCHANGED, len(list(cells))) for difference, cells in groupby(differences))
    return "".join(number_text(difference * len(field) + length - 1, 2) for difference, length in runs)


def _read_action(reader: Reader, cells: int) -> _Action:
    rest, piece = divmod(reader.number(3), 1 + len(_PICTURES))
    rest, orientation = divmod(rest, _ORIENTATIONS)
    flags, position = divmod(rest, cells)
    return _Action(_MARKS[piece] if piece else None, orientation, position, _Flag(flags))


def _action_text(comment: str | None, *, is_first: bool) -> str:
    """Encode an action that has no piece, followed by the comment if there is a new one."""
    flags = _Flag.GUIDELINE_COLORS if is_first else _Flag(0)
    if comment is not None:
        flags |= _Flag.COMMENT
    action = number_text(flags * WIDTH * (HEIGHT + 1) * _ORIENTATIONS * (1 + len(_PICTURES)), 3)
    return action if comment is None else action + comment_text(comment)


def _with_piece(field: Field, action: _Action) -> Field:
    """The field with the action's piece drawn over it. Cells outside the board are left out."""
    if action.piece is None:
        return field
    picture = _PICTURES[action.piece][action.orientation].split("/")
    marks = {(x, y): mark for y, row in enumerate(picture) for x, mark in enumerate(row) if mark != EMPTY}
    anchor_x, anchor_y = next(cell for cell, mark in marks.items() if mark == "@")
    cells = list(field)
    for x, y in marks:
        column = action.position % WIDTH + x - anchor_x
        row = action.position // WIDTH + y - anchor_y
        if 0 <= column < WIDTH and 0 <= row < len(field) // WIDTH - 1:
            cells[row * WIDTH + column] = action.piece
    return "".join(cells)


def _after_lock(field: Field, flags: _Flag) -> Field:
    """The field once full rows have cleared, and it has risen or been mirrored."""
    *rows, garbage = _rows(field)
    rows = [row for row in rows if EMPTY in row]
    if _Flag.RISE in flags:
        rows.append(garbage)
        garbage = _EMPTY_ROW
    if _Flag.MIRROR in flags:
        rows = [row[::-1] for row in rows]
    return "".join([*rows, garbage]).rjust(len(field), EMPTY)[-len(field) :]


def _rows(field: Field) -> list[str]:
    return [field[start : start + WIDTH] for start in range(0, len(field), WIDTH)]


def _stack(field: Field) -> list[str]:
    """The rows from the highest filled cell down to the floor."""
    *rows, _garbage = _rows(field)
    while rows and rows[0] == _EMPTY_ROW:
        del rows[0]
    return rows
