"""Evaluating a place formula for every position of the board at once.

An inner formula, such as the F in `near(F)`, does not depend on the position of the outer one. So each term is
evaluated once, and nesting adds to the cost without multiplying it.
"""

import math
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Protocol

from ..board.board import Board
from ..rules import variables
from ..rules.cell_tables import BoxRule
from ..rules.editions import CURRENT, Edition
from ..rules.formula import Formula, Number
from ..rules.rules import Rules
from ..rules.shape import Cell, neighbours
from ..rules.sized_cache import SizedCache
from ..rules.work import STEP_BUDGET, Budget, OverBudget
from .bitboard import layout_of
from .boxes import BoxSearch
from .cells import Cells
from .terms import Term, term_of
from .values import Arithmetic, Spend, TooManyValues, Values, joined, nonzero, ones, total, within

_COORDINATES = frozenset("xy")
_MIB = 1024 * 1024
_CACHE_BYTES = 16 * _MIB
_ENTRY_BYTES = 1024
_LARGEST_PATTERN_BYTES = 2 * _MIB
"""A term that reads only `x` and `y` is cached, unless its bitboards take more than this many bytes."""
_PATTERN_DISCOUNT = 10
"""A term that reads only `x` and `y` is cached between frames, so its cost in units of work is divided by this."""


class Surroundings(Protocol):
    """The data that place formulas can read besides the board."""

    @property
    def last_lock(self) -> int: ...

    @property
    def edition(self) -> Edition: ...

    def variable(self, name: str) -> Number:
        """A counter or a variable that is the same in every place; 0 if it has no value."""

    def by_column(self, counter: str) -> Sequence[Number]: ...

    def fused(self, box: str) -> int:
        """How many boxes of this name the last lock fused."""

    def gone(self, term: Term) -> Number: ...

    def went(self) -> Mapping[int, Iterable[int]]:
        """The columns, by row, that the latest round of clearing emptied."""

    def draw(self, one: Number, other: Number) -> int:
        """A random whole number in a range; 0 if the range is empty."""


class Places:
    """Evaluates place formulas on one board. Its methods raise OverBudget.

    Results are cached, so make a new instance after the board or a counter has changed.
    """

    def __init__(self, rules: Rules, board: Board, surroundings: Surroundings, spend: Spend) -> None:
        self._rules = rules
        self._surroundings = surroundings
        self._edition = surroundings.edition
        self.layout = layout_of(board.width, board.ceiling)
        self.arithmetic = Arithmetic(self.layout, spend)
        self.cells = Cells(rules, board, self.arithmetic, surroundings.last_lock)
        self._known: dict[Term, Values] = {}
        self._holding: dict[Term, int] = {}
        self._marked: dict[str, tuple[int, int]] = {}
        self._clearing: dict[str, Callable[[], int]] = {}

    def where(self, formula: Formula) -> int:
        """The places on the board where a formula is not 0."""
        return self._holds(self._fresh_term(formula)) & self.layout.inside

    def values(self, formula: Formula) -> Values:
        return self._values(self._fresh_term(formula))

    def values_at(self, formula: Formula, places: int) -> dict[Cell, Number]:
        parts = self.arithmetic.with_zero(self.values(formula))
        self.arithmetic.spend(len(parts) * self.layout.weight + places.bit_count())
        return {cell: value for value, where in parts for cell in self.layout.cells(where & places)}

    def count(self, formula: Formula) -> Number:
        return self.sum_over(self._fresh_term(formula), self.layout.inside)

    def sum_over(self, term: Term, places: int) -> Number:
        values = self._values(term)
        if self._edition.charges_for_many_values:
            self.arithmetic.spend(len(values) * self.layout.weight)
        return total(values, places)

    def lowest(self, formula: Formula) -> int:
        return self._lowest_row(self.where(formula))

    def cell(self, formula: Formula, x: Number, y: Number) -> Number:
        return self._value_at(self._fresh_term(formula), x, y)

    def _value_at(self, term: Term, x: Number, y: Number) -> Number:
        """A term's value at one position. Outside the board it is 0."""
        column, row = math.floor(x), math.floor(y)
        is_inside = 0 <= column < self.layout.width and 0 <= row < self.layout.height
        return self.sum_over(term, 1 << self.layout.index(column, row)) if is_inside else 0

    def found(self, box: str) -> int:
        if self._rules.boxes_by_variable[box].becomes:
            return self._surroundings.fused(box)
        return self._marks(box)[0]

    def search(self, box: BoxRule) -> BoxSearch:
        allowed = self.where(box.of) if box.of else self.layout.inside
        return BoxSearch(box, [alike & allowed for alike in self._alike(box)], self.cells.board, self.arithmetic)

    def _alike(self, box: BoxRule) -> list[int]:
        """The sets of cells that are alike for the box's `same` key. A box must lie within one of them."""
        if box.same == "piece":
            return [places for piece, places in self.cells.by("piece").items() if piece is not None]
        if box.same == "color":
            by_piece = not self._rules.match and self._edition.boxes_see_piece_colors
            return self.cells.of_each_piece_color() if by_piece else self.cells.of_each_color()
        return [self.cells.filled]

    def clearing(self, formula: Formula, matched: Callable[[], int]) -> int:
        """The cells that `board.clears` clears. Repeat until no cell is added; the set only grows, so this ends."""
        going = 0
        self._clearing = {"matched": matched, "going": lambda: going}
        try:
            while joining := self.where(formula) & self.cells.filled & ~going:
                going |= joining
                # Any counter may be a name for a formula that reads `going`.
                self._forget({"going", *self._rules.counters_by_variable})
        finally:
            self._clearing = {}  # `matched` refers to these places, and a cycle would keep them in memory
        return going

    def _fresh_term(self, formula: Formula) -> Term:
        if variables.RANDOM in formula.variables:  # or two formulas of the same text would get the same numbers
            self._forget({variables.RANDOM})
        return term_of(formula)

    def _forget(self, names: set[str]) -> None:
        self.arithmetic.count_operations(len(self._known) + len(self._holding))
        self._known = {term: values for term, values in self._known.items() if names.isdisjoint(term.names)}
        self._holding = {term: places for term, places in self._holding.items() if names.isdisjoint(term.names)}

    def _holds(self, term: Term) -> int:
        """The positions at which a term is not 0. They are often much quicker to find than the term's values."""
        if term not in self._holding:
            self._holding[term] = self._work_out_where(term)
        return self._holding[term]

    def _work_out_where(self, term: Term) -> int:
        self.arithmetic.count_operations(len(term.parts))
        everywhere = self.layout.everywhere
        match term.operation:
            case "not":
                return everywhere ^ self._holds(term.parts[0])
            case "and":
                places = everywhere
                for part in term.parts:
                    places = places and places & self._holds(part)
                return places
            case "or":
                places = 0
                for part in term.parts:
                    places |= self._holds(part)
                return places
            case "around" if min(inner := self._values(term.parts[2]), default=1) > 0:  # so no sum cancels out
                cells = nonzero(inner)
                return sum(self.arithmetic.spread(cells, *reach) & where for reach, where in self._reaches(term))
            case "name" if named := self._named_formula(term.value):
                return self._holds(named)
        return nonzero(self._values(term))

    def _values(self, term: Term) -> Values:
        if term not in self._known:
            self._known[term] = self._pattern(term) if self._is_pattern(term) else self.work_out(term)
        return self._known[term]

    def _is_pattern(self, term: Term) -> bool:
        """Whether a term is the same on every board of this size."""
        if not term.names or not term.names <= _COORDINATES:
            return False
        return not any(map(self._rules.has_name, term.names))

    def _pattern(self, term: Term) -> Values:
        values, work = _pattern_of(term, self.layout.width, self.layout.height, self._edition)
        if values is None:
            return self.work_out(term)
        self.arithmetic.spend(math.ceil(work / _PATTERN_DISCOUNT))
        return values

    def work_out(self, term: Term) -> Values:
        arithmetic = self.arithmetic
        parts = term.parts
        match term.operation:
            case "number":
                return arithmetic.constant(term.value)
            case "name":
                return self._named(term.value)
            case "not" | "and" | "or":
                return ones(self._holds(term))
            case "apply" if len(parts) == 1:
                return arithmetic.map(term.value, self._values(parts[0]), term.cost)
            case "apply":
                return arithmetic.combine(term.value, self._values(parts[0]), self._values(parts[1]), term.cost)
            case "if":
                holds = self._holds(parts[0])
                return self._chosen([(parts[1], holds), (parts[2], self.layout.everywhere ^ holds)])
            case "pick":
                return self._picked(parts[0], parts[1:])
            case "piece":
                return ones(self.cells.by("piece").get(term.value, 0))
            case "random":
                return joined(self._drawn(*parts))
            case "at":
                return joined(self._at(*parts))
            case "cell":
                positions = arithmetic.pairs(self._values(parts[0]), self._values(parts[1]))
                return joined((self._value_at(parts[2], x, y), where) for x, y, where in positions)
            case "run":
                return joined(self._runs(*parts))
            case "near":
                return arithmetic.sum_at(self._values(parts[0]), neighbours((0, 0)))
            case "around":
                return joined(self._around(term))
            case "in_group":
                values = self._values(parts[0])
                return joined(self._group_sums(values))
        return arithmetic.constant(self._of_whole_board(term))

    def _of_whole_board(self, term: Term) -> Number:
        match term.operation:
            case "found":
                return self.found(term.value)
            case "gone":
                return self._surroundings.gone(term.parts[0])
            case "lowest":
                return self._lowest_row(self._holds(term.parts[0]) & self.layout.inside)
        return self.sum_over(term.parts[0], self.layout.inside)

    def _lowest_row(self, places: int) -> int:
        return self.layout.first(places)[1] if places else self.layout.height

    def _named_formula(self, name: str) -> Term | None:
        counter = self._rules.counters_by_variable.get(name)
        return term_of(counter.value) if counter and counter.value else None

    def _named(self, name: str) -> Values:
        rules = self._rules
        self.arithmetic.spend(1)
        if named := self._named_formula(name):
            return self._values(named)
        if name not in rules.place_names:
            return self.arithmetic.constant(self._surroundings.variable(name))
        if name in rules.counters_by_variable:
            numbers = self._surroundings.by_column(name)
            self.arithmetic.spend(len(numbers))
            return joined((number, self.layout.columns[x] & self.layout.inside) for x, number in enumerate(numbers))
        if kind := rules.kinds.by_variable.get(name):
            return ones(self.cells.of_kind(kind))
        if box := rules.boxes_by_variable.get(name):
            return ones(self.cells.of_kind(box.becomes) if box.becomes else self._marks(name)[1])
        if name in variables.OF_CLEARING:
            return ones(self._clearing[name]() if self._clearing else 0)
        if name in variables.AFTER_A_ROUND:
            return ones(self.layout.of_columns(self._surroundings.went()))
        return self.cells.named(name)

    def _marks(self, box: str) -> tuple[int, int]:
        if box not in self._marked:
            self._marked[box] = self.search(self._rules.boxes_by_variable[box]).marked()
        return self._marked[box]

    def _picked(self, index: Term, choices: Sequence[Term]) -> Values:
        parts = self.arithmetic.with_zero(self._values(index))
        last = len(choices) - 1
        return self._chosen([(choices[max(0, min(last, math.floor(value)))], where) for value, where in parts])

    def _chosen(self, choices: list[tuple[Term, int]]) -> Values:
        """Combine pairs of a term and a bitboard: each term gives the values at its bitboard's positions.

        A term whose bitboard is empty is not evaluated.
        """
        chosen: list[tuple[Number, int]] = []
        for term, places in choices:
            values = self._values(term) if places else {}
            self.arithmetic.count_operations(len(values))
            chosen += within(values, places)
        return joined(chosen)

    def _drawn(self, one: Term, other: Term) -> Iterator[tuple[Number, int]]:
        """The function `random`: each position of the board draws its own number, from the floor up."""
        ranges = list(self.arithmetic.pairs(self._values(one), self._values(other)))
        self.arithmetic.spend(self.layout.inside.bit_count() + len(ranges) * self.layout.weight)
        by_cell = {cell: (low, high) for low, high, where in ranges for cell in self.layout.cells(where)}
        for cell in self.layout.cells(self.layout.inside):
            yield self._surroundings.draw(*by_cell[cell]), 1 << self.layout.index(*cell)

    def _at(self, across: Term, up: Term, inner: Term) -> Iterator[tuple[Number, int]]:
        values = self._values(inner)
        for dx, dy, where in self.arithmetic.pairs(self._values(across), self._values(up)):
            yield from within(self.arithmetic.seen_from(values, math.floor(dx), math.floor(dy)), where)

    def _runs(self, across: Term, up: Term, inner: Term) -> Iterator[tuple[Number, int]]:
        holding = self._holds(inner) & self.layout.inside
        for dx, dy, where in self.arithmetic.pairs(self._values(across), self._values(up)):
            yield from within(self.arithmetic.runs(holding, math.floor(dx), math.floor(dy)), where)

    def _around(self, term: Term) -> Iterator[tuple[Number, int]]:
        values = self._values(term.parts[2])
        for reach, where in self._reaches(term):
            yield from within(self.arithmetic.sum_around(values, *reach), where)

    def _reaches(self, around: Term) -> Iterator[tuple[tuple[int, int], int]]:
        """How many cells `around(w, h, F)` reaches sideways and up, with the positions that have that reach.

        An even width or height is rounded up to the next odd number.
        """
        sides = self.arithmetic.pairs(self._values(around.parts[0]), self._values(around.parts[1]))
        for width, height, where in sides:
            if width >= 1 and height >= 1:
                yield (min(width // 2, self.layout.stride), min(height // 2, self.layout.all_rows)), where

    def _group_sums(self, values: Values) -> Iterator[tuple[Number, int]]:
        for group in self.cells.groups(nonzero(values)):
            self.arithmetic.spend(len(values) * self.layout.weight)
            yield total(values, group), group


class NoGame:
    """Empty `Surroundings`, for a formula that does not read the state of a game."""

    last_lock = 0
    edition = CURRENT

    def variable(self, name: str) -> Number:
        return 0

    def by_column(self, counter: str) -> Sequence[Number]:
        return ()

    def fused(self, box: str) -> int:
        return 0

    def gone(self, term: Term) -> Number:
        return 0

    def went(self) -> Mapping[int, Iterable[int]]:
        return {}

    def draw(self, one: Number, other: Number) -> int:
        return 0


class _EmptyPlaces(Places):
    def _is_pattern(self, term: Term) -> bool:
        return False


def _work_out_pattern(term: Term, width: int, height: int, edition: Edition) -> tuple[Values | None, int]:
    """Evaluate a term that reads only `x` and `y`. Returns its values, and the units of work that they took.

    The values are None if there are too many to cache. If the work exceeds the limit, they are empty, and the caller
    raises OverBudget when it charges that work. Both of these results are cached too.
    """
    most = _PATTERN_DISCOUNT * STEP_BUDGET
    budget = Budget(most)
    surroundings = NoGame()
    surroundings.edition = edition
    places = _EmptyPlaces(Rules(), Board(width, height), surroundings, budget.spend)
    if edition.charges_for_many_values:
        places.arithmetic.most_values = _LARGEST_PATTERN_BYTES // places.layout.bytes
    try:
        values = places.work_out(term)
    except TooManyValues:
        return None, 0
    except OverBudget:
        values = {}
    return values, most - budget.left


def _pattern_size(pattern: tuple[Values | None, int], *_: object) -> int:
    return _ENTRY_BYTES + sum(map(sys.getsizeof, (pattern[0] or {}).values()))


_pattern_of = SizedCache(_work_out_pattern, _CACHE_BYTES, _pattern_size)
