"""Counting the pieces that a player placed with more key presses than they needed."""

from collections import Counter
from typing import NamedTuple

from ...engine.movement.finesse import Approach
from ...engine.rules.shape import Shape


class Fault(NamedTuple):
    """A kind of finesse fault: the same piece to the same columns, at any height."""

    piece: str
    shape: Shape
    """The piece's cells, moved down to the floor."""
    inputs: tuple[str, ...]
    """The shortest inputs that would have placed the piece."""


class FinesseCount:
    def __init__(self) -> None:
        self.judged_faults = 0
        """The finesse faults found so far. Free to read, unlike `faults`, but may lack the latest piece."""
        self._kinds: Counter[Fault] = Counter()
        self._unjudged: list[Approach] = []

    @property
    def faults(self) -> int:
        self.catch_up()
        return self.judged_faults

    def most_frequent(self, count: int) -> list[tuple[Fault, int]]:
        self.catch_up()
        return self._kinds.most_common(count)

    def add(self, approach: Approach) -> None:
        """Queue a locked piece for judging. The search runs later, because the frame of a lock is the busiest."""
        self._unjudged.append(approach)

    def catch_up(self) -> None:
        while self._unjudged:
            approach = self._unjudged.pop(0)
            route = approach.shorter_route()
            if route is not None:
                active = approach.active
                on_floor = Shape.from_cells(active.shape.at(active.x, -active.shape.bottom))
                self._kinds[Fault(active.piece.name, on_floor, tuple(step.name for step in route))] += 1
                self.judged_faults += 1
