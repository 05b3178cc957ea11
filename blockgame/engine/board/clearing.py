"""Finding what clears after a lock: full rows, or cells of one colour. A chain has several such rounds."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ..rules.pattern import EMPTY
from ..rules.rules import Rules
from ..rules.tables import ColorMatchRules
from .board import Board, Row
from .color_groups import ColorGrid, find_color_groups


@dataclass(frozen=True, slots=True)
class ClearRound:
    """The cells that clear together, at one step of a chain."""

    cleared: dict[int, Row]
    """The cells that clear, by row and then by column."""
    lines: int
    """How many full rows, groups and runs there are."""
    garbage: int
    """How many garbage rows lost their last cell."""
    cells: int = 0
    """How many cells score. Grey cells that only cleared along with a neighbour do not."""
    colors: int = 0
    targets: int = 0
    sizes: dict[int, int] = field(default_factory=dict)
    """How many groups or runs there are of each size."""


def find_round(rules: Rules, board: Board) -> ClearRound | None:
    """What clears by the ordinary rule: full rows, or in a colour game its matches. None if nothing does."""
    if rules.match:
        return _by_color(rules.match, board, _marks_to_match(rules, board))
    if board.full not in board.masks[: len(board.rows)]:
        return None
    rows = {y: board.rows[y] for y in board.full_rows()}
    return ClearRound(rows, len(rows), len(garbage_in(rows.values())), cells=len(rows) * board.width)


def _marks_to_match(rules: Rules, board: Board) -> list[str]:
    """The visible rows as text, in which cells of a kind with `matches = false` look empty."""
    marks = board.marks()[: rules.board.height]
    if not rules.kinds.unmatched:
        return marks
    for y, row in enumerate(board.rows[: len(marks)]):
        hidden = {x for x, block in row.items() if block.kind in rules.kinds.unmatched}
        if hidden:
            marks[y] = "".join(EMPTY if x in hidden else mark for x, mark in enumerate(marks[y]))
    return marks


def _by_color(rules: ColorMatchRules, board: Board, marks: list[str]) -> ClearRound | None:
    grid = ColorGrid(marks, board.width)
    matches = find_color_groups(rules, grid)
    full_rows = board.full_rows() if rules.rows else []
    if not matches.cells and not full_rows:
        return None
    counted = matches.cells | sum(board.full << y * grid.stride for y in full_rows)
    gone = counted | grid.greys_beside(matches.cells)
    cleared = {y: _part_of(board.rows[y], columns) for y, columns in grid.by_row(gone)}
    return ClearRound(
        cleared,
        lines=matches.sizes.total() + len(full_rows),
        garbage=garbage_wholly_in(cleared, board),
        cells=counted.bit_count(),
        colors=matches.colors,
        targets=(gone & grid.targets).bit_count(),
        sizes=dict(+matches.sizes),
    )


def _part_of(row: Row, columns: list[int]) -> Row:
    return {x: row[x] for x in columns}


def garbage_in(rows: Iterable[Row]) -> set[int]:
    """The serial numbers of the garbage rows that have a cell in `rows`."""
    return {block.serial for row in rows for block in row.values() if block.garbage}


def garbage_wholly_in(cleared: dict[int, Row], board: Board) -> int:
    touched = garbage_in(cleared.values())
    if touched:
        for y, row in enumerate(board.rows):
            gone = cleared.get(y, {})
            touched.difference_update(block.serial for x, block in row.items() if x not in gone)
    return len(touched)
