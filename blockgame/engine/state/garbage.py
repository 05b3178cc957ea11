"""The garbage rows of dig modes and triggers: where their holes are, and how many have come."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from ..rules.pattern import EMPTY
from ..rules.tables import MAX_ROWS, GarbageRules
from .dice import Dice


@dataclass(slots=True)
class Garbage:
    """The source of garbage rows, and the count of those that have risen."""

    dice: Dice
    hole: int | None = None
    """The column of the latest hole."""
    risen: int = 0
    refilled: int = 0
    """How many of the risen rows came to keep the board at `garbage.rows`."""
    replaced: int = 0
    """Garbage rows discarded when a stage replaced the board."""
    owed: tuple[tuple[int, int | None], ...] = ()
    """Rows that wait for a chain to end: how many, and the hole that a trigger chose for them."""

    @classmethod
    def seeded(cls, seed: int) -> "Garbage":
        # Garbage has its own random numbers, so that digging does not change which pieces come.
        return cls(Dice(f"garbage {seed}"))

    def copy(self) -> "Garbage":
        return replace(self, dice=self.dice.copy())

    def owe(self, rows: int, hole: int | None) -> None:
        """Keep rows to rise at the end of the chain. More than any board can hold are ignored."""
        if rows and sum(count for count, _ in self.owed) <= MAX_ROWS:
            self.owed += ((rows, hole),)

    def pattern_row(self, rules: GarbageRules) -> str:
        """The next row of `garbage.pattern`, or "" if there is no pattern."""
        return rules.pattern.rows[self.risen % rules.pattern.height] if rules.pattern else ""

    def next_row(self, rules: GarbageRules, width: int, bottom: Collection[int]) -> list[int]:
        """The filled columns of the next row. `bottom` holds the filled columns of the board's lowest row."""
        if rules.pattern:
            return [x for x, mark in enumerate(self.pattern_row(rules)) if mark != EMPTY]
        if rules.holes == "bottom" and 0 < len(bottom) < width:
            return sorted(bottom)
        self.hole = next_hole(self.dice, self.hole, width)
        columns = all_but(self.hole, width)
        if rules.holes == "scatter":
            kept = self.dice.pick(columns)  # so that no row is empty
            return [x for x in columns if x == kept or self.dice.below(2)]
        return columns


def next_hole(dice: Dice, last: int | None, width: int) -> int:
    """A random column other than `last`. Two holes in line would let one piece clear both rows."""
    if last is None:
        last = dice.below(width)
    return (last + 1 + dice.below(width - 1)) % width


def all_but(hole: int, width: int) -> list[int]:
    """The filled columns of a row with one hole."""
    return [x for x in range(width) if x != hole]
