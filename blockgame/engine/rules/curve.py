"""Values that change with the level, such as gravity, and points that go by the lines cleared."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from operator import itemgetter

from .formula import Formula, FormulaError, Number, Variables

Counters = Mapping[str, Number]
"""The counters that triggers set, by their names in lower case."""


@dataclass(frozen=True)
class Curve:
    """A value that depends on the level, and perhaps on counters: formulas, each with the level from which it applies.

    The first formula also applies below its level.
    """

    entries: tuple[tuple[int, Formula], ...]

    @classmethod
    def flat(cls, value: int | str) -> "Curve":
        return cls(((0, Formula(value)),))

    @property
    def cost(self) -> int:
        """The units of work that evaluating the curve's costliest formula takes."""
        return max(formula.cost for _, formula in self.entries)

    def formula_at(self, level: int) -> Formula:
        return self.entries[max(0, bisect_right(self.entries, level, key=itemgetter(0)) - 1)][1]

    def at(self, level: int, others: Counters) -> Number | None:
        """The value at `level`, or None if it has none there. Counters can take it down to 0, and no further."""
        formula = self.formula_at(level)
        try:
            value = formula.evaluate({**others, "level": level}) if formula.constant is None else formula.constant
        except (FormulaError, KeyError):  # only a draft with errors has unknown names
            return None
        if value >= 0:
            return value
        return None if formula.variables <= {"level", "row"} else 0


@dataclass(frozen=True)
class Points:
    """A list of points for 0 lines, 1 line and so on. Past its end, each line adds as much as the last one did."""

    entries: tuple[Formula, ...]

    @classmethod
    def of(cls, *values: int | str) -> "Points":
        return cls(tuple(Formula(value) for value in values))

    @property
    def cost(self) -> int:
        """The most units of work that `value` takes. Past the end of the list, it evaluates the last two entries."""
        costs = [formula.cost for formula in self.entries]
        return max(*costs, sum(costs[-2:]))

    def value(self, lines: int, variables: Variables) -> Number:
        beyond = lines - (len(self.entries) - 1)
        if beyond <= 0:
            return self.entries[lines].value(variables)
        last = self.entries[-1].value(variables)
        step = last - self.entries[-2].value(variables) if len(self.entries) > 1 else 0
        return last + beyond * max(0, step)
