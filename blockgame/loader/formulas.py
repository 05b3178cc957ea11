"""Reading formulas, and the curves and lists of points that are made of them."""

import re
from collections.abc import Collection
from decimal import Decimal

from ..config.budget import spend
from ..config.notation import lookalike_error, number_error
from ..config.problems import Invalid, quoted, read_at, suggestion
from ..config.values import decimal_text, describe, notation_error, read_number
from ..engine.rules.curve import Curve, Points
from ..engine.rules.declare import Key
from ..engine.rules.formula import (
    BOARD_FUNCTIONS,
    COMMON_FUNCTIONS,
    MAX_LENGTH,
    PLACE_FUNCTIONS,
    POWER_COST,
    Formula,
    FormulaError,
    NotArithmetic,
)
from ..engine.rules.tables import MAX_LEVEL
from ..engine.rules.variables import LOOKING_AROUND, READING_THE_BOARD
from ..language import tr

_MAX_POINTS_ENTRIES = 241
_TOKEN_COST = 20
_MOST_VARIABLES_LISTED = 128
"""Room for every built-in variable, and for as many counters as a ruleset may have."""
_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")
_TOKEN = re.compile(r"[\w.]+|[-+*/%<>=]+")
_HAS_INNER_FORMULA = re.compile(rf"(?:{'|'.join([*BOARD_FUNCTIONS, *PLACE_FUNCTIONS])})\s*\(", re.IGNORECASE)
_PLAIN_NUMBER = re.compile(r"[-+]?\d[\d.,]*")
# These are arithmetic, but not what was meant: min(10,000, x) has three arguments, and 50% + x is a remainder.
_MISLEADING = re.compile(r"(?<![\w.])([1-9]\d{0,2},000(?![\d.])|[\d.]+%(?=\s+[-+]))")


def read_formula(value: object, key: Key, *, checks_names: bool = True) -> Formula:
    if isinstance(value, bool) or not isinstance(value, str | int | Decimal):
        example = f"2 * {key.variables[0]}"
        expected = tr(
            'expected a number or a formula such as "{example}", not {value}', example=example, value=describe(value)
        )
        raise Invalid(notation_error(value) or expected)
    text = value.strip().replace("−", "-") if isinstance(value, str) else ""
    # A number in quotes is read as one, so that "007" and "1,5" fare as they do under other keys.
    if not isinstance(value, str) or _PLAIN_NUMBER.fullmatch(text):
        text = decimal_text(read_number(value))
    text = text.translate(_STRAIGHT_QUOTES)
    try:
        formula = _compile(text)
    except NotArithmetic as error:
        raise Invalid(_missing_times(text, key) or number_error(text) or explain(error, _offered(key))) from None
    except FormulaError as error:
        raise Invalid(explain(error, _offered(key))) from None
    if (misleading := _MISLEADING.search(text)) and (message := number_error(misleading[0])):
        raise Invalid(message)
    if checks_names and not key.counters and (message := name_error(formula, key.variables)):
        raise Invalid(message)
    return formula


def _offered(key: Key) -> tuple[str, ...]:
    if not key.counters:
        return key.variables
    return (*sorted(key.variables, reverse=True), *READING_THE_BOARD, *LOOKING_AROUND)


def _compile(text: str) -> Formula:
    """Make a formula, and charge its cost to the loading budget. A formula without variables is evaluated at once."""
    weight = 1 + len(_HAS_INNER_FORMULA.findall(text, 0, MAX_LENGTH)) // 3  # each inner formula is an object of its own
    spend(_TOKEN_COST * weight * len(_TOKEN.findall(text, 0, MAX_LENGTH)))
    try:
        formula = Formula(text)
    except FormulaError:  # it may have failed at the last of many powers
        spend(POWER_COST * text.count("**", 0, MAX_LENGTH))
        raise
    if formula.constant is not None:
        spend(formula.cost)
    return formula


def explain(error: FormulaError, variables: Collection[str] = ()) -> str:
    """The error in the player's language. If it lists functions, those among `variables` are added to the list."""
    supplied = [name.removesuffix("()") for name in variables if name.endswith("()")]
    return tr(error.template, **error.values | {"functions": ", ".join([*COMMON_FUNCTIONS, *supplied])})


def name_error(formula: Formula, known: Collection[str], unknown: str = "") -> str | None:
    """An error message if the formula uses a name that is not in `known`. A caller may pass that name as `unknown`."""
    for name in [unknown] if unknown else sorted(formula.variables.difference(known)):
        advice = suggestion(name, known, at_most=_MOST_VARIABLES_LISTED)
        return tr("the formula cannot use {name} here; {advice}", name=quoted(formula.as_typed(name)), advice=advice)
    return None


def _missing_times(text: str, key: Key) -> str | None:
    """An error message for a product without its sign, such as "2level", or None."""
    for number, word in re.findall(r"(?<![\w.])([\d.]+)([a-z_]+)", text.lower()):
        if word in key.variables:
            return tr('a product needs its sign; write "{number} * {word}"', number=number, word=word)
    return None


def read_amount(value: object, key: Key) -> Formula:
    formula = read_formula(value, key)
    if formula.constant is not None and formula.constant < 0:
        raise Invalid(tr("{value} is negative; write 0 or more", value=describe(value)))
    return formula


def _read_entry(value: object, key: Key) -> Formula:
    """Read one formula of a curve. It may name counters, so `checks/curve_names.py` checks its names after merging."""
    formula = read_formula(value, key, checks_names=False)
    for function in sorted(name for name in formula.variables if name.endswith("()")):
        raise Invalid(name_error(formula, key.variables, function) or "")
    return formula


def read_curve(value: object, key: Key) -> Curve:
    if isinstance(value, list):
        return _read_listed_curve(value, key)
    if not isinstance(value, dict):
        return Curve(((0, _read_entry(value, key)),))
    if not value:
        raise Invalid(tr("the table is empty; give a value for at least one level, like { 1 = 60 }"))
    entries: dict[int, Formula] = {}
    for name, entry in value.items():
        if not re.fullmatch(r"[0-9]{1,9}", name.strip()) or int(name) > MAX_LEVEL:
            raise Invalid(
                lookalike_error(name)
                or tr("a curve's keys are levels, from 0 to the limit of {limit}", limit=MAX_LEVEL),
                name,
            )
        if int(name) in entries:
            raise Invalid(tr("level {name} is given twice; keep one", name=int(name)), name)
        entries[int(name)] = read_at(name, _read_entry, entry, key)
    if len(entries) == 1:  # a single entry applies at every level
        (only,) = entries.values()
        return Curve(((0, only),))
    return Curve(tuple(sorted(entries.items())))


def _read_listed_curve(items: list[object], key: Key) -> Curve:
    if not 1 <= len(items) <= MAX_LEVEL + 1:
        raise Invalid(tr("list the values for level 0, level 1 and so on: 1 to {limit} entries", limit=MAX_LEVEL + 1))
    return Curve(tuple((level, read_at(level, _read_entry, item, key)) for level, item in enumerate(items)))


def read_points(value: object, key: Key) -> Points:
    if not isinstance(value, list):
        return Points((read_amount(value, key),))
    if not 1 <= len(value) <= _MAX_POINTS_ENTRIES:
        raise Invalid(
            tr("list the points for 0 lines, 1 line and so on: 1 to {limit} entries", limit=_MAX_POINTS_ENTRIES)
        )
    return Points(tuple(read_at(index, read_amount, entry, key) for index, entry in enumerate(value)))
