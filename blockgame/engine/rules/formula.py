"""Arithmetic written in a ruleset, evaluated in exact fractions so that every platform agrees."""

import ast
import decimal
import math
import operator
import re
import warnings
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Any

MAX_LENGTH = 500
MAX_VALUE = 10**15
# Fractions finer than this are rounded to it, so that a long formula cannot grow huge denominators.
_FINEST = 10**40
_DECIMALS = decimal.Context(prec=40)
_RESULTS = decimal.Context(prec=30)
_POWER_COST = 100
_LARGEST_EXACT_EXPONENT = 64

Number = int | Fraction
Variables = Mapping[str, Any]
"""Numbers by name; and under a name such as "random()", a function that only its place can supply."""
_Term = Callable[[Variables], Number]


class FormulaError(ValueError):
    """A formula cannot be read, or has no value. The message is kept as a template, so that it can be translated."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values


class NotArithmetic(FormulaError):
    """The text is not in the formulas' grammar."""


def _too_large() -> FormulaError:
    return FormulaError("a value in it is past the limit of ±10^15")


def _bounded(value: Number) -> Number:
    if type(value) is int and -MAX_VALUE <= value <= MAX_VALUE:
        return value
    numerator, denominator = value.as_integer_ratio()
    if abs(numerator) > MAX_VALUE * denominator:
        raise _too_large()
    if denominator > _FINEST:
        return simplest(Fraction(round(value * _FINEST), _FINEST))
    return numerator if denominator == 1 else value


def simplest(value: Number) -> Number:
    """The value as an int if it is whole."""
    return value.numerator if value.denominator == 1 else value


def read_decimal(written: str | int) -> decimal.Decimal:
    """Read a number as written. An absurd exponent gives infinity or zero, and other text gives NaN."""
    return decimal.Context(prec=40, traps=[]).create_decimal(written)


def exact(value: decimal.Decimal) -> Number:
    """Convert a decimal to a fraction, without ever expanding an exponent such as 1e999999999."""
    if not value.is_finite() or (value and value.adjusted() > 15):
        raise _too_large()
    if not value or value.adjusted() < -40:
        return 0
    return _bounded(Fraction(_DECIMALS.plus(value)))


def _power(base: Number, exponent: Number) -> Number:
    if base.numerator < 0 and exponent.denominator != 1:
        raise FormulaError("it takes a root of a negative number")
    if not base and exponent.numerator < 0:
        raise ZeroDivisionError
    if exponent.denominator == 1 and abs(exponent.numerator) <= _LARGEST_EXACT_EXPONENT:
        return Fraction(base) ** exponent.numerator
    # The C library's pow() differs between platforms; decimal's does not.
    operands = (_DECIMALS.divide(n.numerator, n.denominator) for n in (base, exponent))
    try:
        # Dropping the last digits makes 8 ** (1/3) exactly 2.
        return exact(_RESULTS.plus(_DECIMALS.power(*operands)))
    except decimal.DecimalException:
        raise _too_large() from None


def _log(value: Number) -> Number:
    """The natural logarithm. Like a power, it is worked out in decimals."""
    if value <= 0:
        raise FormulaError("it takes the logarithm of a number that is not above 0")
    return exact(_RESULTS.ln(_DECIMALS.divide(value.numerator, value.denominator)))


_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: Fraction,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: _power,
}
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "min": min,
    "max": max,
    "floor": math.floor,
    "ceil": math.ceil,
    "abs": abs,
    "sqrt": lambda value: _power(value, Fraction(1, 2)),
    "log": _log,
}
COMMON_FUNCTIONS = (*FUNCTIONS, "pick")
"""The functions that every formula may call."""
_SUPPLIED_FUNCTIONS = ("random", "blocked", "filled")
"""Functions that only some places offer. Each takes two numbers, and is looked up among the variables."""
_FOREIGN_SIGNS = {
    "=": "==",
    "===": "==",
    "=>": ">=",
    "=<": "<=",
    "<>": "!=",
    "!==": "!=",
    "&&": "and",
    "||": "or",
    "!": "not",
}
"""Operators of other languages, and what a formula has instead."""


def _parse(text: str) -> ast.Expression:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text, mode="eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise _syntax_fault(text) from None


def _syntax_fault(text: str) -> NotArithmetic:
    for sign in re.findall("[=<>!&|]+", text):
        if sign in _FOREIGN_SIGNS:
            return NotArithmetic(
                'a formula has no "{sign}"; write {meant} instead', sign=sign, meant=_FOREIGN_SIGNS[sign]
            )
    return NotArithmetic('this is not arithmetic; write something like "60 - 2 * level"')


class Formula:
    """A number, or arithmetic over named variables."""

    def __init__(self, text: str | int, max_length: int = MAX_LENGTH) -> None:
        self._typed = " ".join(str(text).split())
        self.text = self._typed.lower()
        if len(self.text) > max_length:
            raise FormulaError("the formula is longer than the limit of {limit} characters", limit=max_length)
        self.variables: set[str] = set()
        self.cost = 0
        """The work of one evaluation: 1 for each name, number and operation, and 100 for a power or a logarithm."""
        self._term = self._compile(_parse(self.text).body)
        self.constant = None if self.variables else self.evaluate({})
        # What makes two formulas the same: "4/256" is "1/64", and spacing means nothing.
        self.identity = self.text.replace(" ", "") if self.constant is None else str(self.constant)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and self.identity == other.identity

    def __hash__(self) -> int:
        return hash(self.identity)

    def __repr__(self) -> str:
        return f"Formula({self.text!r})"

    def __reduce__(self) -> tuple[type, tuple[str, int]]:
        return Formula, (self.text, len(self.text))

    def as_typed(self, part: str) -> str:
        """A part of `text`, in the letter case that its author used."""
        found = re.search(rf"(?<!\w){re.escape(part)}(?!\w)", self._typed, re.IGNORECASE)
        return found[0] if found else part

    def evaluate(self, variables: Variables) -> Number:
        try:
            return self._term(variables)
        except ZeroDivisionError:
            raise FormulaError("it divides by zero") from None

    def value(self, variables: Variables, fallback: Number = 0) -> Number:
        """Evaluate the formula during play, where nothing may fail or go negative."""
        try:
            value = self.evaluate(variables) if self.constant is None else self.constant
        except FormulaError:
            return fallback
        return value if value >= 0 else fallback

    def _compile(self, node: ast.expr) -> _Term:
        self.cost += _cost(node)
        match node:
            case ast.Constant(value=int() | float() as literal) if not isinstance(literal, bool):
                written = literal if isinstance(literal, int) else self.source_of(node).replace("_", "")
                number = exact(read_decimal(written))
                return lambda _: number
            case ast.Name(id=name):
                self.variables.add(name)
                return operator.itemgetter(name)
            case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
                sign = 1
                while isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub | ast.UAdd):
                    if isinstance(node.op, ast.USub):
                        sign = -sign
                    node = node.operand
                operand = self._compile(node)
                return lambda variables: sign * operand(variables)
            case ast.BinOp(op=ast.BitXor()):
                raise FormulaError("^ is not a power; write ** instead")
            case ast.BinOp() if type(node.op) in _OPERATORS:
                apply = _OPERATORS[type(node.op)]
                left = self._compile(node.left)
                right = self._compile(node.right)
                return lambda variables: _bounded(apply(left(variables), right(variables)))
            case ast.UnaryOp(op=ast.Not()):
                denied = self._compile(node.operand)
                return lambda variables: 0 if denied(variables) else 1
            case ast.BoolOp():
                claims = [self._compile(claim) for claim in node.values]
                join = all if isinstance(node.op, ast.And) else any
                return lambda variables: int(join(claim(variables) for claim in claims))
            case ast.Compare(ops=[only]) if type(only) in _COMPARISONS:
                compare = _COMPARISONS[type(only)]
                left = self._compile(node.left)
                right = self._compile(node.comparators[0])
                return lambda variables: int(compare(left(variables), right(variables)))
            case ast.Compare() if all(type(op) in _COMPARISONS for op in node.ops):
                tests = [_COMPARISONS[type(op)] for op in node.ops]
                sides = [self._compile(side) for side in (node.left, *node.comparators)]
                return lambda variables: _holds(tests, [side(variables) for side in sides])
            case ast.IfExp():
                test, yes, no = (self._compile(part) for part in (node.test, node.body, node.orelse))
                return lambda variables: yes(variables) if test(variables) else no(variables)
            case ast.Call(func=ast.Name(id=name), keywords=[]):
                return self._compile_call(name, node.args)
        raise NotArithmetic(
            "{part} is not allowed in a formula; use numbers, + - * / // % **, comparisons, "
            "and, or, not, a if c else b, {functions}",
            part=self.as_typed(self.source_of(node)),
            functions=", ".join(COMMON_FUNCTIONS),
        )

    def _compile_call(self, name: str, nodes: list[ast.expr]) -> _Term:
        if name == "pick":
            return self._compile_pick(nodes)
        if name in _SUPPLIED_FUNCTIONS:
            return self._compile_supplied(name, nodes)
        if name not in FUNCTIONS:
            raise FormulaError(
                'there is no function "{name}"; there are {functions}',
                name=self.as_typed(name),
                functions=", ".join(COMMON_FUNCTIONS),
            )
        function = FUNCTIONS[name]
        if function in (min, max) and len(nodes) < 2:
            raise FormulaError("{name} takes two or more numbers", name=name)
        if function not in (min, max) and len(nodes) != 1:
            raise FormulaError("{name} takes one number", name=name)
        arguments = [self._compile(node) for node in nodes]
        return lambda variables: _bounded(function(*[argument(variables) for argument in arguments]))

    def _compile_pick(self, nodes: list[ast.expr]) -> _Term:
        if len(nodes) < 2:
            raise FormulaError("pick takes a place, counted from 0, and then the values to pick from")
        place, *choices = (self._compile(node) for node in nodes)
        last = len(choices) - 1
        return lambda variables: choices[max(0, min(last, math.floor(place(variables))))](variables)

    def _compile_supplied(self, name: str, nodes: list[ast.expr]) -> _Term:
        if len(nodes) != 2:
            raise FormulaError("{name} takes two numbers", name=name)
        supplied = f"{name}()"
        self.variables.add(supplied)
        first, second = (self._compile(node) for node in nodes)
        return lambda variables: int(variables[supplied](first(variables), second(variables)))

    def source_of(self, node: ast.expr) -> str:
        """The part of `text` from which a node was parsed."""
        return self.text.encode()[node.col_offset : node.end_col_offset].decode()


Signed = Annotated[Formula, "may be negative"]


def _cost(node: ast.expr) -> int:
    match node:
        case ast.BinOp(op=ast.Pow()) | ast.Call(func=ast.Name(id="sqrt" | "log")):
            return _POWER_COST
    return 1


def _holds(tests: list[Callable[[Any, Any], Any]], sides: list[Number]) -> int:
    """Evaluate a chain such as 3 < level <= 9."""
    return int(all(test(*pair) for test, pair in zip(tests, pairwise(sides), strict=True)))
