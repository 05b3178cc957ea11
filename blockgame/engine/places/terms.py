"""Compiling a formula's syntax tree into terms, which `evaluation.py` evaluates on bitboards."""

import ast
import operator
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from typing import Any
from weakref import WeakValueDictionary

from ..rules.formula import COMPARISONS, FUNCTIONS, OPERATORS, Formula, cost_of


@dataclass(frozen=True, eq=False, slots=True, weakref_slot=True)
class Term:
    """One operation of a place formula. Terms are compared by identity, which makes them quick dictionary keys."""

    operation: str
    """One of "number", "name", "apply", "and", "or", "not" and "if", or the name of a function."""
    parts: tuple["Term", ...]
    value: Any
    """The number, the name, or the function that is applied."""
    names: frozenset[str]
    """The variables and functions that the term reads, as in `Formula.variables`."""
    cost: int
    depth: int


_TERMS: WeakValueDictionary[str, Term] = WeakValueDictionary()


def term_of(formula: Formula) -> Term:
    """A formula's term. Equal formulas share one, so that it is evaluated only once for a board."""
    term: Term | None = formula.place_term
    if term is None:
        term = _TERMS.get(formula.identity) or _Converter(formula).convert(formula.tree)
        term = formula.place_term = _TERMS.setdefault(formula.identity, term)
    return term


def _term(operation: str, *parts: Term, value: Any = None, reads: str = "", cost: int = 1) -> Term:
    names = frozenset([reads] if reads else []).union(*(part.names for part in parts))
    depth = 1 + max((part.depth for part in parts), default=0)
    return Term(operation, parts, value, names, cost, depth)


class _Converter:
    """Turns syntax nodes into terms. `Formula` has already refused any node that is not allowed."""

    def __init__(self, formula: Formula) -> None:
        self._formula = formula

    def convert(self, node: ast.expr) -> Term:
        match node:
            case ast.Constant():
                return _term("number", value=self._formula.literal(node))
            case ast.Name(id=name):
                return _term("name", value=name, reads=name)
            case ast.UnaryOp(op=ast.Not()):
                return _term("not", self.convert(node.operand))
            case ast.UnaryOp():
                sign = operator.neg if isinstance(node.op, ast.USub) else operator.pos
                return _term("apply", self.convert(node.operand), value=sign)
            case ast.BinOp():
                sides = self.convert(node.left), self.convert(node.right)
                return _term("apply", *sides, value=OPERATORS[type(node.op)], cost=cost_of(node))
            case ast.BoolOp():
                return _term("and" if isinstance(node.op, ast.And) else "or", *map(self.convert, node.values))
            case ast.Compare():
                return _term("and", *self._comparisons(node))
            case ast.IfExp():
                return _term("if", *map(self.convert, (node.test, node.body, node.orelse)))
        assert isinstance(node, ast.Call)
        return self._call(node)

    def _comparisons(self, node: ast.Compare) -> Iterator[Term]:
        sides = map(self.convert, (node.left, *node.comparators))
        for sign, pair in zip(node.ops, pairwise(sides), strict=True):
            yield _term("apply", *pair, value=COMPARISONS[type(sign)])

    def _call(self, node: ast.Call) -> Term:
        assert isinstance(node.func, ast.Name)
        function = node.func.id
        match function, node.args:
            case ("found", [ast.Name(id=name)]) | ("piece", [ast.Constant(value=str(name))]):
                return _term(function, value=name, reads=f"{function}()")
        parts = [self.convert(argument) for argument in node.args]
        if function == "pick":
            return _term(function, *parts)
        if function not in FUNCTIONS:
            return _term(function, *parts, reads=f"{function}()")
        if len(parts) == 1:
            return _term("apply", *parts, value=FUNCTIONS[function], cost=cost_of(node))
        return reduce(lambda left, right: _term("apply", left, right, value=FUNCTIONS[function]), parts)
