"""Checking that curves and formulas have a value wherever a game will ask for one."""

import ast
import math
from collections.abc import Iterable, Sequence

from ..engine.curve import Curve
from ..engine.formula import FUNCTIONS, MAX_VALUE, Formula, FormulaError, Variables, parse

_LEVEL_NAMES = ("level", "new_level", "start")
# Up to this many levels are all tried exactly; of more, those that floats find suspect.
_EXACT_LEVELS = 256
# In a longer table or list, each formula is tried only at the ends of its range.
_THOROUGH_ENTRIES = 6


def curve_fault(curve: Curve, levels: range, rows: int) -> str | None:
    starts = [0, *(level for level, _ in curve.entries[1:]), levels.stop]
    for (_, formula), start, stop in zip(curve.entries, starts, starts[1:], strict=False):
        span = range(max(start, levels.start), min(stop, levels.stop))
        if not span:
            continue
        samples = [(level, row) for row in _rows(formula, rows) for level in _levels(formula, span, {"row": row})]
        if "row" in formula.variables and len(curve.entries) <= _THOROUGH_ENTRIES:
            samples += [(level, row) for level in (span[0], span[-1]) for row in range(rows)]
        for level, row in sorted(samples):
            if fault := _fault(formula, level, {"row": row}):
                where = f"at level {level}" + f" and row {row}" * ("row" in formula.variables)
                return f"{where}, {fault}; keep it at 0 or more, with max(…) or a lower levels.max"
    return None


def formulas_fault(formulas: Sequence[tuple[Formula, Variables]], levels: range) -> str | None:
    """Each formula is tried with its own values for the variables other than the level."""
    for formula, others in formulas:
        thorough = len(formulas) <= _THOROUGH_ENTRIES
        for level in _levels(formula, levels, others) if thorough else (levels[0], levels[-1]):
            if fault := _fault(formula, level, others):
                return f"at level {level}, {fault}; keep it at 0 or more"
    return None


def _fault(formula: Formula, level: int, others: Variables) -> str | None:
    try:
        value = formula.evaluate({**others, **dict.fromkeys(_LEVEL_NAMES, level)})
    except FormulaError as error:
        return str(error)
    return f"it is negative ({float(value):g})" if value < 0 else None


def _rows(formula: Formula, rows: int) -> Iterable[int]:
    return (0, rows - 1) if "row" in formula.variables else (0,)


def _levels(formula: Formula, levels: range, others: Variables) -> Iterable[int]:
    if formula.variables.isdisjoint(_LEVEL_NAMES):
        return levels[:1]
    if len(levels) <= _EXACT_LEVELS:
        return levels
    return sorted({levels[0], *_suspect_levels(formula, levels, others), levels[-1]})


def _suspect_levels(formula: Formula, levels: range, others: Variables) -> list[int]:
    """Exact fractions would take many seconds over 10,000 levels; compiled floats take milliseconds."""
    # Formula has already refused all but arithmetic, and floats cannot grow without bound as integers can.
    tree = parse(f"lambda {', '.join(_LEVEL_NAMES)}: ({formula.text}\n)")
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, int):
            node.value = float(node.value)
    names = FUNCTIONS | {"sqrt": math.sqrt, "floor": lambda value: value // 1.0, "ceil": lambda value: -(-value // 1.0)}
    variables = {name: float(value) for name, value in others.items()}
    roughly = eval(compile(tree, "formula", "eval"), {"__builtins__": {}, **names, **variables})
    suspects, peak = [], (0.0, levels[0])
    for level in levels:
        try:
            value = roughly(*[float(level)] * len(_LEVEL_NAMES))
            if not 0 <= value <= MAX_VALUE:
                suspects.append(level)
            peak = max(peak, (value, level))
        except (ArithmeticError, ValueError, TypeError):
            suspects.append(level)
    # Rounding can turn a division by zero into a merely large value.
    return [*suspects[:_EXACT_LEVELS], peak[1]]
