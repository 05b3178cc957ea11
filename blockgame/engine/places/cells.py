"""The values of a place formula's built-in variables, such as `filled` and `color`, as bitboards."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from ..board.board import Board
from ..rules.cell_tables import NO_KIND
from ..rules.rules import Rules
from ..rules.work import CELLS_READ_FOR_ONE_WORK
from .reading import places_by
from .values import Arithmetic, Values, joined, nonzero, ones


class Cells:
    """A board as bitboards. They are cached, so make a new instance after the board has changed."""

    def __init__(self, rules: Rules, board: Board, arithmetic: Arithmetic, last_lock: int) -> None:
        self.board = board
        self._rules = rules
        self._arithmetic = arithmetic
        self._layout = arithmetic.layout
        self._last_lock = last_lock

    @cached_property
    def filled(self) -> int:
        return self._layout.of_rows(self.board.masks[: len(self.board.rows)])

    @cached_property
    def full(self) -> int:
        full = self.board.full
        return self._layout.of_rows(mask if mask == full else 0 for mask in self.board.masks[: len(self.board.rows)])

    @cached_property
    def colors(self) -> Values:
        numbers = {letter: number for number, letter in enumerate(self._rules.color_letters, 1)}
        return joined((numbers.get(mark.upper(), 0), places) for mark, places in self.by("mark").items())

    @cached_property
    def unmatched(self) -> int:
        if not self._rules.kinds.unmatched:
            return 0
        return sum(places for kind, places in self.by("kind").items() if kind in self._rules.kinds.unmatched)

    def by(self, field: str) -> dict[Any, int]:
        """A bitboard for each value of one of `Block`'s fields.

        The budget is charged even for a cached result. Otherwise merely displaying a game could change how it goes.
        """
        self._arithmetic.spend(len(self.board.rows) * self.board.width // CELLS_READ_FOR_ONE_WORK)
        return places_by(self.board, self._layout, field)

    def of_kind(self, kind: str) -> int:
        return self.by("kind").get(kind, 0)

    def of_each_color(self) -> list[int]:
        """A bitboard for each colour, and one for the cells without a colour."""
        return [*self.colors.values(), self.filled & ~nonzero(self.colors)]

    def of_each_piece_color(self) -> list[int]:
        """Like `of_each_color` for a game without `[match]`, where a cell has the colour of its piece."""
        by_color: dict[object, int] = {}
        for name, places in self.by("piece").items():
            piece = self._rules.pieces_by_name.get(name)
            color = piece and piece.color
            by_color[color] = by_color.get(color, 0) | places
        return list(by_color.values())

    def groups(self, seeds: int) -> Iterator[int]:
        """The groups of one colour that contain a cell of `seeds`. A cell with `matches = false` is its own group."""
        for cells in self.of_each_color():
            yield from self._arithmetic.groups(cells & ~self.unmatched, seeds)
        alone = seeds & self.unmatched
        self._arithmetic.count_operations(alone.bit_count())
        while alone:
            yield alone & -alone
            alone &= alone - 1

    def named(self, name: str) -> Values:
        """The values of a name in `variables.OF_PLACE`."""
        match name:
            case "x":
                return joined(self._layout.columns.items())
            case "y":
                return joined(self._layout.rows.items())
            case "filled":
                return ones(self.filled)
            case "plain":
                return ones(self.of_kind(NO_KIND))
            case "color":
                return self.colors
            case "n":
                return joined(self.by("n").items())
            case "full":
                return ones(self.full)
        return ones(self.by("lock").get(self._last_lock, 0) if self._last_lock else 0)
