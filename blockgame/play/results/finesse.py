"""Counting the pieces that a player placed with more key presses than they needed."""

from ...engine.movement.finesse import Approach


class FinesseCount:
    def __init__(self) -> None:
        self._faults = 0
        self._unjudged: list[Approach] = []

    @property
    def faults(self) -> int:
        self.catch_up()
        return self._faults

    def add(self, approach: Approach) -> None:
        """The search is put off, because the frame of a lock is the busiest there is."""
        self._unjudged.append(approach)

    def catch_up(self) -> None:
        while self._unjudged:
            if self._unjudged.pop().is_fault():
                self._faults += 1
