"""The formulas that decide whether a kick is tried."""

import ast
import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeGuard, cast

from .formula import MAX_LENGTH, Formula, FormulaError, Number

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
    """The data that a kick's condition can read besides the board."""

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
        """How many whole cells away the probe looks: the larger of its distances across and up."""
        return math.ceil(max(self.x, -self.x, self.y, -self.y))


@dataclass(frozen=True)
class Condition:
    """The `if` of a group of kicks."""

    formula: Formula

    @cached_property
    def probes(self) -> tuple[Probe, ...]:
        """The condition's calls of `blocked` and `filled`. Raises FormulaError unless their arguments are constant."""
        return tuple(self._probe(node) for node in ast.walk(self.formula.tree) if _is_probe(node))

    @cached_property
    def mirrored(self) -> "Condition":
        """The condition with x negated, and `left` and `right` exchanged."""
        changes: dict[ast.expr, str] = {}
        for node in ast.walk(self.formula.tree):
            if _is_probe(node):
                x = -self._probe(node).x
                changes[node.args[0]] = str(x if isinstance(x, int) else float(x))
            elif isinstance(node, ast.Name) and node.id in _OTHER_SIDE:
                changes[node] = _OTHER_SIDE[node.id]
        # The parser's offsets are in bytes. Changes are made from the right, so that the other offsets stay valid.
        written = bytearray(self.formula.text.encode())
        for changed in sorted(changes, key=lambda node: -node.col_offset):
            written[changed.col_offset : changed.end_col_offset] = changes[changed].encode()
        # Stored records identify a game by this text as `ast.unparse` spells it, unless that would be too long.
        respelt = ast.unparse(ast.parse(written.decode()))
        if len(respelt) <= MAX_LENGTH:
            return Condition(Formula(respelt))
        # The added minus signs do not count against the author's limit of length.
        return Condition(Formula(written.decode(), max_length=len(written)))

    def _probe(self, call: ast.Call) -> Probe:
        name = cast(ast.Name, call.func).id
        match [self.formula.part(argument).constant for argument in call.args]:
            case [x, y] if x is not None and y is not None:
                return Probe(name, x, y)
        raise FormulaError("{name} takes two fixed numbers, like {name}(0, -1)", name=name)


def _is_probe(node: ast.AST) -> TypeGuard[ast.Call]:
    return isinstance(node, ast.Call) and cast(ast.Name, node.func).id in _PROBES
