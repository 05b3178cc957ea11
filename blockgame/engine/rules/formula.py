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
POWER_COST = 100
_LARGEST_EXACT_EXPONENT = 64

Number = int | Fraction
Variables = Mapping[str, Any]
"""Numbers by name. A key such as "random()" holds a function that only some callers of a formula provide."""
_Evaluator = Callable[[Variables], Number]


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


def bounded(value: Number) -> Number:
    """The value, rounded to at most 40 decimals. Raises FormulaError if it is past ±10^15."""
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
    return bounded(Fraction(_DECIMALS.plus(value)))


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


OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: Fraction,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: _power,
}
COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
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
"""Functions that only some keys allow. Each takes two numbers, and is looked up among the variables."""
BOARD_FUNCTIONS = {"count": 1, "lowest": 1, "gone": 1, "cell": 3}
"""Functions that reduce a place formula to one number, each with its number of arguments. The formula comes last."""
PLACE_FUNCTIONS = {"at": 3, "near": 1, "around": 3, "in_group": 1, "run": 3}
"""Functions that read other positions, each with its number of arguments. Only a place formula may call them."""
_USAGE = {
    "at": "at(dx, dy, F)",
    "around": "around(w, h, F)",
    "run": "run(dx, dy, F)",
    "cell": "cell(x, y, F)",
    "found": "found(BOX)",
    "piece": 'piece("NAME")',
}
_ASSIGNMENT = re.compile(r"(\w*) ?([-+*/])= ?(.+)")
_QUOTED = re.compile(r"""("[^"]*"|'[^']*')""")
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


def _parse(text: str) -> ast.expr:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise _syntax_error(text) from None


def _in_small_letters(text: str) -> str:
    """The text in lower case, except for names of pieces, which stand in quotes."""
    parts = _QUOTED.split(text)
    parts[::2] = map(str.lower, parts[::2])
    return "".join(parts)


def _misused(function: str) -> FormulaError:
    return FormulaError("write it as {usage}", usage=_USAGE.get(function, f"{function}(F)"))


def _only_in_a_place(_: Variables) -> Number:
    raise FormulaError("it has a value only in a place")


def _syntax_error(text: str) -> NotArithmetic:
    if assignment := _ASSIGNMENT.fullmatch(text):
        name, sign, rest = assignment.groups()
        meant = f"{name or 'score'} {sign} {rest}"
        return NotArithmetic('a formula gives the new value, so name the old one in it, as in "{meant}"', meant=meant)
    for sign in re.findall("[=<>!&|]+", text):
        if sign in _FOREIGN_SIGNS:
            return NotArithmetic(
                'a formula has no "{sign}"; write {meant} instead', sign=sign, meant=_FOREIGN_SIGNS[sign]
            )
    return NotArithmetic('this is not arithmetic; write something like "60 - 2 * level"')


class Formula:
    """A number, or arithmetic over named variables, such as "60 - 2 * level".

    The text is parsed once, by Python's own parser, into `tree`. Nothing is ever passed to `eval`: the nodes that a
    formula may use are compiled into closures for `evaluate`, and any other node is an error. `places/terms.py`
    compiles the same tree for the evaluator that works on whole boards.
    """

    def __init__(self, text: str | int, max_length: int = MAX_LENGTH) -> None:
        typed = " ".join(str(text).split())
        text = _in_small_letters(typed)
        if len(text) > max_length:
            raise FormulaError("the formula is longer than the limit of {limit} characters", limit=max_length)
        self._build(typed, text, _parse(text), 0)

    def part(self, node: ast.expr) -> "Formula":
        """A node of `tree`, such as a function's argument, as a formula of its own."""
        part = Formula.__new__(Formula)
        part._build(self._typed, self.source_of(node), node, node.col_offset)
        return part

    def _build(self, typed: str, text: str, tree: ast.expr, start: int) -> None:
        self._typed = typed
        self._start = start
        """Where `text` begins in the text that was parsed, in bytes."""
        self.text = text
        self.tree = tree
        self.variables: set[str] = set()
        """Every name that the formula uses. A function that the caller must provide counts too, as in "random()"."""
        self.inner: list[tuple[str, Formula]] = []
        """The place formulas inside this one, each with the name of the function that it is an argument of."""
        self.pieces: set[str] = set()
        self.boxes: set[str] = set()
        self.cost = 0
        """The units of work in one evaluation: 1 for each name, number and operation; 100 for a power or logarithm."""
        self.place_term: Any = None
        """What `places/terms.py` has compiled from the formula. It is kept here so that both are freed together."""
        self._evaluate = self._compile(tree)
        self.own_variables = frozenset(self.variables)
        """The names that the formula uses outside its `inner` formulas."""
        for _, inner in self.inner:
            self.variables |= inner.variables
            self.pieces |= inner.pieces
            self.boxes |= inner.boxes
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
            return self._evaluate(variables)
        except ZeroDivisionError:
            raise FormulaError("it divides by zero") from None

    def value(self, variables: Variables, fallback: Number = 0) -> Number:
        """Evaluate the formula during play. If that fails or gives a negative number, return `fallback`."""
        try:
            value = self.evaluate(variables) if self.constant is None else self.constant
        except FormulaError:
            return fallback
        return value if value >= 0 else fallback

    def _compile(self, node: ast.expr) -> _Evaluator:
        self.cost += cost_of(node)
        match node:
            case ast.Constant(value=int() | float() as literal) if not isinstance(literal, bool):
                number = self.literal(node)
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
            case ast.BinOp() if type(node.op) in OPERATORS:
                apply = OPERATORS[type(node.op)]
                left = self._compile(node.left)
                right = self._compile(node.right)
                return lambda variables: bounded(apply(left(variables), right(variables)))
            case ast.UnaryOp(op=ast.Not()):
                denied = self._compile(node.operand)
                return lambda variables: 0 if denied(variables) else 1
            case ast.BoolOp():
                claims = [self._compile(claim) for claim in node.values]
                join = all if isinstance(node.op, ast.And) else any
                return lambda variables: int(join(claim(variables) for claim in claims))
            case ast.Compare(comparators=[ast.Constant(value=str(name))]):
                raise FormulaError('a formula compares only numbers; to test a piece, write piece("{name}")', name=name)
            case ast.Compare(ops=[only]) if type(only) in COMPARISONS:
                compare = COMPARISONS[type(only)]
                left = self._compile(node.left)
                right = self._compile(node.comparators[0])
                return lambda variables: int(compare(left(variables), right(variables)))
            case ast.Compare() if all(type(op) in COMPARISONS for op in node.ops):
                tests = [COMPARISONS[type(op)] for op in node.ops]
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

    def _compile_call(self, name: str, nodes: list[ast.expr]) -> _Evaluator:
        if name == "pick":
            return self._compile_pick(nodes)
        if name in _SUPPLIED_FUNCTIONS:
            return self._compile_supplied(name, nodes)
        if name in BOARD_FUNCTIONS or name in PLACE_FUNCTIONS:
            return self._compile_over_places(name, nodes)
        if name in ("found", "piece"):
            return self._compile_named(name, nodes)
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
        return lambda variables: bounded(function(*[argument(variables) for argument in arguments]))

    def _compile_pick(self, nodes: list[ast.expr]) -> _Evaluator:
        if len(nodes) < 2:
            raise FormulaError("pick takes a place, counted from 0, and then the values to pick from")
        index, *choices = (self._compile(node) for node in nodes)
        last = len(choices) - 1
        return lambda variables: choices[max(0, min(last, math.floor(index(variables))))](variables)

    def _compile_supplied(self, name: str, nodes: list[ast.expr]) -> _Evaluator:
        if len(nodes) != 2:
            raise FormulaError("{name} takes two numbers", name=name)
        supplied = f"{name}()"
        self.variables.add(supplied)
        first, second = (self._compile(node) for node in nodes)
        return lambda variables: int(variables[supplied](first(variables), second(variables)))

    def _compile_over_places(self, name: str, nodes: list[ast.expr]) -> _Evaluator:
        if len(nodes) != (BOARD_FUNCTIONS | PLACE_FUNCTIONS)[name]:
            raise _misused(name)
        numbers = [self._compile(argument) for argument in nodes[:-1]]
        inner = self.part(nodes[-1])
        self.inner.append((name, inner))
        self.cost += inner.cost
        supplied = f"{name}()"
        self.variables.add(supplied)
        if name in PLACE_FUNCTIONS:
            return _only_in_a_place
        return lambda variables: bounded(variables[supplied](inner, *[number(variables) for number in numbers]))

    def _compile_named(self, function: str, nodes: list[ast.expr]) -> _Evaluator:
        match function, nodes:
            case "found", [ast.Name(id=name)]:
                self.boxes.add(name)
            case "piece", [ast.Constant(value=str(name))]:
                self.pieces.add(name)
            case _:
                raise _misused(function)
        supplied = f"{function}()"
        self.variables.add(supplied)
        return lambda variables: int(variables[supplied](name))

    def literal(self, node: ast.Constant) -> Number:
        """The exact value of a number in the formula. Python's own float would be rounded."""
        written = node.value if isinstance(node.value, int) else self.source_of(node).replace("_", "")
        return exact(read_decimal(written))

    def source_of(self, node: ast.expr) -> str:
        """The part of `text` from which a node was parsed."""
        assert node.end_col_offset
        return self.text.encode()[node.col_offset - self._start : node.end_col_offset - self._start].decode()


Signed = Annotated[Formula, "may be negative"]


def cost_of(node: ast.expr) -> int:
    match node:
        case ast.BinOp(op=ast.Pow()) | ast.Call(func=ast.Name(id="sqrt" | "log")):
            return POWER_COST
    return 1


def _holds(tests: list[Callable[[Any, Any], Any]], sides: list[Number]) -> int:
    """Evaluate a chain such as 3 < level <= 9."""
    return int(all(test(*pair) for test, pair in zip(tests, pairwise(sides), strict=True)))
