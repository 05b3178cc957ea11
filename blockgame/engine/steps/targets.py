"""Scattering the targets of a colour game: the fixed cells, such as viruses, that are there at the start."""

from itertools import chain

from ..rules.curve import Counters
from ..rules.rules import Rules
from ..rules.shape import Cell, neighbours
from ..state.dice import Dice

_STRAIGHT = ((1, 0), (0, 1))
_SLANTED = ((1, 1), (1, -1))


def scattered(rules: Rules, level: int, counters: Counters, seed: int | str, taken: dict[Cell, str]) -> dict[Cell, str]:
    """Choose targets for the cells that are not `taken`. There are fewer than asked for if more would make a match."""
    match = rules.match
    assert match
    wanted = rules.count_at(match.targets, level, counters)
    rows = rules.count_at(match.target_rows, level, counters) if match.target_rows else rules.board.height // 2
    free = [
        (x, y) for y in range(min(rows, rules.board.height)) for x in range(rules.board.width) if (x, y) not in taken
    ]
    dice = Dice(f"targets {seed}")
    order = [free.pop(dice.below(len(free))) for _ in range(len(free))]
    colors = rules.dealt_colors(level, counters)
    sizes = _GroupSizes() if match.by == "group" else _RunLengths(match.by == "diagonal")
    for cell, mark in taken.items():
        sizes.add(cell, mark.upper())
    targets: dict[Cell, str] = {}
    # The first pass avoids groups that one more cell would clear. On a crowded board, the second allows them.
    for too_many in (match.size - 1, match.size):
        for cell in order:
            if len(targets) == wanted:
                return targets
            if cell in targets:
                continue
            first = len(targets) % len(colors)  # the colours take turns
            for color in colors[first:] + colors[:first]:
                if sizes.size_with(cell, color) < too_many:
                    sizes.add(cell, color)
                    targets[cell] = color.lower()
                    break
    return targets


class _GroupSizes:
    """The groups of touching cells of one colour, kept up to date as cells are added."""

    def __init__(self) -> None:
        self._groups: dict[tuple[Cell, str], list[Cell]] = {}

    def size_with(self, cell: Cell, color: str) -> int:
        return 1 + sum(map(len, self._beside(cell, color)))

    def add(self, cell: Cell, color: str) -> None:
        *smaller, largest = sorted([[], *self._beside(cell, color)], key=len)
        for member in (cell, *chain(*smaller)):
            largest.append(member)
            self._groups[member, color] = largest

    def _beside(self, cell: Cell, color: str) -> list[list[Cell]]:
        groups = (self._groups.get((other, color)) for other in neighbours(cell))
        return list({id(group): group for group in groups if group}.values())


class _RunLengths:
    """The lengths of the straight runs of one colour. Only a run's two ends store it, as only they can be extended."""

    def __init__(self, has_diagonals: bool) -> None:
        directions = _STRAIGHT + _SLANTED if has_diagonals else _STRAIGHT
        self._lengths: dict[Cell, dict[tuple[int, int, str], int]] = {direction: {} for direction in directions}

    def size_with(self, cell: Cell, color: str) -> int:
        x, y = cell
        return 1 + max(
            lengths.get((x - dx, y - dy, color), 0) + lengths.get((x + dx, y + dy, color), 0)
            for (dx, dy), lengths in self._lengths.items()
        )

    def add(self, cell: Cell, color: str) -> None:
        x, y = cell
        for (dx, dy), lengths in self._lengths.items():
            behind = lengths.get((x - dx, y - dy, color), 0)
            ahead = lengths.get((x + dx, y + dy, color), 0)
            for steps in (-behind, ahead):
                lengths[x + dx * steps, y + dy * steps, color] = behind + 1 + ahead
