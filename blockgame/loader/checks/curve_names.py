"""Errors in the names that curves use. Besides the level, a curve may read the counters that triggers set."""

from collections.abc import Iterator

from ...config.problems import KeyPath, quoted
from ...engine.rules.declare import KeyedCurve
from ...engine.rules.formula import Formula
from ...engine.rules.rules import Rules
from ...language import tr
from ..formulas import name_error
from ..layers import Stack


def check_curve_names(stack: Stack, rules: Rules) -> None:
    # A name that looks unknown may be that of a counter which could not be read.
    if not rules.curve_counters or any(path[:1] == ("counters",) for path in stack.doubtful):
        return
    for found in rules.curves:
        for path, formula in entries_of(found):
            if message := _error_in(formula, found, rules):
                stack.error(path, message, layer=stack.origin(found.path)[0])
                break


def entries_of(found: KeyedCurve) -> Iterator[tuple[KeyPath, Formula]]:
    """Each formula of a curve, with the path at which it is written."""
    entries = found.curve.entries
    return (((*found.path, str(level)) if len(entries) > 1 else found.path, formula) for level, formula in entries)


def _error_in(formula: Formula, found: KeyedCurve, rules: Rules) -> str | None:
    for name in sorted(formula.variables.difference(found.built_in, rules.starting_counters)):
        counter = rules.counters_by_variable.get(name)
        if counter is None:
            return name_error(formula, [*found.built_in, *rules.starting_counters], name)
        return tr(
            "a curve cannot read {name}, which has `{key}`; give it `start` instead, and let a trigger set it",
            name=quoted(formula.as_typed(name)),
            key="value" if counter.value else "per",
        )
    return None
