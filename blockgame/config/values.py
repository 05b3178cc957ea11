"""Readers of single values. Each takes what TOML gave, and returns the value meant or raises Invalid."""

import re
from collections.abc import Sequence
from datetime import time
from decimal import Decimal
from fractions import Fraction

from ..engine.rules.formula import MAX_VALUE, exact, read_decimal
from ..language import tr
from .locate import fold
from .notation import lookalike_error, number_error
from .problems import Invalid, quoted, suggestion

_DECIMAL_PLACES = 40


def describe(value: object) -> str:
    """A value in words for an error message, as its author would recognise it."""
    match value:
        case bool():
            return str(value).lower()
        case str():
            return quoted(value)
        case int() if _is_huge(value):
            return tr("this number")
        case Decimal() if not value.is_finite():
            return "nan" if value.is_nan() else tr("infinity")
        case int() | Decimal() | float():
            return str(value)
        case list():
            return tr("a list")
        case dict():
            return tr("a table")
    return "null" if value is None else tr("a date or time")


def _is_huge(value: object) -> bool:
    """Whether the value is a whole number that is too long to quote."""
    return isinstance(value, int) and value.bit_length() > 128


def notation_error(value: object) -> str | None:
    """An error message for a value that was meant as a number, such as "2 min" or 02:00; or None."""
    if isinstance(value, time):  # TOML reads 02:00 as two o'clock
        return number_error(value.isoformat().removesuffix(":00"))
    return number_error(value.strip()) if isinstance(value, str) else None


def read_number(value: object, low: float | None = None, high: float | None = None) -> Fraction:
    written = value
    if isinstance(value, str | float):
        text = str(value).strip().replace("−", "-")
        if ratio := re.fullmatch(r"(\d{1,15}) */ *([1-9]\d{0,14})", text):
            value = Fraction(int(ratio[1]), int(ratio[2]))
        else:
            value = read_decimal(text)
    is_nan = isinstance(value, Decimal) and value.is_nan()
    if isinstance(value, bool) or not isinstance(value, int | Decimal | Fraction) or is_nan:
        raise Invalid(notation_error(written) or tr("expected a number, not {written}", written=describe(written)))
    if low is not None and high is not None and not _as_written(low) <= value <= _as_written(high):
        size = tr("too small") if value < _as_written(low) else tr("too large")
        raise Invalid(
            tr(
                "{written} is {size}; write a number within the limits of {low} to {high}",
                written=describe(written),
                size=size,
                low=low,
                high=high,
            )
        )
    if high is None and not -MAX_VALUE <= value <= MAX_VALUE:
        raise Invalid(tr("{written} is past the limit of ±10^15", written=describe(written)))
    return Fraction(exact(value) if isinstance(value, Decimal) and value.adjusted() < 15 else value)


def _as_written(limit: float) -> int | Fraction:
    """A declared limit such as 0.001 as exactly that, and not as the nearest float."""
    return limit if isinstance(limit, int) else Fraction(str(limit))


def read_whole(value: object, low: float | None = None, high: float | None = None) -> int:
    if type(value) is int and low is not None and high is not None and low <= value <= high:
        return value
    number = read_number(value, low, high)
    if number.denominator != 1:
        raise Invalid(tr("expected a whole number, not {value}", value=describe(value)))
    return number.numerator


def read_flag(value: object) -> bool:
    if isinstance(value, str) and fold(value) in ("true", "false"):
        return fold(value) == "true"
    if not isinstance(value, bool):
        error = lookalike_error(value) if isinstance(value, str) else None
        raise Invalid(error or tr("expected true or false, not {value}", value=describe(value)))
    return value


def read_text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | Decimal) or _is_huge(value):
        raise Invalid(tr("expected text in quotes, not {value}", value=describe(value)))
    return str(value)


def read_word(value: object, words: Sequence[str]) -> str:
    for word in words:
        if isinstance(value, str) and fold(value) == fold(word):
            return word
    written = value if isinstance(value, str) else ""
    advice = lookalike_error(written) or suggestion(written, words)
    raise Invalid(tr("{value} is not one of the choices; {advice}", value=describe(value), advice=advice))


def read_pair(value: object) -> tuple[object, object]:
    if not isinstance(value, list) or len(value) != 2:
        error = lookalike_error(value) if isinstance(value, str) else None
        raise Invalid(error or tr("expected two numbers, [x, y], not {value}", value=describe(value)))
    return value[0], value[1]


def read_offset(value: object, limit: int) -> tuple[int, int]:
    x, y = read_pair(value)
    return read_whole(x, -limit, limit), read_whole(y, -limit, limit)


def decimal_text(number: Fraction) -> str:
    """A number in decimals if they end, else as a ratio."""
    scale = 10**_DECIMAL_PLACES
    if scale % number.denominator:
        return str(number)
    whole, rest = divmod(abs(number.numerator) * scale // number.denominator, scale)
    sign = "-" if number < 0 else ""
    return f"{sign}{whole}.{rest:0{_DECIMAL_PLACES}}".rstrip("0").rstrip(".")
