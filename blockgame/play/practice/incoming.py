"""The garbage that practice sends to the player at a chosen rate, as an opponent would."""

import unicodedata
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ...config.problems import Invalid
from ...engine.game import Game
from ...engine.state.dice import Dice
from ...engine.versus.routing import garbage_per_row
from ...language import tr

MAX_RATE = 600
"""Rows a minute."""
WEIGHTLESS_SECONDS = 2
"""Without gravity, at most this many seconds of each piece count towards garbage, so that the player can think."""
_LARGEST_ATTACK_ROWS = 4


class Incoming(NamedTuple):
    """How far the garbage has come. Each attack's size follows from the game's seed, so undo brings the same ones."""

    attacks: int = 0
    """How many attacks have been sent."""
    rows_due: Fraction = Fraction(0)
    """The rows that have built up since the last attack."""

    def after_frame(self, game: Game, rate: int) -> "Incoming":
        """Count one frame at `rate` rows a minute. If enough rows have built up, queue the next attack in `game`."""
        rows_due = self.rows_due + Fraction(rate, 60) / game.rules.timing.fps
        rows = _attack_rows(game.seed, self.attacks)
        if rows_due < rows:
            return Incoming(self.attacks, rows_due)
        game.receive(rows * garbage_per_row(game.current_rules))
        return Incoming(self.attacks + 1, rows_due - rows)


def read_rate(text: str) -> int:
    """A typed rate in rows a minute. No text means 0. Raises Invalid."""
    digits = unicodedata.normalize("NFKC", text).strip() or "0"
    if not digits.isdecimal() or int(digits) > MAX_RATE:
        raise Invalid(tr("Write a whole number from 0 to {most}.", most=MAX_RATE))
    return int(digits)


@lru_cache(maxsize=1)
def _attack_rows(seed: int, number: int) -> int:
    return 1 + Dice(f"practice attack {number} of {seed}").below(_LARGEST_ATTACK_ROWS)
