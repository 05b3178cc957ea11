"""Quick tests that a position cannot be won. They may miss a lost position, but never reject a winnable one."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import Protocol

from ..engine.board.board import Board
from ..engine.game import Game
from ..engine.movement.placements import Placement
from ..engine.rules.piece import Piece
from ..engine.rules.rules import Rules
from ..engine.steps.game_over import counted_goals

_MOST_TILED_ROWS = 6
_MOST_TILED_CELLS = 60
_MOST_TILED_PIECES = 12
"""The limits of the tiling test. Beyond them, it could take longer than the search that it saves."""


class Bound(Protocol):
    def allows(self, rows: list[int], lines: int, pieces: Sequence[Piece], count: int, /) -> bool:
        """Whether at most `count` of `pieces` might win on these row masks, with `lines` cleared before them."""


class NoBound:
    def allows(self, *_: object) -> bool:
        return True


class LinesBound:
    """The bound for a goal in lines: the fullest rows must not lack more cells than the pieces have."""

    def __init__(self, width: int, goal: int) -> None:
        self._width = width
        self._goal = goal

    def allows(self, rows: list[int], lines: int, pieces: Sequence[Piece], count: int) -> bool:
        wanted = self._goal - lines
        gaps = sorted(self._width - row.bit_count() for row in rows)[:wanted]
        lacking = sum(gaps) + (wanted - len(gaps)) * self._width
        return lacking <= _most_cells(pieces, count)


class PerfectClearBound:
    """The bound for a perfect clear: some of the pieces must tile the empty cells, ignoring order and reach."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._tilings: dict[tuple[int, int, tuple[str, ...], int], bool] = {}
        self._pieces: dict[str, Piece] = {}
        self._covers = cache(self._find_covers)

    def allows(self, rows: list[int], lines: int, pieces: Sequence[Piece], count: int) -> bool:
        # An empty row under others need never be cleared, so it is left out.
        rows = [row for row in rows if row]
        filled = sum(row.bit_count() for row in rows)
        highest = (filled + _most_cells(pieces, count)) // self._width
        self._pieces.update((piece.name, piece) for piece in pieces)
        names = tuple(sorted(piece.name for piece in pieces))
        return any(self._can_fill(rows, height, names, count) for height in range(len(rows), highest + 1))

    def _can_fill(self, rows: list[int], height: int, names: tuple[str, ...], count: int) -> bool:
        cells = height * self._width
        if height > _MOST_TILED_ROWS or cells > _MOST_TILED_CELLS or count > _MOST_TILED_PIECES:
            return True
        empty = (1 << cells) - 1
        for y, row in enumerate(rows):
            empty ^= _as_column_bits(row, height) << y
        return self._tiles(empty, height, names, count)

    def _tiles(self, empty: int, height: int, names: tuple[str, ...], count: int) -> bool:
        """Whether at most `count` of the named pieces can tile `empty` exactly.

        Cell (x, y) is bit x * height + y, so the first empty cell is at the left, where dead ends show soonest.
        """
        if not empty or not count:
            return not empty
        key = empty, height, names, count
        if key not in self._tilings:
            first = (empty & -empty).bit_length() - 1
            self._tilings[key] = any(
                self._tiles(empty ^ cover, height, names[:index] + names[index + 1 :], count - 1)
                for index, name in enumerate(names)
                if names.index(name) == index
                for cover in self._covers(name, height)[first]
                if cover & empty == cover
            )
        return self._tilings[key]

    def _find_covers(self, name: str, height: int) -> list[list[int]]:
        """Every set of cells that a piece can cover, by its first cell. Earlier clears can split a piece's rows."""
        covers: list[list[int]] = [[] for _ in range(height * self._width)]
        for masks in dict.fromkeys(shape.masks for shape in self._pieces[name].states):
            for ys in combinations(range(height), len(masks)):
                at_left = sum(_as_column_bits(mask, height) << y for mask, y in zip(masks, ys, strict=True))
                for x in range(self._width - max(masks).bit_length() + 1):
                    cover = at_left << x * height
                    covers[(cover & -cover).bit_length() - 1].append(cover)
        return covers


def bound_for(game: Game) -> Bound:
    rules = game.current_rules
    if not _only_pieces_change_the_board(game) or _has_other_ways_to_win(game):
        return NoBound()
    if rules.goal.lines:
        return LinesBound(rules.board.width, rules.goal.lines)
    is_solid = all(all(shape.masks) for piece in rules.pieces for shape in piece.states)
    has_empty_row = not all(game.board.rows)
    if rules.goal.perfect_clears and is_solid and not has_empty_row:
        return PerfectClearBound(rules.board.width)
    return NoBound()


def rows_with(board: Board, placement: Placement) -> list[int]:
    """The row masks with a piece added, and nothing cleared yet."""
    rows = board.masks[: max(len(board.rows), placement.y + placement.shape.height)]
    for y, mask in enumerate(placement.shape.masks, placement.y):
        rows[y] |= mask << placement.x
    return rows


def has_winning_trigger(rules: Rules) -> bool:
    return any(trigger.end == "win" for trigger in rules.triggers.values())


def _only_pieces_change_the_board(game: Game) -> bool:
    rules = game.current_rules
    if game.rules.sees_board:  # then other cells than those of full rows may go, and triggers may edit
        return False
    if rules.match or rules.collapse != "rows" or rules.garbage_rows or game.state.garbage_queue.pending:
        return False
    return not any(trigger.board_actions for trigger in rules.triggers.values())


def _has_other_ways_to_win(game: Game) -> bool:
    rules = game.current_rules
    return len(counted_goals(rules.goal, game.progress)) > 1 or bool(rules.goal.seconds) or has_winning_trigger(rules)


def _most_cells(pieces: Sequence[Piece], count: int) -> int:
    sizes = sorted((_largest_state(piece) for piece in pieces), reverse=True)
    return sum(sizes[:count])


def _largest_state(piece: Piece) -> int:
    return max(len(shape.cells) for shape in piece.states)


@lru_cache(maxsize=4096)
def _as_column_bits(row: int, height: int) -> int:
    return sum(1 << x * height for x in range(row.bit_length()) if row >> x & 1)
