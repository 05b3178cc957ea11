"""Rows with one hole, fed in from below."""

from random import Random

from .board import Block, Board
from .rules import Rules


class Garbage:
    def __init__(self, rules: Rules, seed: int) -> None:
        # Its own stream, so that digging does not change which pieces come.
        self._random = Random(f"garbage {seed}")
        self._depth = rules.garbage_rows
        self._total = rules.garbage.total
        self._hole = int(self._random.random() * rules.board.width)
        self.made = 0

    def refill(self, board: Board, cleared: int, frame: int) -> bool:
        """Top the board up. False if that pushes the stack through the ceiling."""
        while self.made - cleared < self._depth and (self._total is None or self.made < self._total):
            # Never under the last hole, which would clear two rows for the work of one.
            self._hole = (self._hole + 1 + int(self._random.random() * (board.width - 1))) % board.width
            block = Block(frame=frame, garbage=True)
            if not board.push_up({x: block for x in range(board.width) if x != self._hole}):
                return False
            self.made += 1
        return True
