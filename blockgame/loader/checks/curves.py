"""Checking that curves and formulas have a value wherever a game will ask for one."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...engine.rules.curve import Curve
from ...engine.rules.formula import Formula, FormulaError, Variables
from ..formulas import explain

_LEVEL_NAMES = ("level", "new_level", "start")
# What the trials of one ruleset may cost, as Formula.cost counts. Past it, they skip levels.
_BUDGET = 400_000
_ALWAYS_TRIED = 256
"""A range that ends below this level is tried in full, whatever it costs."""
# In a longer table or list, a formula is not also tried in every row or at every level.
THOROUGH_ENTRIES = 6


@dataclass(frozen=True)
class Trial:
    """A formula, the levels to try it at, and the values of its other variables."""

    formula: Formula
    levels: range
    others: Variables

    @property
    def cost(self) -> int:
        if self.formula.variables.isdisjoint(_LEVEL_NAMES):
            return 0
        return (1 + self.formula.cost) * len(self.levels)

    def fault_at(self, level: int) -> str | None:
        try:
            value = self.formula.evaluate({**self.others, **dict.fromkeys(_LEVEL_NAMES, level)})
        except FormulaError as error:
            fault = explain(error)
        else:
            if value >= 0:
                return None
            fault = f"it is negative ({float(value):g})"
        if "row" in self.formula.variables:
            return f"at level {level} and row {self.others['row']}, {fault}"
        return f"at level {level}, {fault}"

    def first_fault(self, stride: int) -> str | None:
        """Tries every `stride`th level and the last. A fault is then traced back to where it begins."""
        if not self.cost:
            return self.fault_at(self.levels[0])
        untried = 0
        for index in (*range(0, len(self.levels) - 1, stride), len(self.levels) - 1):
            if self.fault_at(self.levels[index]):
                return next(filter(None, map(self.fault_at, self.levels[untried:])))
            untried = index + 1
        return None


def curve_trials(curve: Curve, levels: range, rows: int) -> Iterator[Trial]:
    starts = [0, *(level for level, _ in curve.entries[1:]), levels.stop]
    for (_, formula), start, stop in zip(curve.entries, starts, starts[1:], strict=False):
        span = range(max(start, levels.start), min(stop, levels.stop))
        if not span:
            continue
        yield Trial(formula, span, {"row": 0})
        if "row" in formula.variables:
            yield Trial(formula, span, {"row": rows - 1})
            if len(curve.entries) <= THOROUGH_ENTRIES:
                yield from (Trial(formula, ends(span), {"row": row}) for row in range(1, rows - 1))


def ends(levels: range) -> range:
    return levels[:: max(1, len(levels) - 1)]


def first_faults(groups: Sequence[Sequence[Trial]]) -> list[str | None]:
    """The first fault in each group. The cheap groups go first, and leave what they do not spend to the others."""
    costs = [sum(trial.cost for trial in trials) for trials in groups]
    faults: list[str | None] = [None] * len(groups)
    budget = _BUDGET
    for done, index in enumerate(sorted(range(len(groups)), key=costs.__getitem__)):
        share = budget // (len(groups) - done)
        stride = max(1, math.ceil(costs[index] / share))
        budget -= min(share, costs[index])
        for trial in groups[index]:
            faults[index] = trial.first_fault(1 if trial.levels.stop <= _ALWAYS_TRIED else stride)
            if faults[index]:
                break
    return faults
