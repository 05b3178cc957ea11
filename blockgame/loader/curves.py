"""Checking that curves and formulas have a value wherever a game will ask for one."""

import ast
import math
from collections.abc import Iterator

from ..engine.curve import Curve
from ..engine.formula import FUNCTIONS, MAX_VALUE, Formula, FormulaError, Variables, parse

# Up to this many levels are all tried exactly; of more, only those that floating point finds suspect.
_EXACT_LEVELS = 40


def formula_fault(formula: Formula, variables: Variables) -> str | None:
    try:
        value = formula.evaluate(variables)
    except FormulaError as error:
        return str(error)
    return f"it is negative ({float(value):g})" if value < 0 else None


def curve_fault(curve: Curve, levels: range, rows: int) -> str | None:
    """What is wrong at the first level that has a fault."""
    starts = [0, *(level for level, _ in curve.entries[1:]), levels.stop]
    for (_, formula), start, stop in zip(curve.entries, starts, starts[1:], strict=False):
        span = range(max(start, levels.start), min(stop, levels.stop))
        for level, row in _samples(formula, span, rows, thorough=len(curve.entries) <= _EXACT_LEVELS):
            if fault := formula_fault(formula, {"level": level, "row": row}):
                where = f"at level {level}" + (f" and row {row}" if "row" in formula.variables else "")
                return f"{where}, {fault}; keep it at 0 or more, with max(…) or a lower levels.max"
    return None


def _samples(formula: Formula, levels: range, rows: int, *, thorough: bool) -> Iterator[tuple[int, int]]:
    if not levels:
        return
    if "row" in formula.variables and thorough:
        yield from ((levels[0], row) for row in range(rows))
    if "level" not in formula.variables:
        yield levels[0], 0
    elif len(levels) <= _EXACT_LEVELS:
        yield from ((level, 0) for level in levels)
    else:
        yield from ((level, 0) for level in (levels[0], *_suspect_levels(formula, levels), levels[-1]))


def _suspect_levels(formula: Formula, levels: range) -> list[int]:
    """Exact fractions would take many seconds over 10,000 levels; compiled floats take milliseconds."""
    # Formula has already refused all but arithmetic, and floats cannot grow without bound as integers can.
    tree = parse(f"lambda level: ({formula.text}\n)")
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, int):
            node.value = float(node.value)
    names = FUNCTIONS | {"sqrt": math.sqrt, "floor": lambda value: value // 1.0, "ceil": lambda value: -(-value // 1.0)}
    roughly = eval(compile(tree, "formula", "eval"), {"__builtins__": {}, "row": 0.0, **names})
    suspects, peak = [], (0.0, levels[0])
    for level in levels:
        try:
            value = roughly(float(level))
            if not 0 <= value <= MAX_VALUE:
                suspects.append(level)
            peak = max(peak, (value, level))
        except (ArithmeticError, ValueError, TypeError):
            suspects.append(level)
    # Rounding can turn a division by zero into a merely large value.
    return sorted({*suspects[:_EXACT_LEVELS], peak[1]})
