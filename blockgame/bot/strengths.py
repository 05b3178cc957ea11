"""The opponents on offer."""

from fractions import Fraction
from typing import NamedTuple

from ..language import later
from .beam import Effort
from .choice import Chooser
from .fighter import Fighter
from .player import choose


class Strength(NamedTuple):
    name: str
    pace: Fraction
    """Pieces a second, unless a match asks for another."""
    chooser: Chooser


STRENGTHS: tuple[Strength, ...] = (
    Strength(later("Survivor"), Fraction(2), choose),
    Strength(later("Novice"), Fraction(1, 2), Fighter(Effort(depth=0, positions=0), spins=False, overlooks=45)),
    Strength(later("Casual"), Fraction(9, 10), Fighter(Effort(depth=0, positions=0), spins=False, overlooks=15)),
    Strength(later("Skilled"), Fraction(13, 10), Fighter(Effort(depth=1, positions=100), spins=False)),
    Strength(later("Expert"), Fraction(9, 5), Fighter(Effort(depth=2, positions=200))),
    Strength(later("Master"), Fraction(5, 2), Fighter(Effort(depth=5, positions=2000))),
)
"""Strength 0 only stays alive. From 1 on they attack, each better than the last."""

ATTACKING_HINT: Chooser = STRENGTHS[4].chooser
"""The strongest that can choose between two frames."""
