"""Checking that curves and formulas have a value wherever a game will ask for one."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...config.budget import OverLoadBudget, spend
from ...config.problems import KeyPath
from ...engine.rules.curve import Counters, Curve
from ...engine.rules.formula import Formula, FormulaError, Variables
from ...language import tr
from ..formulas import explain

_LEVEL_NAMES = ("level", "new_level", "start")
_MOST_WORK = 400_000
"""The most units of work to spend on trying one ruleset's formulas. If that is too little, levels are skipped."""
_LOW_LEVELS = 256
"""Ranges of levels that end below this have priority: if the budget allows, every level in them is tried."""
# In a longer table or list, a formula is not also tried in every row or at every level.
THOROUGH_ENTRIES = 6


@dataclass(frozen=True)
class FormulaTrial:
    """A formula, the levels to try it at, and the values of its other variables."""

    formula: Formula
    levels: range
    others: Variables

    @property
    def cost(self) -> int:
        if self.formula.variables.isdisjoint(_LEVEL_NAMES):
            return 0
        return (1 + self.formula.cost) * len(self.levels)

    def error_at(self, level: int) -> str | None:
        spend(1 + self.formula.cost)
        try:
            value = self.formula.evaluate({**dict.fromkeys(_LEVEL_NAMES, level), **self.others, "level": level})
        except FormulaError as error:
            message = explain(error)
        else:
            if value >= 0:
                return None
            message = tr("it is negative ({value})", value=f"{float(value):g}")
        if "row" in self.formula.variables:
            return tr("at level {level} and row {row}, {cause}", level=level, row=self.others["row"], cause=message)
        return tr("at level {level}, {cause}", level=level, cause=message)

    def first_error(self, stride: int) -> str | None:
        """Try every `stride`th level and the last. If one fails, find the first failing level by bisection."""
        if not self.cost:
            return self.error_at(self.levels[0])
        untried = 0
        for index in (*range(0, len(self.levels) - 1, stride), len(self.levels) - 1):
            if self.error_at(self.levels[index]):
                first = bisect_left(self.levels, True, untried, index, key=lambda level: bool(self.error_at(level)))
                return self.error_at(self.levels[first])
            untried = index + 1
        return None


def curve_trials(curve: Curve, levels: range, rows: int, counters: Counters) -> Iterator[FormulaTrial]:
    starts = [0, *(level for level, _ in curve.entries[1:]), levels.stop]
    for (_, formula), start, stop in zip(curve.entries, starts, starts[1:], strict=False):
        span = range(max(start, levels.start), min(stop, levels.stop))
        if not span:
            continue
        yield FormulaTrial(formula, span, {**counters, "row": 0})
        if "row" in formula.variables:
            yield FormulaTrial(formula, span, {**counters, "row": rows - 1})
            if len(curve.entries) <= THOROUGH_ENTRIES:
                yield from (FormulaTrial(formula, ends(span), {**counters, "row": row}) for row in range(1, rows - 1))


def ends(levels: range) -> range:
    return levels[:: max(1, len(levels) - 1)]


def first_errors(groups: Mapping[KeyPath, Sequence[FormulaTrial]], spare: int) -> dict[KeyPath, str]:
    """The first error in each key's trials, found with about `spare` units of work.

    The cheapest keys are tried first. Whatever they leave of their share goes to the other keys.
    """
    low_cost = sum(trial.cost for trials in groups.values() for trial in trials if trial.levels.stop <= _LOW_LEVELS)
    in_full_below = _LOW_LEVELS if low_cost <= spare else 0
    left = min(_MOST_WORK, spare - low_cost if in_full_below else spare)
    costs = {
        path: sum(trial.cost for trial in trials if trial.levels.stop > in_full_below)
        for path, trials in groups.items()
    }
    errors = {}
    for done, path in enumerate(sorted(groups, key=costs.__getitem__)):
        share = left // (len(groups) - done)
        stride = max(1, math.ceil(costs[path] / max(1, share)))
        left -= min(share, costs[path])
        try:
            found = (trial.first_error(1 if trial.levels.stop <= in_full_below else stride) for trial in groups[path])
            if error := next(filter(None, found), None):
                errors[path] = error
        except OverLoadBudget:
            raise OverLoadBudget(path) from None
    return errors
