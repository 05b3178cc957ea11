"""The strengths of the built-in bot, from Survivor to Grandmaster."""

from fractions import Fraction
from typing import NamedTuple

from ..language import later
from .beam import Effort
from .choice import Chooser
from .fighter import Fighter
from .player import choose
from .setup_judge import SetupWeights


class Strength(NamedTuple):
    name: str
    pace: Fraction
    """Pieces a second, unless a match asks for another."""
    chooser: Chooser
    attack_a_piece: float
    """The average attack per piece, as `benchmarks/bots.py` measures it under the modern rules."""

    def apm(self, pace: Fraction | None = None) -> int:
        """The expected attack per minute, at `pace` or else at this strength's own."""
        return round(self.attack_a_piece * (pace or self.pace) * 60)


_EXPERT = Fighter(Effort(depth=2, positions=200))

STRENGTHS: tuple[Strength, ...] = (
    Strength(later("Survivor"), Fraction(2), choose, 0.054),
    Strength(later("Novice"), Fraction(1, 2), Fighter(Effort(depth=0, positions=0), spins=False, overlooks=45), 0.115),
    Strength(later("Casual"), Fraction(9, 10), Fighter(Effort(depth=0, positions=0), spins=False, overlooks=15), 0.24),
    Strength(later("Skilled"), Fraction(13, 10), Fighter(Effort(depth=1, positions=100), spins=False), 0.358),
    Strength(later("Expert"), Fraction(9, 5), _EXPERT, 0.517),
    Strength(later("Master"), Fraction(5, 2), Fighter(Effort(depth=5, positions=2000)), 0.664),
    Strength(
        later("Grandmaster"), Fraction(3), Fighter(Effort(depth=5, positions=2000), weights=SetupWeights()), 0.792
    ),
)
"""Strength 0 only stays alive. From 1 on they attack, each more than the last."""

ATTACKING_HINT = _EXPERT
"""The bot behind attacking hints: the strongest that can choose within one drawn frame."""
