"""A piece: its states, and the turns between them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from .keys import Color
from .kicks import TURN_STEPS, KickTable, Turn
from .shape import Cell, Shape

Method = Literal["matrix", "table"]


@dataclass(frozen=True, slots=True)
class Transition:
    """One turn from one state."""

    state: int
    shape: Shape
    kicks: tuple[Cell, ...]
    center_column: bool


@dataclass(frozen=True)
class Piece:
    """Both rotation methods end as a list of states, so the engine never asks which one made them."""

    name: str
    states: tuple[Shape, ...]
    half_pivot: bool
    """The states lie around a pivot at [0.5, 0.5] rather than [0, 0]."""
    method: Method
    kicks: KickTable
    color: Color
    weight: int = 1
    spawn_offset: Cell = (0, 0)

    @cached_property
    def transitions(self) -> tuple[dict[str, Transition], ...]:
        """By state, then by turn."""
        states = range(len(self.states))
        return tuple({turn: self._transition(source, turn) for turn in TURN_STEPS} for source in states)

    def _transition(self, source: int, turn: Turn) -> Transition:
        target = (source + TURN_STEPS[turn]) % len(self.states)
        kicks = self.kicks.offsets(turn, source, target, self.states)
        # A pivot between two columns leaves the box without a middle one.
        center_column = self.kicks.center_column and not self.half_pivot
        return Transition(target, self.states[target], kicks, center_column)

    @property
    def span(self) -> int:
        """The side of the smallest square, centred on the pivot, that holds every state."""
        edges = (edge for shape in self.states for edge in (shape.left, shape.right, shape.bottom, shape.top))
        return max(abs(2 * edge - self.half_pivot) for edge in edges) + 1

    @property
    def square(self) -> tuple[int, int, int, int]:
        """The left, bottom, width and height of that square."""
        corner = -((self.span - 1) // 2)
        return corner, corner, self.span, self.span

    @cached_property
    def pivot_row(self) -> int:
        """The row of the spawn state that is nearest the pivot; the higher of two."""
        return min((y for _, y in self.states[0].cells), key=lambda y: (abs(2 * y - self.half_pivot), -y))


def matrix_states(first: Shape, half_pivot: bool) -> tuple[Shape, ...]:
    states = [first]
    for _ in range(3):
        states.append(states[-1].turned(half_pivot))
    return tuple(states)
