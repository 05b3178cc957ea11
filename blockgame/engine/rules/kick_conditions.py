"""The formulas that decide whether a kick is tried."""

import ast
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, cast

from .formula import Formula, FormulaError, Number

VARIABLES = {
    "blocked()": "The piece would not fit if it were moved by x and y. `blocked(0, -1)` is resting on something.",
    "filled()": "The cell at x and y from the pivot is stack, or outside the board. Halves where `cells` has halves.",
    "climbs": "Upward kicks in this piece's life. Unlike the count behind `lock.climbs`, it never starts again.",
    "left": "The left key is held.",
    "right": "The right key is held.",
    "down": "The soft drop key is held.",
}
_PROBES = ("blocked", "filled")
_OTHER_SIDE = {"left": "right", "right": "left"}


class KickContext(NamedTuple):
    """What a condition may know apart from the board."""

    climbs: int = 0
    left: bool = False
    right: bool = False
    down: bool = False


class Probe(NamedTuple):
    """One call of `blocked` or `filled`."""

    name: str
    x: Number
    y: Number

    @property
    def distance(self) -> int:
        """How far the probe looks, in whole cells, along the axis on which it is further."""
        return math.ceil(max(self.x, -self.x, self.y, -self.y))


@dataclass(frozen=True)
class Condition:
    """The `if` of a group of kicks."""

    formula: Formula

    @cached_property
    def probes(self) -> tuple[Probe, ...]:
        """The condition's calls of `blocked` and `filled`. Raises FormulaError unless all are at fixed places."""
        return tuple(map(_probe, _calls(ast.parse(self.formula.text))))

    @cached_property
    def mirrored(self) -> "Condition":
        """The condition with x negated, and `left` and `right` exchanged."""
        tree = ast.parse(self.formula.text)
        for call in _calls(tree):
            x = -_probe(call).x
            call.args[0] = ast.Constant(x if isinstance(x, int) else float(x))
        for node in ast.walk(tree):
            if isinstance(node, ast.Name):
                node.id = _OTHER_SIDE.get(node.id, node.id)
        # The added minus signs and spaces do not count against the author's limit of length.
        text = ast.unparse(tree)
        return Condition(Formula(text, max_length=len(text)))


def _calls(tree: ast.AST) -> Iterator[ast.Call]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and cast(ast.Name, node.func).id in _PROBES:
            yield node


def _probe(call: ast.Call) -> Probe:
    name = cast(ast.Name, call.func).id
    texts = map(ast.unparse, call.args)
    match [Formula(text, max_length=len(text)).constant for text in texts]:
        case [x, y] if x is not None and y is not None:
            return Probe(name, x, y)
    raise FormulaError("{name} takes two fixed numbers, like {name}(0, -1)", name=name)
