"""Scattering the fixed cells that a colour game starts with."""

from ..rules.rules import Rules
from ..rules.shape import Cell, neighbours
from ..rules.tables import ColorMatchRules
from ..state.dice import Dice

_STRAIGHT = ((1, 0), (0, 1))
_SLANTED = ((1, 1), (1, -1))


def scattered(rules: Rules, level: int, seed: int, taken: dict[Cell, str]) -> dict[Cell, str]:
    """Targets, as small letters, among the `taken` cells. There are fewer than asked for if no more fit unmatched."""
    match = rules.match
    assert match
    wanted = rules.count_at(match.targets, level)
    rows = rules.count_at(match.target_rows, level) if match.target_rows else rules.board.height // 2
    free = [
        (x, y) for y in range(min(rows, rules.board.height)) for x in range(rules.board.width) if (x, y) not in taken
    ]
    dice = Dice(f"targets {seed}")
    order = [free.pop(dice.below(len(free))) for _ in range(len(free))]
    colors = rules.dealt_colors(level)
    board = {cell: mark.upper() for cell, mark in taken.items()}
    targets: dict[Cell, str] = {}
    # First none that one more cell would clear; then, if the board is crowded, any that is not yet a match.
    for too_many in (match.size - 1, match.size):
        for cell in order:
            if len(targets) == wanted or cell in board:
                continue
            first = len(targets) % len(colors)  # the colours take turns
            for color in colors[first:] + colors[:first]:
                if _size_with(match, board, cell, color) < too_many:
                    board[cell] = color
                    targets[cell] = color.lower()
                    break
    return targets


def _size_with(rules: ColorMatchRules, board: dict[Cell, str], cell: Cell, color: str) -> int:
    """Of the largest group or run that the cell would be in."""
    if rules.by == "group":
        group = [cell]
        for member in group:
            group += [other for other in neighbours(member) if board.get(other) == color and other not in group]
            if len(group) >= rules.size:
                break
        return len(group)
    directions = _STRAIGHT + _SLANTED if rules.by == "diagonal" else _STRAIGHT
    return max(1 + _run(board, cell, color, dx, dy) + _run(board, cell, color, -dx, -dy) for dx, dy in directions)


def _run(board: dict[Cell, str], cell: Cell, color: str, dx: int, dy: int) -> int:
    length = 0
    while board.get((cell[0] + (length + 1) * dx, cell[1] + (length + 1) * dy)) == color:
        length += 1
    return length
