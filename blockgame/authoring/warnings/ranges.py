"""The least and the greatest value that a formula can have, given those of its variables."""

import ast
import math
from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from ...engine.rules.formula import Formula, Number


class Range(NamedTuple):
    """The ends may be wider than the truth, and are never narrower."""

    low: Number | float = -math.inf
    high: Number | float = math.inf

    @property
    def is_zero(self) -> bool:
        return self.low == self.high == 0


ANY = Range()
NOT_NEGATIVE = Range(0)
FLAG = Range(0, 1)
_JUST_UNDER = Fraction(1, 10**41)
"""Less than the finest difference that a formula can make."""


def range_of(formula: Formula, known: Mapping[str, Range]) -> Range:
    """A name that is not in `known` can have any value."""

    def of(node: ast.expr) -> Range:
        match node:
            case ast.Constant():
                return Range(formula.literal(node), formula.literal(node))
            case ast.Name(id=name):
                return known.get(name, ANY)
            case ast.UnaryOp(op=ast.USub()):
                return _negated(of(node.operand))
            case ast.UnaryOp(op=ast.Not()):
                inner = of(node.operand)
                return _truth(can_hold=inner.low <= 0 <= inner.high, can_fail=not inner.is_zero)
            case ast.BinOp(op=ast.Add() | ast.Sub()):
                left = of(node.left)
                right = of(node.right) if isinstance(node.op, ast.Add) else _negated(of(node.right))
                return Range(left.low + right.low, left.high + right.high)
            case ast.BinOp(op=ast.Mod(), right=ast.Constant() as divisor) if formula.literal(divisor) > 0:
                return Range(0, formula.literal(divisor) - _JUST_UNDER)
            case ast.BoolOp(op=ast.And()) if len(set(filter(None, map(_piece_asked_for, node.values)))) > 1:
                return _truth(can_hold=False)
            case ast.BoolOp():
                joined = all if isinstance(node.op, ast.And) else any
                return _truth(can_hold=joined(not of(part).is_zero for part in node.values))
            case ast.Compare():
                sides = pairwise(map(of, (node.left, *node.comparators)))
                return _truth(can_hold=all(_can_hold(sign, *pair) for sign, pair in zip(node.ops, sides, strict=True)))
        return ANY

    return of(formula.tree) if formula.constant is None else Range(formula.constant, formula.constant)


def _negated(values: Range) -> Range:
    return Range(-values.high, -values.low)


def _truth(*, can_hold: bool, can_fail: bool = True) -> Range:
    return Range(int(not can_fail), int(can_hold))


def _can_hold(sign: ast.cmpop, left: Range, right: Range) -> bool:
    match sign:
        case ast.Lt():
            return left.low < right.high
        case ast.LtE():
            return left.low <= right.high
        case ast.Gt():
            return left.high > right.low
        case ast.GtE():
            return left.high >= right.low
        case ast.Eq():
            return left.low <= right.high and right.low <= left.high
    return not left.low == left.high == right.low == right.high


def _piece_asked_for(node: ast.expr) -> str | None:
    """The name in `piece("NAME")`. No piece has two names."""
    match node:
        case ast.Call(ast.Name("piece"), [ast.Constant(str(name))]):
            return name
    return None
