"""Rows with one hole, fed in from below."""

from dataclasses import dataclass, replace

from .board import Block, Board
from .dice import Dice
from .rules import Rules


@dataclass(slots=True)
class Garbage:
    dice: Dice
    hole: int | None = None
    """The column of the latest one."""
    made: int = 0

    @classmethod
    def seeded(cls, seed: int) -> "Garbage":
        # Its own stream, so that digging does not change which pieces come.
        return cls(Dice(f"garbage {seed}"))

    def copy(self) -> "Garbage":
        return replace(self, dice=self.dice.copy())

    def refill(self, rules: Rules, board: Board, cleared: int, frame: int) -> bool:
        """Top the board up. False if that pushes the stack through the ceiling."""
        wanted = cleared + rules.garbage_rows
        if rules.garbage.total is not None:
            wanted = min(wanted, rules.garbage.total)
        while self.made < wanted:
            hole = self._next_hole(board.width)
            block = Block(None, frame, garbage=True, serial=board.new_serial())
            if not board.push_up({x: block for x in range(board.width) if x != hole}):
                return False
            self.made += 1
        return True

    def _next_hole(self, width: int) -> int:
        """Never under the last one, which would clear two rows for the work of one."""
        if self.hole is None:
            self.hole = self.dice.below(width)
        self.hole = (self.hole + 1 + self.dice.below(width - 1)) % width
        return self.hole
