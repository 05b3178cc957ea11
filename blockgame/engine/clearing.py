"""One round of clearing: what goes."""

from dataclasses import dataclass

from .board import Board, Row


@dataclass(frozen=True, slots=True)
class Round:
    cleared: dict[int, Row]
    """The cells that go, by row."""
    lines: int
    garbage: int
    """Garbage rows among them."""


def find_round(board: Board) -> Round | None:
    if board.full not in board.masks[: len(board.rows)]:
        return None
    rows = {y: board.rows[y] for y in board.full_rows()}
    garbage = {block.serial for row in rows.values() for block in row.values() if block.garbage}
    return Round(rows, len(rows), len(garbage))
