"""A number for every place, kept as a bitboard for each value that occurs.

Few values occur on a board, so an operation is worked out once for each pair of them and not once for each place.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from operator import add, or_
from typing import Any

from ..rules.formula import FormulaError, Number, bounded
from ..rules.work import MASK_OPERATIONS_FOR_ONE_WORK
from .bitboard import BitLayout

Values = dict[Number, int]
"""A bitboard for each value other than 0 that occurs. None of them is empty, and the dictionary is never changed."""
Spend = Callable[[int], None]
"""A function that charges units of work to a budget. It raises OverBudget when the budget runs out."""
_OPERATIONS_IN_A_SHIFT = 6


def ones(places: int) -> Values:
    return {1: places} if places else {}


def nonzero(values: Values) -> int:
    return reduce(or_, values.values(), 0)


def total(values: Values, places: int) -> Number:
    return sum(value * (where & places).bit_count() for value, where in values.items())


def joined(parts: Iterable[tuple[Number, int]]) -> Values:
    """Collect values from pairs of a number and a bitboard. The bitboards must not overlap."""
    values: Values = {}
    for value, places in parts:
        if value and places:
            values[value] = values.get(value, 0) | places
    return values


def within(values: Values, places: int) -> Iterator[tuple[Number, int]]:
    return ((value, where & places) for value, where in values.items())


class TooManyValues(Exception):
    """An operation would give more different values than `Arithmetic.most_values`."""


class Arithmetic:
    """Arithmetic on `Values`, for a board of one size.

    Each operation first charges its cost to `spend`, so an operation that is over budget never runs.
    """

    def __init__(self, layout: BitLayout, spend: Spend) -> None:
        self.layout = layout
        self.spend = spend
        self.most_values = sys.maxsize

    def count_operations(self, operations: int) -> None:
        self.spend(1 + operations * self.layout.weight // MASK_OPERATIONS_FOR_ONE_WORK)

    def constant(self, value: Number) -> Values:
        return {value: self.layout.everywhere} if value else {}

    def with_zero(self, values: Values) -> list[tuple[Number, int]]:
        """The values with their bitboards, including 0, so that every position is covered."""
        zero = self.layout.everywhere ^ nonzero(values)
        return [*values.items(), (0, zero)] if zero else list(values.items())

    def pairs(self, left: Values, right: Values) -> Iterator[tuple[Number, Number, int]]:
        """Each left value and right value that occur at the same position, with a bitboard of those positions."""
        self.count_operations((len(left) + 1) * (len(right) + 1))
        others = self.with_zero(right)
        return (
            (one, other, both)
            for one, here in self.with_zero(left)
            for other, there in others
            if (both := here & there)
        )

    def map(self, function: Callable[..., Any], values: Values, cost: int = 1) -> Values:
        self.spend(cost * (len(values) + 1))
        return joined((_result(function, value), places) for value, places in self.with_zero(values))

    def combine(self, function: Callable[..., Any], left: Values, right: Values, cost: int = 1) -> Values:
        values: Values = {}
        for one, other, places in self.pairs(left, right):
            self.spend(cost)
            if value := _result(function, one, other):
                values[value] = values.get(value, 0) | places
            if len(values) > self.most_values:
                raise TooManyValues
        return values

    def seen_from(self, values: Values, dx: int, dy: int) -> Values:
        """For each place, the value at an offset from it."""
        self.count_operations(_OPERATIONS_IN_A_SHIFT * len(values))
        return joined((value, self.layout.seen_from(places, dx, dy)) for value, places in values.items())

    def sum_at(self, values: Values, offsets: Iterable[tuple[int, int]]) -> Values:
        """For each place, the sum of the values at some offsets from it."""
        result: Values = {}
        for dx, dy in offsets:
            result = self.combine(add, result, self.seen_from(values, dx, dy))
        return result

    def sum_around(self, values: Values, across: int, up: int) -> Values:
        """For each position, the sum over a box round it. Summing rows, then columns, takes only w + h steps."""
        by_row = self.sum_at(values, ((dx, 0) for dx in range(-across, across + 1)))
        return self.sum_at(by_row, ((0, dy) for dy in range(-up, up + 1)))

    def runs(self, places: int, dx: int, dy: int) -> Values:
        """For each of `places`, the length of the unbroken line of them through it, in steps of (dx, dy)."""
        if not dx and not dy:
            return ones(places)
        seen_from = self.layout.seen_from
        lengths: Values = {}
        length = 1
        starts = places & ~seen_from(places, -dx, -dy)
        while starts:  # of the lines that are at least `length` long
            self.count_operations(_OPERATIONS_IN_A_SHIFT * length)
            longer = starts & seen_from(places, dx * length, dy * length)
            if exact := starts ^ longer:
                lengths[length] = sum(seen_from(exact, -dx * step, -dy * step) for step in range(length))
            starts = longer
            length += 1
        return lengths

    def spread(self, places: int, across: int, up: int) -> int:
        self.count_operations(_OPERATIONS_IN_A_SHIFT * (2 * across + up))
        return self.layout.spread(places, across, up)

    def groups(self, cells: int, seeds: int) -> Iterator[int]:
        """The groups of touching `cells` that contain a cell of `seeds`."""
        seeds &= cells
        while seeds:
            group = 0
            grown = seeds & -seeds
            while grown != group:
                self.count_operations(_OPERATIONS_IN_A_SHIFT)
                group = grown
                grown = self.layout.with_neighbours(group) & cells
            seeds &= ~group
            yield group


def _result(function: Callable[..., Any], *arguments: Number) -> Number:
    """Call `function`. An undefined result, such as that of a division by zero, gives 0."""
    try:
        return bounded(function(*arguments))
    except (FormulaError, ZeroDivisionError):
        return 0
