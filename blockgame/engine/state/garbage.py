"""Rows fed in from below: where their holes are, and how many have come."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from ..rules.pattern import EMPTY
from ..rules.tables import GarbageRules
from .dice import Dice


@dataclass(slots=True)
class Garbage:
    dice: Dice
    hole: int | None = None
    """The column of the latest one."""
    risen: int = 0
    refilled: int = 0
    """Those among them that `garbage.rows` called for."""
    replaced: int = 0
    """Those that went with the stack when a stage laid its own."""
    owed: int = 0
    """Rows that wait for a chain to end."""

    @classmethod
    def seeded(cls, seed: int) -> "Garbage":
        # Its own stream, so that digging does not change which pieces come.
        return cls(Dice(f"garbage {seed}"))

    def copy(self) -> "Garbage":
        return replace(self, dice=self.dice.copy())

    def next_row(self, rules: GarbageRules, width: int, bottom: Collection[int]) -> list[int]:
        """Its filled columns. `bottom` are those of the board's lowest row."""
        if rules.pattern:
            marks = rules.pattern.rows[self.risen % rules.pattern.height]
            return [x for x, mark in enumerate(marks) if mark != EMPTY]
        if rules.holes == "bottom" and 0 < len(bottom) < width:
            return sorted(bottom)
        hole = self._next_hole(width)
        columns = [x for x in range(width) if x != hole]
        if rules.holes == "scatter":
            kept = self.dice.pick(columns)  # so that no row is empty
            return [x for x in columns if x == kept or self.dice.below(2)]
        return columns

    def _next_hole(self, width: int) -> int:
        """Never under the last one, which would clear two rows for the work of one."""
        if self.hole is None:
            self.hole = self.dice.below(width)
        self.hole = (self.hole + 1 + self.dice.below(width - 1)) % width
        return self.hole
