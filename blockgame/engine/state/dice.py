"""Seeded random numbers that can be copied and stored."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from ..rules.formula import FormulaError, Number

Choice = TypeVar("Choice")


@dataclass(slots=True)
class Dice:
    """A stream of numbers, known by its seed and by how many have been drawn.

    All come from `Random.random()`: unlike `shuffle` and `randrange`, it gives the same numbers in every
    Python release, and replays depend on that.
    """

    seed: int | str
    drawn: int = 0
    _random: Random | None = field(default=None, init=False, compare=False, repr=False)
    """Made at the first draw: seeding is slow, and most streams of most games are never used."""

    def copy(self) -> "Dice":
        dice = Dice(self.seed, self.drawn)
        if self._random:
            dice._random = Random.__new__(Random)  # unseeded, as seeding is slow
            dice._random.setstate(self._random.getstate())
        return dice

    def below(self, count: int) -> int:
        """A random whole number from 0 to `count` - 1."""
        if self._random is None:
            self._random = Random(self.seed)
            for _ in range(self.drawn):
                self._random.random()
        self.drawn += 1
        return int(self._random.random() * count)

    def between(self, one: Number, other: Number) -> int:
        """A random whole number in a range, ends included. This is the function `random` of formulas."""
        low = math.ceil(min(one, other))
        high = math.floor(max(one, other))
        if low > high:
            raise FormulaError("there is no whole number in that range")
        return low + self.below(high - low + 1)

    def between_or_zero(self, one: Number, other: Number) -> int:
        """Like `between`, but 0 for an empty range, since nothing fails in a place formula."""
        try:
            return self.between(one, other)
        except FormulaError:
            return 0

    def pick(self, choices: Sequence[Choice]) -> Choice:
        return choices[self.below(len(choices))]
