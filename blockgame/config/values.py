"""Readers of single values. Each takes what TOML gave, and returns the value meant or raises Invalid."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from ..engine.curve import Curve, Points
from ..engine.formula import MAX_VALUE, Formula, FormulaError, exact, read_decimal
from ..engine.keys import Key
from ..engine.sections import MAX_LEVEL
from ..engine.shape import Cell
from .locate import fold
from .problems import Invalid, quoted, suggestion

MAX_OFFSET = 32
_MAX_POINTS_ENTRIES = 241


def describe(value: object) -> str:
    """A value as its author would recognise it."""
    match value:
        case bool():
            return str(value).lower()
        case str():
            return quoted(value)
        case int() if value.bit_length() > 128:
            return "this number"
        case Decimal() if not value.is_finite():
            return "nan" if value.is_nan() else "infinity"
        case int() | Decimal() | float():
            return str(value)
        case list():
            return "a list"
        case dict():
            return "a table"
    return "null" if value is None else "a date or time"


def read_number(value: object, low: float | None = None, high: float | None = None) -> Fraction:
    written = value
    if isinstance(value, str | float):
        text = str(value).strip().replace("−", "-")
        if re.fullmatch(r"[-+]?[\d.]+,[\d.,]+", text):
            raise Invalid(f"{quoted(text)} is ambiguous; write it with a decimal point and no commas")
        if ratio := re.fullmatch(r"(\d{1,15}) */ *([1-9]\d{0,14})", text):
            value = Fraction(int(ratio[1]), int(ratio[2]))
        else:
            value = read_decimal(text)
    is_nan = isinstance(value, Decimal) and value.is_nan()
    if isinstance(value, bool) or not isinstance(value, int | Decimal | Fraction) or is_nan:
        raise Invalid(f"expected a number, not {describe(written)}")
    if low is not None and high is not None and not Fraction(str(low)) <= value <= Fraction(str(high)):
        size = "small" if value < Fraction(str(low)) else "large"
        raise Invalid(f"{describe(written)} is too {size}; write a number within the limits of {low} to {high}")
    if high is None and not -MAX_VALUE <= value <= MAX_VALUE:
        raise Invalid(f"{describe(written)} is past the limit of ±10^15")
    return Fraction(exact(value) if isinstance(value, Decimal) and value.adjusted() < 15 else value)


def read_whole(value: object, low: float | None = None, high: float | None = None) -> int:
    if type(value) is int and low is not None and high is not None and low <= value <= high:
        return value
    number = read_number(value, low, high)
    if number.denominator != 1:
        raise Invalid(f"expected a whole number, not {describe(value)}")
    return number.numerator


def read_flag(value: object) -> bool:
    if isinstance(value, str) and fold(value) in ("true", "false"):
        return fold(value) == "true"
    if not isinstance(value, bool):
        raise Invalid(f"expected true or false, not {describe(value)}")
    return value


def read_text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | Decimal) or describe(value) == "this number":
        raise Invalid(f"expected text in quotes, not {describe(value)}")
    return str(value)


def read_word(value: object, words: Sequence[str]) -> str:
    for word in words:
        if isinstance(value, str) and fold(value) == fold(word):
            return word
    advice = suggestion(value if isinstance(value, str) else "", words)
    raise Invalid(f"{describe(value)} is not one of the choices; {advice}")


def read_names(value: object) -> tuple[str, ...]:
    return tuple(map(read_text, value if isinstance(value, list) else [value]))


def read_choice(value: object) -> bool | tuple[str, ...]:
    is_flag = isinstance(value, bool) or (isinstance(value, str) and fold(value) in ("true", "false"))
    return read_flag(value) if is_flag else read_names(value)


def read_pair(value: object) -> tuple[object, object]:
    if not isinstance(value, list) or len(value) != 2:
        raise Invalid(f"expected two numbers, [x, y], not {describe(value)}")
    return value[0], value[1]


def read_offset(value: object, limit: int = MAX_OFFSET) -> Cell:
    x, y = read_pair(value)
    return read_whole(x, -limit, limit), read_whole(y, -limit, limit)


def read_formula(value: object, key: Key) -> Formula:
    if isinstance(value, bool) or not isinstance(value, str | int | Decimal):
        raise Invalid(f'expected a number or a formula such as "2 * {key.variables[0]}", not {describe(value)}')
    text = str(value).strip().replace("−", "-") if isinstance(value, str) else ""
    try:
        # A number in quotes is read as one, so that "007" and "1,5" fare as they do under other keys.
        plain = not isinstance(value, str) or re.fullmatch(r"[-+]?\d[\d.,]*", text)
        formula = Formula(decimal_text(read_number(value)) if plain else text)
    except FormulaError as error:
        raise Invalid(str(error)) from None
    for name in sorted(formula.variables.difference(key.variables)):
        raise Invalid(f"the formula cannot use {quoted(name)} here; {suggestion(name, key.variables)}")
    return formula


def read_amount(value: object, key: Key) -> Formula:
    formula = read_formula(value, key)
    if formula.constant is not None and formula.constant < 0:
        raise Invalid(f"{describe(value)} is negative; write 0 or more")
    return formula


def read_curve(value: object, key: Key) -> Curve:
    if not isinstance(value, dict):
        return Curve(((0, read_formula(value, key)),))
    if not value:
        raise Invalid("the table is empty; give a value for at least one level, like { 1 = 60 }")
    entries: dict[int, Formula] = {}
    for name, entry in value.items():
        if not re.fullmatch(r"[0-9]{1,9}", name.strip()) or int(name) > MAX_LEVEL:
            raise Invalid(f"a curve's keys are levels, from 0 to the limit of {MAX_LEVEL}", name)
        if int(name) in entries:
            raise Invalid(f"level {int(name)} is given twice; keep one", name)
        try:
            entries[int(name)] = read_formula(entry, key)
        except Invalid as error:
            raise Invalid(str(error), name) from None
    ordered = sorted(entries.items())
    return Curve(((0, ordered[0][1]),) if len(ordered) == 1 else tuple(ordered))


def read_points(value: object, key: Key) -> Points:
    if not isinstance(value, list):
        return Points((read_amount(value, key),))
    if not 1 <= len(value) <= _MAX_POINTS_ENTRIES:
        raise Invalid(f"list the points for 0 lines, 1 line and so on: 1 to {_MAX_POINTS_ENTRIES} entries")
    entries = []
    for index, entry in enumerate(value):
        try:
            entries.append(read_amount(entry, key))
        except Invalid as error:
            raise Invalid(str(error), index) from None
    return Points(tuple(entries))


def decimal_text(number: Fraction) -> str:
    """A number in decimals if they end, else as a ratio."""
    if 10**40 % number.denominator:
        return str(number)
    whole, rest = divmod(abs(number.numerator) * 10**40 // number.denominator, 10**40)
    return "-" * (number < 0) + f"{whole}.{rest:040}".rstrip("0").rstrip(".")
